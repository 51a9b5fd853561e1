package index

import (
	"cmp"
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/vec"
)

// vectorOf returns a memory's stored vector, or else a new one, or else nil.
func (v *Vectors) vectorOf(ctx context.Context, user string, m graph.Memory) (vector []float32, baseline float32) {
	model := v.embedder.Current()
	if model == nil || model.Failing() || !model.Understands(m.Content) {
		return nil, 0
	}
	_ = v.store.View(ctx, user, func(r graph.Reader) error { // it can be made again
		stored, err := r.Vectors(m.ID)
		if i := slices.IndexFunc(stored, func(v graph.Vector) bool { return v.Model == model.ID && v.Text == graph.Digest(m.Content) }); i >= 0 {
			vector = vec.Unpack(stored[i].Values)
		}
		return err
	})
	if vector == nil {
		if made, err := model.Embed(v.priority.background(ctx), []string{m.Content}); err == nil {
			vector = made[0]
		}
	}
	return vector, model.Baseline
}

// HasModel reports whether texts can be embedded now.
func (v *Vectors) HasModel() bool {
	model := v.embedder.Current()
	return model != nil && !model.Failing()
}

// EmbedMemories returns when a user's memories have their vectors, or cannot get
// them now. It reports whether they have.
func (v *Vectors) EmbedMemories(ctx context.Context, user string) bool {
	waiting, cancel := context.WithTimeout(ctx, EmbedWait)
	defer cancel()
	if model := v.embedder.Await(waiting); model == nil || model.Failing() {
		return false
	}
	for {
		if n, err := v.EmbedSome(ctx, user, true, false); n == 0 || cmp.Or(err, ctx.Err()) != nil {
			return err == nil && n == 0
		}
	}
}
