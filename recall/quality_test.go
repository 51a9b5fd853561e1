package recall

import (
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
	"github.com/hyphel-memory/hyphel/settings"
)

// The limits are what the ranking reaches, so a change that makes it
// worse fails here.
func TestQuestionsInOtherWordsFindTheirFacts(t *testing.T) {
	model := embedder.New(embedder.Options{Hub: hub.Options{Dir: modeltest.Dir(t)}})
	model.Load(t.Context())
	g := graphtest.New(t)
	x := NewIndex(g.Store, model)
	file, err := os.ReadFile("testdata/facts.txt")
	if err != nil {
		t.Fatal(err)
	}
	answers := map[string]string{}
	for line := range strings.Lines(string(file)) {
		if parts := strings.Split(line, "|"); !strings.HasPrefix(line, "#") {
			fact := strings.TrimSpace(parts[0])
			if fact != "" {
				g.Add(fact, g.Now)
			}
			for _, question := range parts[1:] {
				answers[strings.TrimSpace(question)] = fact
			}
		}
	}
	for n := 1; n > 0; {
		if n, err = x.embedSome(t.Context(), g.User, true, true); err != nil {
			t.Fatal(err)
		}
	}
	f, err := settings.NewSource(g.Store, func() time.Time { return g.Now }, "UTC").Frame(t.Context(), settings.Call{})
	if err != nil {
		t.Fatal(err)
	}

	var missed, noisy []string
	for question, fact := range answers {
		found, err := x.Recall(t.Context(), f, Query{Query: question, Limit: 3})
		if err != nil {
			t.Fatal(err)
		}
		if fact == "" && len(found.Results) > 0 {
			noisy = append(noisy, question)
		} else if fact != "" && !slices.ContainsFunc(found.Results, func(r Result) bool { return r.Memory.Content == fact }) {
			missed = append(missed, question)
		}
	}
	if len(missed) > 3 || len(noisy) > 3 {
		t.Errorf("no answer in the first three for %q; results for %q, which have no answer", missed, noisy)
	}
}
