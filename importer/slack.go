package importer

import (
	"cmp"
	"html"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

// Slack's export has a folder for each channel, with a file of messages for each day, and
// users.json beside the folders. Each file becomes a conversation.

// slackUsers are people's names, by their ids.
type slackUsers map[string]string

// slackLink matches a mention of a user or a channel, or an address, with any label.
var slackLink = regexp.MustCompile(`<([@#!]|https?://|mailto:)([^<>|]*)(?:\|([^<>]*))?>`)

// slackTime matches the time of a message, which is also its id.
var slackTime = regexp.MustCompile(`^\d{10}\.\d{6}$`)

func (o object) isSlackMessage() bool {
	return o.has("ts") && (o.text("type") == "message" || slackTime.MatchString(o.text("ts")) && o.has("user", "username", "botid"))
}

func (r *reader) slackMessage(line int, o object, all *chats) {
	r.retractMessage(line, o.row(), r.calendar())
	subtype := o.text("subtype")
	if !slices.Contains([]string{"", "bot_message", "thread_broadcast", "file_share", "me_message"}, subtype) {
		return // someone joined, a topic was set, and so on
	}
	users := r.slackUsersOf(r.file)
	u := conversation.Utterance{
		Role: graph.RoleUser, Content: users.plain(o.text("text")), SaidAt: r.moment(o["ts"]),
		Speaker: cmp.Or(users[o.text("user")], o.child("userprofile").text("realname", "displayname", "name"), o.text("username", "user", "botid"), "Someone"),
	}
	if subtype == "bot_message" || o.text("botid") != "" {
		u.Role = graph.RoleAssistant
	}
	if u.Content == "" {
		return
	}
	r.addTurn(all, "", line, u, func() intake.ImportedConversation {
		title := strings.TrimSuffix(path.Base(r.file.Name), ".json")
		if channel := path.Base(path.Dir(r.file.Name)); channel != "." {
			title = "#" + channel + ", " + title
		}
		return conversationOf(slack, o.text("ts")+" "+o.text("user"), title)
	})
}

// slackUsersOf returns the users of the export that a day's file is in.
func (r *reader) slackUsersOf(day File) slackUsers {
	name := sibling(day, "../users.json")
	if users, read := r.slackUsers[name]; read {
		return users
	}
	users := slackUsers{}
	if f, found := r.files[name]; found {
		r.eachObject(f, func(o object) {
			if id := o.text("id"); id != "" {
				users[id] = cmp.Or(o.text("realname"), o.child("profile").text("realname", "displayname"), o.text("name"))
			}
		})
	}
	r.slackUsers[name] = users
	return users
}

// plain returns a message's text as Slack shows it.
func (users slackUsers) plain(text string) string {
	return html.UnescapeString(slackLink.ReplaceAllStringFunc(text, func(link string) string {
		m := slackLink.FindStringSubmatch(link)
		switch kind, target, shown := m[1], m[2], m[3]; {
		case kind == "@" || kind == "!":
			return "@" + strings.TrimPrefix(cmp.Or(users[target], shown, target), "@")
		case kind == "#":
			return "#" + cmp.Or(shown, target)
		case shown == "" || shown == target:
			return strings.TrimPrefix(kind, "mailto:") + target
		default:
			return shown + " (" + kind + target + ")"
		}
	}))
}
