package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"
)

const longMemEvalTime = "2006/01/02 (Mon) 15:04"

type longMemEvalTurn struct {
	Role, Content string
	HasAnswer     bool `json:"has_answer"` // for marking only
}

// readLongMemEval marks a question 1 if its evidence is all in the first five conversations
// found. Conversations are numbered, since their ids give the answer away.
func readLongMemEval(path string) (e exam, err error) {
	file, err := os.Open(path)
	if err != nil {
		return e, err
	}
	defer file.Close()
	var in io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if in, err = gzip.NewReader(file); err != nil {
			return e, err
		}
	}
	var rows []struct {
		Question string
		Answer   any
		Date     string              `json:"question_date"`
		Evidence []string            `json:"answer_session_ids"`
		IDs      []string            `json:"haystack_session_ids"`
		Dates    []string            `json:"haystack_dates"`
		Sittings [][]longMemEvalTurn `json:"haystack_sessions"`
	}
	if err := json.NewDecoder(in).Decode(&rows); err != nil {
		return e, fmt.Errorf("%s is not in LongMemEval's format: %w", path, err)
	}
	e = exam{groups: []string{"all", "even half (tuned on)", "odd half"}, limit: 50}
	for n, row := range rows {
		var h history
		var saying []string // the user's turns of the evidence in which the answer stands
		answer := fmt.Sprint(row.Answer)
		labels := map[string]string{}
		for i, sitting := range row.Sittings {
			said, err := time.Parse(longMemEvalTime, row.Dates[i])
			if err != nil {
				return e, err
			}
			labels[fmt.Sprint(i)] = row.IDs[i]
			for _, t := range sitting {
				if strings.TrimSpace(t.Content) == "" {
					continue
				}
				id := h.add(item{Text: t.Content, Role: t.Role, Conversation: fmt.Sprint(i), SaidAt: said})
				if t.HasAnswer && t.Role == "user" && hasFolded(t.Content, answer) {
					saying = append(saying, id)
				}
			}
		}
		now, err := time.Parse(longMemEvalTime, row.Date)
		if err != nil {
			return e, err
		}
		h.questions = []examQuestion{{row.Question, now, []string{"all", e.groups[1+n%2]}, func(found []item) float64 {
			var first []string
			for _, it := range found {
				if label := labels[it.Conversation]; len(first) < 5 && !slices.Contains(first, label) {
					first = append(first, label)
				}
			}
			return point(!slices.ContainsFunc(row.Evidence, func(label string) bool { return !slices.Contains(first, label) }))
		}, nil}}
		if len(saying) > 0 {
			h.questions[0].inBlock = holdsAnswer(answer, saying)
		}
		e.histories = append(e.histories, h)
	}
	return e, nil
}

func point(earned bool) float64 {
	if earned {
		return 1
	}
	return 0
}
