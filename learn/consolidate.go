package learn

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// upkept holds when a user's daily consolidation was last scheduled, and when it
// last found that the clock had leapt.
const upkept graph.ItemKind[time.Time] = "upkept"

// Pruning cannot be undone, and a long absence looks just like a wrong clock. So
// after a leap, the daily consolidation prunes nothing until the clock has held.
const (
	leap      = 30 * 24 * time.Hour
	probation = 7 * 24 * time.Hour
)

func clockHasHeld(r graph.Reader, now time.Time) (bool, error) {
	last, _, lastErr := upkept.Get(r, "last")
	leapt, _, err := upkept.Get(r, "leapt")
	return now.Sub(last).Abs() <= leap && now.Sub(leapt) >= probation, cmp.Or(lastErr, err)
}

// keepUp consolidates once a day for the users who let Hyphel store without
// asking. It also has what was compared with no model compared again.
func (l *Learner) keepUp(ctx context.Context) {
	ready := l.index.Ready()
	for {
		users, err := l.index.Attended(ctx)
		users = append(users, l.index.Load().Users...) // in a large store, those who are about
		for _, user := range slices.Compact(slices.Sorted(slices.Values(users))) {
			l.comparing.note(user, time.Time{})
			err = cmp.Or(err, l.scheduleUpkeep(ctx, user))
		}
		l.warn(ctx, "schedule upkeep", err)
		select {
		case <-ctx.Done():
			return
		case <-ready:
			ready = nil
		case <-time.After(time.Hour):
		}
	}
}

func (l *Learner) scheduleUpkeep(ctx context.Context, user string) error {
	f, err := l.settings.Frame(ctx, settings.Call{Scope: graph.Scope{User: user, Project: graph.AllProjects}})
	if err != nil || f.StorePolicy != settings.Auto || !f.MemoryEnabled {
		return err
	}
	defer l.agenda.note(user, f.Clock)
	return l.store.Update(ctx, user, func(w graph.Writer) error {
		job := newJob(f, Consolidate, "", false)
		last, _, err := upkept.Get(w, "last")
		_, waiting, jobErr := jobs.Get(w, job.ID)
		if err := cmp.Or(err, jobErr); err != nil || waiting || f.Clock.Sub(last).Abs() < 24*time.Hour {
			return err
		}
		if f.Clock.Sub(last).Abs() > leap {
			err = upkept.Put(w, "leapt", f.Clock)
		}
		job.Scheduled = true
		return cmp.Or(err, upkept.Put(w, "last", f.Clock), enqueue(w, job))
	})
}

func (l *Learner) consolidate(ctx context.Context, f settings.Frame, job *Job) error {
	var old []string
	var duplicates []graph.Link
	cutoff := f.Now.AddDate(0, 0, -f.ConsolidateAfterDays)
	held := false
	err := l.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		held, err = clockHasHeld(r, f.Clock)
		return cmp.Or(
			err,
			graph.Each(r.Conversations(), func(c graph.Conversation) error {
				_, learns, err := distilled.Get(r, graph.Digest(c.ID))
				if !c.LastAt.After(cutoff) && (learns || !job.Scheduled) {
					old = append(old, c.ID)
				}
				return err
			}),
			graph.Each(r.Links(), func(link graph.Link) error {
				if link.Type == graph.Supports && link.Reason != "" {
					duplicates = append(duplicates, link)
				}
				return nil
			}),
		)
	})
	if err != nil {
		return err
	}
	job.Result["merged"], err = InParts(ctx, l.store, f.User, duplicates, func(w graph.Writer, link graph.Link) (bool, error) { return merge(w, link.ID, f.Clock) })
	for _, id := range old {
		if err == nil {
			err = l.distil(ctx, f, id, job.Result, func(graph.Turn, graph.Conversation) bool { return true })
		}
		if err == nil && f.PruneAfterDays > 0 && (held || !job.Scheduled) {
			err = l.prune(ctx, f, id, job.Result)
		}
	}
	if err != nil || l.llm.URL == "" {
		return err
	}
	return l.scheduleReflection(ctx, f)
}

// merge lets the better of two paraphrases supersede the other, and keep what
// the other had. Deleting the link undoes it.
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
	if err := cmp.Or(keepErr, dropErr); err != nil || protected(drop, keep.Source) != "" || !drop.DueAt.Equal(keep.DueAt) ||
		drop.Layer == graph.LayerIdentity && keep.Layer != graph.LayerIdentity || keep.LifecycleAt(now) != graph.Active || drop.LifecycleAt(now) != graph.Active {
		return false, err
	}
	keep.Tags = slices.Concat(keep.Tags, drop.Tags[:min(len(drop.Tags), graph.MaxListLength-len(keep.Tags))])
	keep.Sensitive, keep.Importance = keep.Sensitive || drop.Sensitive, max(keep.Importance, drop.Importance)
	keep.Confidence = graph.Supported(max(keep.Confidence, drop.Confidence), 1)
	if _, err := graph.Edit(w, keep, nil, now); err != nil {
		return false, err
	}
	if err := cmp.Or(w.DeleteLink(id), w.Log(graph.LinkDeleted, id)); err != nil {
		return false, err
	}
	return graph.Infer(w, graph.Link{From: keep.ID, Type: graph.Supersedes, To: drop.ID, Reason: "they say the same, and were merged"}, now)
}

// prune deletes old turns that have been distilled. Their notes stay.
func (l *Learner) prune(ctx context.Context, f settings.Frame, conversation string, outcome Outcome) error {
	var ids []string
	err := l.store.View(ctx, f.User, func(r graph.Reader) error {
		done, _, err := distilled.Get(r, graph.Digest(conversation))
		return cmp.Or(err, graph.Each(r.Turns(conversation, 0), func(t graph.Turn) error {
			items, err := r.ItemsNeeding(t.ID) // a proposal would go with its turn
			waiting := slices.ContainsFunc(items, func(i graph.Item) bool { return i.Kind == graph.ProposalKind })
			if done.covers(t) && !waiting && t.SaidAt.Before(f.Now.AddDate(0, 0, -f.PruneAfterDays)) {
				ids = append(ids, t.ID)
			}
			return err
		}))
	})
	if err != nil {
		return err
	}
	n, err := l.deleteEach(ctx, f, ids, graph.DeleteTurn)
	outcome["pruned"] += n
	return err
}

// Conversations lists conversations, with how far each has been consolidated.
func (l *Learner) Conversations(ctx context.Context, f settings.Frame, p recall.Page) (recall.Conversations, error) {
	page, err := l.index.Conversations(ctx, f, p)
	return page, cmp.Or(err, l.store.View(ctx, f.User, func(r graph.Reader) error {
		for i, c := range page.Conversations {
			switch done, _, err := distilled.Get(r, graph.Digest(c.ID)); {
			case err != nil:
				return err
			case done.Through >= c.Next && len(done.Again) == 0:
				page.Conversations[i].Consolidated = "yes"
			case done.Through > 0:
				page.Conversations[i].Consolidated = "partly"
			}
		}
		return nil
	}))
}
