package importer

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

// Telegram Desktop exports result.json, which is one chat, or all of an account's under chats.list.

func (o object) isTelegram() bool {
	kind := o.text("type")
	isChat := slices.Contains([]string{"personal_chat", "bot_chat", "saved_messages"}, kind) || strings.HasPrefix(kind, "private_") || strings.HasPrefix(kind, "public_")
	return isChat && o.has("messages") || o.has("chats") && o.child("chats").has("list")
}

func (r *reader) telegram(line int, o object) {
	if o.has("messages") {
		r.telegramChat(line, o)
		return
	}
	for _, raw := range slices.Concat(items(o.child("chats")["list"]), items(o.child("leftchats")["list"])) {
		if chat, err := objectOf(raw); err != nil {
			r.skip(line, err)
		} else {
			r.telegramChat(line, chat)
		}
	}
}

func (r *reader) telegramChat(line int, chat object) {
	c := conversationOf(telegram, cmp.Or(chat.text("id"), chat.text("name")), chat.text("name"))
	for _, raw := range items(chat["messages"]) {
		m, _ := objectOf(raw) // what is no object is no message
		if m == nil || m.has("action") || m.text("type") == "service" {
			continue // a call, a pin, or someone joining
		}
		u := conversation.Utterance{
			Role: graph.RoleUser, Speaker: cmp.Or(m.text("from"), "Deleted account"), Content: telegramText(m["text"]),
			SaidAt: cmp.Or(r.moment(m["dateunixtime"]), r.moment(m["date"])),
		}
		if chat.text("type") == "bot_chat" && m.text("fromid") == "user"+chat.text("id") {
			u.Role = graph.RoleAssistant
		}
		if from := m.text("forwardedfrom"); from != "" && u.Content != "" {
			u.Speaker = from + ", forwarded by " + u.Speaker
		}
		c.Turns = append(c.Turns, u)
	}
	r.observe(line, c, time.Time{})
}

// telegramText joins a text that is a list of strings and of formatted pieces.
func telegramText(raw json.RawMessage) string {
	var text strings.Builder
	for _, piece := range items(raw) {
		var formatted struct{ Text string }
		if json.Unmarshal(piece, &formatted.Text) == nil || json.Unmarshal(piece, &formatted) == nil {
			text.WriteString(formatted.Text)
		}
	}
	return text.String()
}
