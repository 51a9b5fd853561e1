package mdsync

import (
	"cmp"
	"context"
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// takeLines stores the lines that were added or edited.
func (p *pass) takeLines(ctx context.Context) error {
	p.kept = map[string]bool{}
	for _, pg := range p.sorted() {
		p.identify(pg)
		pg.damaged = p.isDamaged(pg)
		under, seen := "", map[string]bool{}
		for _, b := range pg.doc.blocks {
			if under = cmp.Or(b.part, under); !b.item || b.text == "" {
				continue
			}
			if err := p.take(ctx, pg, b, under, seen[b.id]); err != nil {
				return err
			}
			seen[b.id] = true
		}
	}
	return nil
}

// identify works out which memory each line of a page stands for, if any.
func (p *pass) identify(pg *page) {
	byWording := map[string]string{}
	for id, line := range pg.record.Lines {
		byWording[line.Wording] = max(id, byWording[line.Wording])
	}
	var unmarked, edited []*block
	for _, b := range pg.doc.blocks {
		switch {
		case !b.item:
		case b.text == "":
			b.id = "" // only its marker is left, so it was removed
		case b.id == "" || b.seal != p.key.seal(b.id):
			b.id, b.basis, unmarked = "", "", append(unmarked, b)
		case b.basis != p.key.wording(b.text):
			edited = append(edited, b)
		default:
			pg.has[b.id] = true
		}
	}
	for _, b := range unmarked { // a line may only have lost its marker
		if wording := p.key.wording(b.text); byWording[wording] != "" && !pg.has[byWording[wording]] {
			b.id, b.basis, pg.has[byWording[wording]] = byWording[wording], wording, true
		}
	}
	for _, b := range edited { // a line that was copied and then changed is a new one
		if pg.has[b.id] && p.memories[b.id] != nil {
			b.id, b.basis = "", ""
		} else {
			pg.has[b.id] = true
		}
	}
}

func (p *pass) take(ctx context.Context, pg *page, b *block, under string, again bool) error {
	wording := p.key.wording(b.text)
	if b.id != "" && b.basis == wording {
		return p.takeReturn(ctx, pg, b, again)
	}
	id := p.receiptID(pg, "line", b.id, cmp.Or(b.basis, wording))
	of, basis := b.id, b.basis
	if earlier, found := p.receipts[id]; found {
		if of, basis, pg.changed = earlier.Memory, earlier.Wording, true; basis == wording {
			b.id, pg.has[of] = of, true
			return nil
		}
	}

	where := cmp.Or(p.subjects[under], p.subjects[pg.key])
	f := p.frame
	if where.project != nil {
		f.Project = *where.project
	} else if f.Project == graph.AllProjects {
		f.Project = ""
	}
	m, outcome, err := p.storeLine(ctx, f, fileLine{
		Content: b.text, Entity: where.entity, Trusted: p.request.Trust, Of: of,
		Unchanged: p.worded(basis), Record: p.receipt(id, wording),
	})
	for _, kind := range []error{graph.ErrInvalid, graph.ErrTooLarge, graph.ErrSecret, graph.ErrConflict, settings.ErrMemoryOff} {
		if errors.Is(err, kind) {
			b.refused, p.kept[of] = true, true
			p.refuse(pg.path(), b.number, err.Error())
			return nil
		}
	}
	if err != nil {
		return err
	}
	switch outcome {
	case lineAdded:
		p.report.Added++
	case lineEdited:
		p.report.Edited++
	case lineConflicts:
		p.report.Conflicts++
		p.notice(pg.path(), b.number, "its memory is pinned or was changed too, so both are kept as a conflict")
	case lineDeleted:
		p.notice(pg.path(), b.number, "its memory was deleted, so the edit was dropped")
	}
	b.id, pg.has[m.ID], pg.changed = m.ID, true, true
	p.kept[of], p.kept[m.ID], p.stale = true, true, true
	return nil
}

func (p *pass) worded(wording string) func(graph.Memory) bool {
	return func(m graph.Memory) bool { return p.key.wording(m.Content) == wording }
}

// takeReturn deals with an unedited line that was pasted in, or whose removal was
// undone. Its memory is not archived, and if it was, it is restored.
func (p *pass) takeReturn(ctx context.Context, pg *page, b *block, again bool) error {
	_, listed := pg.record.Lines[b.id]
	pasted := (again || !listed) && pg.edition > 0 && pg.edition == pg.record.Edition && !pg.damaged
	p.kept[b.id] = p.kept[b.id] || pasted
	e := p.memories[b.id]
	if e == nil || e.Lifecycle != graph.Archived {
		return nil
	}
	if undone := p.receipts[p.receiptID(pg, "removal", b.id)].Version == e.Version; !undone && (!pasted || listed) {
		return nil
	}
	done, err := p.setLineLifecycle(ctx, p.frame, fileLine{Of: b.id, Unchanged: p.worded(b.basis)}, graph.Active)
	if done {
		p.report.Restored++
		p.stale = true
	}
	return err
}
