package entities

import (
	"strings"
	"sync"

	"github.com/jdkato/prose/v2"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// mostTagged is how many words of one text are tagged, which keeps a long one from taking seconds.
const mostTagged = 4000

var (
	// listedTypes holds the types of the names in data/words.
	listedTypes = sync.OnceValue(func() map[string]string {
		types := map[string]string{}
		for _, list := range [][2]string{{"given-names", person}, {"apps", app}, {"services", service}, {"orgs", org}, {"places", place}} {
			for _, name := range data.Words(list[0]) {
				types[name] = list[1]
			}
		}
		return types
	})
	// partsOfSpeech is prose's tagger. Its entity model is slower, and its types are mostly wrong.
	partsOfSpeech = sync.OnceValues(func() (*prose.Document, error) {
		return prose.NewDocument("", prose.WithSegmentation(false), prose.WithExtraction(false))
	})
)

// Guess stands in for the reader's model while there is none. It marks a run of proper nouns only
// if a word list gives its type, since an entity keeps the type that it is first given.
func Guess(text string) Marks {
	proper, tagged := map[int]bool{}, 0
	marks := Marks{MayBeName: func(start, _ int) bool { return proper[start] }}
	for _, s := range splitSentences(text) {
		if tagged += len(s); tagged > mostTagged {
			break
		}
		for i, tag := range tagsOf(s) {
			proper[s[i].start] = s[i].capital && (strings.HasPrefix(tag, "NN") || i > 0 && s.key(i) != "i")
		}
		for i := 0; i < len(s); i++ {
			next := i
			for next < len(s) && proper[s[next].start] {
				next++
			}
			if next == i {
				continue
			}
			typ := listedTypes()[s.phrase(i, next)]
			if typ == "" && listedTypes()[s.key(i)] == person {
				typ = person
			}
			if typ != "" {
				marks.Names, i = append(marks.Names, Mention{Type: typ, Start: s[i].start, End: s[next-1].end}), next
			}
		}
	}
	return marks
}

// tagsOf returns a Penn Treebank tag for each word, or empty ones if it cannot.
//
// prose panics when lower-casing changes the length of a word, and is quadratic in
// a run of punctuation. So it is shown only short ASCII words, one for each of ours.
func tagsOf(s wordList) []string {
	tags, plain := make([]string, len(s)), make([]string, len(s))
	for i, w := range s {
		plain[i] = plainWord(w)
	}
	doc, err := partsOfSpeech()
	if err == nil {
		doc, err = prose.NewDocument(strings.Join(plain, " "), prose.UsingModel(doc.Model), prose.WithSegmentation(false), prose.WithExtraction(false))
	}
	if err != nil || len(doc.Tokens()) != len(s) {
		return tags
	}
	for i, token := range doc.Tokens() {
		tags[i] = token.Tag
	}
	return tags
}

// plainWord returns a stand-in for w that prose reads as one token.
func plainWord(w word) string {
	if w.key == "'s" || len(w.key) == 1 && token.OneOf(w.key[0], ".,:;!?") {
		return w.key
	}
	text := w.text
	if len(text) != len(w.key) {
		text = w.key
	}
	plain := strings.Map(func(c rune) rune {
		if c < 128 && token.IsAlnum(byte(c)) {
			return c
		}
		return -1
	}, text[:min(len(text), longestWord)])
	switch {
	case plain == "":
		return ","
	case w.capital && !token.AnyByte(plain, token.IsUpper):
		return strings.ToUpper(plain[:1]) + plain[1:]
	}
	return plain
}
