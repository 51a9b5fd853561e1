package interview

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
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
	Text     string `json:"answer" jsonschema_description:"Empty, a refusal, no idea and the like store nothing. Nobody, none and the like also end the earlier answer."`
}

// An Outcome is what became of an answer.
type Outcome struct {
	Memories []recall.Memory `json:"memories"`
	Replaced []Stored        `json:"replaced" jsonschema_description:"The memories of the earlier answer that are now superseded."`
	Session  Progress        `json:"session"`
	Asks     bool            `json:"asks,omitempty" jsonschema_description:"The reply was a question or a command, so nothing was stored, and the session has not moved on."`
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
		return out, graph.Invalid("question: give the id of one of this session's questions")
	}
	statements, act, err := v.read(ctx, f, a, s.Questions[at])
	if err != nil {
		return out, err
	}
	if act == language.Question {
		out.Session, out.Asks = p, true
		return out, nil
	}
	if f = scopeFor(f, s); f.Trust == graph.FromUser {
		f.Trust = graph.FromInterview
	}
	source := graph.Source{Kind: graph.FromInterview, Question: s.Questions[at].Text}
	stored, err := v.writer.Answer(ctx, f, source, statements, func(w graph.Writer) error {
		if act == language.No {
			if err := expire(w, f, p.Questions[at].Answer); err != nil {
				return err
			}
		}
		return positions.Put(w, graph.Digest(s.ID), at+1)
	})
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

// expire makes the memories of an earlier answer true only until now.
func expire(w graph.Writer, f settings.Frame, earlier []Stored) error {
	for _, stored := range earlier {
		m, found, err := graph.Lookup(w.Memory(stored.ID))
		if found && m.LifecycleAt(f.Now) == graph.Active {
			m.Lifecycle, m.ValidTo, m.DatedByText = graph.Expired, f.Now, false
			if m.ValidFrom.After(f.Now) {
				m.ValidFrom = f.Now
			}
			_, err = graph.Edit(w, m, nil, f.Clock)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// read turns an answer into memories that stand alone. If it gives none, its act says why.
func (v *Interviewer) read(ctx context.Context, f settings.Frame, a Answer, q Question) ([]learn.Statement, language.Act, error) {
	if strings.TrimSpace(a.Text) == "" {
		return nil, language.Later, nil
	}
	// Screen the whole answer: splitting it could separate a secret from its label.
	if err := cmp.Or(graph.CheckText("answer", a.Text, graph.MaxMemoryBytes), screen.Check(a)); err != nil {
		return nil, "", err
	}
	items, err := v.writer.Reader.Read(ctx, language.WithoutPrivate(a.Text), language.Context{
		Form: language.Answer, Said: f.Now, Earlier: []language.Turn{{Text: q.Text}},
		Prompt: language.Prompt{List: q.List, Leads: q.Lead, WantsPhrase: q.Label != ""},
	})
	switch {
	case err != nil:
		return nil, "", err
	case items[0].Act != language.Assertion:
		return nil, items[0].Act, nil
	case len(items) > maxItems:
		return nil, "", graph.Invalid("answer: has more than the limit of %d items", maxItems)
	}
	var statements []learn.Statement
	for _, item := range items {
		statements = append(statements, q.statement(item))
	}
	return statements, language.Assertion, nil
}

// statement words one item of an answer as a memory.
func (q Question) statement(item language.Statement) learn.Statement {
	s := learn.Statement{Content: item.Text, Layer: q.Layer, Category: q.Category, Sensitive: q.Sensitive || item.Sensitive}
	switch item.Item.Shape {
	case language.Sentence:
	case language.Fragment:
		if s.Content = q.Label + ": " + item.Text; q.Label == "" { // its wording fits any answer
			s.Content = strings.NewReplacer(articleMark, "", answerMark, item.Text).Replace(q.Memory)
		}
	case language.Phrase, language.ProperName:
		s.Content = strings.NewReplacer(articleMark, item.Item.Article, answerMark, item.Text).Replace(q.Memory)
	}
	if q.Entity != "" && item.Item.Shape == language.ProperName {
		s.Entities = []learn.Name{{Name: item.Text, Type: q.Entity}}
	}
	return s
}
