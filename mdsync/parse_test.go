package mdsync

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/graph"
)

const someID = "01manwz3s44nqgyyepjpear2gn"

var seeds = []string{
	"", "plain", "- a\n  b\n\n  c <!-- " + someID + ".aaaaaa.bbbbbbbb --> d\n  - e", "---\n- a\n---\n```\n- b\n```\n* * *\n-",
	"# T <!-- hyphel aaaaaaaa.bbbbbbbb -->\nx <!-- hyphel page aaaaaaaa.bbbbbbbb.cccccccccccccccc.1 --> y",
	`[[a|b]] ![[c]] \[[d]] [e](f) <b> %%g%% \\ \`, "1. a\n\t> b\n ~~~\n===\n\u2028- c\r- d", "-\n-",
}

func TestEveryShortOutlineIsParsedWhole(t *testing.T) {
	shapes := []string{"# Top", "## Never", "**Bold**", "Lead:", "Some prose.", "---", "", "- word", "  - word", "# T <!-- hyphel aaaaaaaa.bbbbbbbb -->"}
	var extend func(lines []string)
	extend = func(lines []string) {
		doc, err := parse(strings.Join(lines, "\n") + "\n")
		var got []string
		for _, b := range doc.blocks {
			got = append(got, b.lines...)
		}
		if err != nil || !slices.Equal(got, lines) {
			t.Fatalf("%q is read as %q, %v", lines, got, err)
		}
		if len(lines) < 5 {
			for _, shape := range shapes {
				extend(append(slices.Clip(lines), shape))
			}
		}
	}
	extend([]string{"# Top"})
}

// Whatever a memory says, it is read back as one item that says the same, and no link.
func FuzzMemoryStaysOneItem(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	k := key("test")
	f.Fuzz(func(t *testing.T, content string) {
		if graph.CheckText("content", content, graph.MaxMemoryBytes) != nil {
			return
		}
		text := join(k.item(&entry{graph.Memory{ID: someID, Content: content}, k.wording(content)}, nil), stamp{})
		doc, err := parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if len(doc.blocks) != 1 || doc.blocks[0].id != someID || words(doc.blocks[0].text) != words(content) || strings.Contains(text, "[[") || strings.Contains(text, "](") {
			t.Fatalf("%q is written as %q, and read as %d blocks from %+v", content, text, len(doc.blocks), doc.blocks[0])
		}
	})
}

// Whatever a file holds, writing it again keeps all of its prose and refused lines.
func FuzzParseLosesNoText(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			return
		}
		doc, err := parse(text)
		if err != nil {
			t.Fatal(err)
		}
		for _, b := range doc.blocks {
			b.refused = b.item
		}
		written := key("test").render(doc, nil)
		bare := func(lines []string) (all []string) {
			for _, line := range lines {
				all = append(all, strings.Fields(strip(line))...)
			}
			return all
		}
		if !slices.Equal(bare(written), bare(strings.Split(text, "\n"))) {
			t.Fatalf("%q is written as %q", text, written)
		}
	})
}
