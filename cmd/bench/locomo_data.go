package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"
)

// A locomoSample is one long conversation between two people, in sittings.
type locomoSample struct {
	sittings  []locomoSitting
	questions []locomoQuestion
}

type locomoSitting struct {
	at    time.Time
	turns []locomoTurn
}

type locomoTurn struct {
	ID      string `json:"dia_id"`
	Speaker string `json:"speaker"`
	Text    string `json:"text"`
	Caption string `json:"blip_caption"`
}

type locomoQuestion struct {
	Question string   `json:"question"`
	Evidence []string `json:"evidence"`
	Category int      `json:"category"`
}

// readLocomo keeps the questions of categories 1 to 4 that have evidence.
func readLocomo(path string) ([]locomoSample, error) {
	raw, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var file []struct {
		QA           []locomoQuestion           `json:"qa"`
		Conversation map[string]json.RawMessage `json:"conversation"`
	}
	if err := json.Unmarshal(raw, &file); err != nil {
		return nil, fmt.Errorf("%s is not in LoCoMo's format: %w", path, err)
	}
	samples := make([]locomoSample, len(file))
	for i, entry := range file {
		s, known := &samples[i], map[string]bool{}
		if s.sittings, err = readSittings(entry.Conversation); err != nil {
			return nil, fmt.Errorf("%s: conversation %d: %w", path, i+1, err)
		}
		for _, sitting := range s.sittings {
			for _, t := range sitting.turns {
				known[t.ID] = true
			}
		}
		for _, q := range entry.QA {
			if q.Evidence = evidenceOf(q, known); q.Category <= 4 && len(q.Evidence) > 0 {
				s.questions = append(s.questions, q)
			}
		}
	}
	return samples, nil
}

func readSittings(conversation map[string]json.RawMessage) (sittings []locomoSitting, err error) {
	for n := 1; conversation[fmt.Sprint("session_", n)] != nil; n++ {
		var sitting locomoSitting
		if err := json.Unmarshal(conversation[fmt.Sprint("session_", n)], &sitting.turns); err != nil {
			return nil, err
		}
		if sitting.at, err = time.Parse(`"3:04 pm on 2 January, 2006"`, string(conversation[fmt.Sprint("session_", n, "_date_time")])); err != nil {
			return nil, err
		}
		sittings = append(sittings, sitting)
	}
	return sittings, nil
}

// evidenceOf splits entries that hold several ids, and drops those of no turn.
func evidenceOf(q locomoQuestion, known map[string]bool) []string {
	var ids []string
	seen := map[string]bool{}
	for _, id := range strings.FieldsFunc(strings.Join(q.Evidence, " "), func(r rune) bool { return r == ' ' || r == ';' || r == ',' }) {
		if known[id] && !seen[id] {
			ids, seen[id] = append(ids, id), true
		}
	}
	return ids
}
