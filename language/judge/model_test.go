package judge

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

// The encoder works in bytes and PyTorch in floats, so a label that is in doubt moves a little.
func TestEveryKernelGivesPyTorchsProbabilities(t *testing.T) {
	file, err := os.ReadFile("testdata/pytorch.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	loaded, err := encoder.LoadAdapted(modeltest.JudgeDir(t), adapter)
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(file) {
		var want struct {
			Older, Newer string
			Pieces       []int32
			Odds         []float64
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		pair := [2]string{want.Older, want.Newer}
		if pieces, _ := loaded.PairPieces(pair, maxPieces); !slices.Equal(pieces, want.Pieces) {
			t.Errorf("%q has the pieces %v, want %v", pair, pieces, want.Pieces)
		}
		for _, kernel := range encoder.Kernels() {
			model, _ := loaded.WithKernel(kernel)
			logits, err := model.Classify(t.Context(), [][2]string{pair}, maxPieces)
			if err != nil {
				t.Fatal(err)
			}
			odds := tagger.OddsOf(model.Labels(), logits[0])
			for i, label := range model.Labels() {
				if got := odds.Of(label); math.Abs(float64(got)-want.Odds[i]) > 0.1 {
					t.Errorf("%s, %q: %s has %.3f, want %.3f", kernel, pair, label, got, want.Odds[i])
				}
			}
		}
	}
}

func TestTheModelIsLoadedOnFirstNeed(t *testing.T) {
	modeltest.JudgeDir(t)
	j := New(hub.Options{Dir: os.Getenv("HYPHEL_MODELS"), Offline: true})
	repeat := language.Pair{Older: language.Statement{Text: "I like tea."}, Newer: language.Statement{Text: "i like tea"}}
	if v, err := j.Compare(t.Context(), repeat); err != nil || v[0].Relation != language.Same {
		t.Errorf("got %v, %v", v, err)
	}
	if j.Loaded() || j.Status().State != embedder.Ready {
		t.Errorf("it was needed for a repeat, or is not ready: %+v", j.Status())
	}
}

func TestWithoutItsModelItSaysSo(t *testing.T) {
	j := New(hub.Options{Dir: t.TempDir()})
	go j.Run(t.Context(), nil)
	_, err := j.Compare(t.Context(), language.Pair{Older: language.Statement{Text: "I live in Porto"}, Newer: language.Statement{Text: "I live in Oslo"}})
	if !errors.Is(err, language.ErrNoModel) || j.Status().Error == "" {
		t.Errorf("got %v, and the status %+v", err, j.Status())
	}
}

func TestAFullStoreAsksForMoreCertainty(t *testing.T) {
	for odds, want := range map[float64][2]language.Relation{
		0.6: {language.Doubtful, language.Unrelated}, 0.96: {language.Replaces, language.Doubtful}, 0.999: {language.Replaces, language.Replaces},
	} {
		o := tagger.OddsOf([]string{"coexists", replaces}, []float32{float32(math.Log(1 - odds)), float32(math.Log(odds))})
		if got := [2]language.Relation{verdictOf(o, 1).Relation, verdictOf(o, 10_000).Relation}; got != want {
			t.Errorf("at %v: got %v alone and among many, want %v", odds, got, want)
		}
	}
}
