package recall

import (
	"cmp"
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/internal/vec"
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
		texts, cued := c.memoryTexts.probe(vector, baseline, terms.Asked(m.Content)), c.memoryTexts.probe(nil, 0, terms.Asked(cues))
		leads, done := texts.newLeads()
		defer done()
		// One cue of several is a full hint.
		const ownWords, cueWords, mostCues = 0.5, 2, 0.25
		cued.leadByKeywords(leads, cueWords)
		for _, term := range cued.terms {
			for _, p := range term.postings {
				leads[p.doc] = min(leads[p.doc], steps(mostCues))
			}
		}
		texts.leadByKeywords(leads, ownWords)
		admit := c.kinds.byKind(func(d doc) bool {
			if c.memoryOf[d] == nil {
				return false
			}
			v := c.memoryOf[d].current()
			holds := v.lifecycleAt(at(m.UpdatedAt)) == graph.Active || v.lifecycle != graph.Archived && v.valid.holds(at(m.ValidFrom))
			return holds && v.doc == d && v.project == m.Project && v.privateTo == m.PrivateTo && !v.note
		})
		best := top[hit]{limit: limit, order: byScore}
		for d, bound := range texts.best(search{leads, 1, limit, nil, admit}) {
			if last, full := best.last(); full && bound < last.score {
				break
			}
			e, score := c.memoryOf[d], texts.meaning(d)+ownWords*texts.keywords(d)+min(cueWords*cued.keywords(d), mostCues)
			// With no meaning to go by, any shared word is a lead.
			if admit(d) && e.id != m.ID && (score >= faintlyRelated || score > 0 && (vector == nil || !texts.docs[d].embedded)) {
				best.add(hit{pick: e.latest(), doc: d, score: score, said: e.current().said})
			}
		}
		for _, h := range best.sorted() {
			other, ok, err := loadVersion(r, h.entry.id, h.version)
			if err != nil {
				return err
			}
			if ok && vector != nil && texts.docs[h.doc].embedded {
				found = append(found, Neighbour{other, texts.meaning(h.doc)})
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
			vector = vec.Unpack(stored[i].Values)
		}
		return err
	})
	if vector == nil {
		if made, err := model.Embed(x.priority.background(ctx), []string{m.Content}); err == nil {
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
				made, err := model.Embed(x.priority.background(ctx), []string{text})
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
