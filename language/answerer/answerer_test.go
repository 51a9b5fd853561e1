package answerer

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
	"github.com/hyphel-memory/hyphel/language"
)

func TestTokensAndProbabilitiesArePyTorchs(t *testing.T) {
	modeltest.RerankerDir(t)
	a := New(hub.Options{Dir: os.Getenv("HYPHEL_MODELS"), Offline: true})
	go a.Run(t.Context(), nil)
	file, err := os.ReadFile("testdata/pytorch.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(file) {
		var want struct {
			language.Asking
			Tokens [][2]int32
			Odds   []float64
		}
		if err := json.Unmarshal(line, &want); err != nil {
			t.Fatal(err)
		}
		got, err := a.Weigh(t.Context(), want.Asking)
		if err != nil {
			t.Fatal(err)
		}
		var tokens [][2]int32
		for _, token := range inputOf(a.Await(t.Context()).Adapted, want.Asking).tokens {
			tokens = append(tokens, [2]int32{token.Piece, token.Type})
		}
		if !slices.Equal(tokens, want.Tokens) {
			t.Errorf("%q has the tokens %v, want %v", want.Question, tokens, want.Tokens)
		}
		for i, p := range []float32{got[0].Answers, got[0].Event, got[0].Yes, got[0].No, got[0].Formerly} {
			if math.Abs(float64(p)-want.Odds[i+1]) > 0.15 {
				t.Errorf("%q: got %+v, want %v after the first", want.Question, got[0], want.Odds)
			}
		}
	}
}
