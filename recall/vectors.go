package recall

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/vec"
)

const (
	embedBatch = 32
	// A recall waits for at most this many texts to be embedded. A longer queue
	// is an import, and its texts are found by their words meanwhile.
	shortQueue = 128
	// Nor does it wait between two parts of an import.
	importLull = 500 * time.Millisecond
	embedPause = 5 * time.Second
)

// Embed gives every text a vector, as texts arrive, until ctx ends. Its queue
// is the texts that have none from the model in use, so it resumes after a
// crash or a change of model with nothing else to keep.
func (x *Index) Embed(ctx context.Context, log *slog.Logger) {
	watch := x.store.Watch
	if peers := x.store.Peers(); peers != nil {
		watch = peers.WatchOwn // each server embeds what was written through it
	}
	defer watch(x.markStale)()
	select {
	case <-x.embedder.Ready():
	case <-ctx.Done():
		return
	}
	users, err := x.Attended(ctx)
	if err != nil && ctx.Err() == nil {
		log.Error("list the users", "error", err)
	}
	for _, user := range users {
		x.markStale(user)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-x.wake:
		}
		// One batch each, so that one user's import does not hold up the others.
		for _, user := range x.takeStale() {
			n, err := x.embedSome(ctx, user, true, true)
			if n > 0 || err != nil {
				x.markStale(user)
			}
			if err != nil && ctx.Err() == nil {
				log.Warn("embedding failed, and will be tried again", "error", err)
				select {
				case <-ctx.Done():
				case <-time.After(embedPause):
				}
			}
		}
	}
}

// fewUsers is how many users a server looks after without being asked about them.
const fewUsers = 100

// Attended returns the users who may have work to do: in a small store all, and in a
// large one those who have jobs, or whose texts are being embedded.
// Another's texts get their vectors when that user is next read.
func (x *Index) Attended(ctx context.Context) ([]string, error) {
	if !x.crowded.Load() {
		users, err := x.store.Users(ctx)
		if err != nil || len(users) <= fewUsers {
			return users, err
		}
		x.crowded.Store(true)
	}
	users, err := x.store.Busy(ctx)
	x.mu.Lock()
	defer x.mu.Unlock()
	users = slices.AppendSeq(slices.AppendSeq(users, maps.Keys(x.stale)), maps.Keys(x.wanting))
	slices.Sort(users)
	return slices.Compact(users), err
}

func (x *Index) markStale(user string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.stale[user] = true
	select {
	case x.wake <- struct{}{}:
	default:
	}
}

func (x *Index) takeStale() []string {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.wanting, x.stale = x.stale, map[string]bool{}
	return slices.Collect(maps.Keys(x.wanting))
}

// Unembedded counts a user's texts that wait for a vector.
func (x *Index) Unembedded(ctx context.Context, user string) (int, error) {
	return x.queued(ctx, user, true, true)
}

func (x *Index) queued(ctx context.Context, user string, memories, turns bool) (n int, err error) {
	err = x.read(ctx, user, func(c *catalog, _ graph.Reader) error {
		n = c.unembedded(memories, turns)
		return nil
	})
	return n, err
}

// unembedded counts the texts that have no vector. Proposals count as turns.
func (c *catalog) unembedded(memories, turns bool) (n int) {
	if memories {
		n += c.memoryTexts.missing
	}
	if turns {
		n += c.turnTexts.missing + c.proposalTexts.missing
	}
	return n
}

// finishShortQueue lets a recall find by meaning what was stored just before it.
// If that fails, the recall goes on without.
func (x *Index) finishShortQueue(ctx context.Context, user string, memories, turns bool) {
	if model := x.embedder.Current(); model == nil || model.Failing() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, embedWait)
	defer cancel()
	for range shortQueue / embedBatch {
		n, err := x.queued(ctx, user, memories, turns)
		if err != nil || n == 0 || n > shortQueue || n > 1 && time.Since(time.Unix(0, x.shelf(user).importing.Load())).Abs() < importLull {
			return
		}
		if _, err := x.embedSome(ctx, user, memories, turns); err != nil {
			return
		}
	}
}

// embedSome embeds one batch, and returns its size.
func (x *Index) embedSome(ctx context.Context, user string, memories, turns bool) (int, error) {
	working := x.priority.background(ctx)
	s := x.shelf(user)
	select {
	case s.embedding <- struct{}{}:
		defer func() { <-s.embedding }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	var batch textBatch
	err := x.read(ctx, user, func(c *catalog, r graph.Reader) error {
		if c.unembedded(true, true) > shortQueue {
			s.importing.Store(time.Now().UnixNano())
		}
		return batch.fill(c, r, memories, turns)
	})
	if err != nil || len(batch.ids) == 0 {
		return 0, err
	}
	model := x.embedder.Current()
	vectors, err := model.Embed(working, batch.texts)
	if err != nil {
		return 0, err
	}
	return len(vectors), x.store.Update(ctx, user, func(w graph.Writer) error { return batch.store(w, model, vectors) })
}

// A textBatch is texts to embed, and the records that they belong to.
type textBatch struct {
	ids, texts []string
	// How many at the front are memories, and how many at the end are proposals.
	memories, proposals int
}

func (b *textBatch) fill(c *catalog, r graph.Reader, memories, turns bool) error {
	if memories {
		for _, d := range c.memoryTexts.unembedded(embedBatch) {
			e := c.memoryOf[d]
			m, found, err := loadVersion(r, e.id, 1+slices.IndexFunc(e.states, func(s state) bool { return s.doc == d }))
			if err != nil {
				return err
			}
			if found {
				b.ids, b.texts = append(b.ids, m.ID), append(b.texts, m.Content)
			}
		}
	}
	if b.memories = len(b.ids); turns {
		for _, d := range c.turnTexts.unembedded(embedBatch - b.memories) {
			t, found, err := graph.Lookup(r.Turn(c.turnOf[d].id))
			if err != nil {
				return err
			}
			if found {
				b.ids, b.texts = append(b.ids, t.ID), append(b.texts, t.Content)
			}
		}
		for _, d := range c.proposalTexts.unembedded(embedBatch - len(b.ids)) {
			p, found, err := proposals.Get(r, c.proposalOf[d].id)
			if err != nil {
				return err
			}
			if found {
				b.ids, b.texts, b.proposals = append(b.ids, p.ID), append(b.texts, p.Content), b.proposals+1
			}
		}
	}
	return nil
}

func (b *textBatch) store(w graph.Writer, model *embedder.Model, vectors [][]float32) error {
	for i, id := range b.ids {
		stored, err := b.put(w, i, graph.Vector{Text: graph.Digest(b.texts[i]), Model: model.ID, Values: vec.Pack(vectors[i])})
		if stored && err == nil {
			err = w.Log(graph.VectorStored, id)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// put skips a text that was deleted meanwhile, whose vector nothing would remove.
func (b *textBatch) put(w graph.Writer, i int, v graph.Vector) (stored bool, err error) {
	switch id := b.ids[i]; {
	case i < b.memories:
		_, stored, err = graph.Lookup(w.Memory(id))
	case i >= len(b.ids)-b.proposals:
		if _, waits, err := proposals.Get(w, id); !waits {
			return false, err
		}
		return true, proposalVectors.Put(w, id, v)
	default:
		var t graph.Turn
		t, _, err = graph.Lookup(w.Turn(id))
		stored = t.Content == b.texts[i]
	}
	if !stored {
		return false, err
	}
	return true, w.PutVector(b.ids[i], v)
}

// Ready is closed once there is an embedding model.
func (x *Index) Ready() <-chan struct{} { return x.embedder.Ready() }
