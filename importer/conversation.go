package importer

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

// conversationOf starts a conversation of an assistant's export. Hyphel keeps no
// titles, so the id holds the title's first words.
func conversationOf(format, key, title string) intake.ImportedConversation {
	words := strings.Fields(graph.NameKey(secrets.Redact(label(title))))
	slug := []rune(strings.Join(slices.Concat([]string{format}, words[:min(len(words), 6)]), "-"))
	return intake.ImportedConversation{Key: format + " " + key, ID: string(slug[:min(len(slug), 80)]) + "-" + graph.Digest(key)[:8], Agent: format}
}

// observe passes on a conversation. A turn with no time has that of the one before
// it, or failing that the conversation's start, or the next turn's.
func (r *reader) observe(line int, c intake.ImportedConversation, start time.Time) {
	var turns []conversation.Utterance
	for _, u := range c.Turns {
		start = cmp.Or(start, u.SaidAt)
	}
	for _, u := range c.Turns {
		start = cmp.Or(u.SaidAt, start, r.file.Saved)
		for _, part := range split(u.Content, graph.MaxTurnBytes) {
			turns = append(turns, conversation.Utterance{Role: u.Role, Content: part, SaidAt: start})
		}
	}
	c.Place, c.Turns = intake.Place{File: r.file.Name, Line: line}, turns
	if r.sink.Reading(c.Agent); len(turns) > 0 && r.failure == nil {
		r.failure = r.sink.Observe(r.ctx, c)
	}
}

// moment reads a time that a program wrote, and gives zero for what is none.
func (r *reader) moment(raw json.RawMessage) time.Time {
	t, _ := r.calendar().read("", scalar(raw))
	return t
}

// textOf joins what is text in a message's content: a string, or a list of strings
// and blocks. Thinking, tool calls and their results are not.
func textOf(content json.RawMessage) string {
	var texts []string
	for _, raw := range items(content) {
		var block struct{ Type, Text string }
		if raw[0] == '"' {
			block.Text = scalar(raw)
		} else if json.Unmarshal(raw, &block) != nil || block.Type != "" && block.Type != "text" {
			continue
		}
		if text := strings.TrimSpace(block.Text); text != "" {
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n\n")
}

// lineTo returns the ids from a tree's root to a leaf. It ends at a parent that is
// missing, and at a cycle.
func lineTo(leaf string, parents map[string]string) (line []string) {
	seen := map[string]bool{}
	for id := leaf; !seen[id]; id = parents[id] {
		if _, found := parents[id]; !found {
			break
		}
		seen[id], line = true, append(line, id)
	}
	slices.Reverse(line)
	return line
}
