package graph

import (
	"cmp"
	"strings"
)

// The MCP reference memory server keeps entities, observations and relations.
// Each is a memory here, so it has a source and a project, and can be archived.
// Its source's question says which it is, and its tags are the exact names.
const (
	ReferenceEntity      = "reference: entity"      // "NAME is of type TYPE"
	ReferenceObservation = "reference: observation" // "NAME: TEXT"
	ReferenceRelation    = "reference: relation"    // "FROM LABEL TO"
)

// IsReference reports whether a memory was written in the reference server's terms.
// That server tells texts apart by every character, and never retires one.
func (s Source) IsReference() bool {
	return s.Question == ReferenceEntity || s.Question == ReferenceObservation || s.Question == ReferenceRelation
}

// ReferenceEnds returns what a [ReferenceRelation] states.
func (m Memory) ReferenceEnds() (from, label, to string, ok bool) {
	if m.Source.Question != ReferenceRelation || len(m.Tags) == 0 {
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

// TypeWord makes an entity's type from any text, such as that server's entityType.
func TypeWord(text string) string {
	word := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }), "_")
	return cmp.Or(map[string]string{"organization": "org", "organisation": "org", "company": "org", "location": "place"}[word], word[:min(len(word), 40)])
}
