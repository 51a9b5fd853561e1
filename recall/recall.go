package recall

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// DefaultResults is how many results a query gets unless it asks for another number.
const DefaultResults = 10

// A Searcher answers queries. Set its fields before the first. It is then safe for concurrent use.
type Searcher struct {
	Index    *index.Index
	Reader   language.Reader
	Embedder *embedder.Embedder
	Uses     *UseRecorder
	// Reranker, which may be nil, is the model of a deep recall, and Deadline how long that may take.
	Reranker *embedder.Embedder
	Deadline time.Duration
	// Hook may be nil.
	Hook RankingHook
	// Quotes returns the quotes that go with a query's memories.
	Quotes func(*index.Catalog, graph.Reader, settings.Frame, Query, rank.Question, []Result) ([]Quote, error)
}

// A Query asks for what is relevant to a text.
type Query struct {
	Query string `json:"query,omitempty" jsonschema_description:"Plain text, with no operators. It may be left out when a filter is given."`
	Limit int    `json:"limit,omitempty" jsonschema:"minimum=1,maximum=1000" jsonschema_description:"The default is 10. At 1,000, a large store is searched exactly, and slowly."`
	From  string `json:"from,omitempty" jsonschema:"enum=memories,enum=turns,enum=all" jsonschema_description:"The default is memories."`
	Mode  string `json:"mode,omitempty" jsonschema:"enum=fast,enum=deep" jsonschema_description:"The default is fast. deep also has a reranker read the best hits, and says so if it could not."`
	index.Filter
	Conversation string `json:"conversation,omitempty" jsonschema_description:"Only the turns of this conversation; for quotes, the asking one. A cognitive profile also takes its mood."`
	Quotes       bool   `json:"quotes,omitempty" jsonschema_description:"With the memories, also give what a context would quote of past conversations and waiting proposals."`
	Browse       bool   `json:"browse,omitempty" jsonschema_description:"Search as the owner types: the last word may be unfinished, and memory may be turned off."`
	Reinforce    bool   `json:"reinforce,omitempty" jsonschema_description:"Count the results as used. Set it when they go in front of a model."`
	Explain      bool   `json:"explain,omitempty" jsonschema_description:"Give the parts of each score."`
}

func (q Query) wantsMemories() bool { return q.From != "turns" }
func (q Query) wantsQuotes() bool {
	return q.Quotes && (q.From == "" || q.From == "memories") && strings.TrimSpace(q.Query) != ""
}
func (q Query) wantsTurns() bool { return (q.From == "turns" || q.From == "all") && !q.OnlyMemories() }

// A Result is a memory or a turn.
type Result struct {
	Score       float64           `json:"score"`
	Memory      *Memory           `json:"memory,omitempty"`
	Turn        *graph.Turn       `json:"turn,omitempty"`
	Explain     *rank.Explanation `json:"explain,omitempty"`
	Involuntary bool              `json:"involuntary,omitempty" jsonschema_description:"Under a cognitive profile, it came to mind unasked."`
	Sensitive   bool              `json:"sensitive,omitempty" jsonschema_description:"For the owner: the turn has sensitive words, which an agent is not shown."`
}

// Results are what a recall found, best first.
type Results struct {
	Results  []Result `json:"results"`
	Quotes   []Quote  `json:"quotes,omitempty" jsonschema_description:"If asked for, oldest first."`
	Semantic bool     `json:"semantic" jsonschema_description:"Whether the embedder was available."`
	Notices  []string `json:"notices,omitempty" jsonschema_description:"What made this answer less than was asked for."`

	Hints      []Hint   `json:"hints,omitempty" jsonschema_description:"Under a cognitive profile, the near misses."`
	Mechanisms []Effect `json:"mechanisms,omitempty"`
}

// Recall returns the memories or turns that are relevant to a query, and none
// if none is.
func (sr *Searcher) Recall(ctx context.Context, f settings.Frame, q Query) (Results, error) {
	out := Results{Results: []Result{}}
	if strings.TrimSpace(q.Query) != "" || q.Filter == (index.Filter{}) && q.Conversation == "" {
		if err := graph.CheckText("query", q.Query, graph.MaxTurnBytes); err != nil {
			return out, err
		}
	}
	if !f.MemoryEnabled && (!q.Browse || q.Reinforce) {
		out.Notices = []string{"memory is turned off"}
		return out, nil
	}
	asked, err := rank.ReadQuestion(ctx, sr.Reader, q.Query, f.Now)
	if err != nil {
		return out, err
	}
	asked.Direct = q.Browse
	notice, err := sr.Prepare(ctx, f.User, &asked, q.wantsMemories(), q.wantsTurns() || q.wantsQuotes() && *f.Quotes)
	if err != nil {
		return out, err
	}
	if out.Semantic = notice == ""; !out.Semantic {
		out.Notices = append(out.Notices, notice)
	}
	defer sr.Index.Vectors.Prioritize()()
	if q.Mode == "deep" {
		if notice, err := sr.rerank(ctx, f, q, &asked); err != nil {
			return out, err
		} else if notice != "" {
			out.Notices = append(out.Notices, notice)
		}
	}
	err = sr.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error { return sr.searchOwn(c, r, f, q, asked, &out) })
	if err != nil {
		return out, err
	}
	if out.Results, err = sr.withShared(ctx, f, q, asked, out.Results); err != nil || !q.Reinforce {
		return out, err
	}
	var used []Choice
	for _, result := range out.Results {
		if result.Memory != nil {
			used = append(used, Choice{ID: result.Memory.ID})
		}
	}
	sr.Uses.RecordSoon(ctx, f, used, out.Mechanisms)
	return out, nil
}

// searchOwn fills out from the user's own records.
func (sr *Searcher) searchOwn(c *index.Catalog, r graph.Reader, f settings.Frame, q Query, asked rank.Question, out *Results) (err error) {
	var ranker Ranker = byRelevance{c}
	if !q.Browse && q.wantsMemories() {
		if ranker, err = sr.RankerFor(c, r, f, q.Conversation); err != nil {
			return err
		}
	}
	s, err := c.Matcher(r, f, q.Filter)
	if err != nil {
		return err
	}
	if err := Follow(c, r, &s, &asked, q.wantsQuotes() && *f.Quotes); err != nil {
		return err
	}
	var chosen []index.Pick
	if out.Results, chosen, err = search(c, r, f, q, asked, ranker); err != nil {
		return err
	}
	if q.wantsQuotes() {
		if out.Quotes, err = sr.Quotes(c, r, f, q, asked, out.Results); err != nil {
			return err
		}
	}
	out.Hints, out.Mechanisms, err = ranker.Finish(r, chosen)
	return err
}

// Related returns up to limit active memories that are not sensitive: all that the scope sees, or
// if there are more, those that bear on some texts.
func (sr *Searcher) Related(ctx context.Context, f settings.Frame, texts []string, limit int) (found []graph.Memory, err error) {
	open := index.Filter{Sensitive: new(false)}
	ids, err := sr.Index.Select(ctx, f, open, false)
	if err != nil {
		return nil, err
	}
	if slices.Reverse(ids); len(ids) > limit {
		ids = nil
		for _, text := range texts {
			recalled, err := sr.Recall(ctx, f, Query{Query: text, Filter: open, Limit: limit / len(texts)})
			if err != nil {
				return nil, err
			}
			for _, r := range recalled.Results {
				if r.Memory.Lifecycle == graph.Active && !slices.Contains(ids, r.Memory.ID) {
					ids = append(ids, r.Memory.ID)
				}
			}
		}
	}
	err = sr.Index.Read(ctx, f.User, func(_ *index.Catalog, r graph.Reader) error {
		for _, id := range ids {
			if m, stored, err := graph.Lookup(r.Memory(id)); err != nil {
				return err
			} else if stored { // a shared one is not
				found = append(found, m)
			}
		}
		return nil
	})
	return found, err
}
