package index

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/internal/topk"
)

// A Neighbour is a memory that another may bear on.
type Neighbour struct {
	graph.Memory
	// Meaning says how alike the two are, from 0 to 1, or is -1 if that is unknown.
	Meaning float32
}

// Neighbours returns the memories nearest to m, which need not be stored: by
// meaning, by its words, and by other words that cues suggests. They are of its
// own project and agent, and are active or were true when m began.
func (x *Index) Neighbours(ctx context.Context, user string, m graph.Memory, cues string, limit int) (found []Neighbour, err error) {
	vector, baseline := x.Vectors.vectorOf(ctx, user, m)
	err = x.Read(ctx, user, func(c *Catalog, r graph.Reader) error {
		texts, cued := c.MemoryTexts.Query(vector, baseline, terms.Asked(m.Content)), c.MemoryTexts.Query(nil, 0, terms.Asked(cues))
		bounds, done := texts.NewBounds()
		defer done()
		// One cue of several is a full hint.
		const ownWords, cueWords, mostCues = 0.5, 2, 0.25
		cued.AddKeywordBounds(bounds, cueWords)
		for _, term := range cued.Terms {
			for _, p := range term.Postings {
				bounds[p.Doc] = min(bounds[p.Doc], corpus.Quantize(mostCues))
			}
		}
		texts.AddKeywordBounds(bounds, ownWords)
		admit := c.Kinds.byKind(func(d corpus.Doc) bool {
			if c.MemoryOf[d] == nil {
				return false
			}
			v := c.MemoryOf[d].Current()
			holds := v.LifecycleAt(graph.At(m.UpdatedAt)) == graph.Active || v.Lifecycle != graph.Archived && v.Valid.Holds(graph.At(m.ValidFrom))
			return holds && v.Doc == d && v.Project == m.Project && v.PrivateTo == m.PrivateTo && !v.note
		})
		type scored struct {
			Pick
			doc   corpus.Doc
			score float32
		}
		best := topk.Top[scored]{Limit: limit, Order: func(a, b scored) int {
			return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.Version().Said, a.Version().Said), cmp.Compare(b.doc, a.doc))
		}}
		for d, bound := range texts.Best(corpus.Search{Bounds: bounds, Weight: 1, Limit: limit, Admit: admit}) {
			if last, full := best.Last(); full && bound < last.score {
				break
			}
			e, score := c.MemoryOf[d], texts.Similarity(d)+ownWords*texts.BM25(d)+min(cueWords*cued.BM25(d), mostCues)
			// With no meaning to go by, any shared word makes a neighbour.
			if admit(d) && e.ID != m.ID && (score >= corpus.FaintlyRelated || score > 0 && (vector == nil || !texts.Docs[d].Embedded)) {
				best.Add(scored{e.Latest(), d, score})
			}
		}
		for _, h := range best.Sorted() {
			other, ok, err := LoadVersion(r, h.Entry.ID, h.Number)
			if err != nil {
				return err
			}
			if ok && vector != nil && texts.Docs[h.doc].Embedded {
				found = append(found, Neighbour{other, texts.Similarity(h.doc)})
			} else if ok {
				found = append(found, Neighbour{other, -1})
			}
		}
		return nil
	})
	return found, err
}
