// Package reference maps the records of the MCP reference memory server to memories, for the
// MCP tools that stand in for it and for the importer of its files.
//
// Each of its entities, observations and relations is a verbatim memory, so it has a source and a
// project, and can be archived. The source's question says which it is, and the tags are the exact names.
package reference

import (
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// The kinds of record.
const (
	Entity      = graph.VerbatimPrefix + "entity"      // "NAME is of type TYPE"
	Observation = graph.VerbatimPrefix + "observation" // "NAME: TEXT"
	Relation    = graph.VerbatimPrefix + "relation"    // "FROM LABEL TO"
)

// Ends returns what a [Relation] states.
func Ends(m graph.Memory) (from, label, to string, ok bool) {
	if m.Source.Question != Relation || len(m.Tags) == 0 {
		return "", "", "", false
	}
	from = m.Tags[0]
	rest, ok := strings.CutPrefix(m.Content, from+" ")
	for i := min(1, len(m.Tags)-1); ok && i >= 0; i-- { // a relation to itself has one name
		if label, found := strings.CutSuffix(rest, " "+m.Tags[i]); found {
			return from, label, m.Tags[i], true
		}
	}
	return "", "", "", false
}
