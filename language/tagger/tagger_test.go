package tagger

import (
	"bytes"
	"encoding/json"
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
)

func load(t testing.TB) *encoder.Model {
	model, err := encoder.LoadAdapted(modeltest.Dir(t), adapter)
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func scored(t testing.TB, model *encoder.Model, before, text string) Tags {
	tags := Tags{heads: headsOf(model.Labels()), words: appendWords(nil, text, sentence.Span{End: len(text)})}
	if err := tags.score(t.Context(), model, language.Turn{Text: before}); err != nil {
		t.Fatal(err)
	}
	return tags
}

// The encoder works in bytes and PyTorch in floats, so a label that is in doubt moves a little.
func TestEveryKernelGivesPyTorchsProbabilities(t *testing.T) {
	file, err := os.ReadFile("testdata/pytorch.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	loaded := load(t)
	for _, kernel := range encoder.Kernels() {
		model, _ := loaded.WithKernel(kernel)
		for line := range bytes.Lines(file) {
			var want struct {
				Before, Text string
				Words        [][]float64
			}
			if err := json.Unmarshal(line, &want); err != nil {
				t.Fatal(err)
			}
			words := scored(t, model, want.Before, want.Text).words
			if len(words) != len(want.Words) {
				t.Fatalf("%q has %d words, want %d", want.Text, len(words), len(want.Words))
			}
			var worst, sum float64
			for i, w := range words {
				for label, p := range w.scores {
					off := math.Abs(float64(p) - want.Words[i][label])
					worst, sum = max(worst, off), sum+off
				}
			}
			if mean := sum / float64(len(words)*len(model.Labels())); worst > 0.25 || mean > 0.004 {
				t.Errorf("%s, %q: a probability is off by %.3f, and on average by %.4f", kernel, want.Text, worst, mean)
			}
		}
	}
}

func TestPairsGetPyTorchsProbabilities(t *testing.T) {
	file, err := os.ReadFile("testdata/pairs.json")
	var want struct {
		Text string
		Ends []sentence.Span
		Odds [][][]float64
	}
	if err := errors.Join(err, json.Unmarshal(file, &want)); err != nil {
		t.Fatal(err)
	}
	tags := scored(t, load(t), "", want.Text)
	_, states := tags.endsIn(0, want.Text, want.Ends)
	likely := 0
	for i, row := range tags.pairs.Relate(append([][]float32{tags.speakers[0]}, states...)) {
		for j, logits := range row {
			for label, logit := range logits {
				p := 1 / (1 + math.Exp(-float64(logit)))
				if math.Abs(p-want.Odds[i][j][label]) > 0.2 {
					t.Errorf("%s from %d to %d is %.2f, want %.2f", tags.pairs.Labels()[label], i, j, p, want.Odds[i][j][label])
				}
				if p > 0.9 {
					likely++
				}
			}
		}
	}
	if likely < 3 {
		t.Errorf("only %d labels are likely", likely)
	}
}

func TestALongMessageIsReadInWindowsThatEndWithSentences(t *testing.T) {
	text := strings.Repeat("My neighbour keeps three hens behind the old shed. ", 40)
	words := appendWords(nil, text, sentence.Span{End: len(text)})
	windows, read := windowsOf(load(t), words, language.Turn{Text: strings.Repeat("What else? ", 100)}), 0
	for _, w := range windows {
		if read += len(w.starts); words[read-1].text != "." || len(w.tokens) > maxBefore+maxMessage+3 {
			t.Errorf("a window of %d tokens ends with %q", len(w.tokens), words[read-1].text)
		}
	}
	if len(windows) < 3 || read != len(words) {
		t.Errorf("%d windows hold %d of %d words", len(windows), read, len(words))
	}
}

func TestAnAdapterThatIsCutShortIsRefused(t *testing.T) {
	if _, err := encoder.LoadAdapted(modeltest.Dir(t), adapter[:len(adapter)/2]); err == nil || !strings.Contains(err.Error(), "cut short") {
		t.Errorf("got %v", err)
	}
}
