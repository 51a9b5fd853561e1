package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"regexp"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/markdown"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

type claudeMessage struct {
	UUID, Sender, Text string
	Content            json.RawMessage
	CreatedAt          json.RawMessage `json:"created_at"`
	Parent             string          `json:"parent_message_uuid"`
}

func (r *reader) claude(line int, o object) error {
	if o.has("conversationsmemory", "projectmemories") {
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

// caption matches a line in bold or italics, which Claude writes as a heading.
var caption = regexp.MustCompile(`(?m)^\*{1,2}([^*\n]+)\*{1,2}[ \t]*$`)

func (r *reader) claudeMemory(line int, o object) {
	var projects map[string]string
	_ = json.Unmarshal(o["projectmemories"], &projects) // it may be null
	names := r.claudeProjects()
	store := func(project, text string) {
		doc, err := markdown.Parse(caption.ReplaceAllString(text, "## $1"))
		if err != nil {
			r.skip(line, err)
		}
		for _, b := range doc.Passages() {
			s := learn.Statement{Content: b.Text, Tags: withTags(nil, b.Headings...), Source: graph.Source{Agent: claude}}
			r.remember(claude, line, intake.ImportedMemory{Statement: s, Project: project})
		}
	}
	store("", o.text("conversationsmemory"))
	for _, id := range slices.Sorted(maps.Keys(projects)) {
		store(label(cmp.Or(names[id], id)), projects[id])
	}
}

// claudeProjects returns the projects' names by id, if the export has them.
func (r *reader) claudeProjects() map[string]string {
	names, current := map[string]string{}, r.file
	defer func() { r.file = current }()
	for _, name := range slices.Sorted(maps.Keys(r.files)) {
		if r.file = r.files[name]; name != sibling(current, "projects.json") && sibling(r.file, "") != sibling(current, "projects") {
			continue
		}
		_ = r.open(false, func(text io.Reader) error { // without them, the ids stand in
			return scan(text, func(_ int, raw []byte, _ error) bool {
				project, _ := objectOf(raw)
				names[project.text("uuid")] = project.text("name")
				return true
			})
		})
	}
	return names
}
