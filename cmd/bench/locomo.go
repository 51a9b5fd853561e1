package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// locomoTuned is how many conversations, from the first, ranking may be tuned on.
const locomoTuned = 5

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

// readLocomo keeps the questions of categories 1 to 4 that have evidence, and marks each
// by the share of that among the ten turns found, or whole in a block.
func readLocomo(path string) (exam, error) {
	e := exam{groups: []string{"all", "first five (tuned on)", "other five", "multi-hop", "temporal", "open-domain", "single-hop"}, limit: 10}
	raw, err := os.ReadFile(path)
	if err != nil {
		return e, err
	}
	var file []struct {
		QA           []locomoQuestion           `json:"qa"`
		Conversation map[string]json.RawMessage `json:"conversation"`
	}
	if err := json.Unmarshal(raw, &file); err != nil {
		return e, fmt.Errorf("%s is not in LoCoMo's format: %w", path, err)
	}
	for i, entry := range file {
		sittings, err := readSittings(entry.Conversation)
		if err != nil {
			return e, fmt.Errorf("%s: conversation %d: %w", path, i+1, err)
		}
		var h history
		ids := map[string]string{}
		for n, sitting := range sittings {
			for _, t := range sitting.turns {
				ids[t.ID] = h.add(item{Text: strings.TrimSpace(t.Text + " " + t.Caption), Speaker: t.Speaker, Role: "user", Conversation: fmt.Sprint(n + 1), SaidAt: sitting.at})
			}
		}
		for _, q := range entry.QA {
			if evidence := evidenceOf(q, ids); q.Category >= 1 && q.Category <= 4 && len(evidence) > 0 {
				groups := []string{"all", e.groups[1+min(i/locomoTuned, 1)], e.groups[2+q.Category]}
				h.questions = append(h.questions, examQuestion{q.Question, sittings[len(sittings)-1].at, groups, func(found []item) (share float64) {
					for _, it := range found {
						share += point(slices.Contains(evidence, it.ID)) / float64(len(evidence))
					}
					return share
				}, func(block []quoted) (share float64) {
					for _, id := range evidence {
						share += point(slices.ContainsFunc(block, func(q quoted) bool { return q.ID == id && hasFolded(q.passage, q.Text) })) / float64(len(evidence))
					}
					return share
				}})
			}
		}
		e.histories = append(e.histories, h)
	}
	return e, nil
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
func evidenceOf(q locomoQuestion, ids map[string]string) (evidence []string) {
	for _, label := range strings.FieldsFunc(strings.Join(q.Evidence, " "), func(r rune) bool { return r == ' ' || r == ';' || r == ',' }) {
		if id, known := ids[label]; known && !slices.Contains(evidence, id) {
			evidence = append(evidence, id)
		}
	}
	return evidence
}
