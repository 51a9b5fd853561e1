// Package compare decides how a newer statement bears on an older one: whether
// it repeats it, adds to it, replaces it, or has nothing to do with it.
//
// It reads English by rules and word lists, with no LLM. A text is cut into
// clauses, each with a subject, a verb, values and a scope, and the clauses of
// two texts are compared. Where they do not line up, their outlines are: the same
// words without the grammar. An embedding, if there is one, can raise a doubt or
// find a paraphrase, but never retires anything. Retiring a true fact is the worst
// fault, so whatever is unclear is Doubtful or Unrelated.
//
// Storing, linking, trust and pins are left to package learn.
package compare

import (
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/language"
)

// maxParsed is the length in bytes past which a text says too many things for
// one statement to replace it, or to be trusted to replace another.
const maxParsed = 400

// A Statement is one memory's text, parsed. It does not change once read, so it
// is safe for concurrent use. The zero Statement is unrelated to everything.
type Statement struct {
	text    string
	said    time.Time
	about   times.Span // zero if the text names no time
	clauses []clause   // none if the text is long, or not English
}

// Parse cuts a statement into clauses. Any text is valid.
func Parse(read language.Statement) Statement {
	s := Statement{text: read.Text, said: read.Said, about: read.Time}
	if len(s.text) <= maxParsed {
		s.clauses = clauses(s.text, read.Names)
	}
	return s
}

// Cues returns extra words to search for the older statements that this one may
// replace, beyond its own words: "live home based" for "I moved to Oslo". It may
// be empty.
func (s Statement) Cues() string {
	var cues []string
	for _, c := range s.clauses {
		if c.mood == holds {
			cues = append(cues, c.cues()...)
		}
	}
	return strings.Join(distinct(cues), " ")
}

// Judge says how newer bears on older. It asks for the similarity of the two whole texts
// freely, and of their parts only when the rules leave a pair open. similarity is nil when
// there is no model, and Judge then finds fewer paraphrases and raises fewer doubts.
func Judge(older, newer Statement, similarity language.Similarity) language.Verdict {
	p := pair{older, newer, similarity}
	switch {
	case strings.TrimSpace(older.text) == "" || strings.TrimSpace(newer.text) == "":
		return language.Verdict{}
	case flatten(older.text) == flatten(newer.text):
		if p.otherOccasion() {
			return language.Verdict{}
		}
		return newVerdict(language.Same, saysTheSame)
	case len(older.clauses) == 0 || len(newer.clauses) == 0:
		return p.unparsed()
	}
	if v := p.lowerIfRespelt(p.conflict()); v.Relation != language.Unrelated {
		return v
	}
	if v := p.likeness(); v.Relation != language.Unrelated {
		return v
	}
	return p.lowerIfRespelt(p.reworded())
}
