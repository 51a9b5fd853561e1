package learn

import (
	"cmp"
	"context"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// A comparison is a memory's place in the queue for being compared with its
// neighbours. It is stored with the memory, so none is missed after a crash.
type comparison struct {
	Memory  string `json:"memory"`
	Version int    `json:"version"`
}

const (
	uncompared graph.ItemKind[comparison] = graph.UncomparedKind
	// halfCompared were compared with no embedding model, and are again with one.
	halfCompared graph.ItemKind[comparison] = "half-compared"

	compareBatch = 32
	// settleWait bounds how long a read waits for the comparisons before it.
	settleWait = 3 * time.Second
)

func queueComparison(w graph.Writer, m graph.Memory) error {
	if !statesSomething(m) {
		return nil
	}
	return uncompared.Put(w, m.ID, comparison{m.ID, m.Version}, m.ID)
}

func (l *Learner) uncompared(ctx context.Context, user string, limit int) ([]comparison, error) {
	return l.queued(ctx, user, uncompared, limit)
}

func (l *Learner) queued(ctx context.Context, user string, queue graph.ItemKind[comparison], limit int) (list []comparison, err error) {
	err = l.store.View(ctx, user, func(r graph.Reader) error {
		for c, err := range queue.All(r) {
			if list = append(list, c); err != nil || len(list) == limit {
				return err
			}
		}
		return nil
	})
	return list, err
}

// Settle lets a read see the effects of what was stored just before it, such as
// an older fact retired. It does not wait for a long queue, and if it fails the
// worker goes on.
func (l *Learner) Settle(ctx context.Context, user string) {
	// Looking costs as much as the queue was ever long, until the store has compacted it.
	if !l.comparing.mayBeShort(user) {
		return
	}
	if list, err := l.uncompared(ctx, user, compareBatch+1); err == nil && len(list) > 0 && len(list) <= compareBatch {
		ctx, cancel := context.WithTimeout(ctx, settleWait)
		defer cancel()
		_, _ = l.compareSome(ctx, user, uncompared)
	}
}

func (l *Learner) compareWaiting(ctx context.Context, user string) {
	n, err := l.compareSome(ctx, user, uncompared)
	l.comparing.took(user, n == compareBatch)
	if n == 0 && err == nil {
		n, err = l.compareSome(ctx, user, halfCompared)
	}
	if l.warn(ctx, "compare memories", err); err != nil {
		l.comparing.note(user, l.settings.Now().Add(firstBackOff))
	} else if n > 0 {
		l.comparing.note(user, time.Time{})
	}
}

// compareSome works through a batch of a queue, and returns its size.
func (l *Learner) compareSome(ctx context.Context, user string, queue graph.ItemKind[comparison]) (int, error) {
	release, err := l.comparing.claim(ctx, user)
	if err != nil {
		return 0, err
	}
	defer release()
	list, err := l.queued(ctx, user, queue, compareBatch)
	if err != nil || len(list) == 0 {
		return 0, err
	}
	embedded := l.index.EmbedMemories(ctx, user)
	if !embedded && queue == halfCompared {
		return 0, nil
	}
	found := make([][]finding, len(list))
	for i, c := range list {
		if found[i], err = l.findingsOf(ctx, user, c.Memory); err != nil {
			return 0, err
		}
	}
	return len(list), l.store.Update(ctx, user, func(w graph.Writer) (err error) {
		for i, c := range list {
			// An edit since then has queued it again.
			if still, _, getErr := queue.Get(w, c.Memory); still == c {
				err = cmp.Or(err, queue.Delete(w, c.Memory), apply(w, found[i], l.settings.Now(), Outcome{}))
				if !embedded {
					err = cmp.Or(err, halfCompared.Put(w, c.Memory, c, c.Memory))
				}
			} else {
				err = cmp.Or(err, getErr)
			}
		}
		return err
	})
}

func (l *Learner) findingsOf(ctx context.Context, user, id string) ([]finding, error) {
	var m graph.Memory
	found := false
	err := l.store.View(ctx, user, func(r graph.Reader) (err error) {
		m, found, err = graph.Lookup(r.Memory(id))
		return err
	})
	if !found || !statesSomething(m) {
		return nil, err
	}
	return l.findings(ctx, user, m)
}

// reconcile builds the index afresh, and compares every active memory with its
// neighbours. That finds what imported memories contradict and agree on.
func (l *Learner) reconcile(ctx context.Context, f settings.Frame, job *Job) error {
	if err := l.index.Rebuild(ctx, f.User); err != nil {
		return err
	}
	l.index.EmbedMemories(ctx, f.User)
	f.Scope = graph.Scope{User: f.User, Project: graph.AllProjects}
	ids, err := l.index.Select(ctx, f, recall.Filter{}, false)
	for _, id := range ids {
		var found []finding
		if found, err = l.findingsOf(ctx, f.User, id); err == nil && len(found) > 0 {
			err = l.store.Update(ctx, f.User, func(w graph.Writer) error { return apply(w, found, l.settings.Now(), job.Result) })
		}
		if err != nil {
			return err
		}
		job.Result["compared"]++
	}
	return err
}
