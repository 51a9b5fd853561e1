package interview_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/interview"
)

type J = apitest.J

func TestThereAreNineSessionsOf46Questions(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	all := s.OK("GET /v1/interviews").Want("sessions.#", 9)
	if n := len(all.All("sessions.*.questions.*.text")); n != 46 {
		t.Errorf("%d questions", n)
	}
	s.OK("GET /v1/interviews/quick").Want("questions.#", 5)
	var seen []string
	for _, id := range all.All("sessions.*.id") {
		for _, question := range s.OK("GET /v1/interviews/" + id).All("questions.*.id") {
			seen = append(seen, question)
			s.OK("POST /v1/interviews/"+id+"/answers", J{"answer": fmt.Sprint("Zanzibar", len(seen))}).Want("memories.*.source.kind", "interview")
		}
		s.Refused(400, "question", "POST /v1/interviews/"+id+"/answers", J{"answer": "one too many"})
	}
	s.Settle()
	s.OK("GET /v1/status").Want("memories", 46)
}

func TestAnswersBecomeMemoriesThatStandAlone(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	for _, row := range []struct {
		session, question, answer string
		want                      []any
	}{
		{"background", "home", "Berlin", []any{"Lives in Berlin"}},
		{"background", "home", "Well, I live in Porto, Portugal.", []any{"Lives in Porto, Portugal"}},
		{"background", "home", "It depends on the season", []any{"Home: It depends on the season"}},
		{"background", "occupation", "I'm an architect", []any{"Works as an architect"}},
		{"background", "occupation", "engineer", []any{"Works as an engineer"}},
		{"background", "occupation", "I teach the cello", []any{"I teach the cello"}},
		{"background", "languages", "Tamil, English and a little Dutch", []any{"Speaks Tamil", "Speaks English", "Speaks a little Dutch"}},
		{"goals", "", "1. run a marathon 2. learn Welsh 3. move house", []any{"Goal: run a marathon", "Goal: learn Welsh", "Goal: move house"}},
		{"background", "origin", "skip", nil}, {"background", "origin", "N/A", nil}, {"background", "origin", "Hmm, no idea!", nil}, {"background", "origin", "", nil},
	} {
		s.Advance(time.Minute)
		s.OK("POST /v1/interviews/"+row.session+"/answers", J{"question": row.question, "answer": row.answer, "project": "atlas"}).Want("memories.*.content", row.want...)
	}
	s.OK("GET /v1/memories?layer=goals").Want("total", 3)
	s.OK("GET /v1/interviews/background").Want("answered", 3).Want("questions.1.answer.*.content", "Home: It depends on the season")
}

func TestUsersAddTheirOwnSessions(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	s.OK("POST /v1/interviews", J{"title": "On the road", "questions": []J{{"text": "Which seat?", "memory": "Takes the {answer} seat"}, {"text": "Best trip?"}}}).Want("id", "on-the-road")
	s.OK("POST /v1/interviews/on-the-road/answers", J{"answer": "window"}).Want("memories.*.content", "Takes the window seat")
	s.Restart()
	s.OK("POST /v1/interviews/on-the-road/answers", J{"answer": "Skye"}).Want("memories.*.content", "Best trip? Skye")
	s.OK("GET /v1/interviews?user=bo").Want("sessions.#", 9)
	s.Refused(409, "built-in", "POST /v1/interviews", J{"title": "Goals", "questions": []J{{"text": "Why?"}}})
	s.Refused(400, "questions[0].memory", "POST /v1/interviews", J{"title": "X", "questions": []J{{"text": "Why?", "memory": "no mark"}}})
	s.Refused(409, "built in", "DELETE /v1/interviews/goals")
	s.OK("DELETE /v1/interviews/on-the-road")
	s.Refused(404, "", "GET /v1/interviews/on-the-road")
	s.OK("GET /v1/status").Want("memories", 2)
}

func TestDiscoveriesNeverOverwriteAnEdit(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	discover := func(editor, shell string) apitest.Reply {
		s.Advance(time.Minute)
		return s.OK("POST /v1/discoveries", J{"discoveries": []J{{"key": "editor", "content": "Edits in " + editor}, {"key": "shell", "content": "Has the shell " + shell}}})
	}
	discover("Vim", "zsh").Want("fates", "new", "new")
	s.OK("PATCH /v1/memories/edits-in-vim", J{"content": "Edits in Vim, gladly"})
	discover("Helix", "zsh").Want("fates", "edited", "known")
	discover("Helix", "fish").Want("fates", "edited", "changed")
	s.OK("GET /v1/memories").Want("memories.*.content", "Has the shell fish", "Edits in Vim, gladly").Want("memories.0.confidence", 0.4)
	s.Remember("Ferns like shade")
	s.OK("DELETE /v1/discoveries").Want("deleted", 2).Want("kept", 1)
	s.OK("GET /v1/memories?lifecycle=all").Want("memories.*.content", "Ferns like shade", "Edits in Vim, gladly")
}

func TestASessionFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	for name, file := range map[string]string{
		"a.yaml": "```yaml\ntitle:\u00a0Trips\nquestions:\n\t- Text: Where to?\n```\n",
		"b.json": "\ufeff{\n\t\"title\": \"Trips\", \"questions\": [\"Where to?\"]}",
		"c.md":   "# Trips\r\n\r\n1. Where to?\r\n",
	} {
		if s, err := interview.Parse(name, []byte(file)); err != nil || s.Title != "Trips" || len(s.Questions) != 1 || s.Questions[0].Text != "Where to?" {
			t.Errorf("%s: got %+v, %v", name, s, err)
		}
	}
}

func TestAnAnswerIsReadWithItsQuestion(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	for _, row := range []struct {
		session, question, answer string
		want                      []any
	}{
		{"preferences", "avoided-food", "No restrictions", nil},
		{"preferences", "avoided-food", "pork, shellfish and beer", []any{"Does not eat or drink pork", "Does not eat or drink shellfish", "Does not eat or drink beer"}},
		{"preferences", "music", "Simon and Garfunkel", []any{"Likes listening to Simon and Garfunkel"}},
		{"background", "occupation", "Teach maths to kids", []any{"Occupation: Teach maths to kids"}},
		{"background", "name", "let me think", nil},
		{"background", "name", "I'd rather not say, sorry", nil},
	} {
		s.OK("POST /v1/interviews/"+row.session+"/answers", J{"question": row.question, "answer": row.answer}).Want("memories.*.content", row.want...)
	}
}

func TestAQuestionIsNoAnswerAndIsAnswered(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	s.Remember("I live in Ghent")
	s.OK("POST /v1/interviews/quick/answers", J{"answer": "What do you know about me?"}).Want("memories").Want("asks", true).Want("session.position", 0)
	s.OK("POST /v1/chat", J{"conversation": "c", "message": "/interview quick"})
	reply := s.OK("POST /v1/chat", J{"conversation": "c", "message": "What do you know about me?"}).Want("awaiting", "answer").Text("reply")
	if !strings.Contains(reply, "Ghent") || !strings.Contains(reply, "[1/5]") {
		t.Errorf("got %q", reply)
	}
	s.OK("GET /v1/memories").Want("total", 1)
}

func TestNobodyEndsTheEarlierAnswerAndARefusalKeepsIt(t *testing.T) {
	t.Parallel()
	s := apitest.New(t)
	answer := func(text string) apitest.Reply {
		s.Advance(time.Hour)
		return s.OK("POST /v1/interviews/people/answers", J{"question": "household", "answer": text})
	}
	answer("Maya").Want("memories.*.content", "Lives with Maya")
	answer("rather not say").Want("replaced")
	answer("Nobody").Want("memories").Want("replaced.*.content", "Lives with Maya")
	s.OK("GET /v1/memories").Want("total", 0)
	s.OK("GET /v1/memories?as_of=2026-06-15T14:30:00Z").Want("total", 1)
}

func TestWithoutTheModelAnAnswerIsStoredWhole(t *testing.T) {
	t.Parallel()
	s := apitest.New(t, func(o *api.Options) { o.Reader = nil })
	s.OK("POST /v1/interviews/background/answers", J{"question": "home", "answer": "Porto"}).Want("memories.*.content", "Lives in Porto")
	s.OK("POST /v1/interviews/preferences/answers", J{"question": "avoided-food", "answer": "No restrictions"}).Want("memories.*.content", "Diet: No restrictions")
}
