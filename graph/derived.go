package graph

import "time"

// DerivedFrom returns the memories that have a memory or a turn as evidence.
func DerivedFrom(r Reader, id string) ([]Memory, error) { return r.MemoriesWith(evidenceKey(id)) }

// FromConversation returns the memories whose source is a conversation.
func FromConversation(r Reader, id string) ([]Memory, error) {
	return r.MemoriesWith(conversationKey(id))
}

// Answering returns the memories whose source is a question.
func Answering(r Reader, question string) ([]Memory, error) {
	return r.MemoriesWith(questionKey(question))
}

// ForgetTurn is [DeleteTurn] that also takes the memories derived from the turn.
func ForgetTurn(w Writer, id string, now time.Time) error {
	if err := DeleteTurn(w, id); err != nil {
		return err
	}
	return deleteDerived(w, id, now)
}

// deleteCopies removes all that holds the text of a memory that has just gone.
// One deletion can reach the next record first, so that may be missing.
func deleteCopies(w Writer, id string, now time.Time) error {
	turns, err := w.TurnsQuoting(id)
	for _, t := range turns {
		if err == nil {
			_, _, err = Lookup(t, ForgetTurn(w, t.ID, now))
		}
	}
	if err == nil {
		err = deleteItemsNeeding(w, id)
	}
	if err != nil {
		return err
	}
	return deleteDerived(w, id, now)
}

func deleteDerived(w Writer, id string, now time.Time) error {
	derived, err := DerivedFrom(w, id)
	for _, m := range derived {
		if err == nil {
			_, _, err = Lookup(m, Delete(w, m.ID, now))
		}
	}
	return err
}

// Quote marks a turn as a copy of some memories, so that it goes when one of
// them does. If one has gone already, the turn goes now.
func Quote(w Writer, turn string, memories []string, now time.Time) error {
	t, found, err := Lookup(w.Turn(turn))
	if !found {
		return err
	}
	for _, id := range memories {
		if _, found, err := Lookup(w.Memory(id)); err != nil {
			return err
		} else if !found {
			return ForgetTurn(w, turn, now)
		}
	}
	t.Quotes = union(t.Quotes, memories...)
	return w.PutTurn(t)
}
