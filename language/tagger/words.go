package tagger

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
)

// This file makes the model's input as train/reader/words.py and network.py do.

// The limits, in pieces of words.
const (
	maxWord    = 8
	maxBefore  = 32
	maxMessage = 128
)

// A later window of a message is shown this many words of its opening, and of what came just before.
const openingWords = 12

// What stands before a word.
const (
	space = iota
	joined
	lineBreak
	gaps
)

// Whose words the model is shown. A token's type is its source and its shape.
const (
	fromMessage = iota
	fromAssistant
	fromUser
	fromEarlier

	shapes = 4 * gaps
)

// A word is a run of letters and digits, or one other visible character.
type word struct {
	sentence.Span
	text   string
	gap    int32
	scores []float32 // the probability of each label
	state  []float32
	window int
}

func isLetter(r rune) bool { return unicode.In(r, unicode.L, unicode.M, unicode.N) }

// Words returns each run of letters and digits of a text, and each other visible character.
func Words(text string) (spans []sentence.Span) {
	for _, w := range appendWords(nil, text, sentence.Span{End: len(text)}) {
		spans = append(spans, w.Span)
	}
	return spans
}

func appendWords(words []word, text string, in sentence.Span) []word {
	gap := int32(lineBreak)
	for at := in.Start; at < in.End; {
		r, size := utf8.DecodeRuneInString(text[at:in.End])
		switch {
		case r == '\n':
			gap = lineBreak
		case unicode.In(r, unicode.Z, unicode.C):
			if gap == joined {
				gap = space
			}
		default:
			if isLetter(r) {
				size = in.End - at - len(strings.TrimLeftFunc(text[at:in.End], isLetter))
			}
			words, gap = append(words, word{Span: sentence.Span{Start: at, End: at + size}, text: text[at : at+size], gap: gap}), joined
		}
		at += size
	}
	return words
}

// shape numbers a word's case and its gap, since the base model sees neither.
func (w word) shape() int32 {
	first, size := utf8.DecodeRuneInString(w.text)
	letters := int32(0)
	switch inner := strings.ContainsFunc(w.text[size:], unicode.IsUpper); {
	case inner && strings.ContainsFunc(w.text, unicode.IsLower):
		letters = 3
	case inner:
		letters = 2
	case unicode.IsUpper(first):
		letters = 1
	}
	return gaps*letters + w.gap
}

func (w word) hasCapital() bool { return w.shape() >= gaps }

func tokensOf(model *encoder.Model, source int32, words ...word) (tokens []encoder.Token) {
	for _, w := range words {
		for _, piece := range model.Spell(w.text, maxWord) {
			tokens = append(tokens, encoder.Token{Piece: piece, Type: shapes*source + w.shape()})
		}
	}
	return tokens
}

// A window is as much of a message as the model reads at once: [CLS] before [SEP] words [SEP].
type window struct {
	tokens []encoder.Token
	starts []int // the first token of each word
}

func windowsOf(model *encoder.Model, words []word, turn language.Turn) (windows []window) {
	source := int32(fromAssistant)
	if turn.Own {
		source = fromUser
	}
	const enough = 16 * maxBefore // bytes
	tail := appendWords(nil, turn.Text, sentence.Span{Start: max(0, len(turn.Text)-enough), End: len(turn.Text)})
	before := tokensOf(model, source, tail...)
	for first := 0; first < len(words); {
		w := windowOf(model, before[max(0, len(before)-maxBefore):], words[first:])
		windows, first = append(windows, w), first+len(w.starts)
		opening := min(openingWords, first)
		before = tokensOf(model, fromEarlier, slices.Concat(words[:opening], words[max(opening, first-openingWords):first])...)
	}
	return windows
}

// windowOf takes the first words that fit. If not all do, it stops at the end of a sentence.
func windowOf(model *encoder.Model, before []encoder.Token, words []word) window {
	start, end := model.Marks()
	w := window{tokens: []encoder.Token{{Piece: start}}}
	if len(before) > 0 {
		w.tokens = append(append(w.tokens, before...), encoder.Token{Piece: end})
	}
	limit, sentenceStart := len(w.tokens)+maxMessage, 0
	for i, next := range words {
		tokens := tokensOf(model, fromMessage, next)
		if len(w.tokens)+len(tokens) > limit {
			if sentenceStart > i/3 {
				w.tokens, w.starts = w.tokens[:w.starts[sentenceStart]], w.starts[:sentenceStart]
			}
			break
		}
		if i > 0 && (next.gap == lineBreak || next.gap == space && strings.Contains(".!?", words[i-1].text)) {
			sentenceStart = i
		}
		w.starts, w.tokens = append(w.starts, len(w.tokens)), append(w.tokens, tokens...)
	}
	w.tokens = append(w.tokens, encoder.Token{Piece: end})
	return w
}
