package interview

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// maxItems bounds the memories of one answer, which are one transaction.
const maxItems = 50

// An Answer is a reply to one question, in plain language.
type Answer struct {
	Session  string `json:"id"`
	Question string `json:"question,omitempty" jsonschema_description:"Its id. The default is the session's next."`
	Text     string `json:"answer" jsonschema_description:"Empty, skip, n/a, no idea and the like store nothing."`
}

// An Outcome is what became of an answer.
type Outcome struct {
	Memories []recall.Memory `json:"memories"`
	Replaced []Stored        `json:"replaced" jsonschema_description:"The memories of the earlier answer that are now superseded."`
	Session  Progress        `json:"session"`
}

// Answer stores an answer in place of the earlier one, and moves on.
func (v *Interviewer) Answer(ctx context.Context, f settings.Frame, a Answer) (Outcome, error) {
	out := Outcome{Memories: []recall.Memory{}, Replaced: []Stored{}}
	s, p, err := v.load(ctx, f, a.Session)
	if err != nil {
		return out, err
	}
	at := p.Position
	if a.Question != "" {
		at = slices.IndexFunc(s.Questions, func(q Question) bool { return q.ID == a.Question })
	}
	if at < 0 || at >= len(s.Questions) {
		return out, invalid("question: give the id of one of this session's questions")
	}
	statements, err := a.read(s.Questions[at])
	if err != nil {
		return out, err
	}
	if f = scopeFor(f, s); f.Trust == graph.FromUser {
		f.Trust = graph.FromInterview
	}
	source := graph.Source{Kind: graph.FromInterview, Question: s.Questions[at].Text}
	stored, err := v.learner.Answer(ctx, f, source, statements, func(w graph.Writer) error { return positions.Put(w, graph.Digest(s.ID), at+1) })
	if err != nil {
		return out, err
	}
	err = v.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		out.Session, err = progressOf(r, f, s)
		for _, m := range stored {
			view, describeErr := recall.Describe(r, f, m)
			out.Memories, err = append(out.Memories, view), cmp.Or(err, describeErr)
		}
		return err
	})
	for _, old := range p.Questions[at].Answer {
		if err == nil && !slices.Contains(out.Session.Questions[at].Answer, old) {
			out.Replaced = append(out.Replaced, old)
		}
	}
	return out, err
}

func (a Answer) read(q Question) ([]learn.Statement, error) {
	if strings.TrimSpace(a.Text) == "" {
		return nil, nil
	}
	// Before it is cut up, which could part a secret from what announces it.
	if err := cmp.Or(graph.CheckText("answer", a.Text, graph.MaxMemoryBytes), learn.Screen(a)); err != nil {
		return nil, err
	}
	statements := q.statements(a.Text)
	if len(statements) > maxItems {
		return nil, invalid("answer: has more than the limit of %d items", maxItems)
	}
	return statements, nil
}
