package entities

import (
	"strings"
	"sync"

	"github.com/jdkato/prose/v2"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A Mention is a name in a text.
type Mention struct {
	// Name is text[Start:End]. It has no possessive, title or version number.
	// Type is "person", "org", "place", "project", "app", "service" or "thing",
	// unless Known gave another.
	Name, Type string
	Start, End int
}

const (
	person  = "person"
	org     = "org"
	place   = "place"
	project = "project"
	app     = "app"
	service = "service"
	thing   = "thing"
)

// Known says whether the user's graph has an entity by this name or short name,
// in any case, and of which type. It is called a few times for each word.
type Known func(name string) (typ string, ok bool)

// A Finder finds names. It is safe for concurrent use.
type Finder struct {
	lexicon func() *lexicon
	model   func() *prose.Model
}

// The lexicon and the tagger never change once loaded, so one copy serves every Finder.
var sharedLexicon, sharedTagger = sync.OnceValue(loadLexicon), sync.OnceValue(loadTagger)

// NewFinder returns at once: the word lists and the model load on first use.
func NewFinder() *Finder { return &Finder{lexicon: sharedLexicon, model: sharedTagger} }

// Warm loads the word lists and the model, so that Names does not have to.
func (f *Finder) Warm() {
	f.lexicon()
	f.model()
}

// Names returns the names in text, in order and without overlap. known may be
// nil. It takes time linear in the length of text.
func (f *Finder) Names(text string, known Known) []Mention {
	if known == nil {
		known = func(string) (string, bool) { return "", false }
	}
	r := nameReader{lexicon: f.lexicon(), text: text, known: known, tagger: tagger{model: f.model}}
	var found []candidate
	for _, words := range splitSentences(text) {
		found = append(found, r.read(words)...)
	}
	return r.mentions(found)
}

// A nameReader reads the names in one text, a sentence at a time.
type nameReader struct {
	*lexicon
	wordList
	text        string
	known       Known
	tagger      tagger
	tags        []string // of the sentence, once one is asked for
	allCapitals bool     // the sentence is a heading or in capitals, so they say nothing
}

// A candidate is a name: the words of a sentence from first up to next.
type candidate struct {
	first, next int
	Mention
	guessed bool // nothing but its shape speaks for its type
}

func (r *nameReader) read(s wordList) []candidate {
	r.wordList, r.tags = s, nil
	r.allCapitals = r.isHeading()
	var found []candidate
	for i := 0; i < len(s); {
		if s[i].unspaced {
			names := r.unspacedNames(i)
			if len(names) == 0 && r.isCaselessName(i) {
				names = []candidate{{first: i, next: i + 1, Mention: Mention{s[i].text, person, s[i].start, s[i].end}}}
			}
			found = append(found, names...)
			i++
			continue
		}
		c, ok := r.nameAt(i)
		if !ok {
			i++
			continue
		}
		c.Start, c.End = s[c.first].start, s[c.next-1].end
		c.Name = r.text[c.Start:c.End]
		if c.Type == "" {
			c.Type, c.guessed = r.typeOf(c)
		}
		found = append(found, c)
		i = c.next
	}
	r.shareTypes(found)
	return found
}

// shareTypes lets a name whose type was guessed take that of its neighbour in a
// list: "Ines and Tiago", "Porto, Viseu or Faro".
func (r *nameReader) shareTypes(found []candidate) {
	share := func(from, to *candidate) {
		a, b := min(from.next, to.next), max(from.first, to.first)
		route := b == a+1 && r.is(a, "to") && r.is(min(from.first, to.first)-1, "from")
		listed := route || b > a && r.over(r.over(a, ",", "/"), "and", "or", "&") == b
		apposed := b == a+1 && r.is(a, ",") && from.Type != place && !r.is(max(from.next, to.next), ",", "and", "or")
		initials := to.Type == org && isAcronym(to.Name) && (from.Type == person || from.Type == place) && !stateCodes[fold(to.Name)]
		if listed && !apposed && !initials && to.guessed && !from.guessed {
			to.Type, to.guessed = from.Type, false
		}
	}
	for i := 1; i < len(found); i++ {
		share(&found[i-1], &found[i])
	}
	for i := len(found) - 1; i > 0; i-- {
		share(&found[i], &found[i-1])
	}
}

// mentions gives a name whose type was guessed the type that it has elsewhere in
// the text: alone, as part of a person's name, or at the start of an organisation's.
func (r *nameReader) mentions(found []candidate) []Mention {
	types := map[string]string{}
	for _, c := range found {
		if c.guessed {
			continue
		}
		types[fold(c.Name)] = c.Type
		if c.Type == person {
			for part := range token.NewSet(fold(c.Name)) {
				types[part] = person
			}
		}
		if first, _, _ := strings.Cut(fold(c.Name), " "); c.Type == org && types[first] == "" {
			types[first] = org
		}
	}
	var mentions []Mention
	for _, c := range found {
		if typ := types[fold(c.Name)]; c.guessed && typ != "" {
			c.Type = typ
		}
		mentions = append(mentions, c.Mention)
	}
	return mentions
}
