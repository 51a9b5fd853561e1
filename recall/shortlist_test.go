package recall

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/vec"
)

// A crowd is a catalog that is large enough to be searched by a shortlist. Its texts are
// a few words, and mean the sum of those words' random vectors.
type crowd struct {
	*catalog
	*rand.Rand
	words [][]float32
	began time.Time
}

const crowdSize = vec.SketchFrom + 1500

func (c *crowd) text() (text string, vector []float32) {
	vector = make([]float32, c.model.Size)
	for range 4 {
		word := c.IntN(len(c.words))
		text += fmt.Sprint("w", word, " ")
		for i, x := range c.words[word] {
			vector[i] += x
		}
	}
	vec.Normalize(vector)
	return text, vector
}

func newCrowd() *crowd {
	c := &crowd{catalog: newCatalog(), Rand: rand.New(rand.NewPCG(1, 2)), began: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
	c.model, c.words = &embedder.Model{ID: "sums", Size: 128}, make([][]float32, 150)
	for i := range c.words {
		for range c.model.Size {
			c.words[i] = append(c.words[i], float32(c.NormFloat64()))
		}
	}
	c.putEntity(graph.Entity{ID: "hub", Type: "person", Name: "Ana"})
	for i := range crowdSize {
		text, vector := c.text()
		said := c.began.Add(time.Duration(c.IntN(100*24)) * time.Hour)
		m := graph.Memory{ID: fmt.Sprint("m", i), Version: 1, Content: text, Lifecycle: graph.Active, Layer: graph.LayerFacts, SaidAt: said, ValidFrom: said, UpdatedAt: said, Confidence: 0.8, Trace: graph.Semantic}
		switch c.IntN(50) {
		case 0:
			m.Project = "rare"
		case 1:
			m.Tags = []string{"Blue sky"}
		case 2:
			m.About = graph.Span{From: c.began.AddDate(0, 0, 200), To: c.began.AddDate(0, 0, 201)}
		case 3:
			m.ExpiresAt = said.Add(time.Hour)
		}
		if i%3 == 0 {
			m.Mentions = []graph.Mention{{Entity: "hub"}}
		}
		versions := []graph.Memory{m}
		if m.Version = 2; i%10 == 0 {
			m.Lifecycle = graph.Archived
			versions = append(versions, m)
		} else if i%10 == 1 {
			m.Mentions = nil
			versions = append(versions, m)
		}
		c.putVersions(versions)
		c.putTurn(graph.Turn{ID: fmt.Sprint("t", i), Conversation: fmt.Sprint(i / 20), Position: i, Content: text, SaidAt: said})
		for _, id := range []string{m.ID, fmt.Sprint("t", i)} {
			c.putVector(graph.Embedding{ID: id, Vector: graph.Vector{Text: graph.Digest(text), Model: "sums", Values: vec.Pack(vector)}})
		}
		if i%17 == 0 {
			c.dropMemory(m.ID)
			c.dropTurn(fmt.Sprint("t", i))
		}
	}
	return c
}

func (c *crowd) sieve(project string, filter Filter) *sieve {
	s := &sieve{Filter: filter, catalog: c.catalog, reader: audience.Reader{Scope: graph.Scope{Project: project}}, now: at(c.began.AddDate(1, 0, 0)), known: forever, window: interval{at(filter.TimeFrom), until(filter.TimeTo)}}
	if filter.Entity != "" {
		s.family = c.entities["hub"].family()
	}
	return s
}

func TestAShortlistKeepsTheExactTopTenUnderEveryFilter(t *testing.T) {
	c := newCrowd()
	for name, s := range map[string]*sieve{
		"none": c.sieve("", Filter{}), "project": c.sieve("rare", Filter{}), "archived": c.sieve("", Filter{Lifecycle: "archived"}),
		"tag": c.sieve("", Filter{Tag: "blue SKY"}), "entity": c.sieve("", Filter{Entity: "Ana"}), "as of": c.sieve("", Filter{AsOf: c.began.AddDate(0, 0, 3)}),
		"time": c.sieve("", Filter{TimeFrom: c.began.AddDate(0, 0, 98)}),
	} {
		kept, exact := 0, 0
		for i := range 8 {
			text, vector := c.text()
			q := readQuestion(text+[]string{"", "", "Ana", "in February 2026"}[i%4], c.began.AddDate(1, 0, 0))
			c.hearSpeakers(&q)
			if q.direct = true; i != 1 { // one goes by keywords alone
				q.vector, q.spokenVector = vector, vector
			}
			for _, rank := range []func(int) []hit{
				func(limit int) []hit { return c.rankMemories(&q, s, limit) },
				func(limit int) []hit { return c.rankTurns(&q, c.turnSieve(s, ""), limit) },
			} {
				quick, all := rank(10), rank(graph.MaxPage)
				for _, h := range all[:min(len(all), 10)] {
					kept, exact = kept+int(truth(slices.ContainsFunc(quick, func(o hit) bool { return o.score == h.score }))), exact+1
				}
				if slices.ContainsFunc(quick, func(h hit) bool { _, ok := s.pick(cmp.Or(h.entry, &memoryEntry{})); return h.entry != nil && !ok }) {
					t.Errorf("filter %s let through what it should not", name)
				}
			}
		}
		if exact < 60 || kept < exact*97/100 {
			t.Errorf("filter %s: kept %d of %d", name, kept, exact)
		}
	}
}

func TestAHubsPagesHoldEachOfItsMemoriesOnceAndInOrder(t *testing.T) {
	c := newCrowd()
	s, hub := c.sieve("", Filter{}), c.entities["hub"]
	placeOf := func(p pick) Place { return Place{int64(p.state().said), p.entry.id} }
	var want, got []Place
	for _, e := range c.memories {
		if p, ok := s.pick(e); ok && p.state().mentions(hub.family()) {
			want = append(want, placeOf(p))
		}
	}
	slices.SortFunc(want, func(a, b Place) int { return b.compare(a) })
	for page := (Page{Limit: 37}); len(got) == 0 || page.Cursor != ""; {
		picks, rest, err := Cut(c.lastSaid(c.mentions(hub, s, crowdSize), s, page), page, true, placeOf)
		if page.Cursor = rest.Next; err != nil || len(picks) == 0 {
			t.Fatalf("an empty page, with the error %v", err)
		}
		for _, p := range picks {
			got = append(got, placeOf(p))
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("the pages hold %d memories, and not the %d in order", len(got), len(want))
	}
}
