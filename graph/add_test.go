package graph_test

import (
	"errors"
	"math"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

func TestRepeatReturnsTheExistingMemoryUnchanged(t *testing.T) {
	g := graphtest.New(t)
	first := g.Add("I don't like caf\u00e9s", in(time.January))
	first.RetoldAt = in(time.June)
	for _, again := range []string{first.Content, " i DON’T like\ncafe\u0301s. "} {
		want(t, "the repeat", g.Add(again, in(time.June)), first)
	}
}

func TestEightRepeatsAtOnceAreOneMemory(t *testing.T) {
	g := graphtest.New(t)
	var tellers sync.WaitGroup
	var creations atomic.Int32
	ids := make([]string, 8)
	for i := range ids {
		tellers.Go(func() {
			err := g.Store.Update(t.Context(), g.User, func(w graph.Writer) error {
				m, created, err := graph.Add(w, graphtest.Draft("Ines uses Helix", person("Ines")), g.Now)
				if ids[i] = m.ID; created {
					creations.Add(1)
				}
				return err
			})
			want(t, "error", err, nil)
		})
	}
	tellers.Wait()
	want(t, "creations", creations.Load(), 1)
	for _, id := range ids {
		want(t, "id", id, ids[0])
	}
	wantHandles(t, g, "person:ines")
}

func TestPortoOsloPortoIsThreeMemories(t *testing.T) {
	g := graphtest.New(t)
	porto, oslo := g.Add("Ines lives in Porto", in(time.January)), g.Add("Ines lives in Oslo", in(time.June))
	g.Link(oslo, graph.Supersedes, porto)
	back := g.Add("Ines lives in Porto", in(time.September))
	g.Link(back, graph.Supersedes, oslo)

	want(t, "lineage", lineage(g, back), []string{porto.ID, oslo.ID, back.ID})
	want(t, "the slugs are the same", back.Slug == porto.Slug, false)
}

func TestSameTextElsewhereOrAboutAnotherTimeIsNoRepeat(t *testing.T) {
	g := graphtest.New(t)
	changes := []func(*graph.Draft){
		func(d *graph.Draft) { d.ExpiresAt = g.Now }, // already expired when the next is told
		func(*graph.Draft) {},
		func(d *graph.Draft) { d.Project = "atlas" },
		func(d *graph.Draft) { d.PrivateTo = "atlas" },
		func(d *graph.Draft) { d.About = graph.Span{From: in(time.March), To: in(time.April)} },
		func(d *graph.Draft) { d.About = graph.Span{From: in(time.April), To: in(time.May)} },
	}
	for _, change := range changes {
		d := graphtest.Draft("Took my pills today")
		change(&d)
		g.AddDraft(d)
	}
	want(t, "memories", len(dumpOf(g).Memories), len(changes))
}

func TestOwnerRepeatingAnAgentMakesItTheirsAndLosesNothing(t *testing.T) {
	g := graphtest.New(t)
	agents := graphtest.Draft("Deploys are on Fridays")
	agents.Source, agents.Sensitive, agents.Tags = graph.Source{Kind: graph.FromAgent, Agent: "coder"}, true, []string{"ops"}
	owners := graphtest.Draft(agents.Content, graph.Name{Name: "project:atlas", Given: true})
	owners.Pinned, owners.Tags = true, []string{"ops", "week"}

	want(t, "the agent's confidence", g.AddDraft(agents).Confidence, 0.5)
	m := g.AddDraft(owners)

	want(t, "source", m.Source, owners.Source)
	want(t, "confidence", m.Confidence, 0.8)
	want(t, "pinned and sensitive", m.Pinned && m.Sensitive, true)
	want(t, "tags", m.Tags, owners.Tags)
	wantHandles(t, g, "project:atlas")
	want(t, "after the agent's repeat", g.AddDraft(agents), m)
}

func TestLessTrustedRepeatCannotExpireAMemory(t *testing.T) {
	g := graphtest.New(t)
	d := graphtest.Draft("Never give vendors prod access")
	m := g.AddDraft(d)

	d.ExpiresAt, d.Source.Kind = in(time.February), graph.FromAgent
	want(t, "after the agent's repeat", g.AddDraft(d), m)

	d.Source.Kind = graph.FromUser
	want(t, "the expiry that the owner gave", g.AddDraft(d).ExpiresAt, in(time.February))
}

func TestInvalidMemoryNamesItsField(t *testing.T) {
	g := graphtest.New(t)
	for start, spoil := range map[string]func(*graph.Draft){
		"content: must not be empty": func(d *graph.Draft) { d.Content = " \n" },
		"content: 32769 bytes":       func(d *graph.Draft) { d.Content = strings.Repeat("x", graph.MaxMemoryBytes+1) },
		"content: is not valid":      func(d *graph.Draft) { d.Content = "\xff" },
		"content: holds a NUL":       func(d *graph.Draft) { d.Content = "a\x00" },
		"layer:":                     func(d *graph.Draft) { d.Layer = "attic" },
		"project:":                   func(d *graph.Draft) { d.Project = graph.AllProjects },
		"tags:":                      func(d *graph.Draft) { d.Tags = []string{"two\nlines"} },
		"importance:":                func(d *graph.Draft) { d.Importance = math.NaN() },
		"timezone:":                  func(d *graph.Draft) { d.Timezone = "Local" },
		"source.link:":               func(d *graph.Draft) { d.Source.Link = "javascript:alert(1)" },
		"about:":                     func(d *graph.Draft) { d.About.From = g.Now },
		"valid_to:":                  func(d *graph.Draft) { d.ValidTo = g.Now.Add(-time.Hour) },
		"due_at:":                    func(d *graph.Draft) { d.DueAt = g.Now.AddDate(8000, 0, 0) },
		"entity name:":               func(d *graph.Draft) { d.Names = []graph.Name{{Name: "?!", Given: true}} },
	} {
		d := graphtest.Draft("Fine")
		spoil(&d)
		err := g.Store.Update(t.Context(), g.User, func(w graph.Writer) error {
			_, _, err := graph.Add(w, d, g.Now)
			return err
		})
		if !errors.Is(err, graph.ErrInvalid) && !errors.Is(err, graph.ErrTooLarge) || !strings.HasPrefix(err.Error(), start) {
			t.Errorf("error = %v, want one that starts with %q", err, start)
		}
	}
}

func TestTitleAndSlugAreDerived(t *testing.T) {
	g := graphtest.New(t)
	for _, c := range []struct{ content, title, slug string }{
		{"We met Dr. Zoë Chen today. It rained.", "We met Dr. Zoë Chen today", "we-met-dr-zoe-chen-today"},
		{"I met Capt. Nakamura. He sails.", "I met Capt. Nakamura", "i-met-capt-nakamura"},
		{"Good news. The boat floats. It is red.", "Good news. The boat floats", "good-news-the-boat-floats"},
		{"Use C++\nfor the kernel", "Use C++", "use-c-plus-plus"},
		{strings.Repeat("word ", 30), strings.Repeat("word ", 14) + "word…", "word-word-word-word-word-word"},
		{"東京で会議をした。", "東京で会議をした", "東京で会議をした"},
		{"...", "Untitled", "untitled"},
	} {
		m := g.Add(c.content, g.Now)
		want(t, "title and slug", [2]string{m.Title, m.Slug}, [2]string{c.title, c.slug})
	}
}

func TestPrivateMemoryIsFoundOnlyByItsAgentAndTheOwner(t *testing.T) {
	g := graphtest.New(t)
	d := graphtest.Draft("Scratch notes")
	d.Project, d.PrivateTo = "atlas", "coder"
	m := g.AddDraft(d)
	for agent, kind := range map[string]error{"": nil, "coder": nil, "other": graph.ErrNotFound} {
		for _, ref := range []string{m.ID, m.Slug} {
			g.WantError(kind, func(w graph.Writer) error { return errorOf(graph.Find(w, graph.Scope{Agent: agent}, ref)) })
		}
	}
}
