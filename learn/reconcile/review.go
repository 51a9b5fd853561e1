package reconcile

import (
	"context"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/learn"
)

// This file judges automatic links again, so that a mistake does not last.

// upForReview is the reason of a conflict that takes the place of a link which the judge rejects.
const upForReview = "this had retired the older one, but both may be true"

// A review is an automatic link, and what the judge now makes of its two ends.
type review struct {
	link graph.Link
	Finding
}

// isJudges reports whether a link is for the judge to take back, and not the owner's to decide on.
func isJudges(l graph.Link) bool {
	return l.Reason != "" && l.Reason != learn.Merged && l.Reason != upForReview && l.ResolvedAt.IsZero()
}

// reviews judges the automatic links of a memory that pass a test.
func (cm *Comparer) reviews(ctx context.Context, user, id string, wanted func(graph.Link) bool) (all []review, err error) {
	var pairs []Finding
	err = cm.store.View(ctx, user, func(r graph.Reader) error {
		links, err := r.LinksOf(id)
		for _, l := range slices.DeleteFunc(links, func(l graph.Link) bool { return !isJudges(l) || !wanted(l) }) {
			from, fromFound, err := load(r, l.From, false)
			if err != nil {
				return err
			}
			to, toFound, err := load(r, l.To, false)
			if err != nil {
				return err
			}
			if fromFound && toFound {
				all, pairs = append(all, review{link: l}), append(pairs, inOrder(from, to))
			}
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if pairs, err = cm.judged(ctx, pairs); err != nil {
		return nil, err
	}
	for i := range all {
		all[i].Finding = pairs[i]
	}
	return all, nil
}

// reviewsAfterEdit judges the automatic links of a memory whose text has been edited.
func (cm *Comparer) reviewsAfterEdit(ctx context.Context, user string, m graph.Memory) ([]review, error) {
	if m.Version <= 1 {
		return nil, nil
	}
	versions, err := graph.View(ctx, cm.store, user, func(r graph.Reader) ([]graph.Memory, error) { return graph.AllVersions(r, m) })
	if err != nil || !slices.ContainsFunc(versions, func(v graph.Memory) bool { return v.Content != m.Content }) {
		return nil, err
	}
	return cm.reviews(ctx, user, m.ID, func(graph.Link) bool { return true })
}

// stands reports whether the judge's verdict bears a link out. A doubt is enough for a link that
// retired a memory, so that mending a typing error does not bring it back.
func (r review) stands() bool {
	if r.Unread {
		return true
	}
	if r.link.Type == graph.Supports || r.link.Type == graph.Elaborates {
		return r.Relation.Agrees()
	}
	return r.Relation.Changes()
}

// retract deletes the links that no longer stand, and returns them.
func retract(w graph.Writer, reviews []review, now time.Time) (gone []graph.Link, err error) {
	for _, r := range reviews {
		if r.stands() {
			continue
		}
		l, linked, err := graph.Lookup(w.Link(r.link.ID))
		if linked {
			linked, err = r.refresh(w)
		}
		if linked && isJudges(l) {
			gone, err = append(gone, l), graph.Retract(w, l, now)
		}
		if err != nil {
			return nil, err
		}
	}
	return gone, nil
}

// reviewOldLinks retracts a memory's automatic links that the judge rejects. What one had retired is
// active again, in a conflict with its successor, so that the owner decides.
func (cm *Comparer) reviewOldLinks(ctx context.Context, user, id string, made jobs.Outcome) error {
	reviews, err := cm.reviews(ctx, user, id, func(l graph.Link) bool { return l.From == id && l.Reason != learn.SaidInPlace })
	if err != nil || !slices.ContainsFunc(reviews, func(r review) bool { return !r.stands() }) {
		return err
	}
	return cm.store.Update(ctx, user, func(w graph.Writer) error {
		gone, err := retract(w, reviews, cm.now())
		for _, l := range gone {
			if made["retracted"]++; err == nil && l.Type == graph.Supersedes {
				err = putUpForReview(w, l, cm.now())
				made["to_review"]++
			}
		}
		return err
	})
}

// putUpForReview opens a conflict between a memory that a link had retired and the newest of its successors.
func putUpForReview(w graph.Writer, retracted graph.Link, now time.Time) error {
	lineage, err := graph.Lineage(w, retracted.From)
	if err == nil {
		_, err = graph.Infer(w, graph.Link{From: lineage[len(lineage)-1].ID, Type: graph.Contradicts, To: retracted.To, Reason: upForReview}, now)
	}
	return err
}

// followRetractions has the memories that some links had retired compared again, as later ones may
// replace them. The owner decides on one that its speaker had corrected.
func followRetractions(w graph.Writer, gone []graph.Link, now time.Time) error {
	for _, l := range gone {
		m, err := w.Memory(l.To)
		if err == nil && l.Reason == learn.SaidInPlace {
			err = putUpForReview(w, l, now)
		}
		if err == nil && l.Type == graph.Supersedes {
			err = learn.QueueComparison(w, m)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
