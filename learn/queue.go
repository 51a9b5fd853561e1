package learn

import "github.com/hyphel-memory/hyphel/graph"

// A Comparison is a memory's place in the queue for being compared with its
// neighbours. It is stored with the memory, so none is missed after a crash.
type Comparison struct {
	Memory  string `json:"memory"`
	Version int    `json:"version"`
	Waits   bool   `json:"waits,omitempty"` // it is a proposal's
}

// Uncompared is the queue of memories to compare.
const Uncompared graph.ItemKind[Comparison] = graph.UncomparedKind

// QueueComparison has a memory compared with its neighbours.
func QueueComparison(w graph.Writer, m graph.Memory) error {
	if !Comparable(m) {
		return nil
	}
	return Uncompared.Put(w, m.ID, Comparison{Memory: m.ID, Version: m.Version}, m.ID)
}

// Comparable reports whether a memory states something that another can replace. A tool's
// error is retired by a success, and a note is a record of what was said.
func Comparable(m graph.Memory) bool {
	note := m.Layer == graph.LayerConversations && m.Source.Kind != graph.FromAgent // or an agent could dodge a conflict so
	return m.Source.Kind != graph.FromToolError && !note && m.Lifecycle != graph.Archived
}

// The reasons of the automatic supersedes links that the judge does not call for.
const (
	SaidInPlace = "it was said in place of the older one"
	Merged      = "they say the same, and were merged"
)
