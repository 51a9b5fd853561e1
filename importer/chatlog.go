package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

// The keys that the fields of a chat's message go by, the likeliest first.
var (
	roleKeys         = strings.Fields("role sender from speaker author type")
	speakerKeys      = strings.Fields("speaker sendername sender name username from author user")
	messageKeys      = strings.Fields("content text message parts value body")
	sentKeys         = slices.Concat(saidKeys, strings.Fields("timestampms sentat ts"))
	conversationKeys = strings.Fields("conversationid chatid threadid sessionid conversation channel")
)

// roleOf returns the role that a word stands for in a chat log, or nothing for a name.
func roleOf(word string) graph.Role {
	switch strings.ToLower(word) {
	case "user", "human":
		return graph.RoleUser
	case "assistant", "ai", "gpt", "chatgpt", "bot", "model":
		return graph.RoleAssistant
	case "system", "developer":
		return graph.RoleSystem
	case "tool", "function":
		return graph.RoleTool
	}
	return ""
}

// whoSaid returns a message's role and its speaker's name, given its fields. A person has the user's role.
func whoSaid(field func(keys ...string) string) (role graph.Role, speaker string) {
	for _, key := range roleKeys {
		role = cmp.Or(role, roleOf(field(key)))
	}
	for _, key := range speakerKeys {
		if name := field(key); roleOf(name) == "" {
			speaker = cmp.Or(speaker, name)
		}
	}
	return cmp.Or(role, graph.RoleUser), speaker
}

// saysWho reports whether a record's fields are those of a message, and not of a fact with an author.
func saysWho(field func(keys ...string) string) bool {
	kind := strings.ToLower(field("type"))
	return roleOf(field("role")) != "" || roleOf(field("from")) != "" || field("speaker", "sender", "sendername") != "" || kind == "human" || kind == "ai" ||
		field("from", "author", "user", "username") != "" && field("message") != ""
}

func (o object) isMessage() bool { return o.has(messageKeys...) && saysWho(o.text) }

func (rec record) isMessage() bool { return saysWho(rec.get) }

// messages returns the list of a record that is a whole conversation.
func (o object) messages() []json.RawMessage {
	for _, key := range []string{"messages", "conversation", "turns", "history", "chat", "conversations"} {
		if raw := o[key]; len(raw) == 0 || raw[0] != '[' {
			continue
		}
		list := items(o[key])
		for _, raw := range list[:min(len(list), 5)] {
			if m, _ := objectOf(raw); m.isMessage() || key == "messages" && m.has(messageKeys...) && m.has(speakerKeys...) {
				return list
			}
		}
	}
	return nil
}

// utterance reads a message. It is not ok for a system prompt or a tool's result.
func (r *reader) utterance(o object) (u conversation.Utterance, ok bool) {
	u.Role, u.Speaker = whoSaid(func(keys ...string) string {
		return cmp.Or(o.text(keys...), o.child(keys[0]).text("nickname", "name", "username", "role"))
	})
	for _, key := range messageKeys {
		u.Content = cmp.Or(u.Content, textOf(o[key]))
	}
	u.SaidAt, _ = r.calendar().read("", o.text(sentKeys...)) // a turn with no time has that of its neighbour
	return u, u.Role == graph.RoleUser || u.Role == graph.RoleAssistant
}

// chatRecord reads a record of a chat log: a message, or a conversation with its list of them.
func (r *reader) chatRecord(line int, o object, all *chats) error {
	if messages := o.messages(); messages != nil {
		c := startChat(o.text("conversationid", "id", "uuid", "chatid", "sessionid"), cmp.Or(o.text("title", "name"), o.child("channel").text("name")))
		for _, raw := range messages {
			m, _ := objectOf(raw) // what is no object has no text
			if u, ok := r.utterance(m); ok && u.Content != "" {
				c.Turns = append(c.Turns, u)
			}
		}
		if n := len(c.Turns); n > 1 && c.Turns[0].SaidAt.After(c.Turns[n-1].SaidAt) && !c.Turns[n-1].SaidAt.IsZero() {
			slices.Reverse(c.Turns) // it lists the newest first
		}
		start, _ := r.calendar().read("", o.text(sentKeys...))
		r.observe(line, c, start)
		return nil
	}
	if !o.has(messageKeys...) && !saysWho(o.text) {
		return errors.New("is no message; it needs a role or a speaker, and content or text")
	}
	r.retractMessage(line, o.row(), r.calendar())
	if u, ok := r.utterance(o); ok && u.Content != "" {
		id := o.text(conversationKeys...)
		r.addTurn(all, id, line, u, func() intake.ImportedConversation { return startChat(id, o.text("title")) })
	}
	return nil
}

// tableMessage reads a row of a table that is a chat log.
func (r *reader) tableMessage(line int, rec record, s *survey, all *chats) {
	said, err := s.read(rec.find(sentKeys...))
	if err != nil {
		r.skip(line, err)
		return
	}
	r.retractMessage(line, rec.row, s.calendar)
	u := conversation.Utterance{Content: cmp.Or(rec.get(messageKeys...), rec.get(contentKeys...)), SaidAt: said}
	if u.Role, u.Speaker = whoSaid(rec.get); u.Content != "" && (u.Role == graph.RoleUser || u.Role == graph.RoleAssistant) {
		id := rec.get(conversationKeys...)
		r.addTurn(all, id, line, u, func() intake.ImportedConversation { return startChat(id, rec.get("title")) })
	}
}

// startChat starts a conversation of a chat log. Logs number theirs from 1, so a short id is no key.
func startChat(id, title string) intake.ImportedConversation {
	const shortestUniqueID = 16
	c := conversationOf(chatLog, id, title)
	if len(id) < shortestUniqueID {
		c.Key = ""
	}
	return c
}

// retractMessage takes back the memory that earlier versions made of a message.
func (r *reader) retractMessage(line int, w row, dates *calendar) {
	if m, err := r.attributes(w, dates); err == nil {
		r.remember(chatLog, line, intake.ImportedMemory{Former: intake.Former{Content: w.get(contentKeys...), Project: m.Project, SaidAt: m.SaidAt}})
	}
}
