package importer

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

type claudeMessage struct {
	UUID, Sender, Text string
	Content            json.RawMessage
	CreatedAt          json.RawMessage `json:"created_at"`
	Parent             string          `json:"parent_message_uuid"`
}

func (r *reader) claude(line int, o object) error {
	if o.has("conversationsmemory", "projectmemories", "memoryfiles") {
		r.claudeMemory(line, o)
		return nil
	}
	var messages []claudeMessage
	// A field of another type is left empty, and the rest is read.
	if _ = json.Unmarshal(o["chatmessages"], &messages); messages == nil {
		return errors.New("is a conversation with no list of chat_messages")
	}
	c := conversationOf(claude, cmp.Or(o.text("uuid"), o.text("createdat")+o.text("name")), o.text("name"))
	for _, m := range r.lastBranch(messages) {
		if role := map[string]graph.Role{"human": graph.RoleUser, "user": graph.RoleUser, "assistant": graph.RoleAssistant}[m.Sender]; role != "" {
			c.Turns = append(c.Turns, conversation.Utterance{Role: role, Content: cmp.Or(textOf(m.Content), m.Text), SaidAt: r.moment(m.CreatedAt)})
		}
	}
	r.observe(line, c, r.moment(o["createdat"]))
	return nil
}

// lastBranch leaves out what a retry or an edit replaced. A message that names no
// parent follows the one before it.
func (r *reader) lastBranch(messages []claudeMessage) (branch []claudeMessage) {
	parents, byID := map[string]string{}, map[string]claudeMessage{}
	var previous, newest claudeMessage
	linked := false
	for _, m := range messages {
		_, follows := byID[m.Parent]
		parents[m.UUID], byID[m.UUID], linked = cmp.Or(m.Parent, previous.UUID), m, linked || follows
		if previous = m; !r.moment(m.CreatedAt).Before(r.moment(newest.CreatedAt)) || scalar(m.CreatedAt) == "" {
			newest = m
		}
	}
	if !linked {
		return messages
	}
	for _, id := range lineTo(newest.UUID, parents) {
		branch = append(branch, byID[id])
	}
	return branch
}
