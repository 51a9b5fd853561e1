package learn

import (
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
)

// This file says what happens when a memory changes one of another project, or a global one.

// IsPersonal reports whether the change from one memory to another is in the owner's own life, and
// so holds in every project. Anything else is a project's convention. An agent's word never makes
// another's memory global, and never reaches into another project.
func IsPersonal(older, newer graph.Memory) bool {
	if newer.Layer == graph.LayerProjects || newer.Project != "" && older.Source.ByAgent() && !newer.Source.ByAgent() || older.Project != "" && newer.Project != "" && newer.Source.ByAgent() {
		return false
	}
	if older.Layer.IsPersonal() {
		return older.Category != graph.CategoryPreference
	}
	return older.Category == graph.CategoryFact && older.Layer != graph.LayerProjects && language.SpeaksOfSelf(older.Content)
}

// MakeGlobal moves a successor out of its project if what it replaces was seen elsewhere, since
// the other projects would then have neither.
func MakeGlobal(w graph.Writer, successor string, old graph.Memory, now time.Time) error {
	m, err := w.Memory(successor)
	if err != nil || m.Project == old.Project || m.Project == "" {
		return err
	}
	m.Project = ""
	_, err = graph.Edit(w, m, nil, now)
	return err
}

// resolve is [graph.ResolveConflict] for a conflict that may be between two scopes.
func resolve(w graph.Writer, conflict graph.Link, kept graph.Memory, now time.Time) (graph.Link, error) {
	other, err := w.Memory(conflict.Other(kept.ID))
	if err != nil {
		return conflict, err
	}
	crosses := conflict.Reason != "" && kept.Project != "" && kept.Project != other.Project && (kept.ID == conflict.From || kept.ID == conflict.To)
	if crosses && other.Project == "" && !IsPersonal(other, kept) && !IsPersonal(kept, other) {
		if conflict, err = graph.ResolveConflict(w, conflict.ID, "", now); err == nil {
			_, _, err = graph.Connect(w, kept.ID, graph.Overrides, other.ID, now)
		}
		return conflict, err
	}
	if conflict, err = graph.ResolveConflict(w, conflict.ID, kept.ID, now); err != nil || !crosses {
		return conflict, err
	}
	return conflict, MakeGlobal(w, kept.ID, other, now)
}
