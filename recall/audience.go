package recall

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/internal/vec"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// shown reports whether a reader may be shown a memory. Hiding one also hides its past.
func (c *catalog) shown(reader audience.Reader, e *memoryEntry) bool {
	v := e.current()
	return reader.Shown(audience.Labels{Project: v.project, PrivateTo: v.privateTo, Sensitive: v.sensitive}) &&
		(!v.note || c.restricted.ShowsNote(reader, c.notes[e]))
}

func (c *catalog) filter(r graph.Reader, reader audience.Reader) *audience.Filter {
	return audience.NewFilter(reader, r, &c.restricted, c.similarity)
}

// Filtered runs fn on a snapshot, with the filter that says what a reader may be shown of it.
func (x *Index) Filtered(ctx context.Context, reader audience.Reader, fn func(graph.Reader, *audience.Filter) error) error {
	return x.read(ctx, reader.User, func(c *catalog, r graph.Reader) error { return fn(r, c.filter(r, reader)) })
}

// similarity is an [audience.Similarity].
func (c *catalog) similarity(text, memory string) float32 {
	texts, d := c.textOf(text)
	others, other := c.textOf(memory)
	if e := c.memories[memory]; e != nil {
		others, other = &c.memoryTexts, e.current().doc
	}
	if texts == nil || others == nil || c.model == nil {
		return 0
	}
	return c.aboveBaseline(texts.vectors.Across(int(d), &others.vectors, int(other)))
}

func (c *catalog) aboveBaseline(cosine float32) float32 {
	return max(0, (cosine-c.model.Baseline)/(1-c.model.Baseline))
}

// textOf returns the corpus and the document of a turn or a proposal, or nil.
func (c *catalog) textOf(id string) (*corpus, doc) {
	if d, ok := c.turns[id]; ok {
		return &c.turnTexts, d
	}
	if d, ok := c.proposals[id]; ok {
		return &c.proposalTexts, d
	}
	return nil, noDoc
}

// RestatesSensitive reports whether a text says what one of a user's sensitive memories
// does, in any project.
func (x *Index) RestatesSensitive(ctx context.Context, user, content string) (restates bool, err error) {
	err = x.read(ctx, user, func(c *catalog, _ graph.Reader) error {
		restates = c.restricted.Conceals()
		return nil
	})
	if !restates {
		return false, err
	}
	x.finishShortQueue(ctx, user, true, false)
	vector, _ := x.vectorOf(ctx, user, graph.Memory{Content: content})
	query := vec.NewQuery(vector)
	err = x.read(ctx, user, func(c *catalog, _ graph.Reader) error {
		restates = c.restricted.RestatesSensitive(content, func(memory string) float32 {
			if c.model == nil || c.memories[memory] == nil {
				return 0
			}
			return c.aboveBaseline(c.memoryTexts.vectors.Dot(query, int(c.memories[memory].current().doc)))
		})
		return nil
	})
	return restates, err
}

// StatesAnother reports whether a sentence of a turn states an active memory, apart from some.
func (x *Index) StatesAnother(ctx context.Context, user string, t graph.Turn, sentence sentence.Span, except func(memory string) bool) (states bool, err error) {
	const nearest = 20
	err = x.read(ctx, user, func(c *catalog, r graph.Reader) error {
		others, err := graph.FromConversation(r, t.Conversation)
		if err != nil {
			return err
		}
		others = slices.DeleteFunc(others, func(m graph.Memory) bool { return m.Source.Turn != t.ID })
		texts := c.memoryTexts.probe(nil, 0, terms.Asked(sentence.Of(t.Content)))
		leads, done := texts.newLeads()
		defer done()
		texts.leadByKeywords(leads, 1)
		admit := func(d doc) bool { return c.memoryOf[d] != nil && !except(c.memoryOf[d].id) }
		for d := range texts.best(search{leads, 0, nearest, nil, admit}) {
			if len(others) >= nearest {
				break
			}
			if admit(d) {
				m, _, err := graph.Lookup(r.Memory(c.memoryOf[d].id))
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

// Suspects are the records that may hold a copy of some originals.
type Suspects struct {
	Turns, Proposals, Notes []string
	Similarity              audience.Similarity
}

// Suspects runs fn on a snapshot, with the records in it that may copy some originals.
// The turns include the replies to them, and are in the order that they were logged.
func (x *Index) Suspects(ctx context.Context, user string, o *audience.Originals, fn func(graph.Reader, Suspects) error) error {
	x.finishShortQueue(ctx, user, true, true)
	return x.read(ctx, user, func(c *catalog, r graph.Reader) error {
		found := Suspects{Similarity: c.similarity}
		for _, d := range c.suspectTurns(o) {
			found.Turns = append(found.Turns, c.turnOf[d].id)
		}
		for _, d := range c.proposalTexts.suspects(o) {
			found.Proposals = append(found.Proposals, c.proposalOf[d].id)
		}
		for e, note := range c.notes {
			if o.InNote(note) {
				found.Notes = append(found.Notes, e.id)
			}
		}
		return fn(r, found)
	})
}

// suspects returns the documents that share a word with some originals.
func (c *corpus) suspects(o *audience.Originals) (docs []doc) {
	for term, postings := range c.postings {
		if o.HasKey(restate.KeyOf(term)) {
			for _, p := range *postings {
				if !c.dead.has(p.doc) {
					docs = append(docs, p.doc)
				}
			}
		}
	}
	slices.Sort(docs)
	return slices.Compact(docs)
}

func (c *catalog) suspectTurns(o *audience.Originals) []doc {
	docs := c.turnTexts.suspects(o)
	for _, id := range o.Turns() {
		if d, stored := c.turns[id]; stored {
			docs = append(docs, d)
		}
	}
	for _, memory := range o.Concealed() {
		for id, d := range c.turns {
			if c.similarity(id, memory) >= audience.LeastSimilarity {
				docs = append(docs, d)
			}
		}
	}
	for _, d := range docs {
		for reply := c.turnOf[d].after; reply != noDoc && c.turnOf[reply].role != graph.RoleUser && c.turnOf[d].role == graph.RoleUser; reply = c.turnOf[reply].after {
			docs = append(docs, reply)
		}
	}
	slices.Sort(docs)
	return slices.Compact(docs)
}
