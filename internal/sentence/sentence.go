// Package sentence splits a text into sentences. It is the only splitter in Hyphel.
package sentence

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/sentences"
)

// longestSentence is where a run-on sentence is cut into clauses, in bytes.
const longestSentence = 320

// A Span is a part of a text, in bytes. End is exclusive.
type Span struct{ Start, End int }

// Of returns the span's part of a text.
func (s Span) Of(text string) string { return text[s.Start:s.End] }

// Split returns a text's sentences, without the white space between them. Each
// line starts a new one, and a very long one is cut into clauses.
func Split(text string) []Span {
	var spans []Span
	start := 0
	// Unicode's rules never start a sentence with a small letter, and people who type fast do.
	for parts := sentences.FromString(upperASCII(text)); parts.Next(); {
		if end := parts.End(); end == len(text) || endsSentence(text[start:end]) {
			spans, start = appendClauses(spans, text, Span{start, end}), end
		}
	}
	return spans
}

// upperASCII keeps every byte's place.
func upperASCII(text string) string {
	upper := []byte(text)
	for i, c := range upper {
		if 'a' <= c && c <= 'z' {
			upper[i] = c - 'a' + 'A'
		}
	}
	return string(upper)
}

var abbreviations = strings.Fields("mr mrs ms dr prof st mt jr sr capt lt sgt col gen rev vs approx e.g i.e")

// endsSentence rules out the ends that Unicode's rules find inside an address, and after
// an abbreviation, an initial or the number of a list item.
func endsSentence(text string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	if last != ' ' {
		return unicode.IsSpace(last) || last >= utf8.RuneSelf
	}
	before, stopped := strings.CutSuffix(strings.TrimRight(text, " "), ".")
	if !stopped {
		return true
	}
	word := before[strings.LastIndexAny(before, " \t\n(")+1:]
	initial := len(word) == 1 && word != "I" && unicode.IsUpper(rune(word[0]))
	numbered := len(word) <= 2 && strings.Trim(before, " \t0123456789") == ""
	return !initial && !numbered && !slices.Contains(abbreviations, strings.ToLower(word))
}

func appendClauses(spans []Span, text string, s Span) []Span {
	for s = trimmed(text, s); s.End-s.Start > longestSentence; {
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
