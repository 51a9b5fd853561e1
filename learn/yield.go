package learn

import (
	"cmp"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// yielded holds, for a turn, the ids of the memories that were learned from it
// and of the proposals from it that were rejected. If one of them is not stored,
// the owner did not want it, and no note may bring it back from the turn.
const yielded graph.ItemKind[[]string] = "yielded"

func recordYield(w graph.Writer, turn, id string) error {
	ids, _, err := yielded.Get(w, turn)
	return cmp.Or(err, yielded.Put(w, turn, append(ids, id), turn))
}

// isWithheld reports whether a turn is to be left out of notes.
func isWithheld(r graph.Reader, turn string) (bool, error) {
	ids, _, err := yielded.Get(r, turn)
	standing, existErr := exist(r, ids...)
	return !standing, cmp.Or(err, existErr)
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
	for _, note := range notes {
		key := graph.Digest(note.Source.Conversation)
		done, _, doneErr := distilled.Get(w, key)
		done.Again = append(done.Again, note.Evidence...)
		_, _, deleteErr := graph.Lookup(note, graph.Delete(w, note.ID, now))
		err = cmp.Or(err, doneErr, deleteErr, distilled.Put(w, key, done))
	}
	return err
}
