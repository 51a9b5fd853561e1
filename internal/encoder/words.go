package encoder

import (
	"iter"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWordRunes is the longest word that WordPiece tries to spell.
const maxWordRunes = 100

// textRules say how a model wants its text cleaned.
type textRules struct {
	lower, stripAccents, splitCJK bool
}

// words yields the cleaned words of text. Each punctuation mark and CJK
// ideograph is a word. A word is cut one rune past maxWordRunes, so memory use
// is constant, and it is valid only until the next.
func (t textRules) words(text string) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		word, runes := make([]byte, 0, 64), 0
		end := func() bool {
			done := word
			word, runes = word[:0], 0
			return len(done) == 0 || yield(done)
		}
		for r := range t.clean(text) {
			switch {
			case unicode.IsSpace(r):
				if !end() {
					return
				}
			case isPunctuation(r) || t.splitCJK && isCJK(r):
				if !end() || !yield(utf8.AppendRune(word, r)) {
					return
				}
			case runes <= maxWordRunes:
				word, runes = utf8.AppendRune(word, r), runes+1
			}
		}
		end()
	}
}

// clean yields the runes of text without control characters and invalid bytes,
// and without accents and capitals if the rules say so.
func (t textRules) clean(text string) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		emit := func(r rune) bool {
			switch {
			case !t.lower:
				return yield(r)
			case r == 'İ': // the one capital whose lower case is two runes
				return yield('i') && yield('\u0307')
			}
			return yield(unicode.ToLower(r))
		}
		var parts []byte
		for i, r := range text {
			if isDropped(r) {
				continue
			}
			if r < utf8.RuneSelf || !t.stripAccents {
				if !emit(r) {
					return
				}
				continue
			}
			parts = norm.NFD.AppendString(parts[:0], text[i:i+utf8.RuneLen(r)])
			for _, part := range string(parts) {
				if !unicode.Is(unicode.Mn, part) && !emit(part) {
					return
				}
			}
		}
	}
}

func isDropped(r rune) bool {
	if r <= unicode.MaxLatin1 {
		return r == '\u00ad' || unicode.IsControl(r) && r != '\t' && r != '\n' && r != '\r'
	}
	return r == utf8.RuneError || unicode.In(r, unicode.Cf, unicode.Co)
}

// isPunctuation follows BERT, for which ASCII symbols such as $ count too.
func isPunctuation(r rune) bool {
	return unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r)
}

// isCJK reports the ideographs that BERT knew of. Kana and Hangul are letters.
func isCJK(r rune) bool {
	return 0x3400 <= r && r <= 0x4DBF || 0x4E00 <= r && r <= 0x9FFF || 0xF900 <= r && r <= 0xFAFF ||
		0x20000 <= r && r <= 0x2A6DF || 0x2A700 <= r && r <= 0x2CEAF || 0x2F800 <= r && r <= 0x2FA1F
}
