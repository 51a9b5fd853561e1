package times

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// A timeWord is a run of letters, a run of digits, or any other one character.
type timeWord struct {
	text        string // in lower case
	start, end  int
	sentence    int   // its number; a semicolon also starts a new one
	glued       bool  // no space comes before it
	capital     bool  // it starts with one
	tense       tense // of the nearest verb
	nearKeyword bool  // a time phrase may start with it
	habitual    bool  // it is part of a recurring time
}

// first returns the first byte of w, or 0 for the empty word.
func (w timeWord) first() byte { return token.ByteAt(w.text, 0) }

// timeWords is a text, split for reading times. Its methods take any index, and
// find an empty word outside the text.
type timeWords struct {
	text  string
	words []timeWord
}

func splitTimeWords(text string) timeWords {
	t := timeWords{text: text}
	spans, number, lastEnd := sentence.Whole(text), 0, -1
	for at := 0; at < len(text); {
		c, size := utf8.DecodeRuneInString(text[at:])
		end := at + size
		switch {
		case unicode.IsSpace(c):
			at = end
			continue
		case token.IsDigit(text[at]):
			end = token.Skip(text, at, token.IsDigit)
		case token.IsSpacedLetter(c):
			end = token.SkipRunes(text, at, token.IsSpacedLetter)
		}
		word := timeWord{start: at, end: end, glued: at == lastEnd, capital: unicode.IsUpper(c)}
		if word.text = strings.ToLower(text[at:end]); c == '’' {
			word.text = "'"
		}
		if len(spans) > 1 && at >= spans[1].Start {
			spans, number = spans[1:], number+1
		} else if t.is(len(t.words)-1, ";") {
			number++
		}
		word.sentence = number
		t.words = append(t.words, word)
		at, lastEnd = end, end
	}
	t.markNearKeywords()
	return t
}

// timeKeywords are the words, in the singular, of which every phrase has one, if
// it has no digit and names no month, weekday or unit.
var timeKeywords = token.NewSet(`today tonight tonite yesterday tomorrow tmrw tmr now eod cob eow eom morning lunchtime
	afternoon evening night noon midday midnight minute min hour hr h fortnight decade spring summer autumn fall winter
	christma halloween valentine weekday workday`)

// markNearKeywords marks the words that have a keyword close after them. Trying only
// those makes ordinary text several times quicker to read.
func (t timeWords) markNearKeywords() {
	const reach = 8 // "no later than the end of the week"
	distance := reach + 1
	for i := len(t.words) - 1; i >= 0; i-- {
		w := &t.words[i]
		singular := strings.TrimSuffix(w.text, "s")
		_, unit := unitNamed(w.text)
		_, _, number := t.number(i)
		distance++
		if unit || number || token.IsDigit(w.first()) || timeKeywords[singular] || frequencyAdverbs[w.text] != "" ||
			MonthNumber(w.text) > 0 || WeekdayNumber(singular) > 0 || w.first() >= firstHanByte {
			distance = 0
		}
		w.nearKeyword = distance <= reach && (token.IsAlnum(w.first()) || distance == 0)
	}
}

func (t timeWords) word(i int) timeWord {
	if i < 0 || i >= len(t.words) {
		return timeWord{sentence: -1}
	}
	return t.words[i]
}

// is reports whether word i is one of the choices.
func (t timeWords) is(i int, choices ...string) bool { return slices.Contains(choices, t.word(i).text) }

// joins is is for a word that has no space on either side.
func (t timeWords) joins(i int, choices ...string) bool {
	return t.word(i).glued && t.word(i+1).glued && t.is(i, choices...)
}

// over returns i, or the index after it if word i is one of the choices.
func (t timeWords) over(i int, choices ...string) int {
	if t.is(i, choices...) {
		return i + 1
	}
	return i
}

// follows matches the space-separated words from i on, and returns the index
// after them.
func (t timeWords) follows(i int, words string) (int, bool) {
	for w := range strings.FieldsSeq(words) {
		if t.word(i).text != w {
			return 0, false
		}
		i++
	}
	return i, true
}

// continues reports whether word i is the rest of something longer, such as a
// path, a price, a version or an identifier.
func (t timeWords) continues(i int) bool {
	w, before := t.word(i), t.word(i-1)
	if !w.glued {
		return false
	}
	return t.is(i-1, "$", "€", "£", "#", "@", "_", "/", "\\", "=") || token.IsAlnum(before.first()) && token.IsAlnum(w.first()) ||
		t.joins(i-1, ".", "-") && token.IsAlnum(t.word(i-2).first()) ||
		t.joins(i-1, ",", ":") && token.IsDigit(t.word(i-2).first()) && token.IsDigit(w.first())
}

// stops reports whether a phrase can end before word i.
func (t timeWords) stops(i int) bool {
	w := t.word(i)
	if !w.glued {
		return true
	}
	after := t.word(i + 1).first()
	return !t.is(i, "%", "_", "@") && (!token.IsAlnum(w.first()) || !token.IsAlnum(t.word(i-1).first())) &&
		(!t.joins(i, ".", "/") || !token.IsAlnum(after)) && (!t.joins(i, ",", ":", "-") || !token.IsDigit(after) || !token.IsDigit(t.word(i-1).first()))
}

// Measures are units and nouns that make the number before them a count, and not a time.
var Measures = token.NewSet(`people men women children staff percent mg kg km gb mb kb px rpm usd eur gbp ms k x ft lb
	hour minute day week month year mile dollar euro other more`)

// counts reports whether word i is what the number before it counts.
func (t timeWords) counts(i int) bool {
	w := t.word(i)
	plural := len(w.text) > 3 && strings.HasSuffix(w.text, "s") && !token.HasSuffix(w.text, "ss", "us") && !w.capital
	return w.sentence == t.word(i-1).sentence && (Measures[w.text] || plural && !token.FunctionWords[w.text] && !aheadVerbs[w.text])
}

// closes reports whether the words before i are complete, and do not describe a
// noun at i: "the 3rd" in "on the 3rd at noon", but not in "on the 3rd floor".
func (t timeWords) closes(i int) bool {
	w := t.word(i)
	return w.sentence != t.word(i-1).sentence || !token.IsAlnum(w.first()) && !t.joins(i, "-") ||
		token.FunctionWords[w.text] && w.text != "of" || t.is(i, "please", "next", "last", "instead", "sharp")
}
