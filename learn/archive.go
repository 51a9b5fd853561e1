package learn

import (
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// Archive puts a memory away.
func Archive(w graph.Writer, m graph.Memory, now time.Time) (graph.Memory, error) {
	m.Lifecycle = graph.Archived
	return graph.Edit(w, m, nil, now)
}

// TakeBack restores what a memory retired, if that memory was stored without asking, is the newest
// of its lineage, and is now put away.
func TakeBack(w graph.Writer, m graph.Memory, now time.Time) error {
	links, err := w.LinksOf(m.ID)
	if err != nil || m.Source.Kind != graph.FromInference || m.Source.Confirmed ||
		slices.ContainsFunc(links, func(l graph.Link) bool { return l.Type == graph.Supersedes && l.To == m.ID }) {
		return err
	}
	return retractAll(w, m.ID, now, func(l graph.Link) bool { return l.Type == graph.Supersedes && l.Reason != Merged })
}

// retractAll deletes those of a memory's automatic links that pass a test.
func retractAll(w graph.Writer, id string, now time.Time, wanted func(graph.Link) bool) error {
	links, err := w.LinksOf(id)
	for _, l := range links {
		if err == nil && l.Reason != "" && wanted(l) {
			err = graph.Retract(w, l, now)
		}
	}
	return err
}
