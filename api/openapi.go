package api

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

type object = map[string]any

// openAPI describes the operations in OpenAPI 3.1.
func openAPI(operations []*operation) json.RawMessage {
	defs, paths := jsonschema.Definitions{}, map[string]object{}
	for _, op := range operations {
		if paths[op.path] == nil {
			paths[op.path] = object{}
		}
		entry := object{"operationId": op.name, "summary": op.summary, "x-role": op.least, "responses": op.responses(defs)}
		entry["parameters"], entry["requestBody"] = op.request()
		if entry["requestBody"] == nil {
			delete(entry, "requestBody")
		}
		paths[op.path][strings.ToLower(op.method)] = entry
	}
	raw, _ := json.Marshal(object{ // it holds only strings, maps and schemas
		"openapi":  "3.1.0",
		"info":     object{"title": "Hyphel", "version": Version(), "license": object{"name": "Apache-2.0", "identifier": "Apache-2.0"}},
		"security": []object{{"token": []string{}}},
		"paths":    paths,
		"components": object{
			"schemas": defs, "securitySchemes": object{"token": object{"type": "http", "scheme": "bearer"}},
		},
	})
	return bytes.ReplaceAll(raw, []byte(`"#/$defs/`), []byte(`"#/components/schemas/`))
}

// request splits an operation's fields into parameters and a body.
func (op *operation) request() (parameters []object, body any) {
	input := op.input()
	inBody := op.takes == "" && op.method != http.MethodGet && op.method != http.MethodDelete
	fields := &jsonschema.Schema{Type: "object", Properties: jsonschema.NewProperties(), AdditionalProperties: jsonschema.FalseSchema}
	parameters = []object{}
	for name, field := range input.Properties.FromOldest() {
		required := slices.Contains(input.Required, name)
		switch {
		case strings.Contains(op.path, "{"+name+"}"):
			parameters = append(parameters, object{"name": name, "in": "path", "required": true, "schema": field})
		case !inBody:
			parameters = append(parameters, object{"name": name, "in": "query", "required": required, "schema": field})
		default:
			if fields.Properties.Set(name, field); required {
				fields.Required = append(fields.Required, name)
			}
		}
	}
	switch {
	case inBody:
		body = object{"required": len(fields.Required) > 0, "content": object{"application/json": object{"schema": fields}}}
	case op.takes != "":
		body = object{"required": true, "content": object{op.takes: object{}}}
	}
	return parameters, body
}

func (op *operation) responses(defs jsonschema.Definitions) object {
	described := func(description string, t reflect.Type) object {
		return object{"description": description, "content": object{"application/json": object{"schema": schema.Shared(t, defs, schemaGroup)}}}
	}
	responses := object{"default": described("An error", reflect.TypeFor[failure]())}
	switch {
	case op.gives == websocketType:
		responses["101"] = described("A websocket, with one of these in each message", op.output)
	case op.gives != "":
		responses["200"] = object{"description": "Done", "content": object{op.gives: object{}}}
	default:
		responses["200"] = described("Done", op.output)
	}
	if op.streams {
		responses["200"].(object)["content"].(object)[eventStreamType] = object{}
	}
	if op.waits {
		responses["202"] = described("An agent's write that waits in the inbox", reflect.TypeFor[waiting]())
	}
	if op.creates {
		responses["201"] = described("Created", op.output)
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
