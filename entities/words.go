package entities

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// A word is a token as names see it: "Next.js", "O'Brien" and "C++" are one each,
// and "Dana's" is two.
type word struct {
	text       string
	key        string // text, folded
	start, end int
	capital    bool // it has one, as "Dana" and "iPhone" do
	lettered   bool // it has a letter, and is not an address or a piece of code
	unspaced   bool // it is a run of a script without spaces
}

// A wordList is the words of a sentence. Its methods take any index, and find an empty
// word outside it.
type wordList []word

const (
	longestWord     = 48  // bytes; anything longer is not part of a name
	longestSentence = 120 // words; a longer one is read in pieces
)

// abbreviations keep their full stop within a name.
var abbreviations = token.NewSet(`st mt ft jr sr vs no inc corp ltd co dept univ`)

// splitSentences returns the words of each sentence of a text.
func splitSentences(text string) (all []wordList) {
	for _, span := range sentence.Whole(text) {
		var words wordList
		for at := span.Start; at < span.End; at = token.SkipRunes(text, at, unicode.IsSpace) {
			end := token.SkipRunes(text[:span.End], at, func(c rune) bool { return !unicode.IsSpace(c) })
			for opaque := isAddress(text[at:end]); at < end; {
				w := readWord(text[:end], at)
				w.lettered = w.lettered && !opaque
				words, at = append(words, w), w.end
			}
		}
		all = slices.AppendSeq(all, slices.Chunk(words, longestSentence))
	}
	return all
}

// isAddress reports whether a run without spaces is a URL, a mail address, a path
// or code.
func isAddress(run string) bool {
	if strings.ContainsFunc(run, token.IsUnspaced) {
		return false
	}
	return strings.Contains(run, "://") || strings.ContainsAny(strings.Trim(run, "_"), "_=\\{}") || strings.Contains(run, "()") ||
		token.HasPrefix(run, "www.", "/", "~/", "./", "--", "$") || strings.IndexByte(run, '@') > 0 && strings.Contains(run, ".")
}

func isWordRune(c rune) bool { return token.IsSpacedLetter(c) || unicode.IsDigit(c) }

// readWord reads the word at start. text ends at the next space.
func readWord(text string, start int) word {
	c, size := utf8.DecodeRuneInString(text[start:])
	end := start + size
	switch {
	case token.IsUnspaced(c):
		end = token.SkipRunes(text, start, token.IsUnspaced)
		return word{text: text[start:end], key: text[start:end], start: start, end: end, unspaced: true}
	case isWordRune(c):
		end = wordEnd(text, start)
	case c == '\'' || c == '’':
		if rest := token.Skip(text, end, token.IsLetter); isClitic(text[end:rest]) {
			return word{text: text[start:rest], key: fold(text[start:rest]), start: start, end: rest}
		}
	case strings.HasPrefix(text[start:], ".NET"):
		end = start + len(".NET")
	}
	w := word{text: text[start:end], key: fold(text[start:end]), start: start, end: end}
	w.capital = strings.ContainsFunc(w.text, unicode.IsUpper)
	w.lettered = len(w.text) <= longestWord && strings.ContainsFunc(w.text, unicode.IsLetter)
	return w
}

func isClitic(s string) bool {
	return slices.Contains([]string{"s", "t", "m", "d", "re", "ve", "ll"}, strings.ToLower(s))
}

// wordEnd returns the end of the letters and digits at start, with the marks that
// belong inside or after a name.
func wordEnd(text string, start int) int {
	end := token.SkipRunes(text, start, isWordRune)
	for {
		mark, size := utf8.DecodeRuneInString(text[end:])
		next := token.SkipRunes(text, end+size, isWordRune)
		piece, head := text[end+size:next], text[start:end]
		switch {
		case piece == "" && mark == '.':
			initials := len(head) == 1 && token.IsUpper(head[0]) && head != "I" || len(head) > 2 && head[len(head)-2] == '.' && token.IsLetter(head[len(head)-1])
			if key := strings.ToLower(head); initials || token.Honorifics[key] || abbreviations[key] && token.IsUpper(head[0]) && key != "no" {
				end++
			}
			return end
		case piece == "" && len(head) == 1 && token.IsLetter(head[0]):
			return token.SkipAtMost(text, end, 2, func(c byte) bool { return c == '+' || c == '#' })
		case piece == "", (mark == '\'' || mark == '’') && isClitic(piece), !strings.ContainsRune("'’.-&", mark),
			mark == '-' && nameTails[piece], mark == '.' && len(head) > 2 && len(piece) > 1 && token.IsUpper(piece[0]) && token.IsLower(piece[1]):
			return end
		}
		end = next
	}
}

// nameTails make an adjective of a name: "Berlin-based".
var nameTails = token.NewSet(`based born led owned backed style like related only specific compatible powered hosted area`)

// fold returns s as the word lists have it: in lower case, without accents.
func fold(s string) string {
	s = strings.ToLower(s)
	if !token.AnyByte(s, func(c byte) bool { return c >= utf8.RuneSelf }) {
		return s
	}
	return strings.Map(func(c rune) rune {
		if unicode.Is(unicode.Mn, c) {
			return -1
		}
		if i := slices.Index([]rune("’øłıđ"), c); i >= 0 {
			return rune("'olid"[i])
		}
		return c
	}, norm.NFD.String(s))
}

func (s wordList) at(i int) word {
	if i < 0 || i >= len(s) {
		return word{}
	}
	return s[i]
}

// key returns word i folded, and without the full stop of an abbreviation.
func (s wordList) key(i int) string {
	key := s.at(i).key
	if len(key) > 2 && strings.IndexByte(key, '.') == len(key)-1 {
		return key[:len(key)-1]
	}
	return key
}

func (s wordList) is(i int, keys ...string) bool { return slices.Contains(keys, s.key(i)) }

// phrase returns the keys of the words from first up to next, as a word list has them.
func (s wordList) phrase(first, next int) string {
	phrase := s.key(first)
	for i := first + 1; i < next; i++ {
		if s[i].start > s[i-1].end {
			phrase += " "
		}
		phrase += s.key(i)
	}
	return phrase
}
