package main

import (
	"encoding/json"
	"fmt"
	"os"
	"time"
)

// readLife reads one invented person's conversations, with later prompts that each need a
// short answer from them, and prompts that need nothing.
func readLife(path string) (exam, error) {
	e := exam{groups: []string{"all"}}
	raw, err := os.ReadFile(path)
	if err != nil {
		return e, err
	}
	var file struct {
		Conversations []struct {
			At    time.Time
			Turns []struct{ Role, Content string }
		}
		Questions []struct{ Question, Answer string }
		Unrelated []string
	}
	if err := json.Unmarshal(raw, &file); err != nil {
		return e, fmt.Errorf("%s is not a life: %w", path, err)
	}
	var h history
	var now time.Time
	for n, c := range file.Conversations {
		for _, t := range c.Turns {
			h.add(item{Text: t.Content, Role: t.Role, Conversation: fmt.Sprint(n), SaidAt: c.At})
		}
		now = c.At.AddDate(0, 0, 3)
	}
	for _, q := range file.Questions {
		var saying []string
		for _, it := range h.items {
			if it.Role == "user" && hasFolded(it.Text, q.Answer) {
				saying = append(saying, it.ID)
			}
		}
		h.questions = append(h.questions, examQuestion{text: q.Question, now: now, groups: e.groups, inBlock: holdsAnswer(q.Answer, saying)})
	}
	e.histories, e.unrelated = []history{h}, file.Unrelated
	return e, nil
}
