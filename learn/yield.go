package learn

import (
	"cmp"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
)

func recordYield(w graph.Writer, turn, id string) error {
	ids, _, err := audience.Yields.Get(w, turn)
	return cmp.Or(err, audience.Yields.Put(w, turn, append(ids, id), turn))
}

func notesOn(r graph.Reader, turn string) ([]graph.Memory, error) {
	derived, err := graph.DerivedFrom(r, turn)
	return slices.DeleteFunc(derived, func(m graph.Memory) bool { return m.Source.Kind != graph.FromConsolidation }), err
}

// learnedFrom ties a memory to the notes on its turn, which may say the same: they
// go when it does, and are as sensitive as it is.
func learnedFrom(w graph.Writer, turn string, m graph.Memory, now time.Time) error {
	notes, err := notesOn(w, turn)
	for _, note := range notes {
		note.Evidence, note.Sensitive = append(note.Evidence, m.ID), note.Sensitive || m.Sensitive
		if err == nil {
			_, err = graph.Edit(w, note, nil, now)
		}
	}
	return cmp.Or(err, recordYield(w, turn, m.ID))
}

// unnote deletes the notes on a turn, and has their turns distilled again.
func unnote(w graph.Writer, turn string, now time.Time) error {
	notes, err := notesOn(w, turn)
	if err != nil {
		return err
	}
	for _, note := range notes {
		if err := withdraw(w, note, now); err != nil {
			return err
		}
	}
	return nil
}

// withdraw deletes a note, and has its turns distilled again.
func withdraw(w graph.Writer, note graph.Memory, now time.Time) error {
	key := graph.Digest(note.Source.Conversation)
	done, _, err := distilled.Get(w, key)
	if err != nil {
		return err
	}
	if _, _, err := graph.Lookup(note, graph.Delete(w, note.ID, now)); err != nil {
		return err
	}
	done.Again = append(done.Again, note.Evidence...)
	return distilled.Put(w, key, done)
}
