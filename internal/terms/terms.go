// Package terms turns a text into the terms that keyword search matches:
// English stems without case or accents, and pairs of characters for scripts
// that put no spaces between words. Scoring is left to package recall.
package terms

import (
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxTerm cuts a word that is really a blob, so that its start still matches.
const maxTerm = 64

// Of returns the terms of a stored text, in order and with repeats.
func Of(text string) []string { return split(text, 0) }

// Asked returns the distinct terms of a query. A short run of Han characters
// is one word, so 北京 does not find 東京; in a longer one each may be a word.
func Asked(query string) []string {
	list := split(query, 4)
	slices.Sort(list)
	return slices.Compact(list)
}

// Stem returns the term of one lower-case word, even of a stop word.
func Stem(word string) string {
	if base, ok := irregular[word]; ok {
		word = base
	}
	if len(word) > maxTerm {
		return strings.ToValidUTF8(word[:maxTerm], "")
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// split makes each Han character a term too, in runs of at least singlesFrom.
func split(text string, singlesFrom int) []string {
	var list []string
	runes := []rune(norm.NFKC.String(text))
	for i := 0; i < len(runes); {
		start := i
		switch {
		case unspaced(runes[i]):
			for i < len(runes) && unspaced(runes[i]) {
				i++
			}
			list = appendPairs(list, runes[start:i], singlesFrom)
		case inWord(runes[i]):
			i = wordEnd(runes, i)
			list = appendWord(list, string(runes[start:i]))
		default:
			i++
		}
	}
	return list
}

func inWord(r rune) bool {
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r)) && !unspaced(r)
}

// unspaced includes Hangul, whose particles attach to the word.
func unspaced(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

func wordEnd(runes []rune, start int) int {
	i := start
	for i < len(runes) && (inWord(runes[i]) || (runes[i] == '\'' || runes[i] == '’') && i+1 < len(runes) && inWord(runes[i+1])) {
		i++
	}
	if i == start+1 && unicode.IsLetter(runes[start]) { // C++ and F#
		for i < min(len(runes), start+3) && (runes[i] == '+' || runes[i] == '#') {
			i++
		}
	}
	return i
}

func appendWord(list []string, written string) []string {
	word := fold(written)
	if strings.HasSuffix(word, "n't") {
		return list
	}
	if head, tail, found := strings.Cut(word, "'"); found {
		if word = head + tail; slices.Contains([]string{"s", "m", "d", "re", "ve", "ll"}, tail) {
			word = head
		}
	}
	// US, IT and WHO are not stop words.
	if word == "" || stopWords[word] && (len(word) < 2 || len(word) > 3 || written != strings.ToUpper(word)) {
		return list
	}
	return append(list, Stem(word))
}

// fold drops case, and the accents of Latin, Greek and Cyrillic letters.
func fold(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(word)
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '’':
			return '\''
		case r >= 0x300 && r <= 0x36f:
			return -1
		}
		return r
	}, norm.NFD.String(cases.Fold().String(word)))
}

func appendPairs(list []string, run []rune, singlesFrom int) []string {
	for i, r := range run {
		if len(run) == 1 || len(run) >= singlesFrom && unicode.Is(unicode.Han, r) {
			list = append(list, string(r))
		}
		if i > 0 {
			list = append(list, string(run[i-1:i+1]))
		}
	}
	return list
}
