package summary

import (
	"cmp"
	"slices"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/internal/notes"
)

// An Eligibility says whether a turn is old enough to be summarised.
type Eligibility func(graph.Turn, graph.Conversation) bool

// A segment is the turns of one note, which are of one project.
type segment struct {
	turns []graph.Turn
	// told is the memories that came from them. The note may say the same, so it
	// goes when one of them is deleted.
	told []graph.Memory
	// seen also has the turns that were passed over, and through is the position
	// after the last.
	seen    []string
	through int
}

// read finds a conversation's next segment.
func (s *segment) read(r graph.Reader, conversation string, eligible Eligibility) error {
	c, found, err := graph.Lookup(r.Conversation(conversation))
	if !found {
		return err
	}
	done, _, doneErr := notes.Progresses.Get(r, graph.Digest(conversation))
	sourced, sourcedErr := graph.FromConversation(r, conversation)
	if err := cmp.Or(doneErr, sourcedErr); err != nil {
		return err
	}
	from := done.Through
	if len(done.Again) > 0 {
		from = 0
	}
	for t, err := range r.Turns(conversation, from) {
		if err != nil || !eligible(t, c) || len(s.turns) == noteTurns {
			return err
		}
		if done.Covers(t) {
			continue
		}
		if len(s.turns) > 0 && t.Project != s.turns[0].Project {
			break
		}
		if err := s.add(r, t, sourced); err != nil {
			return err
		}
	}
	return nil
}

func (s *segment) add(r graph.Reader, t graph.Turn, sourced []graph.Memory) error {
	s.seen, s.through = append(s.seen, t.ID), t.Position+1
	// A note that came in an import has no mark beside it.
	noted := slices.ContainsFunc(sourced, func(m graph.Memory) bool {
		return m.Source.Kind == graph.FromConsolidation && slices.Contains(m.Evidence, t.ID)
	})
	withheld, err := audience.Disowned(r, t.ID) // so no note brings it back
	if t = conversation.Learnable(t); !noted && !withheld && t.Content != "" && (t.Role == graph.RoleUser || t.Role == graph.RoleAssistant) {
		s.turns = append(s.turns, t)
		s.told = append(s.told, slices.DeleteFunc(slices.Clone(sourced), func(m graph.Memory) bool { return m.Source.Turn != t.ID })...)
	}
	return err
}

func (s *segment) evidence() (ids []string) {
	for _, t := range s.turns {
		ids = append(ids, t.ID)
	}
	for _, m := range s.told {
		ids = append(ids, m.ID)
	}
	return ids
}

// isFresh reports whether nothing in the segment was deleted, rejected, accepted
// or noted while its note was written.
func (s *segment) isFresh(r graph.Reader, conversation string, eligible Eligibility) (bool, error) {
	var again segment
	err := again.read(r, conversation, func(t graph.Turn, c graph.Conversation) bool { return t.Position < s.through && eligible(t, c) })
	return err == nil && len(again.seen) > 0 && slices.Equal(again.evidence(), s.evidence()), err
}

func (s *segment) markDone(w graph.Writer, conversation string) error {
	done, _, err := notes.Progresses.Get(w, graph.Digest(conversation))
	done.Through = max(done.Through, s.through)
	done.Again = slices.DeleteFunc(done.Again, func(id string) bool { return slices.Contains(s.seen, id) })
	if err != nil {
		return err
	}
	return notes.Progresses.Put(w, graph.Digest(conversation), done)
}
