package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"
)

const jsonType = "application/json"

// A surface is the API in terms that both languages have.
type surface struct {
	records []record
	methods []method

	schemas map[string]*jsonschema.Schema
	names   map[string]string // of the schemas that are records
	err     error
}

// A shape is a type. Its kind is a scalar of JSON's, or one of those below.
type shape struct {
	kind string
	word string  // a record's name, or a literal's value
	of   []shape // the items of a list or a map, or the members of a union
}

const (
	kindAny     = "any"
	kindBytes   = "bytes"
	kindTime    = "time" // in a request, where the language's own will do too
	kindLiteral = "literal"
	kindList    = "list"
	kindMap     = "map"
	kindRecord  = "record"
	kindUnion   = "union"
)

type field struct {
	name, doc string
	shape     shape
	required  bool
}

type record struct {
	name      string
	fields    []field
	arguments bool // they are a method's optional ones
}

// A method takes its required fields in order, and the others by name.
type method struct {
	name, route, doc string
	required         []field
	optional         string // a record's name
	result           shape
	byHand           bool
}

type content map[string]struct{ Schema *jsonschema.Schema }

type operation struct {
	ID         string `json:"operationId"`
	Role       string `json:"x-role"`
	Summary    string
	Parameters []struct {
		Name     string
		Required bool
		Schema   *jsonschema.Schema
	}
	RequestBody struct{ Content content }
	Responses   map[string]struct{ Content content }
}

func readSurface(raw []byte) (*surface, error) {
	var document struct {
		Paths      map[string]map[string]operation
		Components struct{ Schemas map[string]*jsonschema.Schema }
	}
	if err := json.Unmarshal(raw, &document); err != nil {
		return nil, err
	}
	s := &surface{schemas: document.Components.Schemas}
	s.nameSchemas()
	for _, key := range slices.Sorted(maps.Keys(s.names)) {
		s.addRecord(s.names[key], s.schemas[key], false)
	}
	for _, path := range slices.Sorted(maps.Keys(document.Paths)) {
		for _, verb := range slices.Sorted(maps.Keys(document.Paths[path])) {
			s.addMethod(strings.ToUpper(verb)+" "+path, document.Paths[path][verb])
		}
	}
	slices.SortFunc(s.records, func(a, b record) int { return cmp.Compare(a.name, b.name) })
	for i, r := range s.records[1:] {
		if r.name == s.records[i].name {
			s.refuse("two types would be named %s", r.name)
		}
	}
	return s, s.err
}

func (s *surface) refuse(format string, args ...any) {
	s.err = errors.Join(s.err, fmt.Errorf(format+"; teach that to clients/generate", args...))
}

// nameSchemas drops the package from a name such as recall.Memory. Where two have
// the same name, recall's or else api's gets it, and the others keep their package.
func (s *surface) nameSchemas() {
	s.names = map[string]string{}
	rivals := map[string][]string{}
	for key, schema := range s.schemas {
		if pkg, name, _ := strings.Cut(key, "."); schema.Properties != nil {
			rivals[pascal(name)] = append(rivals[pascal(name)], pkg)
			s.names[key] = pascal(name)
		}
	}
	for key, name := range s.names {
		pkg, _, _ := strings.Cut(key, ".")
		if len(rivals[name]) > 1 && pkg != "recall" && (pkg != "api" || slices.Contains(rivals[name], "recall")) {
			s.names[key] = pascal(pkg) + name
		}
	}
}

func pascal(name string) (joined string) {
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return strings.ContainsRune("_-.", r) }) {
		joined += strings.ToUpper(word[:1]) + word[1:]
	}
	return joined
}

func (s *surface) fieldsOf(owner string, schema *jsonschema.Schema, input bool) (fields []field) {
	for name, property := range schema.Properties.FromOldest() {
		fields = append(fields, field{name, property.Description, s.shapeOf(owner+pascal(name), property, input), slices.Contains(schema.Required, name)})
	}
	return fields
}

func (s *surface) addRecord(name string, schema *jsonschema.Schema, input bool) {
	fields := s.fieldsOf(name, schema, input)
	s.records = append(s.records, record{name: name, fields: fields})
}

// shapeOf gives a name to an object that has none.
func (s *surface) shapeOf(name string, schema *jsonschema.Schema, input bool) shape {
	if schema == nil {
		return shape{kind: kindAny}
	}
	key, union := strings.TrimPrefix(schema.Ref, "#/components/schemas/"), shape{kind: kindUnion}
	for _, member := range schema.AnyOf {
		union.of = append(union.of, s.shapeOf(name, member, input))
	}
	for _, value := range schema.Enum {
		union.of = append(union.of, shape{kind: kindLiteral, word: fmt.Sprintf("%#v", value)})
	}
	switch {
	case s.names[key] != "":
		return shape{kind: kindRecord, word: s.names[key]}
	case key != "":
		return s.shapeOf(name, s.schemas[key], input)
	case len(union.of) > 0:
		return union
	case schema.Type == "array":
		return shape{kind: kindList, of: []shape{s.shapeOf(name, schema.Items, input)}}
	case schema.Properties != nil:
		s.addRecord(name, schema, input)
		return shape{kind: kindRecord, word: name}
	case schema.Type == "object":
		return shape{kind: kindMap, of: []shape{s.shapeOf(name, schema.AdditionalProperties, input)}}
	case schema.Format == "date-time" && input:
		return shape{kind: kindTime}
	case len(schema.OneOf)+len(schema.AllOf) > 0:
		s.refuse("%s has oneOf or allOf", name)
	}
	return shape{kind: cmp.Or(schema.Type, kindAny)}
}

func (s *surface) addMethod(route string, op operation) {
	name := pascal(op.ID)
	m := method{name: op.ID, route: route, doc: op.Summary, optional: name + "Fields", result: shape{kind: kindUnion}}
	if op.Role == "owner" {
		m.doc += " For the owner only."
	}
	var fields []field
	for _, p := range op.Parameters {
		fields = append(fields, field{p.Name, p.Schema.Description, s.shapeOf(name+pascal(p.Name), p.Schema, true), p.Required})
	}
	for mediaType, body := range op.RequestBody.Content {
		if mediaType == jsonType {
			fields = append(fields, s.fieldsOf(name, body.Schema, true)...)
		} else {
			fields = append(fields, field{name: "body", shape: shape{kind: kindBytes}, required: true})
		}
	}
	_, streams := op.Responses["200"].Content["text/event-stream"]
	_, m.byHand = op.Responses["101"]
	// An import streams only its progress, which the clients do without.
	if streams && op.ID != "chat" && op.ID != "import" || m.byHand && op.ID != "events" {
		s.refuse("%s streams, so each client needs a method for it, written by hand", route)
	}
	optional := record{name: m.optional, arguments: true}
	for _, f := range fields {
		if f.required || op.ID == "recall" && f.name == "query" || op.ID == "getContext" && f.name == "message" { // these two are seldom left out
			m.required = append(m.required, f)
		} else if !streams || f.name != "stream" { // that is a method of its own
			optional.fields = append(optional.fields, f)
		}
	}
	for _, status := range slices.Sorted(maps.Keys(op.Responses)) {
		result := shape{kind: kindBytes}
		if body, isJSON := op.Responses[status].Content[jsonType]; isJSON {
			result = s.shapeOf(name+"Result", body.Schema, false)
		}
		if status != "default" && !slices.ContainsFunc(m.result.of, func(other shape) bool { return other.word == result.word }) {
			m.result.of = append(m.result.of, result)
		}
	}
	s.records, s.methods = append(s.records, optional), append(s.methods, m)
}

func spelled(shapes []shape, spell func(shape) string, between string) string {
	words := make([]string, len(shapes))
	for i, s := range shapes {
		words[i] = spell(s)
	}
	return strings.Join(words, between)
}
