package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// A hookEvent is what Claude Code gives a hook.
type hookEvent struct {
	Name       string `json:"hook_event_name"`
	Session    string `json:"session_id"`
	Transcript string `json:"transcript_path"`
	Dir        string `json:"cwd"`
	Source     string `json:"source"` // why a session starts

	Prompt string `json:"prompt"`
	Reply  string `json:"last_assistant_message"`

	Tool        string          `json:"tool_name"`
	Input       any             `json:"tool_input"`
	Response    json.RawMessage `json:"tool_response"`
	Error       string          `json:"error"`
	Interrupted bool            `json:"is_interrupt"`
	DurationMS  float64         `json:"duration_ms"`
}

// turnText returns what of a message is the speaker's own, and can be stored.
func turnText(text string) string {
	var kept strings.Builder
	for text != "" {
		before, rest, _ := strings.Cut(text, "<system-reminder>")
		_, after, closed := strings.Cut(rest, "</system-reminder>")
		if !closed {
			before = text
		}
		kept.WriteString(before)
		text = after
	}
	text = strings.ReplaceAll(kept.String(), "\x00", "")
	return strings.TrimSpace(strings.ToValidUTF8(text[:min(len(text), graph.MaxTurnBytes)], ""))
}

// arguments returns what tells one call of a tool from another. It leaves out
// the text of files, and what a model words anew when it tries the same again.
func (e hookEvent) arguments() map[string]any {
	const longest = 2000
	given, _ := e.Input.(map[string]any)
	kept := map[string]any{}
	for name, value := range given {
		raw, _ := json.Marshal(value)
		if len(raw) <= longest && !slices.Contains([]string{"description", "timeout", "content", "old_string", "new_string", "edits", "new_source", "prompt"}, name) {
			kept[name] = value
		}
	}
	return kept
}

// failure also reads the response, in which some tools report a failure as a result.
func (e hookEvent) failure() (message string, failed bool) {
	var r struct {
		Success       *bool
		IsError       bool
		AlsoIsError   bool `json:"is_error"`
		ExitCode      int
		AlsoExitCode  int `json:"exit_code"`
		Error, Stderr string
	}
	_ = json.Unmarshal(e.Response, &r) // each tool has a shape of its own
	return cmp.Or(e.Error, r.Error, r.Stderr), e.Name == "PostToolUseFailure" || r.Error != "" ||
		r.IsError || r.AlsoIsError || r.ExitCode != 0 || r.AlsoExitCode != 0 || r.Success != nil && !*r.Success
}

// lastReply reads the end of a transcript, for the versions of Claude Code that
// do not put the reply in the event.
func lastReply(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	_, _ = file.Seek(-graph.MaxTurnBytes, io.SeekEnd) // a shorter one is read from its start
	tail, _ := io.ReadAll(io.LimitReader(file, graph.MaxTurnBytes))
	for _, line := range slices.Backward(bytes.Split(tail, []byte("\n"))) {
		var entry struct {
			Type        string
			IsSidechain bool
			Message     struct{ Content json.RawMessage }
		}
		if json.Unmarshal(line, &entry) != nil || entry.IsSidechain || entry.Type != "assistant" && entry.Type != "user" {
			continue
		}
		if entry.Type == "user" {
			break // any reply before it is logged already
		}
		var text string
		var blocks []struct{ Text string }
		if json.Unmarshal(entry.Message.Content, &text) != nil && json.Unmarshal(entry.Message.Content, &blocks) == nil {
			for _, block := range blocks {
				text = strings.TrimSpace(text + "\n\n" + block.Text)
			}
		}
		if text != "" {
			return text
		}
	}
	return ""
}
