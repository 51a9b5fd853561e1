package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/reference"
	"github.com/hyphel-memory/hyphel/learn"
)

// The MCP reference memory server's records become the memories that its tools
// would make here, so that those tools read the same graph back. mem0's graph has
// relations of the same shape.

func (o object) isEntity() bool {
	return o.has("name") && o.has("entitytype", "observations") || strings.EqualFold(o.text("type"), "entity") && !o.has(contentKeys...)
}

func (o object) isRelation() bool {
	return o.has("from", "fromid", "source") && o.has("relationtype", "relationship") || strings.EqualFold(o.text("type"), "relation") && !o.has(contentKeys...)
}

func isReference(raw json.RawMessage) bool {
	o, _ := objectOf(raw)
	return o.isEntity() || o.isRelation()
}

// seeEntities learns types and ids, since a relation may come before its ends.
func (f *jsonFile) seeEntities(o object) {
	if name := o.text("name"); o.isEntity() && name != "" {
		f.types[name] = cmp.Or(f.types[name], graph.TypeWord(o.text("entitytype")))
		if id := o.text("id"); id != "" {
			f.names[id] = name
		}
	}
	for _, raw := range items(o["entities"]) {
		if entity, _ := objectOf(raw); !entity.has("entities") {
			f.seeEntities(entity)
		}
	}
}

func (r *reader) referenceServer(line int, o object, f *jsonFile) error {
	if o.isEntity() || o.isRelation() || !o.has("entities", "relations") {
		return r.referenceRecord(line, o, f)
	}
	for _, raw := range slices.Concat(items(o["entities"]), items(o["relations"])) {
		record, err := objectOf(raw)
		if err == nil {
			err = r.referenceRecord(line, record, f)
		}
		if err != nil {
			r.skip(line, err)
		}
	}
	return nil
}

func (r *reader) referenceRecord(line int, o object, f *jsonFile) error {
	format := referenceServer
	if f.format == mem0 {
		format = mem0
	}
	store := func(kind, relation, content string, dated object, names ...string) {
		var m intake.ImportedMemory
		var err error
		if m.SaidAt, err = f.read("time", cmp.Or(dated.text(saidKeys...), o.text(saidKeys...))); err != nil {
			r.skip(line, err)
			return
		}
		m.Content, m.Tags, m.Layer, m.Source.Question = content, names, graph.LayerFacts, kind
		m.Relation, m.Former = relation, intake.Former{Content: content, SaidAt: m.SaidAt}
		for _, name := range names {
			if m.Entities = append(m.Entities, learn.Name{Name: name, Type: f.types[name]}); f.types[name] == "person" {
				m.Layer = graph.LayerPeople
			}
		}
		r.remember(format, line, m)
	}
	end := func(keys ...string) string {
		if _, isName := f.types[o.text(keys...)]; isName {
			return o.text(keys...)
		}
		return cmp.Or(f.names[o.text(keys...)], o.text(keys...))
	}
	name, from, to := o.text("name"), end("from", "fromid", "source"), end("to", "toid", "target", "destination")
	switch relation := o.text("relationtype", "relationship"); {
	case o.isEntity() && name != "":
		if typ := o.text("entitytype"); typ != "" || len(items(o["observations"])) == 0 {
			store(reference.Entity, "", name+" is of type "+cmp.Or(typ, "thing"), nil, name)
		}
		for _, raw := range items(o["observations"]) {
			dated, _ := objectOf(raw)
			if text := cmp.Or(scalar(raw), dated.text(contentKeys...)); text != "" {
				store(reference.Observation, "", name+": "+text, dated, name)
			} else if len(dated) > 0 {
				r.skip(line, errors.New("has an observation with no text"))
			}
		}
	case o.isEntity():
		return errors.New("is an entity with no name")
	case from != "" && to != "" && relation != "" && len(f.users) > 1:
		return errors.New("is a relation that does not say whose it is; export one user at a time")
	case from != "" && to != "" && relation != "":
		store(reference.Relation, relation, from+" "+relation+" "+to, nil, from, to)
	default:
		return errors.New("is neither an entity with a name, nor a relation with from, to and relationType")
	}
	return nil
}
