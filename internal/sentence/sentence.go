// Package sentence splits a text into sentences, and tells a question from a statement.
// It is the only splitter in Hyphel.
package sentence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

// longestSentence is where a run-on sentence is cut into clauses, in bytes.
const longestSentence = 320

// A Span is a part of a text, in bytes. End is exclusive.
type Span struct{ Start, End int }

// Of returns the span's part of a text.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Split is [Whole] with each very long sentence cut into clauses.
func Split(text string) (spans []Span) {
	for _, s := range Whole(text) {
		spans = appendClauses(spans, text, s)
	}
	return spans
}

// Whole returns a text's sentences, however long, without the white space between them.
// Each line starts a new one.
func Whole(text string) (spans []Span) {
	start := 0
	// Unicode's rules never start a sentence with a small letter, and people who type fast do.
	for parts := sentences.FromString(upperASCII(text)); parts.Next(); {
		end := parts.End()
		if end < len(text) && !endsSentence(text[start:end], text[end:]) {
			continue
		}
		if s := trimmed(text, Span{start, end}); s.Start < s.End {
			spans = append(spans, s)
		}
		start = end
	}
	return spans
}

// upperASCII puts a text in upper case without moving any byte.
func upperASCII(text string) string {
	upper := []byte(text)
	for i, c := range upper {
		if 'a' <= c && c <= 'z' {
			upper[i] = c - 'a' + 'A'
		}
	}
	return string(upper)
}

// The abbreviations, by where their full stop ends no sentence.
var (
	beforeAnything = strings.Fields("mr mrs ms mx dr prof st mt capt lt sgt col gen rev sen gov vs approx e.g i.e")
	beforeSmall    = strings.Fields("a.m p.m etc")
	withinNames    = strings.Fields("jr sr inc corp ltd co dept univ ft")
	beforeNumber   = strings.Fields("no nr jan feb mar apr jun jul aug sep sept oct nov dec")
)

var (
	initials = lazy.Compile(`^(?:[A-HJ-Z]|[A-Z](?:\.[A-Z])+)$`)
	// opener starts a sentence even after an initial, as in "I take vitamin D. My doctor said to".
	opener = lazy.Compile(`^(?:I|My|We|Our|He|She|It|They|The|This)[ '’]`)
)

// endsSentence rules out the ends that Unicode's rules find inside an address, and after
// an abbreviation, an initial or the number of a list item. rest is what follows text.
func endsSentence(text, rest string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	if last != ' ' {
		return unicode.IsSpace(last) || last >= utf8.RuneSelf
	}
	before, stopped := strings.CutSuffix(strings.TrimRight(text, " "), ".")
	if !stopped {
		return true
	}
	word := before[strings.LastIndexAny(before, " \t\n(")+1:]
	next, _ := utf8.DecodeRuneInString(rest)
	switch lower := strings.ToLower(word); {
	case slices.Contains(beforeSmall, strings.TrimLeft(lower, "0123456789:")):
		return unicode.IsUpper(next)
	case slices.Contains(beforeNumber, lower):
		return !unicode.IsDigit(next)
	case slices.Contains(withinNames, lower), initials.MatchString(word):
		return opener.MatchString(rest[:min(len(rest), len("They’"))])
	case slices.Contains(beforeAnything, lower):
		return false
	}
	return len(word) > 2 || strings.Trim(before, " \t0123456789") != ""
}

func appendClauses(spans []Span, text string, s Span) []Span {
	for s.End-s.Start > longestSentence {
		cut := s.Start + clauseEnd(text[s.Start:s.Start+longestSentence+1])
		spans, s = append(spans, trimmed(text, Span{s.Start, cut})), trimmed(text, Span{cut, s.End})
	}
	if s.Start < s.End {
		spans = append(spans, s)
	}
	return spans
}

// clauseEnd returns the best place to cut a text, past its first third.
func clauseEnd(text string) int {
	for _, mark := range []string{"; ", ", and ", ", but ", " - ", ", ", " but ", " and ", " "} {
		if at := strings.LastIndex(text, mark); at > len(text)/3 {
			return at + strings.IndexByte(mark, ' ')
		}
	}
	end := len(text) - 1
	for end > len(text)-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}

func trimmed(text string, s Span) Span {
	s.Start = s.End - len(strings.TrimLeftFunc(s.Of(text), unicode.IsSpace))
	s.End = s.Start + len(strings.TrimRightFunc(s.Of(text), unicode.IsSpace))
	return s
}

// Without returns a text less some of its spans, which are in order. Where one stood
// between two others, the wider of the gaps on its sides is kept.
func Without(text string, gone []Span) string {
	var kept strings.Builder
	gap, from := "", 0
	for _, s := range append(slices.Clip(gone), Span{len(text), len(text)}) {
		part := trimmed(text, Span{from, s.Start})
		if before := text[from:part.Start]; gap == "" || strings.Count(before, "\n") > strings.Count(gap, "\n") {
			gap = before
		}
		if part.Start < part.End {
			if kept.Len() > 0 {
				kept.WriteString(gap)
			}
			kept.WriteString(part.Of(text))
			gap = text[part.End:s.Start]
		}
		from = s.End
	}
	return kept.String()
}
