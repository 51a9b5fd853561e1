// Package terms turns a text into the terms that keyword search matches:
// stems without case or accents, and pairs of characters for scripts
// that put no spaces between words. Scoring is left to package index.
package terms

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"golang.org/x/text/unicode/norm"

	"github.com/hyphel-memory/hyphel/internal/fold"
	"github.com/hyphel-memory/hyphel/internal/lang"
)

// maxTerm cuts a word that is really a blob, so that its start still matches.
const maxTerm = 64

// Of returns the terms of a stored text, in order and with repeats.
func Of(text string) []string { return split(text, 0, nil) }

// Stems remembers the terms of words, which makes reading many texts several times as
// quick. It is for one goroutine.
type Stems struct{ known map[string]string }

// Of is [Of].
func (s *Stems) Of(text string) []string { return split(text, 0, s) }

// Forget lets go of the words.
func (s *Stems) Forget() { s.known = nil }

func (s *Stems) termOf(word string) string {
	if s == nil {
		return termOf(word)
	}
	term, known := s.known[word]
	if !known {
		if s.known == nil || len(s.known) >= 1<<16 {
			s.known = map[string]string{}
		}
		word = strings.Clone(word)
		term = termOf(word)
		s.known[word] = term
	}
	return term
}

// Asked returns the distinct terms of a query. A short run of Han characters
// is one word, so 北京 does not find 東京; in a longer one each may be a word.
func Asked(query string) []string {
	list := split(query, 4, nil)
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
func split(text string, singlesFrom int, stems *Stems) []string {
	text = norm.NFKC.String(text)
	list, code := make([]string, 0, len(text)/8+1), lang.Of(text)
	own := latinStemmer(code)
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		start := i
		switch {
		case unspaced(r):
			i = len(text) - len(strings.TrimLeftFunc(text[i:], unspaced))
			list = appendPairs(list, []rune(text[start:i]), singlesFrom)
		case inWord(r):
			i += wordLength(text[i:])
			term := stems.termOf(text[start:i])
			if term == "" || own != nil && lang.IsFunctionWord(strings.ToLower(text[start:i]), code) {
				continue
			}
			list = append(list, term)
			// A word alone is taken for English, so a text in another language has both stems.
			if own != nil && i-start <= maxTerm {
				if other := own.termOf(text[start:i]); other != term && other != "" {
					list = append(list, other)
				}
			}
		default:
			i += size
		}
	}
	return list
}

func inWord(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return (unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r)) && !unspaced(r)
}

// unspaced includes Hangul, whose particles attach to the word.
func unspaced(r rune) bool {
	return r >= 0x0e00 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul,
		unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar))
}

// wordLength counts the bytes of the word that a text starts with.
func wordLength(text string) int {
	n := len(text)
	for i, r := range text {
		if r == '\'' || r == '’' { // a word goes on over it
			r, _ = utf8.DecodeRuneInString(text[i+utf8.RuneLen(r):])
		}
		if !inWord(r) {
			n = i
			break
		}
	}
	if first, size := utf8.DecodeRuneInString(text); n == size && unicode.IsLetter(first) { // C++ and F#
		for n < min(len(text), size+2) && (text[n] == '+' || text[n] == '#') {
			n++
		}
	}
	return n
}

// termOf returns nothing for a stop word.
func termOf(written string) string {
	if stem := scriptStemmer(written); stem != nil {
		return stem.termOf(written)
	}
	word := fold.Text(written)
	if strings.HasSuffix(word, "n't") {
		return ""
	}
	word = withoutElision(word)
	if head, tail, found := strings.Cut(word, "'"); found {
		if word = head + tail; slices.Contains([]string{"s", "m", "d", "re", "ve", "ll"}, tail) {
			word = head
		}
	}
	// US, IT and WHO are not stop words.
	if word == "" || stopWords[word] && (len(word) < 2 || len(word) > 3 || written != strings.ToUpper(word)) {
		return ""
	}
	return Stem(word)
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
