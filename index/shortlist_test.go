package index_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/internal/vec"
	"github.com/hyphel-memory/hyphel/language/reader/readertest"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// A crowd is a catalog that is large enough to be searched by a shortlist. Its texts are
// a few words, and mean the sum of those words' random vectors.
type crowd struct {
	*index.Catalog
	*rand.Rand
	words [][]float32
	began time.Time
}

const crowdSize = vec.SketchFrom + 1500

func (c *crowd) text() (text string, vector []float32) {
	vector = make([]float32, c.Model.Size)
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
	c := &crowd{Catalog: index.NewCatalog(), Rand: rand.New(rand.NewPCG(1, 2)), began: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)}
	c.Model, c.words = &embedder.Model{ID: "sums", Size: 128}, make([][]float32, 150)
	for i := range c.words {
		for range c.Model.Size {
			c.words[i] = append(c.words[i], float32(c.NormFloat64()))
		}
	}
	index.PutEntity(c.Catalog, graph.Entity{ID: "hub", Type: "person", Name: "Ana"})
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
		index.PutVersions(c.Catalog, versions)
		index.PutTurn(c.Catalog, graph.Turn{ID: fmt.Sprint("t", i), Conversation: fmt.Sprint(i / 20), Position: i, Content: text, SaidAt: said})
		for _, id := range []string{m.ID, fmt.Sprint("t", i)} {
			index.PutVector(c.Catalog, graph.Embedding{ID: id, Vector: graph.Vector{Text: graph.Digest(text), Model: "sums", Values: vec.Pack(vector)}})
		}
		if i%17 == 0 {
			index.DropMemory(c.Catalog, m.ID)
			index.DropTurn(c.Catalog, fmt.Sprint("t", i))
		}
	}
	return c
}

func (c *crowd) matcher(project string, filter index.Filter) *index.Matcher {
	m, err := c.Matcher(nil, settings.Frame{Scope: graph.Scope{Project: project}, Role: settings.RoleOwner, Now: c.began.AddDate(1, 0, 0)}, filter)
	if err != nil {
		panic(err)
	}
	return &m
}

func TestAShortlistKeepsTheExactTopTenUnderEveryFilter(t *testing.T) {
	c := newCrowd()
	for name, s := range map[string]*index.Matcher{
		"none": c.matcher("", index.Filter{}), "project": c.matcher("rare", index.Filter{}), "archived": c.matcher("", index.Filter{Lifecycle: "archived"}),
		"tag": c.matcher("", index.Filter{Tag: "blue SKY"}), "entity": c.matcher("", index.Filter{Entity: "Ana"}), "as of": c.matcher("", index.Filter{AsOf: c.began.AddDate(0, 0, 3)}),
		"time": c.matcher("", index.Filter{TimeFrom: c.began.AddDate(0, 0, 98)}),
	} {
		kept, exact := 0, 0
		for i := range 8 {
			text, vector := c.text()
			q, err := rank.ReadQuestion(t.Context(), readertest.WithoutModel(t), text+[]string{"", "", "Ana", "in February 2026"}[i%4], c.began.AddDate(1, 0, 0))
			if err != nil {
				t.Fatal(err)
			}
			rank.FindSpeakers(c.Catalog, &q)
			if q.Direct = true; i != 1 { // one goes by keywords alone
				q.Vector, q.SpokenVector = vector, vector
			}
			for _, best := range []func(int) []rank.Hit{
				func(limit int) []rank.Hit { return rank.Memories(c.Catalog, &q, s, limit) },
				func(limit int) []rank.Hit { return rank.Turns(c.Catalog, &q, c.TurnMatcher(s, ""), limit) },
			} {
				quick, all := best(10), best(graph.MaxPage)
				for _, h := range all[:min(len(all), 10)] {
					kept, exact = kept+int(num.Bool(slices.ContainsFunc(quick, func(o rank.Hit) bool { return o.Score == h.Score }))), exact+1
				}
				if slices.ContainsFunc(quick, func(h rank.Hit) bool {
					_, ok := s.Match(cmp.Or(h.Entry, &index.MemoryEntry{}))
					return h.Entry != nil && !ok
				}) {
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
	s, hub := c.matcher("", index.Filter{}), c.Entities["hub"]
	placeOf := func(p index.Pick) paging.Key { return paging.Key{Rank: int64(p.Version().Said), ID: p.Entry.ID} }
	var want, got []paging.Key
	for _, e := range c.Memories {
		if p, ok := s.Match(e); ok && slices.Contains(p.Version().Entities, hub) {
			want = append(want, placeOf(p))
		}
	}
	slices.SortFunc(want, func(a, b paging.Key) int { return cmp.Or(cmp.Compare(b.Rank, a.Rank), cmp.Compare(b.ID, a.ID)) })
	for page := (paging.Page{Limit: 37}); len(got) == 0 || page.Cursor != ""; {
		picks, rest, err := paging.Cut(c.LastSaid(c.Mentions(hub, s, crowdSize), s, page), page, true, placeOf)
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
