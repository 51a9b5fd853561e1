package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const pythonKeywords = "and as assert async await break class continue def del elif else except finally for from global if import in is lambda nonlocal not or pass raise return try while with yield"

var capital = regexp.MustCompile(`[A-Z]`)

// pythonName gives a keyword a final underscore, which the client takes off again.
func pythonName(name string) string {
	name = strings.ToLower(capital.ReplaceAllString(name, "_$0"))
	if slices.Contains(strings.Fields(pythonKeywords), name) {
		return name + "_"
	}
	return name
}

// pythonType puts a module before the name of each record.
func pythonType(s shape, module string) string {
	spell := func(s shape) string { return pythonType(s, module) }
	switch s.kind {
	case kindRecord:
		return module + s.word
	case kindList:
		return "list[" + spell(s.of[0]) + "]"
	case kindMap:
		return "dict[str, " + spell(s.of[0]) + "]"
	case kindUnion:
		if s.of[0].kind == kindLiteral {
			return "Literal[" + spelled(s.of, func(s shape) string { return s.word }, ", ") + "]"
		}
		return spelled(s.of, spell, " | ")
	}
	return map[string]string{
		"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None", kindAny: "Any", kindBytes: "bytes", kindTime: "str | datetime",
	}[s.kind]
}

func docstring(text string) string { return `""` + fmt.Sprintf("%q", text) + `""` }

func python(s *surface) map[string]string {
	const imports = "# " + notice + "\n# ruff: noqa: E501, F401, RUF001, RUF002, RUF100\n%s\n\nfrom __future__ import annotations\n\nfrom datetime import datetime\nfrom typing import Any, Literal, %s\n"
	var types, methods strings.Builder
	fmt.Fprintf(&types, imports, docstring("What the API takes and gives. Each is a plain dict."), "NotRequired, TypedDict")
	for _, r := range s.records {
		types.WriteString("\n\n" + pythonRecord(r))
	}
	fmt.Fprintf(&methods, imports+"\nfrom . import types as t\n", docstring("One method for each operation of the API."), "Unpack, cast")
	for _, kind := range []struct{ class, def, await string }{{"Operations", "def", ""}, {"AsyncOperations", "async def", "await "}} {
		fmt.Fprintf(&methods, "\n\nclass %s:\n    %s _call(self, route: str, fields: dict[str, Any]) -> Any:\n        raise NotImplementedError\n", kind.class, kind.def)
		for _, m := range s.methods {
			if m.byHand {
				continue
			}
			var parameters, given string
			for _, f := range m.required {
				parameters += fmt.Sprintf("%s: %s, ", pythonName(f.name), pythonType(f.shape, "t."))
				given += fmt.Sprintf("%q: %s, ", f.name, pythonName(f.name))
			}
			result := pythonType(m.result, "t.")
			fmt.Fprintf(&methods, "\n    %s %s(self, %s**fields: Unpack[t.%s]) -> %s:\n        %s\n        return cast(%q, %sself._call(%q, {%s**fields}))\n",
				kind.def, pythonName(m.name), parameters, m.optional, result, docstring(m.doc), result, kind.await, m.route, given)
		}
	}
	return map[string]string{"python/src/hyphel/types.py": types.String(), "python/src/hyphel/_operations.py": methods.String()}
}

func pythonRecord(r record) string {
	// A class cannot have a field that is named by a keyword.
	asCall := !r.arguments && slices.ContainsFunc(r.fields, func(f field) bool { return pythonName(f.name) != f.name })
	var body string
	for _, f := range r.fields {
		typ := pythonType(f.shape, "")
		if asCall {
			typ = "'" + typ + "'"
		}
		if !f.required && !r.arguments {
			typ = "NotRequired[" + typ + "]"
		}
		if asCall {
			body += fmt.Sprintf("    %q: %s,\n", f.name, typ)
		} else if body += fmt.Sprintf("    %s: %s\n", pythonName(f.name), typ); f.doc != "" {
			body += "    " + docstring(f.doc) + "\n"
		}
	}
	switch {
	case asCall:
		return fmt.Sprintf("%s = TypedDict(%[1]q, {\n%s})\n", r.name, body)
	case r.arguments:
		return fmt.Sprintf("class %s(TypedDict, total=False):\n%s", r.name, body)
	case body == "":
		body = "    pass\n"
	}
	return fmt.Sprintf("class %s(TypedDict):\n%s", r.name, body)
}
