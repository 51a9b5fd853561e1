package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/graph"
)

func FuzzHookEvent(f *testing.F) {
	f.Add(`{"hook_event_name":"UserPromptSubmit","prompt":"a<system-reminder>b</system-reminder>\u0000c<system-reminder>"}`)
	f.Add(`{"hook_event_name":"PostToolUse","tool_input":{"command":"ls","content":1},"tool_response":{"exit_code":2,"stderr":"no"}}`)
	f.Add(`{"type":"user"}` + "\n" + `{"type":"assistant","message":{"content":[{"text":"a"},{"text":"b"}]}}`)
	transcript := filepath.Join(f.TempDir(), "transcript.jsonl")
	f.Fuzz(func(t *testing.T, input string) {
		var e hookEvent
		_ = json.Unmarshal([]byte(input), &e) // what fitted is kept
		message, _ := e.failure()
		if _, err := json.Marshal(e.arguments()); err != nil {
			t.Error(err)
		}
		if err := os.WriteFile(transcript, []byte(input), 0o600); err != nil {
			t.Fatal(err)
		}
		for _, text := range []string{input, e.Prompt, message, lastReply(transcript)} {
			if got := turnText(text); !utf8.ValidString(got) || strings.Contains(got, "\x00") || len(got) > graph.MaxTurnBytes {
				t.Errorf("%q cannot be stored", got)
			}
		}
	})
}
