package entities

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A timeWord is a run of letters, a run of digits, or any other one character.
type timeWord struct {
	text       string // in lower case
	start, end int
	sentence   int
	glued      bool  // no space comes before it
	capital    bool  // it starts with one
	tense      tense // of the nearest verb
	habitual   bool  // it is part of a recurring time
}

// timeWords is a text, split for reading times. Its methods take any index, and
// find an empty word outside the text.
type timeWords struct {
	text  string
	words []timeWord
}

func splitTimeWords(text string) timeWords {
	t := timeWords{text: text}
	sentence, lastEnd := 0, -1
	for at := 0; at < len(text); {
		c, size := utf8.DecodeRuneInString(text[at:])
		end := at + size
		switch {
		case unicode.IsSpace(c):
			if c == '\n' {
				sentence++
			}
			at = end
			continue
		case isDigit(text[at]):
			end = skip(text, at, isDigit)
		case isSpacedLetter(c):
			end = skipRunes(text, at, isSpacedLetter)
		}
		word := timeWord{start: at, end: end, glued: at == lastEnd, capital: unicode.IsUpper(c)}
		if word.text = strings.ToLower(text[at:end]); c == '’' {
			word.text = "'"
		}
		if t.endsSentence(word) {
			sentence++
		}
		word.sentence = sentence
		t.words = append(t.words, word)
		at, lastEnd = end, end
	}
	return t
}

// endsSentence reports whether the words so far end a sentence before next.
func (t timeWords) endsSentence(next timeWord) bool {
	n := len(t.words)
	if t.is(n-1, "!", "?", ";", "。", "！", "？") {
		return true
	}
	before := t.word(n - 2).text
	short := len(before) <= 4 && isDigit(byteAt(next.text, 0)) && monthNumber(before) > 0
	return t.is(n-1, ".") && !next.glued && !short && !honorifics[before] && (before != "m" || next.capital)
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

// digits returns the value of word i if it has from fewest to most digits.
func (t timeWords) digits(i, fewest, most int) (int, bool) {
	w := t.word(i).text
	if len(w) < fewest || len(w) > most || !isDigit(w[0]) {
		return 0, false
	}
	n, err := strconv.Atoi(w)
	return n, err == nil
}

var (
	smallNumbers = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen
		fourteen fifteen sixteen seventeen eighteen nineteen`)
	smallOrdinals = strings.Fields(`zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
		twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)
	tens = strings.Fields(`twenty thirty forty fifty sixty seventy eighty ninety`)
)

// number reads "3", "three" or "twenty-five".
func (t timeWords) number(i int) (n, next int, ok bool) {
	if n, ok := t.digits(i, 1, 3); ok {
		return n, i + 1, true
	}
	if ten := slices.Index(tens, t.word(i).text); ten >= 0 {
		j := t.over(i+1, "-")
		if unit := slices.Index(smallNumbers[:10], t.word(j).text); unit > 0 {
			return 20 + 10*ten + unit, j + 1, true
		}
		return 20 + 10*ten, i + 1, true
	}
	n = slices.Index(smallNumbers, t.word(i).text)
	return n, i + 1, n > 0
}

// ordinal reads "3rd", "third" or "twenty-first".
func (t timeWords) ordinal(i int) (n, next int, ok bool) {
	if n, ok := t.digits(i, 1, 2); ok {
		return n, i + 2, n > 0 && t.word(i+1).glued && t.is(i+1, "st", "nd", "rd", "th")
	}
	if t.is(i, "thirtieth") {
		return 30, i + 1, true
	}
	if ten := slices.Index(tens[:2], t.word(i).text); ten >= 0 {
		j := t.over(i+1, "-")
		unit := slices.Index(smallOrdinals[:10], t.word(j).text)
		return 20 + 10*ten + unit, j + 1, unit > 0
	}
	n = slices.Index(smallOrdinals, t.word(i).text)
	return n, i + 1, n > 0
}

// continues reports whether word i is the rest of something longer, such as a
// path, a price, a version or an identifier.
func (t timeWords) continues(i int) bool {
	w, before := t.word(i), t.word(i-1)
	if !w.glued {
		return false
	}
	return t.is(i-1, "$", "€", "£", "#", "@", "_", "/", "\\", "=") || isAlnum(before.text[0]) && isAlnum(w.text[0]) ||
		t.joins(i-1, ".", "-") && isAlnum(t.word(i - 2).text[0]) ||
		t.joins(i-1, ",", ":") && isDigit(t.word(i - 2).text[0]) && isDigit(w.text[0])
}

// stops reports whether a phrase can end before word i.
func (t timeWords) stops(i int) bool {
	w := t.word(i)
	if !w.glued {
		return true
	}
	after := byteAt(t.word(i+1).text, 0)
	return !t.is(i, "%", "_", "@") && (!isAlnum(w.text[0]) || !isAlnum(t.word(i - 1).text[0])) &&
		(!t.joins(i, ".", "/") || !isAlnum(after)) && (!t.joins(i, ",", ":") || !isDigit(after) || !isDigit(t.word(i - 1).text[0]))
}

var measures = setOf(`people men women children staff percent mg kg km gb mb kb px rpm usd eur gbp ms k x ft lb
	hour minute day week month year mile dollar euro other more`)

// counts reports whether word i is what the number before it counts.
func (t timeWords) counts(i int) bool {
	w := t.word(i)
	plural := len(w.text) > 3 && strings.HasSuffix(w.text, "s") && !hasSuffix(w.text, "ss", "us") && !w.capital
	return w.sentence == t.word(i-1).sentence && (measures[w.text] || plural && !functionWords[w.text] && !aheadVerbs[w.text])
}

// closes reports whether the words before i are complete, and do not describe a
// noun at i: "the 3rd" in "on the 3rd at noon", but not in "on the 3rd floor".
func (t timeWords) closes(i int) bool {
	w := t.word(i)
	return w.sentence != t.word(i-1).sentence || !isAlnum(w.text[0]) && !t.joins(i, "-") ||
		functionWords[w.text] && w.text != "of" || t.is(i, "please", "next", "last", "instead", "sharp")
}
