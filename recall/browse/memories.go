package browse

import (
	"context"
	"errors"
	"slices"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// Describe describes a memory that the caller already holds.
func (b *Browser) Describe(ctx context.Context, f settings.Frame, m graph.Memory) (view recall.Memory, err error) {
	err = b.store.View(ctx, f.User, func(r graph.Reader) error {
		view, err = recall.Describe(r, f, m)
		return err
	})
	return view, err
}

// Memory returns the memory with an id or a slug, or the shared one with that id.
func (b *Browser) Memory(ctx context.Context, f settings.Frame, ref string) (recall.Memory, error) {
	views, err := b.around(ctx, f, ref, func(_ graph.Reader, m graph.Memory) ([]graph.Memory, error) { return []graph.Memory{m}, nil })
	if errors.Is(err, graph.ErrNotFound) && graph.ValidID(ref) && f.User != graph.SharedUser {
		return b.Memory(ctx, f.Sharing(), ref)
	} else if err != nil {
		return recall.Memory{}, err
	}
	return views[0], nil
}

// History returns a memory's lineage, oldest first.
func (b *Browser) History(ctx context.Context, f settings.Frame, ref string) ([]recall.Memory, error) {
	return b.around(ctx, f, ref, func(r graph.Reader, m graph.Memory) ([]graph.Memory, error) { return graph.Lineage(r, m.ID) })
}

// Versions returns a memory as it was after each edit, oldest first.
func (b *Browser) Versions(ctx context.Context, f settings.Frame, ref string) ([]recall.Memory, error) {
	return b.around(ctx, f, ref, graph.AllVersions)
}

func (b *Browser) around(ctx context.Context, f settings.Frame, ref string, list func(graph.Reader, graph.Memory) ([]graph.Memory, error)) ([]recall.Memory, error) {
	var views []recall.Memory
	reader := audience.Of(f).Everywhere()
	err := b.store.View(ctx, f.User, func(r graph.Reader) error {
		m, err := graph.Find(r, f.Scope, ref)
		if err != nil {
			return err
		}
		memories, err := list(r, m)
		for _, m := range memories {
			if err == nil && reader.Shown(audience.LabelsOf(m)) {
				var view recall.Memory
				view, err = recall.Describe(r, f, m)
				views = append(views, view)
			}
		}
		return err
	})
	if err != nil || !slices.ContainsFunc(views, func(m recall.Memory) bool { return audience.IsNote(m.Memory) }) {
		return views, err
	}
	err = b.index.Read(ctx, f.User, func(c *index.Catalog, _ graph.Reader) error {
		if views = slices.DeleteFunc(views, func(m recall.Memory) bool { return c.Memories[m.ID] == nil || !c.Shown(reader, c.Memories[m.ID]) }); len(views) == 0 {
			return graph.ErrNoMemory()
		}
		return nil
	})
	return views, err
}
