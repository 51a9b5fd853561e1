package terms

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/turkish"

	"github.com/hyphel-memory/hyphel/internal/fold"
)

// A stemmer is Snowball's for one language.
type stemmer func(*snowballstem.Env) bool

// latinStemmer returns that of a language in Latin letters other than English, or nil.
func latinStemmer(code string) stemmer {
	switch code {
	case "da":
		return danish.Stem
	case "de":
		return german.Stem
	case "es":
		return spanish.Stem
	case "fi":
		return finnish.Stem
	case "fr":
		return french.Stem
	case "it":
		return italian.Stem
	case "nl":
		return dutch.Stem
	case "pt":
		return portuguese.Stem
	case "sv":
		return swedish.Stem
	case "tr":
		return turkish.Stem
	}
	return nil
}

// scriptStemmer returns the stemmer that a word's script calls for, or nil. It needs no sentence around the word.
func scriptStemmer(word string) stemmer {
	switch first, _ := utf8.DecodeRuneInString(word); {
	case first < utf8.RuneSelf || len(word) > maxTerm:
	case unicode.Is(unicode.Cyrillic, first):
		return russian.Stem
	case unicode.Is(unicode.Arabic, first):
		return arabic.Stem
	}
	return nil
}

// termOf stems a word before it is folded, since a stemmer goes by its marks.
func (stem stemmer) termOf(written string) string {
	env := snowballstem.NewEnv(withoutElision(strings.NewReplacer("ё", "е", "’", "'").Replace(strings.ToLower(written))))
	stem(env)
	return fold.Text(env.Current())
}

// withoutElision leaves of "l'armoire" the noun, and of "izmir'de" the name. It leaves "o'brien" whole.
func withoutElision(word string) string {
	head, tail, found := strings.Cut(word, "'")
	switch {
	case !found:
		return word
	case len(tail) > 2 && slices.Contains([]string{"l", "d", "j", "m", "n", "s", "t", "c", "qu", "un", "all", "dall", "dell", "nell", "sull", "jusqu", "lorsqu"}, head):
		return tail
	case len(head) > 2 && len(tail) <= len("lerinden"):
		return head
	}
	return word
}
