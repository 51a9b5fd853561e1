// Package screen keeps secrets and private text out of what is stored.
package screen

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/language"
)

// Check refuses records that hold a secret or private text in any string, however deep. It
// goes by reflection so that a field added later cannot be forgotten.
func Check(records ...any) error {
	var err error
	for _, record := range records {
		eachString(reflect.ValueOf(record), "", func(field string, v reflect.Value) {
			if found := secrets.Find(v.String()); len(found) > 0 && err == nil {
				err = graph.Errorf(graph.ErrSecret, "%s: holds a secret (%s), and secrets are never stored; leave it out, or say where it is kept", field, found[0].Kind)
			}
			if _, private := language.CutPrivate(v.String(), ""); private != nil && err == nil {
				err = graph.Errorf(graph.ErrSecret, "%s: holds text inside <private> tags, which is never stored; leave it out", field)
			}
		})
	}
	return err
}

// Redact replaces the secrets in every string of the record that it points to,
// and reports whether there were any.
func Redact(record any) (changed bool) {
	eachString(reflect.ValueOf(record), "", func(_ string, v reflect.Value) {
		if clean := secrets.Redact(v.String()); clean != v.String() && v.CanSet() {
			v.SetString(clean)
			changed = true
		}
	})
	return changed
}

// Text returns a text with marks in place of its secrets and its private parts.
func Text(text string) string {
	text, _ = language.CutPrivate(text, language.PrivateMark)
	return secrets.Redact(text)
}

func eachString(v reflect.Value, path string, fn func(field string, v reflect.Value)) {
	switch v.Kind() {
	case reflect.String:
		fn(path, v)
	case reflect.Pointer, reflect.Interface:
		eachString(v.Elem(), path, fn)
	case reflect.Slice:
		for i := range v.Len() {
			eachString(v.Index(i), path, fn)
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			eachString(key, path, fn)
			eachString(value, path, fn)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() {
				eachString(value, cmp.Or(strings.Trim(path+"."+name, "."), path), fn)
			}
		}
	}
}

// Message returns what is stored of a message: it has no context block, private text or secret.
func Message(text string) string {
	text, _ = language.CutPrivate(fence.WithoutEchoes(text), language.PrivateMark)
	return secrets.Redact(text)
}
