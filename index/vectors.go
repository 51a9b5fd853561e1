package index

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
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

// Vectors gives every text of an index its vector. It is safe for concurrent use.
type Vectors struct {
	index    *Index
	store    graph.Store
	embedder *embedder.Embedder
	priority priority
	crowded  atomic.Bool // the store has more than a few users
	wake     chan struct{}

	mu      sync.Mutex
	stale   map[string]bool // users who may have texts without vectors
	wanting map[string]bool // those that were last taken from stale
}

// Prioritize makes background embedding give way to a query, until done is called.
func (v *Vectors) Prioritize() (done func()) { return v.priority.query() }

// Background returns a context in which a model gives way to queries.
func (v *Vectors) Background(ctx context.Context) context.Context { return v.priority.background(ctx) }

// Embed gives every text a vector, as texts arrive, until ctx ends. Its queue
// is the texts that have none from the model in use, so it resumes after a
// crash or a change of model with nothing else to keep.
func (v *Vectors) Embed(ctx context.Context, log *slog.Logger) {
	watch := v.store.Watch
	if peers := v.store.Peers(); peers != nil {
		watch = peers.WatchOwn // each server embeds what was written through it
	}
	defer watch(v.markStale)()
	select {
	case <-v.embedder.Ready():
	case <-ctx.Done():
		return
	}
	users, err := v.ActiveUsers(ctx)
	if err != nil && ctx.Err() == nil {
		log.Error("list the users", "error", err)
	}
	for _, user := range users {
		v.markStale(user)
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-v.wake:
		}
		// One batch each, so that one user's import does not hold up the others.
		for _, user := range v.takeStale() {
			n, err := v.EmbedSome(ctx, user, true, true)
			if n > 0 || err != nil {
				v.markStale(user)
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

// ActiveUsers returns the users who may have work to do: in a small store all, and in a
// large one those who have jobs, or whose texts are being embedded.
// Another's texts get their vectors when that user is next read.
func (v *Vectors) ActiveUsers(ctx context.Context) ([]string, error) {
	if !v.crowded.Load() {
		users, err := v.store.Users(ctx)
		if err != nil || len(users) <= fewUsers {
			return users, err
		}
		v.crowded.Store(true)
	}
	users, err := v.store.Busy(ctx)
	v.mu.Lock()
	defer v.mu.Unlock()
	users = slices.AppendSeq(slices.AppendSeq(users, maps.Keys(v.stale)), maps.Keys(v.wanting))
	slices.Sort(users)
	return slices.Compact(users), err
}

func (v *Vectors) markStale(user string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.stale[user] = true
	select {
	case v.wake <- struct{}{}:
	default:
	}
}

func (v *Vectors) takeStale() []string {
	v.mu.Lock()
	defer v.mu.Unlock()
	v.wanting, v.stale = v.stale, map[string]bool{}
	return slices.Collect(maps.Keys(v.wanting))
}

// Unembedded counts a user's texts that wait for a vector.
func (v *Vectors) Unembedded(ctx context.Context, user string) (int, error) {
	return v.queued(ctx, user, true, true)
}

func (v *Vectors) queued(ctx context.Context, user string, memories, turns bool) (n int, err error) {
	err = v.index.Read(ctx, user, func(c *Catalog, _ graph.Reader) error {
		n = c.unembedded(memories, turns)
		return nil
	})
	return n, err
}

// unembedded counts the texts that have no vector. Proposals always count, as they are compared
// with memories and quoted with turns.
func (c *Catalog) unembedded(memories, turns bool) (n int) {
	if memories {
		n += c.MemoryTexts.Missing
	}
	if turns {
		n += c.TurnTexts.Missing
	}
	return n + c.ProposalTexts.Missing
}

// FinishShortQueue lets a recall find by meaning what was stored just before it.
// If that fails, the recall goes on without.
func (v *Vectors) FinishShortQueue(ctx context.Context, user string, memories, turns bool) {
	if !v.HasModel() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, EmbedWait)
	defer cancel()
	for range shortQueue / embedBatch {
		n, err := v.queued(ctx, user, memories, turns)
		if err != nil || n == 0 || n > shortQueue || n > 1 && time.Since(time.Unix(0, v.index.entry(user).importing.Load())).Abs() < importLull {
			return
		}
		if _, err := v.EmbedSome(ctx, user, memories, turns); err != nil {
			return
		}
	}
}

// EmbedSome embeds one batch, and returns its size.
func (v *Vectors) EmbedSome(ctx context.Context, user string, memories, turns bool) (int, error) {
	working := v.priority.background(ctx)
	s := v.index.entry(user)
	select {
	case s.embedding <- struct{}{}:
		defer func() { <-s.embedding }()
	case <-ctx.Done():
		return 0, ctx.Err()
	}
	var batch textBatch
	err := v.index.Read(ctx, user, func(c *Catalog, r graph.Reader) error {
		if c.unembedded(true, true) > shortQueue {
			s.importing.Store(time.Now().UnixNano())
		}
		return batch.fill(c, r, memories, turns)
	})
	if err != nil || len(batch.ids) == 0 {
		return 0, err
	}
	model := v.embedder.Current()
	vectors, err := model.Embed(working, batch.texts)
	if err != nil {
		return 0, err
	}
	return len(vectors), v.store.Update(ctx, user, func(w graph.Writer) error { return batch.store(w, model, vectors) })
}

// A textBatch is texts to embed, and the records that they belong to.
type textBatch struct {
	ids, texts []string
	// How many at the front are memories, and how many at the end are proposals.
	memories, proposals int
}

func (b *textBatch) fill(c *Catalog, r graph.Reader, memories, turns bool) error {
	if memories {
		for _, d := range c.MemoryTexts.Unembedded(embedBatch) {
			e := c.MemoryOf[d]
			m, found, err := LoadVersion(r, e.ID, 1+slices.IndexFunc(e.Versions, func(s Version) bool { return s.Doc == d }))
			if err != nil {
				return err
			}
			if found {
				b.ids, b.texts = append(b.ids, m.ID), append(b.texts, m.Content)
			}
		}
	}
	if b.memories = len(b.ids); turns {
		for _, d := range c.TurnTexts.Unembedded(embedBatch - b.memories) {
			t, found, err := graph.Lookup(r.Turn(c.TurnOf[d].ID))
			if err != nil {
				return err
			}
			if found {
				b.ids, b.texts = append(b.ids, t.ID), append(b.texts, t.Content)
			}
		}
	}
	for _, d := range c.ProposalTexts.Unembedded(embedBatch - len(b.ids)) {
		p, found, err := Proposals.Get(r, c.ProposalOf[d].ID)
		if err != nil {
			return err
		}
		if found {
			b.ids, b.texts, b.proposals = append(b.ids, p.ID), append(b.texts, p.Content), b.proposals+1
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
		if _, waits, err := Proposals.Get(w, id); !waits {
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
func (v *Vectors) Ready() <-chan struct{} { return v.embedder.Ready() }

// EmbedWait bounds each wait for the embedder, which may be across a network.
const EmbedWait = 3 * time.Second
