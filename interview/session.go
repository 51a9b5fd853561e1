// Package interview is how Hyphel gets to know a new user: sessions of questions
// whose answers become memories, and discoveries about their machine. Holding the
// dialogue is left to package chat, and looking at a machine to the command line.
package interview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
)

const (
	answerMark   = "{answer}"
	articleMark  = "{a} "
	maxQuestions = 200

	// Quick is the id of a session of a few questions from the others. It is not
	// listed with them.
	Quick = "quick"
)

// A Session is questions on one topic.
type Session struct {
	ID          string         `json:"id,omitempty" jsonschema_description:"The default is made from the title."`
	Title       string         `json:"title"`
	Description string         `json:"description,omitempty"`
	Layer       graph.Layer    `json:"layer,omitempty" jsonschema_description:"For the questions that name none."`
	Category    graph.Category `json:"category,omitempty"`
	Questions   []Question     `json:"questions"`
}

// A Question is what to ask, and how an answer becomes memories.
type Question struct {
	ID     string   `json:"id,omitempty" jsonschema_description:"The default is its number."`
	Text   string   `json:"text"`
	Memory string   `json:"memory,omitempty" jsonschema_description:"A memory's wording, around {answer}. {a} is a or an. The default is the question and the answer."`
	Label  string   `json:"label,omitempty" jsonschema_description:"Says that memory fits only a short phrase. Other answers are stored after this label."`
	Lead   []string `json:"lead,omitempty" jsonschema_description:"Openings to drop from an answer, such as i live in."`
	List   bool     `json:"list,omitempty" jsonschema_description:"Each item of an answer is its own memory."`
	Entity string   `json:"entity,omitempty" jsonschema_description:"The type of an answer that is only a name."`

	Layer     graph.Layer    `json:"layer,omitempty"`
	Category  graph.Category `json:"category,omitempty"`
	Sensitive bool           `json:"sensitive,omitempty"`
	Quick     bool           `json:"quick,omitempty" jsonschema_description:"It is also in the short interview. Only for built-in questions."`
}

var builtIn = sync.OnceValue(func() (sessions []Session) {
	for _, file := range data.Interview() {
		s, err := Parse("", file)
		if err == nil {
			s, err = s.complete()
		}
		if err != nil {
			panic(err) // they are fixed when the binary is built
		}
		sessions = append(sessions, s)
	}
	return sessions
})

func quickSession() Session {
	quick := Session{ID: Quick, Title: "A quick start", Description: "Five questions from the other sessions."}
	for _, s := range builtIn() {
		quick.Questions = append(quick.Questions, slices.DeleteFunc(slices.Clone(s.Questions), func(q Question) bool { return !q.Quick })...)
	}
	return quick
}

func checkLine(field, text string) error {
	if strings.TrimSpace(text) == "" || utf8.RuneCountInString(text) > graph.MaxNameLength || (graph.Scope{User: text}).Validate() != nil {
		return graph.Invalid("%s: must be one line of 1 to %d characters, with no control characters", field, graph.MaxNameLength)
	}
	return nil
}

// complete fills in a session's defaults, and checks it.
func (s Session) complete() (Session, error) {
	s.ID = cmp.Or(s.ID, strings.ReplaceAll(graph.NameKey(s.Title), " ", "-"), "session")
	if err := cmp.Or(checkLine("title", s.Title), checkLine("id", s.ID), screen.Check(s)); err != nil {
		return s, err
	}
	if len(s.Questions) == 0 || len(s.Questions) > maxQuestions {
		return s, graph.Invalid("questions: there must be 1 to %d", maxQuestions)
	}
	s.Questions = slices.Clone(s.Questions)
	for i, q := range s.Questions {
		q.ID, q.Text = cmp.Or(q.ID, fmt.Sprint(i+1)), strings.Join(strings.Fields(q.Text), " ")
		q.Layer, q.Category = cmp.Or(q.Layer, s.Layer), cmp.Or(q.Category, s.Category)
		q.Memory = cmp.Or(q.Memory, q.Text+" "+answerMark)
		field := fmt.Sprintf("questions[%d].", i)
		switch err := cmp.Or(checkLine(field+"text", q.Text), checkLine(field+"id", q.ID)); {
		case err != nil:
			return s, err
		case strings.Count(q.Memory, answerMark) != 1:
			return s, graph.Invalid("%smemory: must hold %s once", field, answerMark)
		case slices.ContainsFunc(s.Questions[:i], func(o Question) bool { return o.ID == q.ID || o.Text == q.Text }):
			return s, graph.Invalid("%stext: an earlier question has the same text or id", field)
		}
		s.Questions[i] = q
	}
	return s, nil
}
