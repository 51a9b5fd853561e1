package main

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

// printable keeps stored text from acting on the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r':
			return -1
		case unicode.IsControl(r) && r != '\n' && r != '\t', r >= '\u202a' && r <= '\u202e', r >= '\u2066' && r <= '\u2069':
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

func (a *app) printf(format string, args ...any) {
	fmt.Fprint(a.out, printable(fmt.Sprintf(format, args...)))
}

// warn prints beside a command's result.
func warn(format string, args ...any) {
	fmt.Fprintln(os.Stderr, printable(fmt.Sprintf(format, args...)))
}

// excerpt is a text on one line.
func excerpt(text string) string {
	const length = 200
	line := []rune(strings.Join(strings.Fields(text), " "))
	if len(line) > length {
		return string(line[:length-1]) + "…"
	}
	return string(line)
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func marks(m recall.Memory) []string {
	list := []string{string(m.Layer) + "/" + string(m.Category)}
	for _, mark := range []struct {
		on   bool
		text string
	}{
		{m.Project != "", "📁 " + m.Project}, {m.Lifecycle != graph.Active, string(m.Lifecycle)},
		{m.Pinned, "pinned"}, {m.Sensitive, "sensitive"}, {m.PrivateTo != "", "private to " + m.PrivateTo},
	} {
		if mark.on {
			list = append(list, mark.text)
		}
	}
	return list
}

// printBrief prints a memory as an item of a list.
func (a *app) printBrief(m recall.Memory, lead ...string) {
	when := a.clock.day(m.SaidAt)
	if due := m.Due(a.clock.now); due != "" {
		when = due
	} else if !m.About.IsZero() {
		when = "about " + recall.SpanInWords(m.About)
	}
	a.printf("%s\n    %s\n", excerpt(m.Content), strings.Join(append(append(append(lead, m.ID), marks(m)...), when), " · "))
}

func (a *app) printTurn(t graph.Turn, lead ...string) {
	a.printf("%s: %s\n    %s\n", cmp.Or(t.Speaker, string(t.Role)), excerpt(t.Content),
		strings.Join(append(lead, t.ID, "in "+t.Conversation, a.clock.moment(t.SaidAt)), " · "))
}

// printField prints a labelled line, unless it would be empty.
func (a *app) printField(label, value string) {
	if value != "" {
		a.printf("  %-11s %s\n", label, value)
	}
}

// printMemory prints a memory with what was understood of it.
func (a *app) printMemory(heading string, m recall.Memory) {
	a.printf("%s%s\n", heading, m.Content)
	a.printField("id", m.ID)
	a.printField("kind", strings.Join(marks(m), " · "))
	var names []string
	for _, e := range m.Entities {
		names = append(names, e.Name+" ("+e.Type+")")
	}
	a.printField("entities", strings.Join(names, ", "))
	a.printField("tags", strings.Join(m.Tags, ", "))
	a.printField("document", m.Source.Document)
	a.printField("author", m.Source.Author)
	a.printField("about", recall.SpanInWords(m.About))
	if !m.DueAt.IsZero() {
		a.printField("due", a.clock.moment(m.DueAt))
	}
	a.printField("repeats", m.Repeat)
	if !m.Lapses.IsZero() && m.Lifecycle != graph.Superseded {
		a.printField("expires", a.clock.moment(m.Lapses))
	}
}

func (a *app) printMemories(page browse.Memories) {
	if len(page.Memories) == 0 {
		a.printf("No memories.\n")
	}
	for _, m := range page.Memories {
		a.printBrief(m)
	}
	a.printRest(len(page.Memories), page.Rest)
}

func (a *app) printRest(shown int, rest paging.Rest) {
	if rest.Next != "" {
		a.printf("Showing %d of %d. For more, add: --cursor %s\n", shown, rest.Total, rest.Next)
	}
}
