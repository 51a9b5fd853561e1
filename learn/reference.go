package learn

import (
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// referenceReading keeps to the names that were given, as the MCP reference
// memory server does.
func referenceReading(m graph.Memory, names []graph.Name) graph.Reading {
	reading := graph.Reading{Names: names}
	if _, label, _, ok := m.ReferenceEnds(); ok && len(names) == 2 && strings.TrimSpace(label) != "" {
		reading.Claims = []graph.Claim{{From: 0, To: 1, Label: label}}
	}
	return reading
}
