package erase

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// statesAnother reports whether a sentence of a turn states an active memory, apart from some.
func (er *Eraser) statesAnother(ctx context.Context, user string, t graph.Turn, sentence sentence.Span, except func(memory string) bool) (states bool, err error) {
	const nearest = 20
	err = er.index.Read(ctx, user, func(c *index.Catalog, r graph.Reader) error {
		others, err := graph.FromConversation(r, t.Conversation)
		if err != nil {
			return err
		}
		others = slices.DeleteFunc(others, func(m graph.Memory) bool { return m.Source.Turn != t.ID })
		texts := c.MemoryTexts.Query(nil, 0, terms.Asked(sentence.Of(t.Content)))
		bounds, done := texts.NewBounds()
		defer done()
		texts.AddKeywordBounds(bounds, 1)
		admit := func(d corpus.Doc) bool { return c.MemoryOf[d] != nil && !except(c.MemoryOf[d].ID) }
		for d := range texts.Best(corpus.Search{Bounds: bounds, Weight: 0, Limit: nearest, Admit: admit}) {
			if len(others) >= nearest {
				break
			}
			if admit(d) {
				m, _, err := graph.Lookup(r.Memory(c.MemoryOf[d].ID))
				if err != nil {
					return err
				}
				others = append(others, m)
			}
		}
		states = slices.ContainsFunc(others, func(m graph.Memory) bool {
			return m.Lifecycle == graph.Active && !except(m.ID) && !audience.IsNote(m) && audience.States(t, sentence, m)
		})
		return nil
	})
	return states, err
}

// candidates are the records that may hold a copy of some originals.
type candidates struct {
	Turns, Proposals, Notes []string
	Similarity              audience.Similarity
}

// withCandidates runs fn on a snapshot, with the records in it that may copy some originals.
// The turns include the replies to them, and are in the order that they were logged.
func (er *Eraser) withCandidates(ctx context.Context, user string, o *audience.Originals, fn func(graph.Reader, candidates) error) error {
	er.index.Vectors.FinishShortQueue(ctx, user, true, true)
	return er.index.Read(ctx, user, func(c *index.Catalog, r graph.Reader) error {
		found := candidates{Similarity: c.Similarity}
		for _, d := range candidateTurns(c, o) {
			found.Turns = append(found.Turns, c.TurnOf[d].ID)
		}
		for _, d := range sharingWords(&c.ProposalTexts, o) {
			found.Proposals = append(found.Proposals, c.ProposalOf[d].ID)
		}
		for e, note := range c.Notes {
			if o.InNote(note) {
				found.Notes = append(found.Notes, e.ID)
			}
		}
		return fn(r, found)
	})
}

// sharingWords returns the documents that share a word with some originals.
func sharingWords(c *corpus.Corpus, o *audience.Originals) (docs []corpus.Doc) {
	for term, postings := range c.Postings {
		if o.HasKey(restate.KeyOf(term)) {
			for _, p := range *postings {
				if !c.Dead.Has(p.Doc) {
					docs = append(docs, p.Doc)
				}
			}
		}
	}
	slices.Sort(docs)
	return slices.Compact(docs)
}

func candidateTurns(c *index.Catalog, o *audience.Originals) []corpus.Doc {
	docs := sharingWords(&c.TurnTexts, o)
	for _, id := range o.Turns() {
		if d, stored := c.Turns[id]; stored {
			docs = append(docs, d)
		}
	}
	for _, memory := range o.Concealed() {
		for id, d := range c.Turns {
			if c.Similarity(id, memory) >= audience.LeastSimilarity {
				docs = append(docs, d)
			}
		}
	}
	for _, d := range docs {
		for reply := c.TurnOf[d].After; reply != corpus.NoDoc && c.TurnOf[reply].Role != graph.RoleUser && c.TurnOf[d].Role == graph.RoleUser; reply = c.TurnOf[reply].After {
			docs = append(docs, reply)
		}
	}
	slices.Sort(docs)
	return slices.Compact(docs)
}
