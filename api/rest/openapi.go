package rest

import (
	"bytes"
	"encoding/json"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/internal/schema"
)

// An Object is a JSON object.
type Object = map[string]any

// OpenAPI describes the operations in OpenAPI 3.1.
func OpenAPI(operations []*Operation, version string) json.RawMessage {
	defs, paths := jsonschema.Definitions{}, map[string]Object{}
	for _, op := range operations {
		if paths[op.Path] == nil {
			paths[op.Path] = Object{}
		}
		entry := Object{"operationId": op.Name, "summary": op.summary, "x-role": op.Least, "responses": op.responses(defs)}
		entry["parameters"], entry["requestBody"] = op.request()
		if entry["requestBody"] == nil {
			delete(entry, "requestBody")
		}
		paths[op.Path][strings.ToLower(op.Method)] = entry
	}
	raw, _ := json.Marshal(Object{ // it holds only strings, maps and schemas
		"openapi":  "3.1.0",
		"info":     Object{"title": "Hyphel", "version": version, "license": Object{"name": "Apache-2.0", "identifier": "Apache-2.0"}},
		"security": []Object{{"token": []string{}}},
		"paths":    paths,
		"components": Object{
			"schemas": defs, "securitySchemes": Object{"token": Object{"type": "http", "scheme": "bearer"}},
		},
	})
	return bytes.ReplaceAll(raw, []byte(`"#/$defs/`), []byte(`"#/components/schemas/`))
}

// request splits an operation's fields into parameters and a body.
func (op *Operation) request() (parameters []Object, body any) {
	input := op.Input()
	inBody := op.Takes == "" && op.Method != http.MethodGet && op.Method != http.MethodDelete
	fields := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
	parameters = []Object{}
	for name, field := range input.Properties.FromOldest() {
		required := slices.Contains(input.Required, name)
		switch {
		case strings.Contains(op.Path, "{"+name+"}"):
			parameters = append(parameters, Object{"name": name, "in": "path", "required": true, "schema": field})
		case !inBody:
			parameters = append(parameters, Object{"name": name, "in": "query", "required": required, "schema": field})
		default:
			if fields.Properties.Set(name, field); required {
				fields.Required = append(fields.Required, name)
			}
		}
	}
	switch {
	case inBody:
		body = Object{"required": len(fields.Required) > 0, "content": Object{"application/json": Object{"schema": fields}}}
	case op.Takes != "":
		body = Object{"required": true, "content": Object{op.Takes: Object{}}}
	}
	return parameters, body
}

func (op *Operation) responses(defs jsonschema.Definitions) Object {
	described := func(description string, t reflect.Type) Object {
		return Object{"description": description, "content": Object{"application/json": Object{"schema": schema.Shared(t, defs, schemaGroup)}}}
	}
	responses := Object{"default": described("An error", reflect.TypeFor[failure]())}
	switch {
	case op.Gives == WebsocketType:
		responses["101"] = described("A websocket, with one of these in each message", op.Output)
	case op.Gives != "":
		responses["200"] = Object{"description": "Done", "content": Object{op.Gives: Object{}}}
	default:
		responses["200"] = described("Done", op.Output)
	}
	if op.Streams {
		responses["200"].(Object)["content"].(Object)[eventStreamType] = Object{}
	}
	if op.waits {
		responses["202"] = described("An agent's write that waits in the inbox", reflect.TypeFor[waiting]())
	}
	if op.creates {
		responses["201"] = described("Created", op.Output)
	}
	return responses
}

// schemaGroup returns the prefix of a schema's name, as in recall.Memory. The clients' types
// are named after the schemas, so it goes by the area of the API and not by the Go package.
func schemaGroup(importPath string) string {
	_, path, _ := strings.Cut(importPath, "/hyphel/")
	switch path {
	case "importer":
		return "sources"
	case "mdsync":
		return "wiki"
	case "importer/intake", "internal/jobs":
		return "learn"
	case "internal/embedder":
		return "embedder"
	}
	area, _, _ := strings.Cut(path, "/")
	return area
}
