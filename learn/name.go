package learn

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Name is an entity as a caller gives it. In JSON it may also be a string.
type Name struct {
	ID   string `json:"id,omitempty" jsonschema_description:"A handle, as in person:sarah_chen."`
	Name string `json:"name,omitempty"`
	Type string `json:"type,omitempty" jsonschema_description:"person, pet, org, place, project, app, service, thing, or a word of your own."`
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

// withRolesFound replaces a role such as "my sister" with the handle of the one who has it, if anyone does.
func (wr *Writer) withRolesFound(ctx context.Context, f settings.Frame, names []Name) ([]Name, error) {
	names = slices.Clone(names)
	for i, n := range names[:min(len(names), graph.MaxListLength)] {
		if _, roles := labels.ReadPath(n.Name); len(roles) == 0 || n.ID+n.Type != "" || !strings.Contains(n.Name, " ") {
			continue
		}
		ref, found, err := graph.Lookup(wr.Index.Locate(ctx, f, n.Name))
		if err != nil {
			return nil, InField("entities", err)
		} else if found {
			names[i].Name = ref
		}
	}
	return names, nil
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
		reading.Names = append(reading.Names, graph.Name{Name: m.Name, Type: m.Type, Sure: m.Sure})
	}
	for _, rel := range stated.Relations {
		from, to := placeEnd(&reading, rel.From), placeEnd(&reading, rel.To)
		reading.Claims = append(reading.Claims, graph.Claim{From: from, To: to, Label: rel.Label, Role: rel.Role, Past: rel.Past})
	}
	for i, found := range reading.Names[len(names):] {
		if at := slices.IndexFunc(names, func(n graph.Name) bool { return n.Type != "" && graph.NameKey(n.Name) == graph.NameKey(found.Name) }); at >= 0 {
			reading.Names[len(names)+i].Type, reading.Names[len(names)+i].Sure = names[at].Type, false
		}
	}
	return reading, nil
}

// placeEnd returns the place of an end among a reading's names, and adds it if it is not there.
func placeEnd(reading *graph.Reading, e language.End) int {
	name := graph.Name{Name: e.Name, Type: e.Type, Sure: e.Sure, Implied: e.Kind != language.ByName, Unnamed: e.Kind == language.ByRole}
	at := -1
	for i, n := range reading.Names {
		if !n.Given && strings.EqualFold(n.Name, e.Name) && n.Implied == name.Implied {
			if e.Sure { // a relation shows the type of each mention
				reading.Names[i].Type, reading.Names[i].Sure = e.Type, true
			}
			at = i
		}
	}
	if at < 0 {
		at, reading.Names = len(reading.Names), append(reading.Names, name)
	}
	return at
}
