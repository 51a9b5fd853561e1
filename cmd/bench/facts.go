package main

import (
	"os"
	"slices"
	"strings"
)

// readFacts marks a question 1 if its fact is among the first three, or if it has none
// and nothing is found.
func readFacts(path string) (exam, error) {
	raw, err := os.ReadFile(path)
	e := exam{groups: []string{"found", "found, unseen half", "empty", "empty, unseen half"}, limit: 3}
	var h history
	for line := range strings.Lines(string(raw)) {
		fact, question, asks := strings.Cut(line, "|")
		if fact = strings.TrimSpace(fact); strings.HasPrefix(line, "#") {
			continue
		}
		groups := e.groups[2:]
		if fact != "" {
			h.add(item{Text: fact})
			groups = e.groups[:2]
		}
		if asks {
			h.questions = append(h.questions, examQuestion{text: strings.TrimSpace(question), groups: groups[:1+len(h.questions)%2], mark: func(found []item) float64 {
				return point(fact == "" && len(found) == 0 || slices.ContainsFunc(found, func(it item) bool { return it.Text == fact }))
			}})
		}
	}
	e.histories = []history{h}
	return e, err
}
