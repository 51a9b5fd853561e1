package recall

import (
	"cmp"
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
)

// A Neighbour is a memory that another may bear on.
type Neighbour struct {
	graph.Memory
	// Meaning says how alike the two are, from 0 to 1, or is -1 if that is unknown.
	Meaning float32
}

// Neighbours returns the memories nearest to m, which need not be stored: by
// meaning, by its words, and by other words that cues suggests. They are of its
// own project and agent, and are active or were true when m began.
func (x *Index) Neighbours(ctx context.Context, user string, m graph.Memory, cues string, limit int) (found []Neighbour, err error) {
	vector, baseline := x.vectorOf(ctx, user, m)
	err = x.read(ctx, user, func(c *catalog, r graph.Reader) error {
		texts := &c.memoryTexts
		meanings := texts.meanings(vector, baseline)
		own, cued := texts.keywords(terms.Asked(m.Content)), texts.keywords(terms.Asked(cues))
		best := top[hit]{limit: limit, order: byScore}
		for d, e := range c.memoryOf {
			// One cue of several is a full hint.
			score := meanings[d] + 0.5*own[d] + min(2*cued[d], 0.25)
			// With no meaning to go by, any shared word is a lead.
			if e == nil || e.id == m.ID || score < faintlyRelated && (score == 0 || vector != nil && texts.docs[d].embedded) {
				continue
			}
			v := e.current()
			holds := v.lifecycleAt(at(m.UpdatedAt)) == graph.Active || v.lifecycle != graph.Archived && v.valid.holds(at(m.ValidFrom))
			if holds && v.doc == doc(d) && v.project == m.Project && v.privateTo == m.PrivateTo && !v.note {
				best.add(hit{pick: e.latest(), doc: v.doc, score: score, said: v.said})
			}
		}
		for _, h := range best.sorted() {
			other, ok, err := loadVersion(r, h.entry.id, h.version)
			if err != nil {
				return err
			}
			if ok && vector != nil && texts.docs[h.doc].embedded {
				found = append(found, Neighbour{other, meanings[h.doc]})
			} else if ok {
				found = append(found, Neighbour{other, -1})
			}
		}
		return nil
	})
	return found, err
}

// vectorOf returns a memory's stored vector, or else a new one, or else nil.
func (x *Index) vectorOf(ctx context.Context, user string, m graph.Memory) (vector []float32, baseline float32) {
	model := x.embedder.Current()
	if model == nil || model.Failing() || !model.Understands(m.Content) {
		return nil, 0
	}
	_ = x.store.View(ctx, user, func(r graph.Reader) error { // it can be made again
		stored, err := r.Vectors(m.ID)
		if i := slices.IndexFunc(stored, func(v graph.Vector) bool { return v.Model == model.ID && v.Text == graph.Digest(m.Content) }); i >= 0 {
			vector = stored[i].Values
		}
		return err
	})
	if vector == nil {
		if made, err := model.Embed(ctx, []string{m.Content}); err == nil {
			vector = made[0]
		}
	}
	return vector, model.Baseline
}

// Sense returns a way to say how alike two short texts are, from 0 to 1, or nil
// if there is no model. It remembers its texts, and is for one goroutine.
func (x *Index) Sense(ctx context.Context) func(a, b string) float32 {
	model := x.embedder.Current()
	if model == nil || model.Failing() {
		return nil
	}
	vectors := map[string][]float32{}
	return func(a, b string) (cosine float32) {
		for _, text := range []string{a, b} {
			if vectors[text] == nil {
				made, err := model.Embed(ctx, []string{text})
				if err != nil {
					return 0
				}
				vectors[text] = made[0]
			}
		}
		for i, v := range vectors[a] {
			cosine += v * vectors[b][i]
		}
		return max(0, (cosine-model.Baseline)/(1-model.Baseline))
	}
}

// EmbedMemories returns when a user's memories have their vectors, or cannot get
// them now. It reports whether they have.
func (x *Index) EmbedMemories(ctx context.Context, user string) bool {
	waiting, cancel := context.WithTimeout(ctx, embedWait)
	defer cancel()
	if model := x.embedder.Await(waiting); model == nil || model.Failing() {
		return false
	}
	for {
		if n, err := x.embedSome(ctx, user, true, false); n == 0 || cmp.Or(err, ctx.Err()) != nil {
			return err == nil && n == 0
		}
	}
}
