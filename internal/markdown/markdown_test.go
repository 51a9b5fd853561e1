package markdown_test

import (
	"errors"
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

func parse(t *testing.T, text string) markdown.Document {
	t.Helper()
	d, err := markdown.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEachPassageKnowsItsLinesHeadingsAndLabel(t *testing.T) {
	d, under := parse(t, sample), []string{"Title", "Semantic"}
	want := []markdown.Block{
		{Line: 10, End: 11, Headings: under, Kind: markdown.Item, Label: "m1", Text: "One\n  - under it"},
		{Line: 12, End: 12, Headings: under, Kind: markdown.Item, Checkbox: "x", Text: "Two"},
		{Line: 13, End: 13, Headings: under, Kind: markdown.Item, Checkbox: " ", Label: "m3", Text: "Three"},
		{Line: 14, End: 14, Headings: under, Kind: markdown.Item, Text: "[Four](four%20b.md) — more"},
		{Line: 19, End: 20, Headings: under, Text: "A paragraph\nof two lines"},
	}
	got := d.Passages()
	for i := range got {
		got[i].Source = ""
	}
	if !reflect.DeepEqual(got, want) || d.Title != "Title" || !reflect.DeepEqual(d.Front, markdown.Front{"tags": {"a", "b"}, "type": {"user"}}) {
		t.Fatalf("got %+v in %+v", got, d)
	}
	if p, _ := got[3].Pointer(); p != (markdown.Pointer{Title: "Four", File: "four b.md", Summary: "more"}) {
		t.Errorf("got %+v", p)
	}
}

func TestABlockKnowsItsParentCellsAndStruckText(t *testing.T) {
	b := parse(t, "- Tom\n\t- ~~Oslo~~ Bergen `~~x~~`\n\n| Name | Note |\n| - | - |\n| Ola | ~~Tea~~ |\n").Blocks
	if len(b) != 4 || b[1].Parent != b[0] || b[1].Source != "\t- ~~Oslo~~ Bergen `~~x~~`" || b[3].Parent != b[2] || b[3].Line != 6 {
		t.Fatalf("got %+v", b)
	}
	got := [][]string{b[1].Struck, b[2].Cells, b[3].Cells, b[3].Struck}
	if !reflect.DeepEqual(got, [][]string{{"Oslo"}, {"Name", "Note"}, {"Ola", "~~Tea~~"}, {"Tea"}}) {
		t.Errorf("got %q", got)
	}
}

func TestNotesNeedNotBeStrictCommonMark(t *testing.T) {
	for text, want := range map[string]string{
		"• a\n• b": "a;b", "# H\n\t- a\n\t- b": "a;b", "- a\nb": "a;b", "a\n---\nb": "a;b", "```\n- a": "```;a",
		"<details>\n- a\n- b": "<details>;a;b", "<!-- c --> a": "a", "To do:\n\n- a\n- b": "To do:\n- a\n- b",
		"Why:\n1. a\nb\n2. c": "Why:\n1. a\nb\n2. c", "1. a\n  - b\n2. c": "a\n  - b;c", "a\n\n```\n# b\n```": "a\n```\n# b\n```",
	} {
		var got []string
		for _, p := range parse(t, text).Passages() {
			got = append(got, p.Text)
		}
		if strings.Join(got, ";") != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestTextBetweenRulesIsNoFrontMatter(t *testing.T) {
	if d := parse(t, "---\nJust a thought\n\n---\n"); len(d.Passages()) != 1 || d.Front != nil {
		t.Errorf("got %+v", d)
	}
}

func TestTooManyLinesAreRefused(t *testing.T) {
	if _, err := markdown.Parse(strings.Repeat("a\n", 2_000_001)); !errors.Is(err, markdown.ErrTooComplex) {
		t.Errorf("got %v", err)
	}
}

// BenchmarkParse reads 1 MB of each shape that makes Markdown parsers slow.
func BenchmarkParse(b *testing.B) {
	fill := func(unit string) string { return strings.Repeat(unit, 1<<20/len(unit)) }
	var backticks strings.Builder
	for n := range 1400 {
		backticks.WriteString("a" + strings.Repeat("`", n+1))
	}
	for name, text := range map[string]string{
		"notes": fill("- Sarah Chen works at Acme in Oslo\n"), "items": fill("- a\n"), "nested": fill("- ") + "a", "quotes": fill("> "),
		"deep": fill(strings.Repeat("- ", 30) + "a\n"), "blanks": strings.Repeat("- ", 30) + "a" + fill("\n"), "links": fill("[a]("),
		"table": fill("|a|b|\n|-|-|\n"), "padded": strings.Repeat("|a", 9999) + "\n" + strings.Repeat("|-", 9999) + fill("\na"),
		"pipes": "a|b\n-|-\n" + fill("`\\|`|a\n"), "tildes": fill("~a "), "struck": fill("~~a~~ "), "uneven": fill("~a b~~ "),
		"backticks": backticks.String(), "lines": fill("a`b` ~\n"), "fences": fill("~~~ a\n"),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				d, _ := markdown.Parse(text)
				d.Passages()
			}
		})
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
		for _, b := range parse(t, text).Passages() {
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
