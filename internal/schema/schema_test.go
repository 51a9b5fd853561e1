package schema_test

import (
	"encoding/json"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/schema"
)

type colour string

func (colour) Values() []string { return []string{"red", "green"} }

type order struct {
	Items []struct {
		Colour colour `json:"colour"`
		Count  int    `json:"count,omitempty" jsonschema:"minimum=1,maximum=9"`
	} `json:"items" jsonschema:"minItems=1,maxItems=2"`
}

func TestAFaultNamesItsFieldAndNotItsValue(t *testing.T) {
	checker, err := schema.Compile(schema.Inline[order]())
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		`{"items":[{"colour":"red"}]}`: "",
		`[]`:                           "body: must be of type object, not array",
		`{}`:                           "items: is required",
		`{"items":[]}`:                 "items: must have at least 1",
		`{"items":[{"colour":"red"},{"colour":"blue"}]}`: "items[1].colour: must be one of red, green",
		`{"items":[{"colour":"red","count":10}]}`:        "items[0].count: is over the limit of 9",
		`{"items":[{"colour":"red"}],"size":1}`:          "size: is not known; the fields are items",
		`{"items":[{"colour":"red"}],"pw=hunter2":1}`:    "a field: is not known; the fields are items",
	} {
		var value any
		if err := json.Unmarshal([]byte(text), &value); err != nil {
			t.Fatal(err)
		}
		got := ""
		if err := checker.Check(value); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
