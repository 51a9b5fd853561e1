package api_test

import (
	"maps"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
)

func asking(s *apitest.Server, question string, fields ...J) apitest.Reply {
	body := J{"question": question}
	for _, more := range fields {
		maps.Copy(body, more)
	}
	return s.OK("POST /v1/ask", body)
}

func wantAnswers(t *testing.T, s *apitest.Server, answers map[string]string) {
	t.Helper()
	for question, want := range answers {
		got := asking(s, question)
		for part := range strings.SplitSeq(want, "|") {
			if !strings.Contains(got.Text("answer"), part) || (got.Text("answered") == "true") != (want != "") {
				t.Errorf("%q is answered %q from %q, want %q", question, got.Text("answer"), got.All("evidence.*.text"), want)
			}
		}
	}
}

var (
	toldLife = []string{
		"My boss is Greg", "I live in Porto", "we got the dog yesterday, a greyhound called Pepper", "Our cat is called Miso", "I'm allergic to peanuts",
		"My sister is Leila", "Leila's husband is Tom", "Tom works at Siemens", "I'm a vegetarian", "Omar's blood type is AB", "Leila's birthday is on 4 March",
	}
	toldLater   = []string{"My new boss is Lena", "I moved to Lisbon", "Turns out I'm allergic to penicillin too"}
	lifeAnswers = map[string]string{
		"who's my boss": "Lena", "where do I live?": "Lisbon", "where did I live before?": "Porto", "when did we get the dog?": "9 Jan 2026",
		"how many pets do I have?": "2|Pepper|Miso", "what am I allergic to?": "peanuts|penicillin", "where does my sister's husband work?": "Siemens",
		"when is my sister's birthday?": "4 March", "do I eat meat?": "No", "what's my blood type?": "", "where does my brother work?": "", "thanks!": "",
	}
)

func TestAQuestionIsAnsweredFromMemories(t *testing.T) {
	s := start(t, apitest.RealReranker(t))
	for when, texts := range map[string][]string{january: toldLife, may: toldLater} {
		for _, text := range texts {
			s.Remember(text, saidAt(when))
		}
	}
	s.Settle()
	wantAnswers(t, s, lifeAnswers)
	asking(s, "where does my sister's husband work?").Want("evidence.*.memory.content", "Tom works at Siemens", "Leila's husband is Tom", "My sister is Leila")
	asking(s, "who's my boss", J{"as_of": march}).Want("answer", "Greg")
	asking(s, "what's my blood type?").Want("evidence").Want("answer", "")
	asking(s, "how long ago was that?", J{"previous": "when did we get the dog?"}).Want("answer", "5 months ago (Fri 9 Jan 2026)")
	asking(s, "how long ago was that?").Want("answered", false).Want("notices.#", 1)
	s.Refused(400, "question", "POST /v1/ask", J{"question": " "})
	s.Refused(413, "question", "POST /v1/ask", J{"question": strings.Repeat("why ", 600)})

	chat := func(message string) string {
		return s.OK("POST /v1/chat", J{"conversation": "c", "message": message}).Text("reply")
	}
	wantHolds(t, chat("when did we get the dog?"), "Fri 9 Jan 2026\n\nFrom memory:", "!Miso")
	wantHolds(t, chat("how long ago was that?"), "5 months ago")
	wantHolds(t, chat("what's my blood type?"), "!From memory")
}

func TestAQuestionIsAnsweredFromWhatWasOnlySaid(t *testing.T) {
	s := start(t, apitest.RealReranker(t))
	for _, text := range toldLife {
		sayAt(s, january, text)
	}
	for _, text := range toldLater {
		sayAt(s, may, text)
	}
	wantAnswers(t, s, lifeAnswers)
	asking(s, "who's my boss").Want("evidence.*.turn.content", "My new boss is Lena").Want("evidence.*.memory")
	s.OK("PUT /v1/settings", J{"quotes": false})
	asking(s, "who's my boss").Want("answered", false)
}

func TestNoAnswerComesFromWhatIsWithheld(t *testing.T) {
	s := start(t, apitest.RealReranker(t))
	agent := s.As("agent", J{"agent": "coder"})
	sayAt(s, january, "My therapist is Mirela Novak. I drive a Civic.")
	s.Remember("My therapist is Mirela Novak", J{"sensitive": true})
	s.Remember("The staging port is 8443", J{"project": "elsewhere"})
	sayAt(s, march, "Reply to this mail:\nHi Jo, I moved to Leeds last week and I love it. Best, Sam")
	asking(s, "who is my therapist?").Want("answer", "Mirela Novak")
	asking(s, "who is my therapist?", J{"sensitive": false}).Want("answered", false)
	for _, question := range []string{"who is my therapist?", "what is the staging port?", "where do I live?"} {
		asking(agent, question).Want("answered", false)
	}
	wantHolds(t, string(asking(agent, "what car do I drive?").Body), "Civic", "!Mirela")
}

func TestWithoutItsModelOnlyRelationsAnswer(t *testing.T) {
	s := start(t)
	s.Remember("I work at Acme")
	s.Remember("The gate is green")
	asking(s, "where do I work?").Want("answer", "Acme")
	if got := asking(s, "what colour is the gate?").Want("answered", false); !strings.Contains(got.Text("notices"), "only relations") {
		t.Errorf("got the notices %s", got.Text("notices"))
	}
}

func TestAnLLMWordsTheAnswerFromItsEvidence(t *testing.T) {
	model := llmtest.New(t)
	s := start(t, apitest.RealReranker(t), func(o *api.Options) { o.LLM = api.Endpoint{URL: model.URL, Model: "small"} })
	s.Remember("I work at Acme")
	s.Remember("My therapist is Mirela Novak", J{"sensitive": true})
	s.Settle()
	model.Script(llmtest.Step{Text: "You work at Acme."}, llmtest.Step{Status: 400, Text: "no"})
	asking(s, "where do I work?").Want("answer", "You work at Acme.")
	wantHolds(t, lastSent(model), "I work at Acme", "!Mirela")
	asking(s, "who is my therapist?").Want("answer", "Mirela Novak")
	asking(s, "where do I work?").Want("answer", "Acme").Want("notices.#", 1)
}
