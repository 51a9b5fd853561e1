package markdown_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/markdown"
)

const sample = `---
tags: [a, b]
metadata:
  Type: user
---
Title
=====

## Semantic
- [m1] One
  - under it
- [x] Two
- [ ] [m3] Three
- [Four](four%20b.md) — more

<!--
- hidden
-->
A paragraph
of two lines
`

func TestEachBlockKnowsItsLinesHeadingsAndLabel(t *testing.T) {
	d, under := markdown.Parse(sample), []string{"Title", "Semantic"}
	want := []markdown.Block{
		{Line: 10, End: 11, Headings: under, Item: true, Label: "m1", Text: "One\n  - under it"},
		{Line: 12, End: 12, Headings: under, Item: true, Box: markdown.Ticked, Text: "Two"},
		{Line: 13, End: 13, Headings: under, Item: true, Box: markdown.Unticked, Label: "m3", Text: "Three"},
		{Line: 14, End: 14, Headings: under, Item: true, Text: "[Four](four%20b.md) — more"},
		{Line: 19, End: 20, Headings: under, Text: "A paragraph\nof two lines"},
	}
	if !reflect.DeepEqual(d.Blocks, want) || d.Title != "Title" || !reflect.DeepEqual(d.Front, markdown.Front{"tags": {"a", "b"}, "type": {"user"}}) {
		t.Fatalf("got %+v", d)
	}
	if p, _ := d.Blocks[3].Pointer(); p != (markdown.Pointer{Title: "Four", File: "four b.md", Summary: "more"}) {
		t.Errorf("got %+v", p)
	}
}

func TestTextBetweenRulesIsNoFrontMatter(t *testing.T) {
	if d := markdown.Parse("---\nJust a thought\n\n---\n"); len(d.Blocks) != 1 || d.Front != nil {
		t.Errorf("got %+v", d)
	}
}

func TestLinksAndTagsAreReadOutsideCode(t *testing.T) {
	got := markdown.ReadInline("See [[people/Zoë#Work|her]] and [[Atlas]] #plan/q3, not #12, a#b or `[[x]] #y` ![[p.png]]")
	want := markdown.Inline{Plain: "See her and Atlas #plan/q3, not #12, a#b or `[[x]] #y`", Links: []string{"Zoë", "Atlas"}, Tags: []string{"plan/q3"}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

// FuzzParse holds that blocks have text, and lie in order within the file.
func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Add("To do:\n- a\n```\n# b\n```\n- works_at [[C|d]] #e")
	f.Fuzz(func(t *testing.T, text string) {
		last := 0
		for _, b := range markdown.Parse(text).Blocks {
			if b.Text == "" || b.Line <= last || b.End < b.Line || b.End > strings.Count(text, "\n")+1 {
				t.Errorf("after line %d: %+v", last, b)
			}
			last = b.End
			markdown.ReadInline(b.Text)
			b.Pointer()
			b.Relation()
		}
	})
}
