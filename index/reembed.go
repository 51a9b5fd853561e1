package index

import (
	"context"
	"errors"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
)

// Reembed makes each of a user's vectors again, and counts them. The old ones
// serve until they are replaced, so recall by meaning goes on meanwhile. It is
// for an endpoint whose model changed under the same name.
func (v *Vectors) Reembed(ctx context.Context, user string) (n int, err error) {
	model := v.embedder.Await(ctx)
	if model == nil {
		return 0, errors.New("the embedding model is " + v.embedder.Status().State)
	}
	var memories, turns []string
	err = v.index.Read(ctx, user, func(c *Catalog, _ graph.Reader) error {
		for id := range c.Memories {
			memories = append(memories, id)
		}
		for id := range c.Turns {
			turns = append(turns, id)
		}
		return nil
	})
	for i, ids := range [][]string{memories, turns} {
		for part := range slices.Chunk(ids, embedBatch) {
			var batch textBatch
			if err != nil {
				return n, err
			}
			if err := v.store.View(ctx, user, func(r graph.Reader) error { return batch.load(r, part, i == 0) }); err != nil {
				return n, err
			}
			vectors, err := model.Embed(ctx, batch.texts)
			if err == nil {
				err = v.store.Update(ctx, user, func(w graph.Writer) error { return batch.store(w, model, vectors) })
			}
			if n += len(vectors); err != nil {
				return n, err
			}
		}
	}
	if err != nil {
		return n, err
	}
	return n, v.index.Rebuild(ctx, user)
}

// load reads the texts of some turns, or every wording of some memories.
func (b *textBatch) load(r graph.Reader, ids []string, memories bool) error {
	for _, id := range ids {
		texts, err := textsOf(r, id, memories)
		if _, _, err := graph.Lookup(texts, err); err != nil {
			return err
		}
		for _, text := range texts {
			b.ids, b.texts = append(b.ids, id), append(b.texts, text)
		}
	}
	if memories {
		b.memories = len(b.ids)
	}
	return nil
}

func textsOf(r graph.Reader, id string, isMemory bool) (texts []string, err error) {
	if !isMemory {
		t, err := r.Turn(id)
		if err != nil {
			return nil, err
		}
		return []string{t.Content}, nil
	}
	m, err := r.Memory(id)
	if err != nil {
		return nil, err
	}
	versions, err := graph.AllVersions(r, m)
	for _, v := range versions {
		if !slices.Contains(texts, v.Content) {
			texts = append(texts, v.Content)
		}
	}
	return texts, err
}
