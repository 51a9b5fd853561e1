package upkeep

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/internal/notes"
	"github.com/hyphel-memory/hyphel/settings"
)

// lastUpkeep holds when a user's daily consolidation was last scheduled, and when it
// last found that the clock had leapt.
const lastUpkeep graph.ItemKind[time.Time] = "upkept"

// Pruning cannot be undone, and a long absence looks just like a wrong clock. So
// after a leap, the daily consolidation prunes nothing until the clock has held.
const (
	clockJump       = 30 * 24 * time.Hour
	clockSettleTime = 7 * 24 * time.Hour
)

func clockIsStable(r graph.Reader, now time.Time) (bool, error) {
	last, _, lastErr := lastUpkeep.Get(r, "last")
	leapt, _, err := lastUpkeep.Get(r, "leapt")
	return now.Sub(last).Abs() <= clockJump && now.Sub(leapt) >= clockSettleTime, cmp.Or(lastErr, err)
}

// Run consolidates once a day for the users who let Hyphel store without
// asking. It also has what was compared with no model compared again.
func (up *Upkeep) Run(ctx context.Context) {
	ready := up.Index.Vectors.Ready()
	for {
		users, err := up.Index.Vectors.ActiveUsers(ctx)
		users = append(users, up.Index.Stats().Users...) // in a large store, those who are about
		for _, user := range slices.Compact(slices.Sorted(slices.Values(users))) {
			up.Comparer.Recheck(user)
			jobs.Warn(ctx, up.Log, "schedule upkeep", up.scheduleUpkeep(ctx, user))
		}
		jobs.Warn(ctx, up.Log, "list the users", err)
		select {
		case <-ctx.Done():
			return
		case <-ready:
			ready = nil
		case <-time.After(time.Hour):
		}
	}
}

func (up *Upkeep) scheduleUpkeep(ctx context.Context, user string) error {
	f, err := up.Settings.Frame(ctx, settings.Call{Scope: graph.Scope{User: user, Project: graph.AllProjects}})
	if err != nil || f.StorePolicy != settings.Auto || !f.MemoryEnabled {
		return err
	}
	defer up.Queue.Wake(user, f.Clock)
	return up.Store.Update(ctx, user, func(w graph.Writer) error {
		job := jobs.New(f, jobs.Consolidate, "", false)
		last, _, err := lastUpkeep.Get(w, "last")
		_, waiting, jobErr := jobs.Stored.Get(w, job.ID)
		if err := cmp.Or(err, jobErr); err != nil || waiting || f.Clock.Sub(last).Abs() < 24*time.Hour {
			return err
		}
		if f.Clock.Sub(last).Abs() > clockJump {
			err = lastUpkeep.Put(w, "leapt", f.Clock)
		}
		job.Scheduled = true
		if err != nil {
			return err
		}
		if err := lastUpkeep.Put(w, "last", f.Clock); err != nil {
			return err
		}
		return jobs.Enqueue(w, job)
	})
}

// Consolidate is the handler of [jobs.Consolidate].
func (up *Upkeep) Consolidate(ctx context.Context, f settings.Frame, job *jobs.Job) error {
	var old []string
	var duplicates []graph.Link
	cutoff := f.Now.AddDate(0, 0, -f.ConsolidateAfterDays)
	held := false
	err := up.Store.View(ctx, f.User, func(r graph.Reader) (err error) {
		held, err = clockIsStable(r, f.Clock)
		if err != nil {
			return err
		}
		if err := graph.Each(r.Conversations(), func(c graph.Conversation) error {
			_, learns, err := notes.Progresses.Get(r, graph.Digest(c.ID))
			if !c.LastAt.After(cutoff) && (learns || !job.Scheduled) {
				old = append(old, c.ID)
			}
			return err
		}); err != nil {
			return err
		}
		return graph.Each(r.Links(), func(link graph.Link) error {
			if link.Type == graph.Supports && link.Reason != "" {
				duplicates = append(duplicates, link)
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	job.Result["merged"], err = graph.InBatches(ctx, up.Store, f.User, duplicates, func(w graph.Writer, link graph.Link) (bool, error) { return merge(w, link.ID, f.Clock) })
	for _, id := range old {
		if err == nil {
			err = up.Summarizer.Summarize(ctx, f, id, job.Result, func(graph.Turn, graph.Conversation) bool { return true })
		}
		if err == nil && f.PruneAfterDays > 0 && (held || !job.Scheduled) {
			err = up.prune(ctx, f, id, job.Result)
		}
	}
	if err != nil {
		return err
	}
	return up.Summarizer.ScheduleReflection(ctx, f)
}

// merge lets the better of two paraphrases supersede the other, and keep what
// the other had. Deleting the link restores the other.
func merge(w graph.Writer, id string, now time.Time) (bool, error) {
	link, found, err := graph.Lookup(w.Link(id))
	if !found || link.Reason == "" {
		return false, err
	}
	keep, keepErr := w.Memory(link.From)
	drop, dropErr := w.Memory(link.To)
	if drop.Pinned || !keep.Pinned && drop.Source.Confidence() > keep.Source.Confidence() {
		keep, drop = drop, keep
	}
	if err := cmp.Or(keepErr, dropErr); err != nil || graph.ProtectionReason(drop, keep.Source) != "" || !drop.DueAt.Equal(keep.DueAt) ||
		drop.Layer == graph.LayerIdentity && keep.Layer != graph.LayerIdentity || keep.LifecycleAt(now) != graph.Active || drop.LifecycleAt(now) != graph.Active {
		return false, err
	}
	keep.Importance = max(keep.Importance, drop.Importance)
	keep.Confidence = graph.Supported(max(keep.Confidence, drop.Confidence), 1)
	if _, err := graph.Edit(w, keep, nil, now); err != nil {
		return false, err
	}
	if err := w.DeleteLink(id); err != nil {
		return false, err
	}
	if err := w.Log(graph.LinkDeleted, id); err != nil {
		return false, err
	}
	return graph.Infer(w, graph.Link{From: keep.ID, Type: graph.Supersedes, To: drop.ID, Reason: learn.Merged}, now)
}

// prune deletes old turns that have been summarised. Their notes stay.
func (up *Upkeep) prune(ctx context.Context, f settings.Frame, conversation string, outcome jobs.Outcome) error {
	var ids []string
	err := up.Store.View(ctx, f.User, func(r graph.Reader) error {
		done, _, err := notes.Progresses.Get(r, graph.Digest(conversation))
		if err != nil {
			return err
		}
		return graph.Each(r.Turns(conversation, 0), func(t graph.Turn) error {
			items, err := r.ItemsNeeding(t.ID) // a proposal would go with its turn
			waiting := slices.ContainsFunc(items, func(i graph.Item) bool { return i.Kind == graph.ProposalKind })
			if done.Covers(t) && !waiting && t.SaidAt.Before(f.Now.AddDate(0, 0, -f.PruneAfterDays)) {
				ids = append(ids, t.ID)
			}
			return err
		})
	})
	if err != nil {
		return err
	}
	n, err := graph.DeleteEach(ctx, up.Store, f.User, ids, graph.DeleteTurn)
	outcome["pruned"] += n
	return err
}
