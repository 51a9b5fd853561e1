package importer

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/hyphel-memory/hyphel/learn/item"
)

// maxMended bounds a record whose comments and trailing commas are forgiven. The
// parser that does so has no limit on nesting.
const maxMended = 64 << 10

// An object is a JSON record, by the keys of [keyOf].
type object map[string]json.RawMessage

var errNotObject = errors.New("is not a JSON object")

// unmarshal is json.Unmarshal, but forgives a small record its comments and trailing commas.
func unmarshal(raw []byte, into any) error {
	err := json.Unmarshal(raw, into)
	if errors.As(err, new(*json.SyntaxError)) && len(raw) > 0 && len(raw) < maxMended {
		if mended, bad := hujson.Standardize(slices.Clone(raw)); bad == nil {
			return json.Unmarshal(mended, into)
		}
	}
	return err
}

func objectOf(raw []byte) (object, error) {
	var fields map[string]json.RawMessage
	err := unmarshal(raw, &fields)
	if errors.As(err, new(*json.SyntaxError)) {
		return nil, fmt.Errorf("is not valid JSON: %w", err)
	} else if err != nil || fields == nil {
		return nil, errNotObject
	}
	o := object{}
	for name, value := range fields {
		// Of two that share a key, such as id and _id, the same one wins each time.
		if key := keyOf(name); o[key] == nil || string(value) > string(o[key]) {
			o[key] = value
		}
	}
	return o, nil
}

func (o object) has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return o[key] != nil })
}

// text returns the first of some fields that is a string, a number or a boolean.
func (o object) text(keys ...string) string {
	for _, key := range keys {
		if text := scalar(o[key]); text != "" {
			return text
		}
	}
	return ""
}

func scalar(raw json.RawMessage) (text string) {
	switch {
	case len(raw) == 0 || strings.ContainsRune("{[n", rune(raw[0])):
	case raw[0] == '"':
		_ = json.Unmarshal(raw, &text) // it was checked with its record
	default:
		text = string(raw)
	}
	return strings.TrimSpace(text)
}

// items returns the items of a list, or anything else but null as a list of one.
func items(raw json.RawMessage) (list []json.RawMessage) {
	if len(raw) > 0 && json.Unmarshal(raw, &list) != nil {
		return []json.RawMessage{raw}
	}
	return list
}

// row flattens an object. What its metadata holds comes after its own fields.
func (o object) row() row {
	w := row{}
	for _, fields := range []object{o, o.child("metadata"), o.child("source")} {
		for key, raw := range fields {
			for _, value := range items(raw) {
				w.add(key, scalar(value))
			}
		}
	}
	for _, key := range contentKeys {
		if delete(w, key); o.text(key) != "" {
			w.add(key, o.text(key))
		}
	}
	return w
}

// fieldsOf lists the fields of a JSON object under their names as written, in order of name, and
// then those of its metadata. A list or an object stays JSON.
func fieldsOf(raw []byte) (fields []item.Column) {
	var byName map[string]json.RawMessage
	_ = unmarshal(raw, &byName) // what is no object has no fields
	var metadata []byte
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		value := scalar(byName[name])
		var compact bytes.Buffer
		switch key := keyOf(name); {
		case value != "":
		case key == "metadata":
			metadata = byName[name]
		case key != "source" && json.Compact(&compact, byName[name]) == nil && compact.Len() > len(`""`):
			value = compact.String()
		}
		fields = append(fields, item.Column{Name: name, Value: value})
	}
	if metadata == nil {
		return fields
	}
	return slices.Concat(fields, flatFields(metadata))
}

// flatFields lists the fields of a JSON object that are strings, numbers or booleans.
func flatFields(raw []byte) (fields []item.Column) {
	var byName map[string]json.RawMessage
	_ = json.Unmarshal(raw, &byName) // what is no object has no fields
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		for _, value := range items(byName[name]) {
			fields = append(fields, item.Column{Name: name, Value: scalar(value)})
		}
	}
	return fields
}

func (o object) child(key string) object {
	child, _ := objectOf(o[key])
	return child
}
