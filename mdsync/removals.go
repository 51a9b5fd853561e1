package mdsync

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
)

// removed lists the active memories that a page's file had a line for, and has not.
func (p *pass) removed(pg *page) (ids []string) {
	for id, line := range pg.record.Lines {
		if line.Since <= cmp.Or(pg.edition, pg.record.Written) && !pg.has[id] && p.active(p.memories[id]) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// isDamaged reports whether lines may have gone by accident: with their file, with its
// stamp, or all at once.
func (p *pass) isDamaged(pg *page) bool {
	stays := slices.ContainsFunc(slices.Collect(maps.Keys(pg.has)), func(id string) bool { return pg.record.Lines[id] != listed{} })
	gone := len(p.removed(pg))
	return pg.edition == 0 && gone > 0 || !stays && gone > 1
}

// takeRemovals archives the memories whose lines were removed from any page.
func (p *pass) takeRemovals(ctx context.Context) error {
	archived, unconfirmed := map[string]bool{}, map[string]bool{}
	for _, pg := range p.sorted() {
		for _, id := range p.removed(pg) {
			receipt := p.receiptID(pg, "removal", id)
			if _, counted := p.receipts[receipt]; counted && pg.edition > 0 || archived[id] || pg.damaged && p.request.Missing == Restore {
				continue
			}
			if pg.damaged && p.request.Missing != Archive {
				pg.held = true
				if e := p.memories[id]; !e.Pinned && !p.kept[id] && e.wording == pg.record.Lines[id].Wording {
					unconfirmed[id] = true
				}
				continue
			}
			if !p.kept[id] {
				line := fileLine{Of: id, Unchanged: p.worded(pg.record.Lines[id].Wording), Record: p.receipt(receipt, "")}
				var err error
				if archived[id], err = p.setLineLifecycle(ctx, p.frame, line, graph.Archived); err != nil {
					return err
				}
			}
			if archived[id] {
				p.report.Archived++
				p.stale = true
			} else {
				p.notice(cmp.Or(pg.path(), wikiDir), 0, "memory "+id+" is not archived, since it is pinned, was changed too, or was moved to another page")
			}
		}
	}
	maps.DeleteFunc(unconfirmed, func(id string, _ bool) bool { return archived[id] })
	p.report.Unconfirmed = len(unconfirmed)
	return nil
}
