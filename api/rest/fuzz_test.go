package rest

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
)

// measure returns how deep valid JSON is nested, and whether a number in it is long
// or has an exponent.
func measure(body []byte) (deepest int, oddNumber bool) {
	in, depth := json.NewDecoder(bytes.NewReader(body)), 0
	in.UseNumber()
	for token, err := in.Token(); err == nil; token, err = in.Token() {
		switch token {
		case json.Delim('{'), json.Delim('['):
			depth++
		case json.Delim('}'), json.Delim(']'):
			depth--
		}
		n, _ := token.(json.Number)
		deepest, oddNumber = max(deepest, depth), oddNumber || len(n) > 100 || strings.ContainsAny(string(n), "eE")
	}
	return deepest, oddNumber
}

func FuzzBody(f *testing.F) {
	const maxNesting, maxValues = 64, 100_000
	for _, seed := range []string{
		`{"a":"\\\"[[","b":[1.5,true,-2e+10,{}]}`, "\ufeff{} {}", `{"a":1e99999}`,
		`{"a":` + strings.Repeat("[", maxNesting-1) + strings.Repeat("]", maxNesting-1) + `}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		err := readBody(nil, httptest.NewRequest(http.MethodPost, "/", bytes.NewReader(body)), &map[string]any{})
		if err != nil && !errors.Is(err, graph.ErrInvalid) && !errors.Is(err, graph.ErrTooLarge) {
			t.Errorf("the error is not the sender's: %v", err)
		}
		if !json.Valid(body) || len(body) > maxValues {
			return
		}
		if depth, oddNumber := measure(body); !oddNumber && (CheckShape(body) != nil) != (depth > maxNesting) {
			t.Errorf("at a depth of %d: %v", depth, CheckShape(body))
		}
	})
}
