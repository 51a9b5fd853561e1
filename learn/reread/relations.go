package reread

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/item"
	"github.com/hyphel-memory/hyphel/settings"
)

// relationsAtOnce is how many texts are read between two commits. A restart repeats no more than those.
const relationsAtOnce = 64

// queueRelations lists the memories and the proposals that a user had before a time.
func (rr *Rereader) queueRelations(ctx context.Context, user string, before graph.Instant) error {
	ids, err := graph.View(ctx, rr.Writer.Store, user, func(r graph.Reader) (ids []string, err error) {
		err = graph.Each(r.Memories(), func(m graph.Memory) error {
			if graph.At(m.CreatedAt) < before {
				ids = append(ids, m.ID)
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
		err = learn.Proposals.Each(r, func(id string, p learn.Proposal) {
			if graph.At(p.CreatedAt) < before {
				ids = append(ids, id)
			}
		})
		return ids, err
	})
	if err != nil {
		return err
	}
	_, err = graph.InBatches(ctx, rr.Writer.Store, user, ids, func(w graph.Writer, id string) (bool, error) { return true, learn.Unrelated.Put(w, id, id) })
	return err
}

// readRelations works through the list of texts whose relations have not been read.
func (rr *Rereader) readRelations(ctx context.Context, f settings.Frame, job *jobs.Job) error {
	store := rr.Writer.Store
	ids, err := graph.View(ctx, store, f.User, func(r graph.Reader) ([]string, error) { return graph.Collect(learn.Unrelated.All(r)) })
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, relationsAtOnce) {
		drafts := make([]graph.Draft, len(batch))
		for i, id := range batch {
			if drafts[i], err = rr.readText(ctx, f.User, id); err != nil {
				return err
			} else if drafts[i].Unread != nil {
				return learn.AwaitModel(f.Clock)
			}
		}
		err := store.Update(ctx, f.User, func(w graph.Writer) error {
			for i, id := range batch {
				if err := takeRelations(w, f, id, drafts[i]); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
		job.Result["related"] += len(batch)
	}
	return nil
}

// readText reads a memory or a proposal. The draft is empty if that has gone, or can state no relation.
func (rr *Rereader) readText(ctx context.Context, user, id string) (graph.Draft, error) {
	m, err := graph.View(ctx, rr.Writer.Store, user, func(r graph.Reader) (graph.Memory, error) {
		if p, waits, err := learn.Proposals.Get(r, id); waits || err != nil {
			return p.AsMemory(), err
		}
		m, _, err := graph.Lookup(r.Memory(id))
		return m, err
	})
	if err != nil || m.Content == "" || m.Source.Kind == graph.FromToolError || m.Source.Kind == graph.FromConsolidation {
		return graph.Draft{}, err
	}
	d, err := rr.Writer.ReadNames(rr.Writer.Index.Vectors.Background(ctx), user, m)
	item.Setting{}.Attribute(&d)
	return d, err
}

func takeRelations(w graph.Writer, f settings.Frame, id string, read graph.Draft) error {
	if err := learn.Unrelated.Delete(w, id); err != nil || len(read.Claims) == 0 {
		return err
	}
	if p, waits, err := learn.Proposals.Get(w, id); err != nil {
		return err
	} else if waits {
		p.Relations = read.Stated()
		return p.Update(w)
	}
	m, found, err := graph.Lookup(w.Memory(id))
	if !found || m.Content != read.Content { // an edit has read it since
		return err
	}
	return graph.AddRelations(w, m, read.Reading, f.Clock)
}
