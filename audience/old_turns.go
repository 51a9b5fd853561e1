package audience

import (
	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
)

// Yields hold, for a turn, the ids of the memories that were learned from it and of the
// proposals from it that were rejected.
const Yields graph.ItemKind[[]string] = "yielded"

// Disowned reports whether something that was learned from a turn has been rejected or deleted.
func Disowned(r graph.Reader, turn string) (bool, error) {
	ids, _, err := Yields.Get(r, turn)
	for _, id := range ids {
		if _, found, err := graph.Lookup(r.Memory(id)); !found {
			return true, err
		}
	}
	return false, err
}

// oldTurn decides on a turn of format 1, which has no marks. It works out from the text and
// the yields what a newer turn would have been marked for, and errs on the side of withholding.
func (f *Filter) oldTurn(t graph.Turn) (Ground, error) {
	if disowned, err := Disowned(f.graph, t.ID); disowned || err != nil {
		return Marked, err
	}
	if len(secrets.Find(t.Content)) > 0 {
		return Sensitive, nil
	}
	if _, private := language.CutPrivate(t.Content, ""); private != nil || t.Role == graph.RoleUser && language.ReadOffRecord(t.Content).This {
		return f.quoting(graph.OffRecord), nil
	}
	if t.Role == graph.RoleUser {
		return "", nil
	}
	prompt, found, err := PromptOf(f.graph, t)
	if !found {
		return "", err
	}
	return f.oldTurn(prompt)
}
