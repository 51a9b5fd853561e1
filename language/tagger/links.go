package tagger

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// The types of the ends that are no proper names, as train/reader/RELATIONS.md defines them.
const (
	RoleEnd = "role"
	KindEnd = "kind"
	PartEnd = "part"
	AskEnd  = "ask"
)

// Speaker stands for the speaker among the ends of a [Link].
const Speaker = -1

// mostEnds is how many ends of one window are paired.
const mostEnds = 12

// A Link is a relation between two ends of a text, which are given by their places in a list.
type Link struct {
	From, To    int
	Label       string
	Logit       float32
	Past, Asked bool
}

// Unnamed returns the ends of relations that are no proper names.
func (t Tags) Unnamed() []Name { return spansOf(t.heads["unnamed"], t.words, false) }

// Links returns the relations among some ends, in order, and the speaker, whose logit is above least.
// Of several ends with one spelling, the first stands for all.
func (t Tags) Links(text string, ends []sentence.Span, least float32) (links []Link) {
	for window, speaker := range t.speakers {
		places, states := t.endsIn(window, text, ends)
		if len(places) == 0 {
			continue
		}
		places = slices.Insert(places, 0, Speaker)
		for i, row := range t.pairs.Relate(slices.Insert(states, 0, speaker)) {
			for j, logits := range row {
				links = append(links, t.linksOf(places[i], places[j], logits, least)...)
			}
		}
	}
	return links
}

// endsIn returns the ends of a window that differ in spelling, each with the mean vector of its words.
func (t Tags) endsIn(window int, text string, ends []sentence.Span) (places []int, states [][]float32) {
	var spelled [][]word
	for i, end := range ends {
		words := t.wordsIn(end)
		if len(words) == 0 || words[0].window != window {
			continue
		}
		if same := slices.IndexFunc(places, func(p int) bool { return strings.EqualFold(ends[p].Of(text), end.Of(text)) }); same >= 0 {
			spelled[same] = slices.Concat(spelled[same], words)
		} else if len(places) < mostEnds {
			places, spelled = append(places, i), append(spelled, words)
		}
	}
	for _, words := range spelled {
		mean := make([]float32, len(words[0].state))
		for _, w := range words {
			for k, x := range w.state {
				mean[k] += x / float32(len(words))
			}
		}
		states = append(states, mean)
	}
	return places, states
}

// linksOf reads a pair's logits, of which the last two are its flags. Only its best label may be below zero.
func (t Tags) linksOf(from, to int, logits []float32, least float32) (links []Link) {
	labels := len(logits) - 2
	for i, logit := range logits[:max(labels, 0)] {
		if logit > least && (logit > 0 || logit == slices.Max(logits[:labels])) {
			links = append(links, Link{from, to, t.pairs.Labels()[i], logit, logits[labels] > 0, logits[labels+1] > 0})
		}
	}
	return links
}
