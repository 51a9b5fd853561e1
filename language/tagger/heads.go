package tagger

import (
	"math"
	"slices"
	"strings"
)

// A head is a set of labels of which one is right. They are the model's outputs from first on.
type head struct {
	first  int
	labels []string
}

type heads map[string]head

// headsOf groups outputs that are named as in "act:fact".
func headsOf(outputs []string) heads {
	all := heads{}
	for i, output := range outputs {
		name, label, _ := strings.Cut(output, ":")
		h, found := all[name]
		if !found {
			h.first = i
		}
		h.labels = append(h.labels, label)
		all[name] = h
	}
	return all
}

// probabilities replaces the logits of each head with their softmax.
func (all heads) probabilities(logits []float32) []float32 {
	for _, h := range all {
		OddsOf(h.labels, h.of(logits))
	}
	return logits
}

func (h head) of(scores []float32) []float32 { return scores[h.first:][:len(h.labels)] }

// Odds are the probabilities of the labels of one head.
type Odds struct {
	labels []string
	values []float32
}

// OddsOf turns the logits of some labels into their odds, in place.
func OddsOf(labels []string, logits []float32) Odds {
	most, sum := slices.Max(logits), float32(0)
	for i, logit := range logits {
		logits[i] = float32(math.Exp(float64(logit - most)))
		sum += logits[i]
	}
	for i := range logits {
		logits[i] /= sum
	}
	return Odds{labels, logits}
}

// mean returns a head's odds, averaged over some words.
func (h head) mean(words []word) Odds {
	o := Odds{h.labels, make([]float32, len(h.labels))}
	for _, w := range words {
		for i, p := range h.of(w.scores) {
			o.values[i] += p / float32(len(words))
		}
	}
	return o
}

// Of returns the probability that one of some labels is right.
func (o Odds) Of(labels ...string) (sum float32) {
	for i, label := range o.labels {
		if slices.Contains(labels, label) {
			sum += o.values[i]
		}
	}
	return sum
}

// Best returns the likeliest of some labels, or with none, of all.
func (o Odds) Best(labels ...string) (best string) {
	most := float32(-1)
	for i, label := range o.labels {
		if o.values[i] > most && (len(labels) == 0 || slices.Contains(labels, label)) {
			best, most = label, o.values[i]
		}
	}
	return best
}
