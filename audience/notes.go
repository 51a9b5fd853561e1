package audience

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// A Note is a note on a conversation, read so that it can be decided on without its text.
type Note struct {
	project string
	text    text
}

// ReadNote reads a memory for which [IsNote] is true.
func ReadNote(read *restate.Tokenizer, m graph.Memory) *Note {
	return &Note{m.Project, readText(read, m.Content, false)}
}

// ShowsNote reports whether a reader may be shown a note. It is withheld whole if any
// sentence would be, since its title and its entities repeat its words. No context holds one.
func (x *Index) ShowsNote(r Reader, n *Note) bool {
	if r.Purpose == Prompting {
		return false
	}
	if r.Purpose == Browsing && r.Agent == "" {
		return true
	}
	return !slices.ContainsFunc(x.candidates(n.text.sentences, ""), func(candidate *restriction) bool {
		ground := candidate.ground(r, n.project)
		return ground != "" && hasAny(n.text.find(match{claims: candidate.claims, conceals: ground.conceals()}))
	})
}
