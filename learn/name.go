package learn

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/graph"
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

func (n Name) given() graph.Name {
	name := graph.Name{Name: cmp.Or(n.ID, n.Name), Type: n.Type, Given: true}
	if n.ID != "" && n.Name != "" && (graph.Entity{Type: n.Type, Name: n.Name}).Handle() == n.ID {
		name.Name = n.Name // the same entity, and better spelled if it is new
	}
	return name
}

func given(names []Name) []graph.Name {
	list := make([]graph.Name, len(names))
	for i, n := range names {
		list[i] = n.given()
	}
	return list
}

// read finds a text's names and the relations between them. A given name that
// has no type takes the one that the text suggests.
func (l *Learner) read(ctx context.Context, user, text string, names []graph.Name) (graph.Reading, error) {
	if len(names) > graph.MaxListLength {
		return graph.Reading{}, graph.Errorf(graph.ErrInvalid, "entities: more than the limit of %d", graph.MaxListLength)
	}
	var found []entities.Mention
	err := l.store.View(ctx, user, func(r graph.Reader) (failure error) {
		found = l.finder.Names(text, func(name string) (string, bool) {
			typ, known, err := graph.KnownType(r, name)
			failure = cmp.Or(failure, err)
			return typ, known
		})
		for i, n := range names {
			_, known, err := graph.KnownType(r, n.Name)
			failure = cmp.Or(failure, err)
			for _, m := range found {
				if n.Type == "" && !known && graph.NameKey(m.Name) == graph.NameKey(n.Name) {
					names[i].Type = m.Type
				}
			}
		}
		return failure
	})
	// Given names come first, so that a found one resolves to them.
	reading := graph.Reading{Names: names}
	for _, m := range found {
		name := graph.Name{Name: m.Name, Type: m.Type}
		for _, n := range names {
			if n.Type != "" && graph.NameKey(n.Name) == graph.NameKey(m.Name) {
				name.Type = n.Type
			}
		}
		reading.Names = append(reading.Names, name)
	}
	for _, rel := range entities.Relations(text, found) {
		reading.Claims = append(reading.Claims, graph.Claim{From: len(names) + rel.From, To: len(names) + rel.To, Label: rel.Label})
	}
	return reading, err
}
