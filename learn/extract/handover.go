package extract

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// handOver gives the LLM's job the turns in which the reader found something. It returns what the
// reader found in the others.
func (ex *Extractor) handOver(ctx context.Context, f settings.Frame, job *jobs.Job, turns []graph.Turn, read []learn.Proposal) ([]learn.Proposal, error) {
	sent, err := ex.send(ctx, f, job, turns, func(t graph.Turn) bool {
		own := slices.DeleteFunc(slices.Clone(read), func(p learn.Proposal) bool { return p.Source.Turn != t.ID && !slices.Contains(p.EarlierTurns, t.ID) })
		return len(own) > 0 && !slices.ContainsFunc(own, isOrder)
	})
	return slices.DeleteFunc(read, func(p learn.Proposal) bool { return slices.Contains(sent, p.Source.Turn) }), err
}

// handOverUnread is handOver while the reader has no model. Turns that may hold an order wait for it.
func (ex *Extractor) handOverUnread(ctx context.Context, f settings.Frame, job *jobs.Job, turns []graph.Turn) error {
	for _, t := range turns {
		if language.MayOrder(t.Content) {
			job.Turns = slices.DeleteFunc(job.Turns, func(id string) bool { return id == t.ID })
		}
	}
	if len(job.Turns) == 0 {
		return learn.AwaitModel(f.Clock)
	}
	_, err := ex.send(ctx, f, job, turns, func(t graph.Turn) bool { return slices.Contains(job.Turns, t.ID) && !language.IsSmallTalk(t.Content) })
	return err
}

// send adds the turns that are worth it to the conversation's LLM job, and returns their ids.
func (ex *Extractor) send(ctx context.Context, f settings.Frame, job *jobs.Job, turns []graph.Turn, worth func(graph.Turn) bool) ([]string, error) {
	next := jobs.New(f, jobs.Extract, job.Conversation, true)
	for _, t := range turns {
		if worth(t) && len(strings.Fields(t.Content)) >= f.LLMMinWords {
			next.Turns = append(next.Turns, t.ID)
		}
	}
	if len(next.Turns) == 0 {
		return nil, nil
	}
	return next.Turns, ex.store.Update(ctx, f.User, func(w graph.Writer) error { return jobs.Enqueue(w, next) })
}

// runWithLLM proposes what the LLM finds in some turns, in place of what the reader did. If the
// LLM fails, or has had its calls for the day, the reader's statements are proposed meanwhile.
func (ex *Extractor) runWithLLM(ctx context.Context, f settings.Frame, job *jobs.Job, turns []graph.Turn, read []learn.Proposal) error {
	const brief = 5 * time.Minute
	shown, err := ex.forLLM(ctx, f.User, turns)
	if err != nil || len(shown) == 0 {
		return err
	}
	written, err := ex.askWriter(ctx, f, shown)
	if later, putOff := errors.AsType[jobs.Postponement](err); putOff && later.Until.Sub(f.Clock) < brief {
		return err
	}
	if err != nil {
		return errors.Join(err, ex.propose(ctx, f, job, read))
	}
	if len(written) > 0 {
		var contents []string
		for _, p := range read {
			contents = append(contents, p.Content)
		}
		if err := ex.inbox.Withdraw(ctx, f, job.Turns, contents); err != nil {
			return err
		}
	}
	for i, p := range written {
		written[i].DrawnFrom = turns[slices.IndexFunc(turns, func(t graph.Turn) bool { return t.ID == p.Source.Turn })].Content
	}
	return ex.propose(ctx, f, job, slices.DeleteFunc(written, func(p learn.Proposal) bool { return HasGap(p.Content) }))
}

// forLLM returns turns without what is not the user's word, and less those that the user has
// since asked to have kept private.
func (ex *Extractor) forLLM(ctx context.Context, user string, turns []graph.Turn) (shown []graph.Turn, err error) {
	for _, t := range turns {
		private, err := ex.inbox.IsPrivate(ctx, user, t.ID)
		if err != nil {
			return nil, err
		}
		var gone []sentence.Span
		for _, m := range t.NotOwn {
			if len(gone) == 0 || gone[len(gone)-1].End <= m.Start {
				gone = append(gone, sentence.Span(m.Passage))
			}
		}
		if t.Content = sentence.Without(t.Content, gone); !private && t.Content != "" {
			shown = append(shown, t)
		}
	}
	return shown, nil
}
