// Package notes keeps track of which turns have been summarised in notes, and withdraws a note when
// one of its turns changes. Writing the notes is left to package summary.
package notes

import (
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
)

// RecordDerived records that a memory or a rejected proposal came from a turn.
func RecordDerived(w graph.Writer, turn, id string) error {
	ids, _, err := audience.Yields.Get(w, turn)
	if err != nil {
		return err
	}
	return audience.Yields.Put(w, turn, append(ids, id), turn)
}

// On returns the notes that cover a turn.
func On(r graph.Reader, turn string) ([]graph.Memory, error) {
	derived, err := graph.DerivedFrom(r, turn)
	return slices.DeleteFunc(derived, func(m graph.Memory) bool { return m.Source.Kind != graph.FromConsolidation }), err
}

// AddSource ties a memory to the notes on its turn, which may say the same: they
// go when it does, and are as sensitive as it is.
func AddSource(w graph.Writer, turn string, m graph.Memory, now time.Time) error {
	notes, err := On(w, turn)
	for _, note := range notes {
		note.Evidence, note.Sensitive = append(note.Evidence, m.ID), note.Sensitive || m.Sensitive
		if err == nil {
			_, err = graph.Edit(w, note, nil, now)
		}
	}
	if err != nil {
		return err
	}
	return RecordDerived(w, turn, m.ID)
}

// WithdrawAll deletes the notes on a turn, and has their turns summarised again.
func WithdrawAll(w graph.Writer, turn string, now time.Time) error {
	notes, err := On(w, turn)
	if err != nil {
		return err
	}
	for _, note := range notes {
		if err := Withdraw(w, note, now); err != nil {
			return err
		}
	}
	return nil
}

// Withdraw deletes a note, and has its turns summarised again.
func Withdraw(w graph.Writer, note graph.Memory, now time.Time) error {
	key := graph.Digest(note.Source.Conversation)
	done, _, err := Progresses.Get(w, key)
	if err != nil {
		return err
	}
	if _, _, err := graph.Lookup(note, graph.Delete(w, note.ID, now)); err != nil {
		return err
	}
	done.Again = append(done.Again, note.Evidence...)
	return Progresses.Put(w, key, done)
}
