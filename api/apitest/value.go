package apitest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// A Value is decoded JSON, read by paths such as "results.0.memory.id". In a
// path, * stands for each item of a list, and # for its length.
type Value struct {
	Data any
	t    testing.TB
}

// ValueOf returns a Value for JSON that was decoded elsewhere.
func ValueOf(t testing.TB, data any) Value { return Value{data, t} }

// All returns what a path leads to, as text. What is absent is left out, and a
// list at the path's end gives its items.
func (v Value) All(path string) []string { return walk(v.Data, strings.Split(path, ".")) }

func walk(node any, steps []string) (found []string) {
	list, isList := node.([]any)
	switch {
	case node == nil:
		return nil
	case len(steps) == 0 && isList:
		return walk(node, []string{"*"})
	case len(steps) == 0:
		return []string{fmt.Sprint(node)}
	case !isList:
		object, _ := node.(map[string]any)
		return walk(object[steps[0]], steps[1:])
	case steps[0] == "#":
		return []string{strconv.Itoa(len(list))}
	}
	for i, item := range list {
		if steps[0] == "*" || steps[0] == strconv.Itoa(i) {
			found = append(found, walk(item, steps[1:])...)
		}
	}
	return found
}

// Text is All on one line.
func (v Value) Text(path string) string { return strings.Join(v.All(path), " ") }

// ID is the value's id.
func (v Value) ID() string { return v.Text("id") }

// Number returns the one number that a path leads to.
func (v Value) Number(path string) float64 {
	v.t.Helper()
	n, err := strconv.ParseFloat(v.Text(path), 64)
	if err != nil {
		v.t.Fatalf("%s: %v", path, err)
	}
	return n
}

// Want checks that a path leads to these values in this order, or with none, to
// nothing. A [Reply] stands for its id. It returns v, for the next check.
func (v Value) Want(path string, want ...any) Value {
	v.t.Helper()
	return v.compare(path, v.All(path), texts(want))
}

// WantSet is Want in any order.
func (v Value) WantSet(path string, want ...any) Value {
	v.t.Helper()
	return v.compare(path, slices.Sorted(slices.Values(v.All(path))), slices.Sorted(slices.Values(texts(want))))
}

func (v Value) compare(path string, got, want []string) Value {
	v.t.Helper()
	if !slices.Equal(got, want) {
		v.t.Errorf("%s = %.200q, want %.200q", path, got, want)
	}
	return v
}

func texts(values []any) []string {
	list := make([]string, len(values))
	for i, value := range values {
		if reply, ok := value.(Reply); ok {
			value = reply.ID()
		}
		list[i] = fmt.Sprint(value)
	}
	return list
}
