package chat

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/ask"
)

// answerQuestion gives a question's answer and its evidence. With no answer, it says so over what is on the subject.
func (x *exchange) answerQuestion(ctx context.Context) error {
	if len(x.text) > ask.MaxQuestionBytes || x.Asker.Answerer == nil {
		return x.lookUp(ctx, x.text)
	}
	previous, err := x.previousQuestion(ctx)
	if err != nil {
		return err
	}
	got, err := x.Asker.Ask(ctx, x.frame, ask.Question{Question: x.text, Previous: previous, Sensitive: new(false)})
	switch {
	case err != nil:
		return err
	case !got.Answered && len(got.Notices) > 0:
		return x.lookUp(ctx, x.text)
	case !got.Answered:
		x.step("answer", "nothing answers it")
		return x.lookUpUnder(ctx, "No memory answers that. These are near it:", x.text)
	}
	memories, quotes := partsOf(got.Evidence)
	x.step("answer", count(len(got.Evidence), "piece", "pieces")+" of evidence", choices(memories...)...)
	x.aside("%s", got.Answer) // not logged, since it would outlive its evidence
	x.list("From memory:", memories)
	x.showQuotes(quotes)
	return nil
}

// previousQuestion returns the user's last message, if this one asks for the time of its answer.
func (x *exchange) previousQuestion(ctx context.Context) (text string, err error) {
	if !language.AsksTimeOfThat(x.text) {
		return "", nil
	}
	err = x.Store.View(ctx, x.frame.User, func(r graph.Reader) error {
		return graph.Each(r.Turns(x.conversation, 0), func(t graph.Turn) error {
			if t.Role == graph.RoleUser && len(t.Content) <= ask.MaxQuestionBytes && !language.AsksTimeOfThat(t.Content) {
				text = t.Content
			}
			return nil
		})
	})
	return text, err
}

func partsOf(evidence []ask.Evidence) (memories []recall.Memory, quotes []recall.Quote) {
	for _, e := range evidence {
		if e.Memory != nil {
			memories = append(memories, *e.Memory)
		} else {
			quotes = append(quotes, recall.Quote{Text: fence.Line(e.Text), Role: e.Turn.Role, Speaker: e.Turn.Speaker, SaidAt: e.SaidAt})
		}
	}
	return memories, quotes
}
