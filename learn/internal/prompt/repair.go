package prompt

import (
	"encoding/json"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	thinking      = regexp.MustCompile(`(?s)^.*</(?:think|thinking|reasoning)>`)
	trailingComma = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|,(\s*[\]}])`) // or a string, to pass over any in it
)

// listIn returns the list in a small model's answer, from among think tags, code
// fences and chatter, under the key that was asked for, another, or none.
func listIn(answer, key string) ([]any, error) {
	answer = thinking.ReplaceAllString(answer, "")
	start := strings.IndexAny(answer, "{[")
	if start < 0 || strings.Contains(answer[:start], "<think") {
		return nil, errors.New("it holds no JSON")
	}
	var value any
	if json.NewDecoder(strings.NewReader(answer[start:])).Decode(&value) != nil &&
		json.NewDecoder(strings.NewReader(trailingComma.ReplaceAllString(answer[start:], "$1$2"))).Decode(&value) != nil {
		return nil, errors.New("its JSON is cut off or malformed")
	}
	object, isObject := value.(map[string]any)
	if !isObject {
		list, _ := value.([]any)
		return list, nil
	}
	if list, ok := object[key].([]any); ok {
		return list, nil
	}
	if object["properties"] != nil {
		return nil, errors.New("it is the schema, not an answer")
	}
	for _, only := range object {
		if list, ok := only.([]any); len(object) == 1 && (ok || only == nil) {
			return append([]any{}, list...), nil
		}
	}
	if len(object) == 0 {
		return []any{}, nil
	}
	return []any{object}, nil
}

// RepairFields returns an item with only the wanted fields, each taken from the
// first of its space-separated names that the item has. A bare string is its
// content.
func RepairFields(item any, wanted ...string) map[string]any {
	given, _ := item.(map[string]any)
	if text, ok := item.(string); ok {
		given = map[string]any{"content": text}
	}
	keys, mended := slices.Sorted(maps.Keys(given)), map[string]any{}
	for _, names := range wanted {
		field, _, _ := strings.Cut(names, " ")
		for name := range strings.FieldsSeq(names) {
			i := slices.IndexFunc(keys, func(key string) bool { return strings.EqualFold(key, name) && given[key] != nil && given[key] != "" })
			if i >= 0 && mended[field] == nil {
				mended[field] = given[keys[i]]
			}
		}
	}
	return mended
}

// RepairNumber reads 3 from "3", "#3" or {"id": 3}.
func RepairNumber(item any) any {
	if object, ok := item.(map[string]any); ok {
		item = RepairFields(object, "id number memory")["id"]
	}
	if text, ok := item.(string); ok {
		if n, err := strconv.Atoi(strings.Trim(text, "#[] ")); err == nil {
			return float64(n)
		}
	}
	return item
}
