package importer

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/internal/workspace"
	"github.com/hyphel-memory/hyphel/learn/conversation"
)

const maxFolderDepth = 64

var (
	workingFolder = regexp.MustCompile(`"cwd"\s*:\s*("(?:[^"\\\n]|\\["\\/])*")`)
	// injected matches what Claude Code adds to a message.
	injected = regexp.MustCompile(`(?s)` + eitherTag("system-reminder command-name command-message command-args command-contents local-command-stdout "+
		"local-command-stderr local-command-caveat bash-input bash-stdout bash-stderr user-prompt-submit-hook ide_opened_file ide_selection task-notification"))
	notSaid = regexp.MustCompile(`^(?:Caveat: The messages below were generated|\[Request interrupted by user|\[SYSTEM NOTIFICATION)`)
)

func eitherTag(names string) string {
	patterns := strings.Fields(names)
	for i, name := range patterns {
		patterns[i] = "<" + name + ">.*?(?:</" + name + `>|\z)`
	}
	return strings.Join(patterns, "|")
}

func (r *reader) transcriptLine(line int, o object, all *chats) error {
	noteTitle(o, all)
	role, content := graph.Role(o.text("type")), o.child("message")["content"]
	for _, flag := range []string{"issidechain", "ismeta", "iscompactsummary", "isapierrormessage"} {
		if o.text(flag) == "true" {
			return nil
		}
	}
	if prompt := queuedPrompt(o); prompt != nil {
		role, content = graph.RoleUser, prompt
	}
	if role != graph.RoleUser && role != graph.RoleAssistant {
		return nil
	}
	if content == nil {
		return errors.New("is a turn with no message.content")
	}
	text := textOf(content)
	if strings.Contains(text, "<") {
		text = strings.TrimSpace(injected.ReplaceAllString(text, ""))
	}
	key := graph.Digest(o.text("uuid") + text)
	if text == "" || notSaid.MatchString(text) || o.has("uuid") && all.seen[key] {
		return nil
	}
	// The id and the project are those that the hook gives a live session.
	id := label(cmp.Or(o.text("sessionid"), strings.TrimSuffix(path.Base(r.file.Name), ".jsonl")))
	r.addTurn(all, id, line, conversation.Utterance{Role: role, Content: text, SaidAt: r.moment(o["timestamp"])}, func() intake.ImportedConversation {
		return intake.ImportedConversation{Key: claudeCode + " " + id, ID: id, Title: all.title, Agent: claudeCode, Project: r.projectOf(o.text("cwd"))}
	})
	if all.seen != nil {
		all.seen[key] = true
	}
	return nil
}

// queuedPrompt returns what the user typed while the assistant was working, if a line is that.
func queuedPrompt(o object) json.RawMessage {
	a := o.child("attachment")
	mode, origin := a.text("commandmode"), cmp.Or(a.child("origin").text("kind"), "human")
	if o.text("type") != "attachment" || a.text("type") != "queued_command" || mode != "" && mode != "prompt" || origin != "human" || a.text("ismeta") == "true" {
		return nil
	}
	return a["prompt"]
}

// noteTitle takes a session's title from a line that has one. A line that names no session is about the file's.
func noteTitle(o object, all *chats) {
	title := label(screen.Text(o.text("customtitle", "aititle", "summary")))
	if title == "" {
		return
	}
	if c := all.byID[label(o.text("sessionid"))]; c != nil {
		c.Title = title
	} else {
		all.title = title
	}
}

// projectOf returns the project of the repository that holds a folder. An import opens no path, so
// it goes by what the caller found, or else by the nearest folder above that is a project already.
func (r *reader) projectOf(dir string) string {
	own := workspace.OfRoot(dir)
	if project := r.Repositories[own]; project != "" {
		return label(project)
	}
	if r.projects == nil && r.failure == nil {
		r.projects, r.failure = r.sink.Projects(r.ctx)
	}
	for range maxFolderDepth {
		if name := workspace.OfRoot(dir); name == "" || r.projects[name] {
			return cmp.Or(name, own)
		}
		dir = dir[:max(0, strings.LastIndexAny(dir, `/\`))]
	}
	return own
}

// Repositories finds the repositories of the folders that the start of a transcript names, for
// [Options.Repositories]. It looks at the disk, so it is for the machine that the transcript is from.
func Repositories(start []byte) map[string]string {
	found, seen := map[string]string{}, map[string]bool{}
	for _, m := range workingFolder.FindAllSubmatch(start, -1) {
		dir := scalar(m[1])
		if own := workspace.OfRoot(dir); filepath.IsAbs(dir) && !seen[dir] {
			seen[dir] = true
			if project := workspace.Name(dir); project != "" && project != own {
				found[own] = project
			}
		}
	}
	return found
}
