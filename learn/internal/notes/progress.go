package notes

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
)

// A Progress says how much of a conversation has been turned into notes. A
// conversation that is only logged has none until the owner asks for it.
type Progress struct {
	Through int `json:"through"` // the first position that has not
	// Again is the evidence of notes that were withdrawn. Its turns are to be read again.
	Again []string `json:"again,omitempty"`
}

// Covers reports whether a turn has been summarised.
func (d Progress) Covers(t graph.Turn) bool {
	return t.Position < d.Through && !slices.Contains(d.Again, t.ID)
}

// Progresses are kept by the digest of their conversation.
const Progresses graph.ItemKind[Progress] = "distilled"
