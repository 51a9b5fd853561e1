package cognition_test

import (
	"encoding/json"
	"errors"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/index/indextest"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/cognition"
)

func TestTheProfileDoesNothingUntilItIsOn(t *testing.T) {
	g := graphtest.New(t)
	x, f := indextest.New(t, g)
	profile := cognition.New(g.Store, x, func() float64 { return 1 })
	for _, on := range []bool{false, true} {
		if on {
			if err := json.Unmarshal([]byte(`{"enabled": true}`), &f.Cognitive); err != nil {
				t.Fatal(err)
			}
		}
		calm, intense := graphtest.Draft("The ferry runs at dawn"), graphtest.Draft("The ferry sank")
		ranker, err := graph.View(t.Context(), g.Store, f.User, func(r graph.Reader) (recall.Ranker, error) { return profile.Ranker(nil, r, f, "") })
		err = errors.Join(err, profile.Encode(t.Context(), f, &calm, nil), profile.Encode(t.Context(), f, &intense, &graph.Affect{Valence: -1, Intensity: 1}))
		if stronger := intense.Recall.Felt().Strength > calm.Recall.Felt().Strength; err != nil || (ranker != nil) != on || stronger != on {
			t.Errorf("with the profile on %v: the ranker is %v, and an intense memory is stronger: %v (%v)", on, ranker, stronger, err)
		}
	}
}
