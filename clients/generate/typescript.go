package main

import (
	"fmt"
	"strings"
)

// typescriptType puts a module before the name of each record.
func typescriptType(s shape, module string) string {
	spell := func(s shape) string { return typescriptType(s, module) }
	switch s.kind {
	case kindRecord:
		return module + s.word
	case kindLiteral:
		return s.word
	case kindList:
		if item := spell(s.of[0]); strings.Contains(item, "|") {
			return "(" + item + ")[]"
		}
		return spell(s.of[0]) + "[]"
	case kindMap:
		return "Record<string, " + spell(s.of[0]) + ">"
	case kindUnion:
		return spelled(s.of, spell, " | ")
	}
	return map[string]string{
		"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null", kindAny: "unknown", kindBytes: "Uint8Array", kindTime: "string | Date",
	}[s.kind]
}

func comment(text string) string {
	if text == "" {
		return ""
	}
	return "  /** " + strings.ReplaceAll(text, "*/", `*\/`) + " */\n"
}

func typescript(s *surface) map[string]string {
	var types, methods strings.Builder
	types.WriteString("// " + notice + "\n")
	for _, r := range s.records {
		fmt.Fprintf(&types, "\nexport interface %s {\n", r.name)
		for _, f := range r.fields {
			if !f.required {
				f.name += "?"
			}
			fmt.Fprintf(&types, "%s  %s: %s;\n", comment(f.doc), f.name, typescriptType(f.shape, ""))
		}
		types.WriteString("}\n")
	}
	methods.WriteString("// " + notice + "\n\nimport type * as t from \"./types.js\";\n\n/** One method for each operation of the API. */\n" +
		"export abstract class Operations {\n  protected abstract call<T>(route: string, fields: object): Promise<T>;\n")
	for _, m := range s.methods {
		if m.byHand {
			continue
		}
		var parameters, given string
		for _, f := range m.required {
			parameters += fmt.Sprintf("%s: %s, ", f.name, typescriptType(f.shape, "t."))
			given += ", " + f.name
		}
		fmt.Fprintf(&methods, "\n%s  %s(%sfields: t.%s = {}): Promise<%s> {\n    return this.call(%q, { ...fields%s });\n  }\n",
			comment(m.doc), m.name, parameters, m.optional, typescriptType(m.result, "t."), m.route, given)
	}
	return map[string]string{"typescript/src/types.ts": types.String(), "typescript/src/operations.ts": methods.String() + "}\n"}
}
