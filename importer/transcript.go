package importer

import (
	"cmp"
	"errors"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/workspace"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

// A session is the Claude Code sessions of one file so far. Their lines can be mixed.
type session struct {
	list  []*intake.ImportedConversation
	byID  map[string]*intake.ImportedConversation
	seen  map[string]bool // a resumed session repeats lines
	bytes int
}

var (
	// injected matches what Claude Code adds to a message.
	injected = regexp.MustCompile(`(?s)` + eitherTag("system-reminder command-name command-message command-args command-contents local-command-stdout "+
		"local-command-stderr local-command-caveat bash-input bash-stdout bash-stderr user-prompt-submit-hook ide_opened_file ide_selection task-notification"))
	notSaid = regexp.MustCompile(`^(?:Caveat: The messages below were generated|\[Request interrupted by user)`)
)

func eitherTag(names string) string {
	patterns := strings.Fields(names)
	for i, name := range patterns {
		patterns[i] = "<" + name + ">.*?(?:</" + name + `>|\z)`
	}
	return strings.Join(patterns, "|")
}

func (r *reader) transcriptLine(line int, o object, s *session) error {
	role := graph.Role(o.text("type"))
	for _, flag := range []string{"issidechain", "ismeta", "iscompactsummary", "isapierrormessage"} {
		if o.text(flag) == "true" {
			return nil
		}
	}
	if role != graph.RoleUser && role != graph.RoleAssistant {
		return nil
	}
	content := o.child("message")["content"]
	if content == nil {
		return errors.New("is a turn with no message.content")
	}
	text := textOf(content)
	if strings.Contains(text, "<") {
		text = strings.TrimSpace(injected.ReplaceAllString(text, ""))
	}
	key := graph.Digest(o.text("uuid") + text)
	if text == "" || notSaid.MatchString(text) || o.has("uuid") && s.seen[key] {
		return nil
	}
	if s.byID == nil {
		s.byID, s.seen = map[string]*intake.ImportedConversation{}, map[string]bool{}
	}
	// The id and the project are those that the hook gives a live session.
	id := label(cmp.Or(o.text("sessionid"), strings.TrimSuffix(path.Base(r.file.Name), ".jsonl")))
	c := s.byID[id]
	if c == nil {
		c = &intake.ImportedConversation{Place: intake.Place{Line: line}, Key: claudeCode + " " + id, ID: id, Agent: claudeCode, Project: workspace.OfRoot(o.text("cwd"))}
		s.list, s.byID[id] = append(s.list, c), c
	}
	c.Turns = append(c.Turns, conversation.Utterance{Role: role, Content: text, SaidAt: r.moment(o["timestamp"])})
	if s.seen[key], s.bytes = true, s.bytes+len(text)+256; s.bytes > maxRecord {
		r.endSession(s)
	}
	return nil
}

func (r *reader) endSession(s *session) {
	for _, c := range s.list {
		r.observe(c.Line, *c, time.Time{})
	}
	*s = session{}
}
