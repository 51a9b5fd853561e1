package rank

import (
	"cmp"

	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/topk"
)

// Nearest returns the texts that are nearest to a question by meaning and by some terms, however far they are.
func Nearest(texts *corpus.Corpus, q *Question, terms []string, limit int, admit func(corpus.Doc) bool) (docs []corpus.Doc) {
	if texts.Live == 0 {
		return nil
	}
	query := texts.Query(q.SpokenVector, q.Baseline, terms)
	bounds, done := query.NewBounds()
	defer done()
	query.AddKeywordBounds(bounds, MemoryKeywords)
	best := topk.Top[Hit]{Limit: limit, Order: func(a, b Hit) int { return cmp.Or(cmp.Compare(b.Score, a.Score), cmp.Compare(b.Doc, a.Doc)) }}
	for d, bound := range query.Best(corpus.Search{Bounds: bounds, Weight: MemoryMeaning, Limit: limit, Admit: admit}) {
		if last, full := best.Last(); full && bound < last.Score {
			break
		}
		if admit(d) {
			best.Add(Hit{Doc: d, Score: MemoryMeaning*query.Similarity(d) + MemoryKeywords*query.BM25(d)})
		}
	}
	for _, h := range best.Sorted() {
		docs = append(docs, h.Doc)
	}
	return docs
}
