// Package compare decides how a newer statement bears on an older one. Storing,
// linking, trust and pins are left to package learn.
package compare

import (
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities"
)

// A Statement is one memory's text, parsed.
type Statement struct{ text string }

// Read parses one memory's text. said is when it was told, in the speaker's
// zone. names are entities.Finder.Names of the text.
func Read(text string, _ time.Time, _ []entities.Mention) Statement {
	return Statement{text: text}
}

// Cues returns extra words to search for the older statements that this one may
// replace, beyond its own words. It may be empty.
func (s Statement) Cues() string { return "" }

// A Relation is how a newer statement bears on an older one.
type Relation int

// The relations.
const (
	Unrelated Relation = iota // both stand, and neither says anything of the other
	Same                      // a paraphrase
	Detail                    // the newer says the older and more
	Gist                      // the older says the newer and more
	Replaces                  // the newer clearly ends the whole of the older
	Doubtful                  // the newer may replace or contradict: the owner decides
)

// A Verdict is a relation and the rule that found it.
type Verdict struct {
	Relation Relation
	// Reason is a short fixed phrase for the owner. It never holds the user's text.
	Reason string
}

// A Sense says how alike two short texts are in meaning: a cosine, rescaled so
// that unrelated texts are about 0.
type Sense func(a, b string) float32

// Judge says how newer bears on older. sense may be nil.
func Judge(older, newer Statement, _ Sense) Verdict {
	if strings.EqualFold(older.text, newer.text) {
		return Verdict{Same, "it says the same"}
	}
	return Verdict{}
}
