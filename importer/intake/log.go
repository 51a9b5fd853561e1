package intake

import (
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// A storedLog is a conversation as the store has it. It is zero if the store has none.
type storedLog struct {
	graph.Conversation
	counts map[string]int    // of its turns, by turnKey
	mended map[string]string // the new texts of the turns that an earlier version misread, by id
}

func turnKey(role graph.Role, content string) string {
	return graph.Digest(string(role) + ":" + strings.TrimSpace(content))
}

// take reports whether the log has a turn, and counts that turn as met.
func (l storedLog) take(role graph.Role, content string) bool {
	if len(l.counts) == 0 {
		return false
	}
	key := turnKey(role, content)
	if l.counts[key] == 0 {
		return false
	}
	l.counts[key]--
	return true
}

func readLog(r graph.Reader, mark string, c ImportedConversation) (storedLog, error) {
	turn, _, err := marks.Get(r, mark)
	if err != nil {
		return storedLog{}, err
	}
	t, _, err := graph.Lookup(r.Turn(turn))
	if err != nil {
		return storedLog{}, err
	}
	for _, id := range []string{t.Conversation, c.ID, c.FormerID} {
		stored, found, err := graph.Lookup(r.Conversation(id))
		if err != nil {
			return storedLog{}, err
		}
		if found {
			log := storedLog{stored, map[string]int{}, map[string]string{}}
			return log, graph.Each(r.Turns(id, 0), func(t graph.Turn) error {
				if text := c.formerTurns[turnKey(t.Role, t.Content)]; text != "" && text != t.Content {
					log.mended[t.ID], t.Content = text, text
				}
				log.counts[turnKey(t.Role, t.Content)]++
				return nil
			})
		}
	}
	return storedLog{}, nil
}

// mendTurns rewords turns. It leaves those with withheld passages, whose places would move.
func mendTurns(w graph.Writer, texts map[string]string) error {
	for id, text := range texts {
		t, found, err := graph.Lookup(w.Turn(id))
		if err != nil {
			return err
		}
		if t.Content = text; !found || len(t.Withheld) > 0 {
			continue
		}
		if err := graph.ReviseTurn(w, t); err != nil {
			return err
		}
	}
	return nil
}
