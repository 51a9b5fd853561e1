package recall

import (
	"cmp"
	"slices"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// matcherFor also lets through what is over, if a question is about its time.
func matcherFor(c *index.Catalog, r graph.Reader, f settings.Frame, q Query, asked *rank.Question) (index.Matcher, error) {
	s, err := c.Matcher(r, f, q.Filter)
	s.Applying = !q.Browse && q.Lifecycle == ""
	for _, span := range []graph.Interval{asked.When, s.Window} {
		if !span.Empty() && span.To <= s.Now {
			s.Past = span
		}
	}
	if s.Expired = s.Past; s.Expired.Empty() {
		s.Expired = asked.When // such as today, a part of which has gone
	}
	if asked.AsksWhenPast && s.Expired.Empty() {
		s.Expired = graph.Interval{From: graph.Never, To: s.Now}
	}
	return s, err
}

// search returns a catalog's results for a query, and the memories among them.
func search(c *index.Catalog, r graph.Reader, f settings.Frame, q Query, asked rank.Question, ranker Ranker) ([]Result, []index.Pick, error) {
	m, err := matcherFor(c, r, f, q, &asked)
	if err != nil {
		return nil, nil, err
	}
	limit, turns := cmp.Or(q.Limit, DefaultResults), map[corpus.Doc]Result{}
	var hits []rank.Hit
	if q.wantsMemories() {
		if q.Browse {
			asked.Terms = c.MemoryTexts.CompleteLast(asked.Terms)
		}
		hits = ranker.Rank(&asked, &m, limit, 0)
	}
	if q.wantsTurns() {
		if q.Browse {
			asked.SpokenTerms = c.TurnTexts.CompleteLast(asked.SpokenTerms)
		}
		// Ranking more than are wanted costs nothing, and makes up for those that are withheld.
		filter := c.AudienceFilter(r, q.reader(f))
		for _, h := range rank.Turns(c, &asked, c.TurnMatcher(&m, q.Conversation), max(limit, rank.TurnPool)) {
			if len(turns) == limit {
				break
			}
			shown, err := ReadTurn(r, filter, c.TurnOf[h.Doc].ID)
			if err != nil {
				return nil, nil, err
			}
			if shown.Turn != nil {
				hits, turns[h.Doc] = append(hits, h), shown
			}
		}
	}
	slices.SortStableFunc(hits, rank.ByScore)
	hits = hits[:min(len(hits), limit)]
	if limit > 1 { // a lone answer is never given up for an extra
		if extra, found := ranker.Extra(picksOf(hits), m.Now); found {
			hits = append(hits[:min(len(hits), limit-1)], extra)
		}
	}
	results, err := resultsOf(r, JudgedAt(f, q.Filter), hits, turns, q.Explain)
	return results, picksOf(hits), err
}

func picksOf(hits []rank.Hit) (picks []index.Pick) {
	for _, h := range hits {
		if h.Entry != nil {
			picks = append(picks, h.Pick)
		}
	}
	return picks
}

// reader returns who reads a query's turns. Asking for nothing sensitive gives the owner an agent's view.
func (q Query) reader(f settings.Frame) audience.Reader {
	if q.Sensitive != nil && !*q.Sensitive {
		return audience.Of(f).For(audience.Searching)
	}
	return audience.Of(f)
}

// resultsOf reads the memories of some hits, and leaves out those that were deleted meanwhile.
func resultsOf(r graph.Reader, f settings.Frame, hits []rank.Hit, turns map[corpus.Doc]Result, explain bool) ([]Result, error) {
	results := []Result{}
	for _, h := range hits {
		result := turns[h.Doc]
		if h.Entry != nil {
			views, err := DescribePicks(r, f, h.Pick)
			if err != nil {
				return nil, err
			}
			if len(views) == 0 {
				continue
			}
			result = Result{Memory: &views[0], Involuntary: h.Involuntary}
		}
		if result.Score = num.Round(h.Score); explain {
			result.Explain = h.Explain()
		}
		results = append(results, result)
	}
	return results, nil
}

// isSensitive reports whether a part of a turn would be withheld from an agent as sensitive.
func isSensitive(filter *audience.Filter, t graph.Turn) (bool, error) {
	view, err := filter.For(audience.Searching).Turn(t)
	return view.Has(audience.Sensitive), err
}

// ReadTurn returns what a filter's reader is shown of a turn. The result has no turn if that is nothing.
func ReadTurn(r graph.Reader, filter *audience.Filter, id string) (result Result, err error) {
	t, found, err := graph.Lookup(r.Turn(id))
	if !found {
		return result, err
	}
	if t, found, err = filter.Show(t); !found {
		return result, err
	}
	if result.Turn = &t; filter.Purpose == audience.Browsing {
		result.Sensitive, err = isSensitive(filter, t)
	}
	return result, err
}
