package connect

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// A document is JSON, with any comments and trailing commas, that is written back
// byte for byte but for its edits.
type document struct {
	root            hujson.Value
	indent, newline string
}

func parse(text string) (*document, error) {
	d := &document{indent: "  ", newline: newlineOf(text)}
	var err error
	if d.root, err = hujson.Parse([]byte(text)); err != nil {
		// It may hold nothing yet but comments, or end in one with no newline.
		for _, ending := range []string{d.newline, d.newline + "{}" + d.newline} {
			if root, again := hujson.Parse([]byte(strings.TrimLeft(text+ending, "\r\n"))); again == nil {
				d.root, err = root, nil
			}
		}
	}
	if err != nil {
		return nil, fmt.Errorf("it is not valid JSON (%s)", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	top, ok := d.root.Value.(*hujson.Object)
	if !ok {
		return nil, errors.New("it is not a JSON object")
	}
	if len(top.Members) > 0 {
		if before := top.Members[0].Name.BeforeExtra; bytes.Contains(before, []byte("\n")) {
			line := string(before[bytes.LastIndexByte(before, '\n')+1:])
			d.indent = cmp.Or(line[:len(line)-len(strings.TrimLeft(line, " \t"))], d.indent)
		}
	}
	return d, nil
}

func (d *document) top() *hujson.Object { return d.root.Value.(*hujson.Object) }

// member returns the last of a name, which is the one that clients read, or nil.
func member(o *hujson.Object, key string) *hujson.ObjectMember {
	for i := len(o.Members) - 1; i >= 0; i-- {
		if o.Members[i].Name.Value.(hujson.Literal).String() == key {
			return &o.Members[i]
		}
	}
	return nil
}

func decoded(v hujson.Value) (value any) {
	v = v.Clone()
	v.Minimize()
	_ = json.Unmarshal(v.Pack(), &value) // it has been parsed once
	return value
}

func encoded(value any, prefix, indent string) string {
	var text strings.Builder
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	out.SetIndent(prefix, indent)
	_ = out.Encode(value) // it is made of maps, lists and strings
	return strings.TrimSpace(text.String())
}

func (d *document) line(depth int) hujson.Extra {
	return hujson.Extra(d.newline + strings.Repeat(d.indent, depth))
}

func (d *document) value(value any, depth int) hujson.ValueTrimmed {
	v, _ := hujson.Parse([]byte(strings.ReplaceAll(encoded(value, strings.Repeat(d.indent, depth), d.indent), "\n", d.newline)))
	return v.Value
}

// set gives a key a value, in an object whose members are at a depth. A new key
// goes first, where it disturbs no comma.
func (d *document) set(o *hujson.Object, depth int, key string, value any) {
	if m := member(o, key); m != nil {
		m.Value.Value = d.value(value, depth)
		return
	}
	if len(o.Members) == 0 && len(o.AfterExtra) == 0 {
		o.AfterExtra = d.line(depth - 1)
	}
	o.Members = slices.Insert(o.Members, 0, hujson.ObjectMember{
		Name: hujson.Value{BeforeExtra: d.line(depth), Value: hujson.String(key)}, Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: d.value(value, depth)},
	})
}

// child returns the object or list under a key, and makes it from empty if need be.
func child[T *hujson.Object | *hujson.Array](d *document, o *hujson.Object, depth int, key string, empty any) (T, error) {
	if m := member(o, key); m == nil || m.Value.Value.Kind() == 'n' {
		d.set(o, depth, key, empty)
	}
	found, ok := any(member(o, key).Value.Value).(T)
	if !ok {
		return found, fmt.Errorf("%s must be like %s", key, encoded(empty, "", ""))
	}
	return found, nil
}

// drop removes items from an object or a list. It keeps the comments before them,
// and leaves no comma at the end. ends gives an item's first and last value.
func drop[T any](items *[]T, closing *hujson.Extra, ends func(*T) (first, last *hujson.Value), unwanted func(*T) bool) {
	for i := len(*items) - 1; i >= 0; i-- {
		if !unwanted(&(*items)[i]) {
			continue
		}
		first, _ := ends(&(*items)[i])
		comments, next := slices.Clone(first.BeforeExtra), closing
		if *items = slices.Delete(*items, i, i+1); i < len(*items) {
			first, _ = ends(&(*items)[i])
			next = &first.BeforeExtra
		}
		if len(bytes.TrimSpace(comments)) > 0 {
			*next = append(comments, *next...)
		}
		if i > 0 && i == len(*items) {
			_, last := ends(&(*items)[i-1])
			*closing, last.AfterExtra = slices.Concat(last.AfterExtra, *closing), nil
		}
	}
}

func dropMembers(o *hujson.Object, unwanted func(*hujson.ObjectMember) bool) {
	drop(&o.Members, &o.AfterExtra, func(m *hujson.ObjectMember) (_, _ *hujson.Value) { return &m.Name, &m.Value }, unwanted)
}

func dropElements(a *hujson.Array, unwanted func(*hujson.Value) bool) {
	drop(&a.Elements, &a.AfterExtra, func(v *hujson.Value) (_, _ *hujson.Value) { return v, v }, unwanted)
}

// bareJSON is a text's values, less the empty ones, and its comments.
func bareJSON(text string) string {
	d, err := parse(text)
	if err != nil {
		return text
	}
	var comments strings.Builder
	for v := range d.root.All() {
		comments.Write(slices.Concat(v.BeforeExtra, v.AfterExtra))
		switch container := v.Value.(type) {
		case *hujson.Object:
			comments.Write(container.AfterExtra)
		case *hujson.Array:
			comments.Write(container.AfterExtra)
		}
	}
	top := decoded(d.root).(map[string]any)
	isEmpty := func(_ string, v any) bool { return slices.Contains([]string{"{}", "[]", "null"}, encoded(v, "", "")) }
	if hooks, ok := top["hooks"].(map[string]any); ok {
		maps.DeleteFunc(hooks, isEmpty)
	}
	for _, key := range []string{"hooks", "servers", "mcpServers"} {
		if isEmpty(key, top[key]) {
			delete(top, key)
		}
	}
	return encoded(top, "", "") + strings.Join(strings.Fields(comments.String()), "")
}
