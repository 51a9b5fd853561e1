package learn

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
)

// A Name is an entity as a caller gives it. In JSON it may also be a string.
type Name struct {
	ID   string `json:"id,omitempty" jsonschema_description:"A handle, as in person:sarah_chen."`
	Name string `json:"name,omitempty"`
	Type string `json:"type,omitempty" jsonschema_description:"person, org, place, project, app, service, thing, or a word of your own."`
}

// UnmarshalJSON reads an object, or a string that is a name or a handle.
func (n *Name) UnmarshalJSON(raw []byte) error {
	if len(raw) > 0 && raw[0] == '"' {
		return json.Unmarshal(raw, &n.Name)
	}
	type object Name
	return json.Unmarshal(raw, (*object)(n))
}

// JSONSchemaExtend lets a string stand for the object.
func (Name) JSONSchemaExtend(s *jsonschema.Schema) {
	object := *s
	*s = jsonschema.Schema{AnyOf: []*jsonschema.Schema{{Type: "string", Description: "A name or a handle."}, &object}}
}

// Given returns the name as one that the caller stated.
func (n Name) Given() graph.Name {
	name := graph.Name{Name: cmp.Or(n.ID, n.Name), Type: n.Type, Given: true}
	if n.ID != "" && n.Name != "" && (graph.Entity{Type: n.Type, Name: n.Name}).Handle() == n.ID {
		name.Name = n.Name // the same entity, and better spelled if it is new
	}
	return name
}

func given(names []Name) []graph.Name {
	list := make([]graph.Name, len(names))
	for i, n := range names {
		list[i] = n.Given()
	}
	return list
}

// namesOf returns the names of a statement and the relations between them: first those that the
// caller gave, so that a found name resolves to them. A given name that is new and has no
// type takes the one that the text suggests.
func (wr *Writer) namesOf(ctx context.Context, user string, stated language.Statement, s Statement) (graph.Reading, error) {
	if len(s.Entities) > graph.MaxListLength {
		return graph.Reading{}, graph.Invalid("entities: more than the limit of %d", graph.MaxListLength)
	}
	names := given(s.Entities)
	for i, n := range names {
		at := slices.IndexFunc(stated.Names, func(m entities.Mention) bool { return graph.NameKey(m.Name) == graph.NameKey(n.Name) })
		if n.Type != "" || at < 0 {
			continue
		}
		err := wr.Store.View(ctx, user, func(r graph.Reader) error {
			_, known, err := graph.KnownType(r, n.Name)
			if !known {
				names[i].Type = stated.Names[at].Type
			}
			return err
		})
		if err != nil {
			return graph.Reading{}, err
		}
	}
	reading := graph.Reading{Names: names}
	if strings.TrimSpace(s.Relation) != "" {
		reading.Claims = []graph.Claim{{From: 0, To: 1, Label: s.Relation}}
	}
	if s.Source.Verbatim() {
		return reading, nil
	}
	for _, m := range stated.Names {
		name := graph.Name{Name: m.Name, Type: m.Type}
		for _, n := range names {
			if n.Type != "" && graph.NameKey(n.Name) == graph.NameKey(m.Name) {
				name.Type = n.Type
			}
		}
		reading.Names = append(reading.Names, name)
	}
	for _, rel := range stated.Relations {
		reading.Claims = append(reading.Claims, graph.Claim{From: len(names) + rel.From, To: len(names) + rel.To, Label: rel.Label})
	}
	return reading, nil
}
