// Package reread catches up once the reader has its model. It resumes the jobs that waited for
// it, reads the memories that were stored without it, and gives those of format 1 their
// relations. It also brings back the lasting facts that format 1 took for plans.
package reread

import (
	"context"
	"log/slog"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/item"
	"github.com/hyphel-memory/hyphel/settings"
)

// upgradedState marks a store whose users have all been given the job that reads format 1's memories.
const upgradedState = "memories-reread"

// A Rereader is safe for concurrent use.
type Rereader struct {
	Writer   *learn.Writer
	Queue    *jobs.Queue
	Settings *settings.Source
	Log      *slog.Logger
	// Started is when the server did. What is stored since has been read, or is queued to be.
	Started time.Time
}

// Resume makes the work that waits for the model due, once ready is closed.
func (rr *Rereader) Resume(ctx context.Context, ready <-chan struct{}) {
	select {
	case <-ctx.Done():
		return
	case <-ready:
	}
	jobs.Warn(ctx, rr.Log, "queue old memories to be read", rr.queueUpgrade(ctx))
	// Twice, since work that began just before the model came is stored just after.
	for range 2 {
		jobs.Warn(ctx, rr.Log, "resume the jobs that waited for the reader", rr.resumeJobs(ctx))
		select {
		case <-ctx.Done():
			return
		case <-time.After(5 * time.Second):
		}
	}
}

func (rr *Rereader) queueUpgrade(ctx context.Context) error {
	store := rr.Writer.Store
	_, done, err := graph.Lookup(graph.View(ctx, store, graph.System, func(r graph.Reader) ([]byte, error) { return r.State(upgradedState) }))
	if done || err != nil {
		return err
	}
	users, err := store.Users(ctx)
	if err != nil {
		return err
	}
	for _, user := range users {
		if err := rr.queueRelations(ctx, user, graph.At(rr.Started)); err != nil {
			return err
		}
		if _, err := rr.Queue.Submit(ctx, learn.RereadJob(user, rr.Settings.Now()), false); err != nil {
			return err
		}
	}
	return store.Update(ctx, graph.System, func(w graph.Writer) error { return w.PutState(upgradedState, []byte("1")) })
}

func (rr *Rereader) resumeJobs(ctx context.Context) error {
	users, err := rr.Writer.Store.Busy(ctx)
	if err != nil {
		return err
	}
	for _, user := range users {
		if err := rr.Queue.Resume(ctx, user, language.ErrNoModel.Error()); err != nil {
			return err
		}
	}
	return nil
}

// Run is the handler of [jobs.Reread].
func (rr *Rereader) Run(ctx context.Context, f settings.Frame, job *jobs.Job) error {
	var unread, plans []graph.Unread
	err := rr.Writer.Store.View(ctx, f.User, func(r graph.Reader) (err error) {
		if unread, err = graph.Collect(learn.UnreadMemories.All(r)); err != nil {
			return err
		}
		return graph.Each(r.Memories(), func(m graph.Memory) error {
			if m.Passes && m.DueAt.IsZero() {
				plans = append(plans, graph.Unread{Memory: m.ID, Category: true, Layer: true, Trace: true})
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	job.Result["read"] = len(unread) + len(plans)
	if err := rr.each(ctx, f, unread, takeReading); err != nil {
		return err
	}
	if err := rr.each(ctx, f, plans, keepIfLasting); err != nil {
		return err
	}
	return rr.readRelations(ctx, f, job)
}

// An update is given a memory as it is now, and as the model read it a moment ago.
type update func(w graph.Writer, m graph.Memory, read graph.Draft, now time.Time) error

func (rr *Rereader) each(ctx context.Context, f settings.Frame, list []graph.Unread, apply update) error {
	store := rr.Writer.Store
	for _, u := range list {
		m, found, err := graph.Lookup(graph.View(ctx, store, f.User, func(r graph.Reader) (graph.Memory, error) { return r.Memory(u.Memory) }))
		if err != nil {
			return err
		} else if !found {
			continue
		}
		d, err := rr.Writer.ReadAgain(ctx, f.User, m, u)
		if err != nil {
			return err
		}
		if d.Unread != nil {
			return learn.AwaitModel(f.Clock)
		}
		err = store.Update(ctx, f.User, func(w graph.Writer) error {
			current, found, err := graph.Lookup(w.Memory(m.ID))
			if !found || current.Content != m.Content { // an edit has read it since
				return err
			}
			return apply(w, current, d, f.Clock)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func keepIfLasting(w graph.Writer, m graph.Memory, read graph.Draft, now time.Time) (err error) {
	if !read.Passes {
		m.Passes = false
		_, err = graph.Edit(w, m, nil, now)
	}
	return err
}

func takeReading(w graph.Writer, m graph.Memory, read graph.Draft, now time.Time) error {
	if m.Version != read.Version {
		read.Memory = m
	}
	item.Setting{}.Attribute(&read)
	if err := keepGiven(w, m, &read.Reading); err != nil {
		return err
	}
	m, err := graph.Edit(w, read.Memory, &read.Reading, now)
	if err != nil {
		return err
	}
	if err := learn.QueueComparison(w, m); err != nil {
		return err
	}
	return learn.UnreadMemories.Delete(w, m.ID)
}

// keepGiven adds to a reading the entities that a memory's writer gave, and its relation between them.
func keepGiven(r graph.Reader, m graph.Memory, reading *graph.Reading) error {
	relations, err := r.RelationsOf(m.ID)
	if err != nil {
		return err
	}
	places := map[string]int{}
	for _, mention := range slices.DeleteFunc(slices.Clone(m.Mentions), func(m graph.Mention) bool { return !m.Given }) {
		e, err := r.Entity(mention.Entity)
		if err != nil {
			return err
		}
		places[e.ID], reading.Names = len(reading.Names), append(reading.Names, graph.Name{Name: e.Handle(), Given: true})
	}
	for _, rel := range relations {
		from, hasFrom := places[rel.From]
		if to, hasTo := places[rel.To]; hasFrom && hasTo {
			reading.Claims = append(reading.Claims, graph.Claim{From: from, To: to, Label: rel.Label})
		}
	}
	return nil
}
