package entities

import (
	"strings"

	"github.com/jdkato/prose/v2"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// mostTagged is how many words of one text are tagged. Past it the word lists
// decide alone, which keeps a megabyte of text from taking seconds.
const mostTagged = 4000

// loadTagger loads prose's part-of-speech model. Its runs of proper nouns are our
// candidates; its own entity model is slower, and its types are mostly wrong.
func loadTagger() *prose.Model {
	doc, err := prose.NewDocument("", prose.WithSegmentation(false), prose.WithExtraction(false))
	if err != nil {
		return nil // it has no way to fail, and tags are only advice
	}
	return doc.Model
}

// A tagger gives the parts of speech in one text.
type tagger struct {
	model  func() *prose.Model
	tagged int
}

// tag returns a Penn Treebank tag for each word, or empty ones if it cannot.
//
// prose panics when lower-casing changes the length of a word, and is quadratic in
// a run of punctuation. So it is shown only short ASCII words, one for each of ours.
func (t *tagger) tag(s wordList) []string {
	tags := make([]string, len(s))
	if t.tagged += len(s); t.tagged > mostTagged || t.model() == nil {
		return tags
	}
	plain := make([]string, len(s))
	for i, w := range s {
		plain[i] = plainWord(w)
	}
	doc, err := prose.NewDocument(strings.Join(plain, " "),
		prose.UsingModel(t.model()), prose.WithSegmentation(false), prose.WithExtraction(false))
	if err != nil {
		return tags
	}
	if tokens := doc.Tokens(); len(tokens) == len(s) {
		for i, token := range tokens {
			tags[i] = token.Tag
		}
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

// tagOf returns the tag of word i. A sentence is tagged only when a rule asks.
func (r *nameReader) tagOf(i int) string {
	if i < 0 || i >= len(r.wordList) {
		return ""
	}
	if r.tags == nil {
		r.tags = r.tagger.tag(r.wordList)
	}
	return r.tags[i]
}
