package chat

import "testing"

func TestThoughtsAreDroppedHoweverTheStreamIsCut(t *testing.T) {
	for text, want := range map[string]string{
		"Plain words.\n":                        "Plain words.",
		" <think>a < b</think>\n\nThe answer":   "The answer",
		"<think>one</think><think>2</think>Yes": "Yes",
		"<think>never closed":                   "",
		"<thin":                                 "<thin",
		"<b>Use <think> tags</b>":               "<b>Use <think> tags</b>",
	} {
		for size := 1; size <= len(text); size++ {
			got := ""
			f := thoughtFilter{emit: func(piece string) { got += piece }}
			for i := 0; i < len(text); i += size {
				f.write(text[i:min(i+size, len(text))])
			}
			if f.flush(); got != want {
				t.Errorf("%q in pieces of %d: got %q, want %q", text, size, got, want)
			}
		}
	}
}
