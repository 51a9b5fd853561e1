package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

// conversationOf starts a conversation of another program's. Its id holds nothing of its title,
// which a delete could not take out of it. Earlier versions put the title's first words there.
func conversationOf(format, key, title string) intake.ImportedConversation {
	words := strings.Fields(graph.NameKey(secrets.Redact(label(title))))
	slug := []rune(strings.Join(slices.Concat([]string{format}, words[:min(len(words), 6)]), "-"))
	return intake.ImportedConversation{
		Key: format + " " + key, ID: format + "-" + graph.Digest(key)[:16], FormerID: string(slug[:min(len(slug), 80)]) + "-" + graph.Digest(key)[:8],
		Title: label(screen.Text(title)), Agent: format,
	}
}

// chats holds the conversations of a file that has a record for each message. Their records can be mixed.
type chats struct {
	list  []*intake.ImportedConversation
	byID  map[string]*intake.ImportedConversation
	seen  map[string]bool // of a transcript, since a resumed session repeats lines
	title string          // of a transcript, for a session that is yet to start
	bytes int
}

// addTurn adds a turn to the conversation with an id. start makes that conversation if it is new.
func (r *reader) addTurn(all *chats, id string, line int, u conversation.Utterance, start func() intake.ImportedConversation) {
	if all.byID == nil {
		all.byID, all.seen = map[string]*intake.ImportedConversation{}, map[string]bool{}
	}
	c := all.byID[id]
	if c == nil {
		c = new(start())
		c.Line, all.list, all.byID[id] = line, append(all.list, c), c
	}
	c.Turns = append(c.Turns, u)
	if all.bytes += len(u.Content) + 256; all.bytes > maxRecord {
		r.endChats(all)
	}
}

func (r *reader) endChats(all *chats) {
	for _, c := range all.list {
		r.observe(c.Line, *c, time.Time{})
	}
	*all = chats{}
}

// withKey gives a conversation that has no key one that is made of its first turns.
func withKey(c intake.ImportedConversation) intake.ImportedConversation {
	if c.Key != "" {
		return c
	}
	var key strings.Builder
	for _, u := range c.Turns[:min(len(c.Turns), 2)] {
		fmt.Fprintln(&key, u.Role, u.Speaker, u.SaidAt.Format(time.DateTime), graph.Digest(u.Content))
	}
	keyed := conversationOf(c.Agent, key.String(), c.Title)
	keyed.Project, keyed.Turns = c.Project, c.Turns
	return keyed
}

// observe passes on a conversation. A turn with no time has that of the one before
// it, or failing that the conversation's start, or the next turn's.
func (r *reader) observe(line int, c intake.ImportedConversation, start time.Time) {
	c = withKey(c)
	var turns []conversation.Utterance
	for _, u := range c.Turns {
		start = cmp.Or(start, u.SaidAt)
	}
	for _, u := range c.Turns {
		start = cmp.Or(u.SaidAt, start, r.file.Saved)
		for _, part := range split(u.Content, graph.MaxTurnBytes) {
			turns = append(turns, conversation.Utterance{Role: u.Role, Speaker: label(u.Speaker), Content: part, SaidAt: start})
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
		} else if json.Unmarshal(raw, &block) != nil || !slices.Contains([]string{"", "text", "input_text", "output_text"}, block.Type) {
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
