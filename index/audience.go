package index

import (
	"context"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/vec"
)

// Shown reports whether a reader may be shown a memory. Hiding one also hides its past.
func (c *Catalog) Shown(reader audience.Reader, e *MemoryEntry) bool {
	v := e.Current()
	return reader.Shown(audience.Labels{Project: v.Project, PrivateTo: v.PrivateTo, Sensitive: v.Sensitive}) &&
		(!v.note || c.Restricted.ShowsNote(reader, c.Notes[e]))
}

// AudienceFilter returns what decides which words of a snapshot a reader is shown.
func (c *Catalog) AudienceFilter(r graph.Reader, reader audience.Reader) *audience.Filter {
	return audience.NewFilter(reader, r, &c.Restricted, c.Similarity)
}

// Filtered runs fn on a snapshot, with the filter that says what a reader may be shown of it.
func (x *Index) Filtered(ctx context.Context, reader audience.Reader, fn func(graph.Reader, *audience.Filter) error) error {
	return x.Read(ctx, reader.User, func(c *Catalog, r graph.Reader) error { return fn(r, c.AudienceFilter(r, reader)) })
}

// Similarity is an [audience.Similarity].
func (c *Catalog) Similarity(text, memory string) float32 {
	texts, d := c.textOf(text)
	others, other := c.textOf(memory)
	if e := c.Memories[memory]; e != nil {
		others, other = &c.MemoryTexts, e.Current().Doc
	}
	if texts == nil || others == nil || c.Model == nil {
		return 0
	}
	return c.aboveBaseline(texts.Vectors.Across(int(d), &others.Vectors, int(other)))
}

func (c *Catalog) aboveBaseline(cosine float32) float32 {
	return max(0, (cosine-c.Model.Baseline)/(1-c.Model.Baseline))
}

// textOf returns the corpus and the document of a turn or a proposal, or nil.
func (c *Catalog) textOf(id string) (*corpus.Corpus, corpus.Doc) {
	if d, ok := c.Turns[id]; ok {
		return &c.TurnTexts, d
	}
	if d, ok := c.Proposals[id]; ok {
		return &c.ProposalTexts, d
	}
	return nil, corpus.NoDoc
}

// RestatesSensitive reports whether a text says what one of a user's sensitive memories
// does, in any project.
func (x *Index) RestatesSensitive(ctx context.Context, user, content string) (restates bool, err error) {
	err = x.Read(ctx, user, func(c *Catalog, _ graph.Reader) error {
		restates = c.Restricted.Conceals()
		return nil
	})
	if !restates {
		return false, err
	}
	x.Vectors.FinishShortQueue(ctx, user, true, false)
	vector, _ := x.Vectors.vectorOf(ctx, user, graph.Memory{Content: content})
	query := vec.NewQuery(vector)
	err = x.Read(ctx, user, func(c *Catalog, _ graph.Reader) error {
		restates = c.Restricted.RestatesSensitive(content, func(memory string) float32 {
			if c.Model == nil || c.Memories[memory] == nil {
				return 0
			}
			return c.aboveBaseline(c.MemoryTexts.Vectors.Dot(query, int(c.Memories[memory].Current().Doc)))
		})
		return nil
	})
	return restates, err
}
