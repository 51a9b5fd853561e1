package recall

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	defaultResults = 10
	// embedWait bounds each wait for the embedder, which may be across a network.
	embedWait = 3 * time.Second
)

// A Query asks for what is relevant to a text.
type Query struct {
	Query string `json:"query,omitempty" jsonschema_description:"Plain text, with no operators. It may be left out when a filter is given."`
	Limit int    `json:"limit,omitempty" jsonschema:"minimum=1,maximum=1000" jsonschema_description:"The default is 10. At 1,000, a large store is searched exactly, and slowly."`
	From  string `json:"from,omitempty" jsonschema:"enum=memories,enum=turns,enum=all" jsonschema_description:"The default is memories."`
	Mode  string `json:"mode,omitempty" jsonschema:"enum=fast,enum=deep" jsonschema_description:"The default is fast. deep also has a reranker read the best hits, and says so if it could not."`
	Filter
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
func (q Query) wantsTurns() bool { return (q.From == "turns" || q.From == "all") && !q.onlyMemories() }

// A Result is a memory or a turn.
type Result struct {
	Score       float64      `json:"score"`
	Memory      *Memory      `json:"memory,omitempty"`
	Turn        *graph.Turn  `json:"turn,omitempty"`
	Explain     *Explanation `json:"explain,omitempty"`
	Involuntary bool         `json:"involuntary,omitempty" jsonschema_description:"Under a cognitive profile, it came to mind unasked."`
	Sensitive   bool         `json:"sensitive,omitempty" jsonschema_description:"For the owner: the turn has sensitive words, which an agent is not shown."`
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
func (x *Index) Recall(ctx context.Context, f settings.Frame, q Query) (Results, error) {
	out := Results{Results: []Result{}}
	if strings.TrimSpace(q.Query) != "" || q.Filter == (Filter{}) && q.Conversation == "" {
		if err := graph.CheckText("query", q.Query, graph.MaxTurnBytes); err != nil {
			return out, err
		}
	}
	if !f.MemoryEnabled && (!q.Browse || q.Reinforce) {
		out.Notices = []string{"memory is turned off"}
		return out, nil
	}
	asked := readQuestion(q.Query, f.Now)
	notice, err := x.prepare(ctx, f.User, &asked, q.wantsMemories(), q.wantsTurns() || q.wantsQuotes() && *f.Quotes)
	if err != nil {
		return out, err
	}
	if out.Semantic = notice == ""; !out.Semantic {
		out.Notices = append(out.Notices, notice)
	}
	defer x.priority.query()()
	if q.Mode == "deep" {
		if notice, err := x.rerank(ctx, f, q, &asked); err != nil {
			return out, err
		} else if notice != "" {
			out.Notices = append(out.Notices, notice)
		}
	}
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		m, err := x.mindFor(c, r, f, q.Conversation)
		if err != nil {
			return err
		}
		if asked.direct = q.Browse; q.Browse || !q.wantsMemories() {
			m = nil
		}
		hits, err := c.search(r, f, q, asked, m)
		if err == nil {
			out.Results, err = c.results(r, f, q, hits)
		}
		if err == nil && q.wantsQuotes() {
			out.Quotes, err = c.quotesBeside(r, f, q, asked, out.Results)
		}
		if err == nil && m != nil {
			var chosen []pick
			for _, h := range slices.DeleteFunc(hits, func(h hit) bool { return h.entry == nil }) {
				chosen = append(chosen, h.pick)
			}
			m.recalled(chosen)
			out.Hints, err = m.hints(r, chosen)
			out.Mechanisms = m.effects
		}
		return err
	})
	if err == nil {
		out.Results, err = x.withShared(ctx, f, q, asked, out.Results)
	}
	if err == nil && q.Reinforce {
		var used []Choice
		for _, result := range out.Results {
			if result.Memory != nil {
				used = append(used, Choice{ID: result.Memory.ID})
			}
		}
		x.recordUseSoon(ctx, f, used, out.Mechanisms)
	}
	return out, err
}

// quotesBeside returns the quotes that go with some memories. They are ranked as a
// context's are, without the reranker.
func (c *catalog) quotesBeside(r graph.Reader, f settings.Frame, q Query, asked question, results []Result) ([]Quote, error) {
	asked.logits, asked.inPassing, asked.searches = nil, true, true
	want := quoting{question: &asked, filter: q.Filter, conversation: q.Conversation, texts: []string{q.Query}, room: f.ContextChars, most: cmp.Or(q.Limit, defaultResults)}
	for _, result := range results {
		want.memories = append(want.memories, result.Memory.Content)
	}
	return c.quotes(r, f, want)
}

// prepare makes a question ready for a search of memories, of turns, or of both. The notice
// says why it has no vector.
func (x *Index) prepare(ctx context.Context, user string, q *question, memories, turns bool) (notice string, err error) {
	if turns {
		if err := x.read(ctx, user, func(c *catalog, _ graph.Reader) error { c.hearSpeakers(q); return nil }); err != nil {
			return "", err
		}
	}
	return x.embedQuestion(ctx, user, q, memories, turns), nil
}

// embedQuestion gives a question its vector, or says why it has none.
func (x *Index) embedQuestion(ctx context.Context, user string, q *question, memories, turns bool) (notice string) {
	const without = "searched by keywords, entities and time only, since "
	waiting, cancel := context.WithTimeout(ctx, embedWait)
	defer cancel()
	model := x.embedder.Await(waiting)
	switch {
	case model == nil:
		return without + "the embedding model is " + x.embedder.Status().State + "; the server's status says more"
	case model.Failing():
		return without + "the embedding model is failing"
	case !q.hasTopic() || !model.Understands(q.topic) || len(q.terms) > 0 && q.smallTalk():
		return ""
	}
	x.finishShortQueue(ctx, user, memories, turns)
	embedding, cancel := context.WithTimeout(ctx, embedWait)
	defer cancel()
	defer x.priority.query()()
	var err error
	if memories {
		q.vector, err = model.EmbedQuery(embedding, q.topic)
	}
	if q.spokenVector = q.vector; err == nil && turns && (!memories || q.spokenTopic != q.topic) {
		q.spokenVector, err = model.EmbedQuery(embedding, q.spokenTopic)
	}
	if q.baseline = model.Baseline; err != nil {
		return without + "the embedding model is failing"
	}
	return ""
}

// sieveFor also lets through what is over, if a question is about its time.
func (c *catalog) sieveFor(r graph.Reader, f settings.Frame, q Query, asked *question) (sieve, error) {
	s, err := c.sieve(r, f, q.Filter)
	for _, span := range []interval{asked.when, s.window} {
		if !span.empty() && span.to <= s.now {
			s.past = span
		}
	}
	if s.gone = s.past; s.gone.empty() {
		s.gone = asked.when // such as today, a part of which has gone
	}
	if asked.asksWhen && s.gone.empty() && len(asked.words) > 1 && slices.Contains([]string{"was", "were", "did"}, asked.words[1]) {
		s.gone = interval{never, s.now}
	}
	return s, err
}

func (c *catalog) search(r graph.Reader, f settings.Frame, q Query, asked question, m *mind) ([]hit, error) {
	s, err := c.sieveFor(r, f, q, &asked)
	if err != nil {
		return nil, err
	}
	limit := cmp.Or(q.Limit, defaultResults)
	if q.Browse && q.wantsMemories() {
		asked.terms = c.memoryTexts.completing(asked.terms)
	}
	if q.Browse && q.wantsTurns() {
		asked.spokenTerms = c.turnTexts.completing(asked.spokenTerms)
	}
	var hits []hit
	if m != nil {
		hits = m.rank(&asked, &s, limit)
	} else if q.wantsMemories() {
		hits = c.rankMemories(&asked, &s, limit)
	}
	if q.wantsTurns() {
		turns, err := c.shownTurns(r, q.reader(f), &asked, c.turnSieve(&s, q.Conversation), limit)
		if err != nil {
			return nil, err
		}
		hits = append(hits, turns...)
	}
	slices.SortStableFunc(hits, byScore)
	hits = hits[:min(len(hits), limit)]
	if m != nil && limit > 1 { // a lone answer is never given up for it
		if stray, came := m.stray(s.now); came {
			hits = append(hits[:min(len(hits), limit-1)], stray)
		}
	}
	return hits, nil
}

// reader returns who reads a query's turns. Asking for nothing sensitive gives the owner an agent's view.
func (q Query) reader(f settings.Frame) audience.Reader {
	if q.Sensitive != nil && !*q.Sensitive {
		return audience.Of(f).For(audience.Searching)
	}
	return audience.Of(f)
}

// shownTurns returns the best turns of which the reader is shown any part.
func (c *catalog) shownTurns(r graph.Reader, reader audience.Reader, asked *question, s *turnSieve, limit int) (shown []hit, err error) {
	filter := c.filter(r, reader)
	for _, h := range c.rankTurns(asked, s, max(limit, turnPool)) { // which costs no more, and makes up for those that are withheld
		if len(shown) == limit {
			break
		}
		read, err := readTurn(r, filter, c.turnOf[h.doc].id)
		if err != nil {
			return nil, err
		}
		if h.turn = &read; read.Turn != nil {
			shown = append(shown, h)
		}
	}
	return shown, nil
}

func (c *catalog) results(r graph.Reader, f settings.Frame, q Query, hits []hit) ([]Result, error) {
	results := []Result{}
	for _, h := range hits {
		result := *cmp.Or(h.turn, &Result{})
		if result.Score, result.Involuntary = rounded(h.score), h.involuntary; q.Explain {
			result.Explain = h.explain()
		}
		if h.entry != nil {
			views, err := describePicks(r, judgedAt(f, q.Filter), h.pick)
			if err != nil {
				return nil, err
			}
			if len(views) == 0 {
				continue
			}
			result.Memory = &views[0]
		}
		results = append(results, result)
	}
	return results, nil
}
