package compare

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/reader/readertest"
)

var (
	january = time.Date(2025, 1, 15, 10, 0, 0, 0, time.UTC)
	june    = time.Date(2025, 6, 16, 10, 0, 0, 0, time.UTC)
)

func read(t testing.TB, text string, said time.Time) Statement {
	found, err := readertest.Shared(t).Read(t.Context(), text, language.Context{Form: language.Memory, Said: said})
	if err != nil {
		t.Fatal(err)
	}
	return Parse(found[0])
}

// realSense asks the default embedding model.
func realSimilarity(t *testing.T) language.Similarity {
	e := embedder.New(embedder.Options{Hub: hub.Options{Dir: modeltest.Dir(t)}})
	e.Load(t.Context())
	model, cache := e.Current(), map[string][]float32{}
	vector := func(text string) []float32 {
		if cache[text] == nil {
			vectors, err := model.Embed(t.Context(), []string{text})
			if err != nil {
				t.Fatal(err)
			}
			cache[text] = vectors[0]
		}
		return cache[text]
	}
	return func(a, b string) float32 {
		var dot float32
		y := vector(b)
		for i, x := range vector(a) {
			dot += x * y[i]
		}
		return (dot - model.Baseline) / (1 - model.Baseline)
	}
}

type row struct{ First, Second, Label, Kind string }

// rows reads testdata/pairs.jsonl, whose pairs are model-written and model-labelled,
// or the file that $HYPHEL_PAIRS names.
func rows(t testing.TB) []row {
	path := os.Getenv("HYPHEL_PAIRS")
	if path == "" {
		path = "testdata/pairs.jsonl"
	}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var all []row
	for line := range bytes.Lines(file) {
		var r row
		if err := json.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		all = append(all, r)
	}
	return all
}

// score fails if the shares of changes that are replaced and that are at least flagged
// are under their floors, or if true facts are retired or often flagged.
func score(t *testing.T, similarity language.Similarity, replacedFloor, caughtFloor float64) {
	var changes, replaced, caught, others, lost, flagged, same, merged float64
	for _, r := range rows(t) {
		v := Judge(read(t, r.First, january), read(t, r.Second, june), similarity)
		conflict := v.Relation == language.Replaces || v.Relation == language.Doubtful
		count := func(total *float64, when bool) {
			if when {
				*total++
			}
		}
		change := r.Label == "replaces"
		count(&changes, change)
		count(&replaced, change && v.Relation == language.Replaces)
		count(&caught, change && conflict)
		count(&others, !change)
		count(&lost, !change && v.Relation == language.Replaces)
		count(&flagged, !change && v.Relation == language.Doubtful)
		count(&same, r.Label == "same" && !conflict && v.Relation != language.Unrelated)
		count(&merged, r.Label != "same" && v.Relation == language.Same)
		if change && v.Relation != language.Replaces || !change && conflict || (r.Label == "same") == (v.Relation == language.Unrelated) && !change {
			t.Logf("%s, judged %d: %s | %s (%s)", r.Label, v.Relation, r.First, r.Second, v.Reason)
		}
	}
	t.Logf("TOTAL of %v changes, %v replaced and %v replaced or flagged; of %v others, %v replaced and %v flagged; %v paraphrases found, %v false",
		changes, replaced, caught, others, lost, flagged, same, merged)
	if replaced < replacedFloor*changes || caught < caughtFloor*changes || lost > 0 || merged > 0 || flagged > 0.06*others {
		t.Error("the figures are worse than their floors")
	}
}

// The rules were developed on these pairs, so the floors guard against a step back
// and say little about new text. Run with -v to see each miss.
func TestPairsWithTheModel(t *testing.T) { score(t, realSimilarity(t), 0.72, 0.9) }

func TestPairsWithoutAModel(t *testing.T) { score(t, nil, 0.72, 0.85) }

// A store holds many more pairs of strangers than pairs about one matter, so even a
// rare fault among them loses true facts. The statements are model-written, and all
// true at once.
func TestNoFactOfOneLifeRetiresAnother(t *testing.T) {
	file, err := os.ReadFile("testdata/one-life.txt")
	if err != nil {
		t.Fatal(err)
	}
	var olders, newers []Statement
	for line := range strings.Lines(string(file)) {
		line = strings.TrimSpace(line)
		olders, newers = append(olders, read(t, line, january)), append(newers, read(t, line, june))
	}
	for name, similarity := range map[string]func(*testing.T) language.Similarity{"with the model": realSimilarity, "without": func(*testing.T) language.Similarity { return nil }} {
		t.Run(name, func(t *testing.T) {
			similarity, flagged, pairs := similarity(t), 0, len(olders)*(len(olders)-1)
			for _, older := range olders {
				for _, newer := range newers {
					switch v := Judge(older, newer, similarity); {
					case older.text == newer.text:
					case v.Relation == language.Doubtful:
						flagged++
						t.Logf("flagged: %s | %s (%s)", older.text, newer.text, v.Reason)
					case v.Relation == language.Replaces, v.Relation == language.Same:
						t.Errorf("judged %d: %s | %s (%s)", v.Relation, older.text, newer.text, v.Reason)
					}
				}
			}
			if t.Logf("TOTAL of %d pairs, %d flagged", pairs, flagged); flagged > pairs/200 {
				t.Error("more than one pair in 200 is flagged")
			}
		})
	}
}
