package conversation

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/internal/notes"
)

// unrecorded marks, by the digest of its id, a conversation that the user has asked
// not to have remembered at all.
const unrecorded graph.ItemKind[struct{}] = "off-record"

// AppendTurns is the one way into a conversation's log. It takes off the record what the
// user asks to, and the replies to that and to private text, which tend to repeat it.
func AppendTurns(w graph.Writer, agent string, turns []graph.Turn, now time.Time) ([]graph.Turn, error) {
	first := turns[0].Conversation
	c, _, err := graph.Lookup(w.Conversation(first))
	if err != nil {
		return nil, err
	}
	_, allOff, err := unrecorded.Get(w, graph.Digest(first))
	if err != nil {
		return nil, err
	}
	prompt, _, err := audience.PromptOf(w, graph.Turn{Conversation: first, Position: c.Next})
	if err != nil {
		return nil, err
	}
	turns = slices.Clone(turns)
	var orders []int // the turns that may say so of others
	for i, t := range turns {
		if t.Role == graph.RoleUser && t.Quoting == graph.OffRecord {
			orders = append(orders, i)
			allOff = allOff || language.ReadOffRecord(t.Content).Conversation
		}
		if allOff || followsOffRecord(prompt, t) {
			turns[i].Quoting = graph.OffRecord
		}
		if t.Role == graph.RoleUser {
			prompt = turns[i]
		}
	}
	stored, err := graph.Append(w, agent, turns, now)
	if err != nil {
		return nil, err
	}
	for _, i := range orders {
		if err := takeBack(w, stored[i], stored[:i], now); err != nil {
			return nil, err
		}
	}
	return stored, nil
}

// followsOffRecord reports whether a turn is off the record because of the user's turn before it.
func followsOffRecord(prompt, t graph.Turn) bool {
	if t.Role != graph.RoleUser {
		return prompt.Quoting == graph.OffRecord || strings.Contains(prompt.Content, language.PrivateMark)
	}
	return prompt.Quoting == graph.OffRecord && language.ReadOffRecord(prompt.Content).Next
}

// takeBack takes the earlier turns that an order is about off the record, and deletes what
// was inferred from them. It also marks those of them that are in batch.
func takeBack(w graph.Writer, order graph.Turn, batch []graph.Turn, now time.Time) error {
	said, from := language.ReadOffRecord(order.Content), order.Position
	if said.Conversation {
		if err := unrecorded.Put(w, graph.Digest(order.Conversation), struct{}{}, order.ID); err != nil {
			return err
		}
		from = 0
	} else if said.Previous {
		previous, found, err := audience.PromptOf(w, order)
		if !found {
			return err
		}
		from = previous.Position
	}
	earlier, err := graph.Collect(w.Turns(order.Conversation, from))
	if err != nil {
		return err
	}
	for _, t := range earlier {
		if t.Position >= order.Position || t.Quoting == graph.OffRecord {
			continue
		}
		if i := slices.IndexFunc(batch, func(b graph.Turn) bool { return b.ID == t.ID }); i >= 0 {
			batch[i].Quoting = graph.OffRecord
		}
		t.Quoting = graph.OffRecord
		if err := graph.ReviseTurn(w, t); err != nil {
			return err
		}
		if err := unlearn(w, t.ID, now); err != nil {
			return err
		}
	}
	return nil
}

// unlearn deletes the notes on a turn and the proposals from it, and archives the
// memories that were inferred from it and never confirmed.
func unlearn(w graph.Writer, turn string, now time.Time) error {
	if err := notes.WithdrawAll(w, turn, now); err != nil {
		return err
	}
	items, err := w.ItemsNeeding(turn)
	if err != nil {
		return err
	}
	for _, item := range items {
		if item.Kind == graph.ProposalKind {
			if err := learn.DiscardProposal(w, item.ID); err != nil {
				return err
			}
		}
	}
	inferred, err := graph.DerivedFrom(w, turn)
	if err != nil {
		return err
	}
	for _, m := range inferred {
		if !m.Source.Owners() && !m.Pinned {
			if _, err := learn.Archive(w, m, now); err != nil {
				return err
			}
			if err := learn.TakeBack(w, m, now); err != nil {
				return err
			}
		}
	}
	return nil
}

// Learnable returns what may be learned from a turn: nothing that is off the record, or
// withheld since a delete or a rejection. Its content is empty if that leaves nothing.
func Learnable(t graph.Turn) graph.Turn {
	if t.Quoting == graph.OffRecord || len(t.Quotes) > 0 {
		t.Content = ""
		return t
	}
	var gone []sentence.Span
	for _, p := range t.Withheld {
		gone = append(gone, sentence.Span(p))
	}
	if len(gone) > 0 {
		t.Content, t.Withheld, t.NotOwn = sentence.Without(t.Content, gone), nil, nil
	}
	return t
}

// LearnableTurns returns what may be learned from those of some turns that are still stored.
func LearnableTurns(ctx context.Context, store graph.Store, user string, ids []string) (turns []graph.Turn, err error) {
	err = store.View(ctx, user, func(r graph.Reader) error {
		for _, id := range ids {
			t, _, err := graph.Lookup(r.Turn(id))
			if err != nil {
				return err
			}
			if t = Learnable(t); t.Content != "" {
				turns = append(turns, t)
			}
		}
		return nil
	})
	return turns, err
}

// TurnAbout reads the start of a turn for the time that it is about.
func TurnAbout(content string, said time.Time) graph.Span {
	const datedBytes = 8 << 10
	return learn.AboutOf(content[:min(len(content), datedBytes)], said)
}
