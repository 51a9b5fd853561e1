// Package schema derives JSON Schemas from Go types, and checks values against
// them with errors that name the field and never quote its value.
//
// A string type with a method Values() []string becomes an enumeration.
package schema

import (
	"path"
	"reflect"
	"strings"

	"github.com/invopop/jsonschema"
)

func enumeration(t reflect.Type) *jsonschema.Schema {
	words, ok := reflect.New(t).Elem().Interface().(interface{ Values() []string })
	if !ok || t.Kind() != reflect.String {
		return nil
	}
	s := &jsonschema.Schema{Type: "string"}
	for _, word := range words.Values() {
		s.Enum = append(s.Enum, word)
	}
	return s
}

// Inline returns T's schema, with no references, and with no room for fields
// that T lacks. It suits what a caller sends.
func Inline[T any]() *jsonschema.Schema {
	r := jsonschema.Reflector{Anonymous: true, DoNotReference: true, Mapper: enumeration}
	s := r.ReflectFromType(reflect.TypeFor[T]())
	s.Version = ""
	return s
}

// Shared returns a schema that refers to #/$defs/group.Type for each named type, and adds
// those to defs. groupOf gives the group of an import path. It suits what a caller
// receives, which later versions may add fields to.
func Shared(t reflect.Type, defs jsonschema.Definitions, groupOf func(importPath string) string) *jsonschema.Schema {
	r := jsonschema.Reflector{Anonymous: true, AllowAdditionalProperties: true, Mapper: enumeration, Namer: func(t reflect.Type) string {
		if t.Name() == "" {
			return ""
		}
		// A type argument is spelt with its import path, which no reference can hold.
		name, argument, generic := strings.Cut(strings.TrimSuffix(t.Name(), "]"), "[")
		if generic {
			name += "-" + path.Base(argument)
		}
		return groupOf(t.PkgPath()) + "." + name
	}}
	s := r.ReflectFromType(t)
	for name, def := range s.Definitions {
		defs[name] = def
	}
	s.Version, s.Definitions = "", nil
	return s
}
