package erase

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language/restate"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/internal/notes"
	"github.com/hyphel-memory/hyphel/settings"
)

// applyPlan deals with copies before their originals are deleted, so a delete that is
// cut short can be asked for again.
func (er *Eraser) applyPlan(ctx context.Context, f settings.Frame, p copyPlan) error {
	if _, err := graph.InBatches(ctx, er.store, f.User, p.turns, func(w graph.Writer, edit turnEdit) (bool, error) { return true, edit.apply(w, f) }); err != nil {
		return err
	}
	if _, err := graph.DeleteEach(ctx, er.store, f.User, p.titles, graph.DeleteTitle); err != nil {
		return err
	}
	if _, err := graph.DeleteEach(ctx, er.store, f.User, p.proposals, learn.DiscardProposal); err != nil {
		return err
	}
	if _, err := graph.DeleteEach(ctx, er.store, f.User, p.unquoted, unquote); err != nil {
		return err
	}
	_, err := graph.DeleteEach(ctx, er.store, f.User, p.notes, func(w graph.Writer, id string) error {
		note, err := w.Memory(id)
		if err != nil {
			return err
		}
		return notes.Withdraw(w, note, f.Clock)
	})
	return err
}

// unquote keeps a proposal out of contexts. It still waits for the owner.
func unquote(w graph.Writer, id string) error {
	p, err := learn.FindProposal(w, id)
	if err != nil {
		return err
	}
	p.Quoting = graph.Unquoted
	return p.Update(w)
}

func (edit turnEdit) apply(w graph.Writer, f settings.Frame) error {
	t, found, err := graph.Lookup(w.Turn(edit.turn))
	if !found {
		return err
	}
	from, err := proposalsFrom(w, edit)
	if err != nil {
		return err
	}
	for _, id := range from {
		if err := learn.DiscardProposal(w, id); err != nil {
			return err
		}
	}
	if err := notes.WithdrawAll(w, t.ID, f.Clock); err != nil {
		return err
	}
	next := edit.of(t)
	if next.Content == "" {
		return graph.ForgetTurn(w, t.ID, f.Clock)
	}
	if next.Content != t.Content {
		said, _ := f.Local(t.SaidAt)
		next.About = conversation.TurnAbout(next.Content, said)
		if err := dropDigests(w, next); err != nil {
			return err
		}
	}
	return graph.ReviseTurn(w, next)
}

// of returns a turn as the edit leaves it.
func (edit turnEdit) of(t graph.Turn) graph.Turn {
	var gone []sentence.Span
	withheld, spans := slices.Clone(edit.withhold), sentence.Split(t.Content)
	for _, span := range spans {
		if text := span.Of(t.Content); slices.Contains(edit.remove, text) {
			gone = append(gone, span)
		} else if t.Withholds(span.Start, span.End) {
			withheld = append(withheld, text)
		}
	}
	if len(gone) > 0 {
		rest := sentence.Without(t.Content, gone)
		kept := slices.DeleteFunc(spans, func(s sentence.Span) bool { return slices.Contains(edit.remove, s.Of(t.Content)) })
		t.Content, t.NotOwn = rest, movedMarks(t, kept, rest)
	}
	t.Withheld = passagesOf(t.Content, withheld)
	return t
}

// movedMarks returns a turn's marks as they stand in a content that has only some of its sentences.
func movedMarks(t graph.Turn, kept []sentence.Span, content string) (marks []graph.Mark) {
	at, last := 0, graph.MarkKind("")
	for _, span := range kept {
		start := at + max(0, strings.Index(content[at:], span.Of(t.Content)))
		at = min(start+span.End-span.Start, len(content))
		switch kind := t.MarkAt(span.Start, span.End); kind {
		case "":
			last = ""
		case last:
			marks[len(marks)-1].End = at
		default:
			marks, last = append(marks, graph.Mark{Passage: graph.Passage{Start: start, End: at}, Kind: kind}), kind
		}
	}
	return marks
}

// dropDigests deletes what was derived from a turn's removed words by hashing them: the
// claims of rejected proposals that it no longer states, and its conversation's bookmarks.
func dropDigests(w graph.Writer, t graph.Turn) error {
	own, err := w.ItemsNeeding(t.ID)
	if err != nil {
		return err
	}
	shared, err := w.ItemsNeeding(graph.TurnsOf(t.Conversation))
	if err != nil {
		return err
	}
	rest := new(restate.Tokenizer).Read(t.Content, t.Role == graph.RoleAssistant)
	for _, item := range slices.Concat(own, shared) {
		stale := item.Kind == string(conversation.Bookmarks)
		if item.Kind == graph.RejectedKind {
			claims, _, err := audience.Rejections.Get(w, item.ID)
			if err != nil {
				return err
			}
			stale = restate.Share(claims, rest) < restate.LeastShare
		}
		if stale {
			if err := graph.DeleteItem(w, item); err != nil {
				return err
			}
		}
	}
	return nil
}

// passagesOf returns where some sentences stand in a text, in order and without overlap.
// It looks for their words, since removing another sentence can move a sentence's ends.
func passagesOf(content string, sentences []string) (merged []graph.Passage) {
	var all []graph.Passage
	for _, text := range slices.Compact(slices.Sorted(slices.Values(sentences))) {
		for from := 0; strings.Contains(content[from:], text); {
			start := from + strings.Index(content[from:], text)
			from = start + len(text)
			all = append(all, graph.Passage{Start: start, End: from})
		}
	}
	slices.SortFunc(all, func(a, b graph.Passage) int { return a.Start - b.Start })
	for _, p := range all {
		if last := len(merged) - 1; last >= 0 && p.Start <= merged[last].End+1 {
			merged[last].End = max(merged[last].End, p.End)
		} else {
			merged = append(merged, p)
		}
	}
	return merged
}
