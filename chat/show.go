package chat

import (
	"context"
	"fmt"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/recall"
)

const (
	dayLayout  = "Mon 2 Jan 2006"
	lineLength = 300
)

// shorten returns a text as one line of at most some characters.
func shorten(text string, most int) string {
	if line := []rune(fence.Line(text)); len(line) > most {
		return string(line[:most-1]) + "…"
	}
	return fence.Line(text)
}

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}

func choices(memories ...recall.Memory) (list []recall.Choice) {
	for _, m := range memories {
		if m.Sensitive { // a reply may only count it
			m.Title = ""
		}
		list = append(list, recall.Choice{ID: m.ID, Title: m.Title, Reason: recall.AsRelevant, Strength: m.Recall.Strength})
	}
	return list
}

// line is a memory as an item of a list. The reply now quotes it.
func (x *exchange) line(m recall.Memory) string {
	x.quoteOwn(m)
	var marks []string
	mark := func(on bool, text string) {
		if on {
			marks = append(marks, text)
		}
	}
	due := m.Due(x.frame.Now)
	mark(due != "", due)
	mark(due == "" && !m.About.IsZero(), "about "+recall.SpanInWords(m.About))
	mark(m.Project != "", "📁 "+m.Project)
	mark(m.Lifecycle != graph.Active, string(m.Lifecycle))
	mark(m.User != x.frame.User, "shared")
	mark(m.Pinned, "pinned")
	mark(m.Sensitive, "sensitive")
	if len(marks) == 0 {
		return shorten(m.Content, lineLength)
	}
	return shorten(m.Content, lineLength) + " (" + strings.Join(marks, "; ") + ")"
}

// number makes a memory the next that a number refers to, and returns that.
func (x *exchange) number(m recall.Memory) int {
	if len(x.reply.Memories) == 0 {
		x.state.Listed, x.state.Subject = nil, m.ID
	} else {
		x.state.Subject = ""
	}
	x.reply.Memories, x.state.Listed = append(x.reply.Memories, m), append(x.state.Listed, m.ID)
	return len(x.state.Listed)
}

// list says memories under a heading, numbered on from those already said.
func (x *exchange) list(heading string, memories []recall.Memory) {
	if len(memories) == 0 {
		return
	}
	lines := []string{heading}
	for _, m := range memories {
		lines = append(lines, fmt.Sprintf("%3d. %s", x.number(m), x.line(m)))
	}
	x.say("%s", strings.Join(lines, "\n"))
}

// card says a memory whole, with what was understood of it and its links.
func (x *exchange) card(ctx context.Context, heading string, m recall.Memory, more ...string) error {
	x.number(m)
	x.quoteOwn(m)
	var names []string
	for _, e := range m.Entities {
		names = append(names, e.Name+" ("+e.Type+")")
	}
	kind := string(m.Layer) + "/" + string(m.Category)
	if m.Project != "" {
		kind += ", in 📁 " + m.Project
	}
	fields := []string{"kind", kind, "entities", strings.Join(names, ", ")}
	if due := m.Due(x.frame.Now); due != "" {
		fields = append(fields, "when", due, "repeats", m.Repeat)
	} else {
		fields = append(fields, "about", recall.SpanInWords(m.About))
	}
	fields = append(fields, more...)
	for _, l := range m.Links {
		other, found, err := graph.Lookup(x.Browser.Memory(ctx, x.frame, l.Other(m.ID)))
		if err != nil {
			return err
		}
		if found && (!other.Sensitive || m.Sensitive) {
			fields = append(fields, recall.LinkInWords(l, m.ID), fmt.Sprintf("%s [%d]", x.line(other), x.number(other)))
		}
	}
	text := heading + m.Content
	x.state.Subject = m.ID
	for i := 0; i < len(fields); i += 2 {
		if fields[i+1] != "" {
			text += fmt.Sprintf("\n  %s: %s", fields[i], fields[i+1])
		}
	}
	x.say("%s", text)
	return nil
}
