// Package reconcile keeps facts true as they change. It compares each new or edited memory with
// its neighbours, and links them: as the same, as a detail, as a conflict, or as a successor.
// A change in which a waiting proposal has a part retires nothing, and is kept as a clash.
// What a text says is left to package language, and a link's effect to package graph.
package reconcile

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	// comparedWithoutModel queues the memories to compare again once there is an embedding model.
	comparedWithoutModel graph.ItemKind[learn.Comparison] = "half-compared"

	batchSize = 32
	// catchUpWait bounds how long a read waits for the comparisons before it.
	catchUpWait = 3 * time.Second
	// coldTries lets it wait longer while the judge reads its model from disk, which a busy machine does slowly.
	coldTries = 4
	// modelPause is how often to look whether the judge has its model.
	modelPause = 2 * time.Second
)

// A Comparer works through each user's queue of memories to compare. It follows the change
// log, so no writer has to wake it. It is safe for concurrent use.
type Comparer struct {
	store     graph.Store
	index     *index.Index
	judge     language.Judge
	now       func() time.Time
	log       *slog.Logger
	scheduler *jobs.Scheduler

	emptyAt    sync.Map // by user, the number of a change at which the queue was empty
	backlogged sync.Map // the users whose queue was last found to be long
	recheck    sync.Map // the users who may have half-compared memories
}

// New returns a Comparer. Its background work is done by [Comparer.Run].
func New(store graph.Store, x *index.Index, judge language.Judge, now func() time.Time, log *slog.Logger) *Comparer {
	return &Comparer{store: store, index: x, judge: judge, now: now, log: log, scheduler: jobs.NewScheduler(store, "compare ", log)}
}

// Run compares memories as they are written, until ctx ends.
func (cm *Comparer) Run(ctx context.Context) {
	defer cm.store.Watch(func(user string) { cm.scheduler.Wake(user, time.Time{}) })()
	cm.scheduler.Run(ctx, cm.now, func(user string) {
		if n, err := cm.work(ctx, user); errors.Is(err, language.ErrNoModel) {
			cm.scheduler.Wake(user, cm.now().Add(modelPause))
		} else if err != nil {
			jobs.Warn(ctx, cm.log, "compare memories", err)
			cm.scheduler.Wake(user, cm.now().Add(jobs.FirstBackOff))
		} else if n > 0 {
			cm.scheduler.Wake(user, time.Time{})
		}
	})
}

// Recheck has the memories that were compared with no embedding model compared again.
func (cm *Comparer) Recheck(user string) {
	cm.recheck.Store(user, true)
	cm.scheduler.Wake(user, time.Time{})
}

// work compares one batch, and returns its size.
func (cm *Comparer) work(ctx context.Context, user string) (int, error) {
	n, err := cm.compareNext(ctx, user)
	if cm.backlogged.Delete(user); n == batchSize {
		cm.backlogged.Store(user, true)
	}
	if n > 0 || err != nil {
		return n, err
	}
	if _, due := cm.recheck.LoadAndDelete(user); !due {
		return 0, nil
	}
	return cm.compareBatch(ctx, user, comparedWithoutModel)
}

// Waiting counts a user's memories that are still to be compared, up to a limit. Reading the
// queue is slow after it was long, so it is read only if the log has a write of a memory.
func (cm *Comparer) Waiting(ctx context.Context, user string, limit int) (int, error) {
	return graph.View(ctx, cm.store, user, func(r graph.Reader) (int, error) {
		seq, err := r.Seq()
		if err != nil || seq == 0 {
			return 0, err
		}
		var list []learn.Comparison
		if since, known := cm.emptyAt.Load(user); !known || since != seq && wroteMemory(r, since.(uint64)) {
			if list, err = queued(r, learn.Uncompared, limit); err != nil {
				return 0, err
			}
		}
		if len(list) == 0 {
			cm.emptyAt.Store(user, seq)
		}
		return len(list), nil
	})
}

// wroteMemory reports whether a memory or a proposal may have been created or edited after a change.
func wroteMemory(r graph.Reader, since uint64) bool {
	const mostRead = 256
	changes, err := r.Changes(since, mostRead)
	return err != nil || len(changes) == mostRead ||
		slices.ContainsFunc(changes, func(c graph.Change) bool {
			return c.Type == graph.MemoryCreated || c.Type == graph.MemoryUpdated || c.Type == graph.ProposalCreated
		})
}

func queued(r graph.Reader, queue graph.ItemKind[learn.Comparison], limit int) (list []learn.Comparison, err error) {
	for c, err := range queue.All(r) {
		if list = append(list, c); err != nil || len(list) == limit {
			return list, err
		}
	}
	return list, nil
}

// CatchUp lets a read see the effects of what was stored just before it, such as an older fact
// retired. It does not wait for a long queue, and if it fails the worker goes on.
func (cm *Comparer) CatchUp(ctx context.Context, user string) {
	if _, backlogged := cm.backlogged.Load(user); backlogged {
		return
	}
	if n, err := cm.Waiting(ctx, user, batchSize+1); err != nil || n == 0 || n > batchSize {
		return
	}
	for range coldTries {
		limited, cancel := context.WithTimeout(ctx, catchUpWait)
		loaded := cm.judge.Loaded()
		_, err := cm.compareBatch(limited, user, learn.Uncompared)
		if cancel(); loaded || !errors.Is(err, context.DeadlineExceeded) {
			return
		}
	}
}

// Finish compares all of a user's waiting memories, unless the judge has no model.
func (cm *Comparer) Finish(ctx context.Context, user string) error {
	for {
		if n, err := cm.compareNext(ctx, user); errors.Is(err, language.ErrNoModel) {
			return nil
		} else if n == 0 || err != nil {
			return err
		}
	}
}

// compareNext compares the next of a user's waiting memories, and counts them.
func (cm *Comparer) compareNext(ctx context.Context, user string) (int, error) {
	if n, err := cm.Waiting(ctx, user, 1); n == 0 {
		return 0, err
	}
	return cm.compareBatch(ctx, user, learn.Uncompared)
}

func (cm *Comparer) compareBatch(ctx context.Context, user string, queue graph.ItemKind[learn.Comparison]) (int, error) {
	release, err := cm.scheduler.Claim(ctx, user)
	if err != nil {
		return 0, err
	}
	defer release()
	list, err := graph.View(ctx, cm.store, user, func(r graph.Reader) ([]learn.Comparison, error) { return queued(r, queue, batchSize) })
	if err != nil || len(list) == 0 {
		return 0, err
	}
	embedded := cm.index.Vectors.EmbedMemories(ctx, user)
	if !embedded && queue == comparedWithoutModel {
		return 0, nil
	}
	cm.recheck.Store(user, true)
	found := make([]outcome, len(list))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, c := range list {
		group.Go(func() (err error) {
			found[i], err = cm.outcomeOf(ctx, user, c)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	return len(list), cm.store.Update(ctx, user, func(w graph.Writer) error {
		for i, c := range list {
			if err := cm.dequeue(w, queue, c, found[i], embedded); err != nil {
				return err
			}
		}
		return nil
	})
}

// An outcome is what comparing a memory has found.
type outcome struct {
	reviews  []review
	findings []Finding
}

// dequeue takes a memory off a queue and links it, unless an edit has queued it again.
func (cm *Comparer) dequeue(w graph.Writer, queue graph.ItemKind[learn.Comparison], c learn.Comparison, found outcome, embedded bool) error {
	if still, _, err := queue.Get(w, c.Memory); still != c {
		return err
	}
	if err := queue.Delete(w, c.Memory); err != nil {
		return err
	}
	gone, err := retract(w, found.reviews, cm.now())
	if err != nil {
		return err
	}
	if err := followRetractions(w, gone, cm.now()); err != nil {
		return err
	}
	if err := apply(w, found.findings, cm.now(), jobs.Outcome{}); err != nil || embedded || c.Waits {
		return err
	}
	return comparedWithoutModel.Put(w, c.Memory, c, c.Memory)
}

func (cm *Comparer) outcomeOf(ctx context.Context, user string, c learn.Comparison) (o outcome, err error) {
	var s Side
	found := false
	err = cm.store.View(ctx, user, func(r graph.Reader) (err error) {
		s, found, err = load(r, c.Memory, c.Waits)
		return err
	})
	if !found {
		return o, err
	}
	if o.reviews, err = cm.reviewsAfterEdit(ctx, user, s.Memory); err != nil {
		return o, err
	}
	o.findings, err = cm.Findings(ctx, user, s)
	return o, err
}

// Reconcile builds the index afresh, judges every automatic link again, and compares every active
// memory with its neighbours. That finds what imported memories contradict and agree on.
func (cm *Comparer) Reconcile(ctx context.Context, f settings.Frame, job *jobs.Job) error {
	if err := cm.index.Rebuild(ctx, f.User); err != nil {
		return err
	}
	cm.index.Vectors.EmbedMemories(ctx, f.User)
	f.Scope = graph.Scope{User: f.User, Project: graph.AllProjects}
	err := cm.each(ctx, f, index.Filter{Lifecycle: index.AnyLifecycle}, func(id string) error { return cm.reviewOldLinks(ctx, f.User, id, job.Result) })
	if err != nil {
		return err
	}
	return cm.each(ctx, f, index.Filter{}, func(id string) error {
		found, err := cm.outcomeOf(ctx, f.User, learn.Comparison{Memory: id})
		if job.Result["compared"]++; err != nil || len(found.findings) == 0 {
			return err
		}
		return cm.store.Update(ctx, f.User, func(w graph.Writer) error { return apply(w, found.findings, cm.now(), job.Result) })
	})
}

// each runs a job's step on the memories that a filter lets through. The job waits if there is no model.
func (cm *Comparer) each(ctx context.Context, f settings.Frame, filter index.Filter, step func(id string) error) error {
	ids, err := cm.index.Select(ctx, f, filter, false)
	for _, id := range ids {
		if err = step(id); errors.Is(err, language.ErrNoModel) {
			return learn.AwaitModel(f.Clock)
		} else if err != nil {
			return err
		}
	}
	return err
}
