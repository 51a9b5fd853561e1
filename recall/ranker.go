package recall

import (
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Ranker chooses the memories of one request. The default one orders them by relevance alone.
type Ranker interface {
	// Rank returns the best memories: up to limit, plus up to spare runners-up, which a ranker may omit.
	Rank(q *rank.Question, m *index.Matcher, limit, spare int) []rank.Hit
	// Extra may return one more memory to go with those that were chosen.
	Extra(chosen []index.Pick, now graph.Instant) (rank.Hit, bool)
	// Preamble returns lines for a context block, and Wording how a block words a memory.
	Preamble() string
	Wording(p index.Pick, m Memory, now graph.Instant) string
	// Finish is told the final choice, and returns the near misses and the effects on the memories.
	Finish(r graph.Reader, chosen []index.Pick) ([]Hint, []Effect, error)
}

// A RankingHook returns the ranker for a request, or nil for the default.
type RankingHook func(c *index.Catalog, r graph.Reader, f settings.Frame, conversation string) (Ranker, error)

// RankerFor returns the ranker for a request.
func (sr *Searcher) RankerFor(c *index.Catalog, r graph.Reader, f settings.Frame, conversation string) (Ranker, error) {
	if sr.Hook != nil {
		if ranker, err := sr.Hook(c, r, f, conversation); ranker != nil || err != nil {
			return ranker, err
		}
	}
	return byRelevance{c}, nil
}

type byRelevance struct{ catalog *index.Catalog }

func (b byRelevance) Rank(q *rank.Question, m *index.Matcher, limit, spare int) []rank.Hit {
	return rank.Memories(b.catalog, q, m, limit+spare)
}

func (byRelevance) Extra([]index.Pick, graph.Instant) (rank.Hit, bool)          { return rank.Hit{}, false }
func (byRelevance) Preamble() string                                            { return "" }
func (byRelevance) Wording(_ index.Pick, m Memory, _ graph.Instant) string      { return m.Content }
func (byRelevance) Finish(graph.Reader, []index.Pick) ([]Hint, []Effect, error) { return nil, nil, nil }
