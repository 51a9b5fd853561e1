package importer_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/importer"
	"github.com/hyphel-memory/hyphel/importer/intake"
)

// A counter is a sink that only adds up the text that it is given.
type counter struct {
	result
	bytes int
}

func (c *counter) Remember(_ context.Context, m intake.ImportedMemory) error {
	c.bytes += len(m.Content)
	return nil
}

func (c *counter) Observe(_ context.Context, chat intake.ImportedConversation) error {
	for _, u := range chat.Turns {
		c.bytes += len(u.Content)
	}
	return nil
}

// filled numbers copies of a unit, in which № stands for the number, until they have a size.
func filled(size int, unit string) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		text.WriteString(strings.ReplaceAll(unit, "№", fmt.Sprint(i)))
	}
	return text.String()
}

// BenchmarkRead reads files of 1, 4 and 16 MB, and stores nothing. Its rates stay level if reading is linear.
func BenchmarkRead(b *testing.B) {
	const line = "The shelf number № is made of oak, and stands by the window\n"
	var deep string
	for depth := range 60 {
		deep += strings.Repeat("  ", depth) + "- Level №\n"
	}
	for _, c := range []struct {
		name string
		text func(size int) string
	}{
		{"notes.md", func(size int) string {
			return filled(size, "## Room №\n\n**Never**\n"+"- Move: "+line+"- Paint: "+line+"\n")
		}},
		{"nested.md", func(size int) string { return filled(size, deep) }},
		{"heading.md", func(size int) string { return "## " + filled(size/2, "word№ ") + "\n" + filled(size/2, "- "+line) }},
		{"parent.md", func(size int) string { return "- " + filled(size/2, "word№ ") + "\n" + filled(size/2, "  - "+line) }},
		{"unclosed.md", func(size int) string { return filled(size, "- № <!-- `a` {{ ~~b %% [[ <private "+line) }},
		{"table.md", func(size int) string {
			return "| Shelf | Note |\n|-|-|\n" + filled(size, "| № | Made of oak, and stands by the window |\n")
		}},
		{"facts.txt", func(size int) string { return filled(size, line) }},
		{"people.csv", func(size int) string {
			return "Name,Room,Note\n" + filled(size, "Tom №,№,Owns a shelf of oak that stands by the window\n")
		}},
		{"whatsapp.txt", func(size int) string { return filled(size, "14/03/2024, 09:00 - Tom: "+line) }},
		{"log.jsonl", func(size int) string {
			return filled(size, `{"role":"user","content":"Is shelf № made of oak, and by the window?"}`+"\n")
		}},
	} {
		for _, megabytes := range []int{1, 4, 16} {
			b.Run(fmt.Sprintf("%s/%dMB", c.name, megabytes), func(b *testing.B) {
				f := file(c.name, c.text(megabytes*1_000_000))
				b.SetBytes(f.Size)
				b.ReportAllocs()
				for b.Loop() {
					sink, report := &counter{}, importer.NewReport()
					if err := importer.Read(b.Context(), []importer.File{f}, sink, report, importer.Options{}); err != nil || report.Skipped > 0 {
						b.Fatal(err, report.Problems)
					}
					b.ReportMetric(float64(sink.bytes)/float64(f.Size), "text/byte")
				}
			})
		}
	}
}
