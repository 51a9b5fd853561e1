package mdsync

import (
	"cmp"
	"context"
	"errors"
	"strings"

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

func (p *pass) take(ctx context.Context, pg *page, b *block, under string, again bool) error {
	if b.unedited {
		p.checkBan(pg, b)
		return p.takeReturn(ctx, pg, b, again)
	}
	setting, wording := b.setting, b.placed[0]
	if e := p.memories[b.id]; e != nil && (e.Source.Setting == "" || !strings.HasPrefix(e.Source.Setting, setting.Title)) {
		setting.Title, wording = "", b.placed[1] // the memory is on this page, but was not written under its title
	}
	// Without the title, which a page loses when its entity is deleted.
	id := p.receiptID(pg, "line", b.id, cmp.Or(b.basis, b.placed[1]))
	if former, found := p.receipts[p.receiptID(pg, "line", "", b.wording)]; found && b.id == "" && p.isFromEarlierVersion(p.memories[former.Memory]) && !pg.has[former.Memory] {
		id, wording = former.ID, b.wording // an older copy of the file, whose line was taken without its setting
	}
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
	formerSetting := ""
	if e := p.memories[of]; e != nil {
		formerSetting = e.Source.Setting
	}
	m, outcome, err := p.storeLine(ctx, f, fileLine{
		Content: cmp.Or(b.stated, b.text), Setting: setting, Trusted: p.request.Trust, Of: of, Unchanged: p.worded(basis), FormerSetting: formerSetting,
		Record: func(w graph.Writer, m graph.Memory) error {
			if err := p.key.noteAuthor(w, m, pg.key); err != nil {
				return err
			}
			return p.receipt(id, wording)(w, m)
		},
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
	p.stored = append(p.stored, storedLine{pg.path(), b.number, m.ID})
	return nil
}

// A storedLine is a line that this pass has added or edited.
type storedLine struct {
	file   string
	number int
	memory string
}

// checkBan reports a line that stands under a ban which its memory does not have. Either may be meant.
func (p *pass) checkBan(pg *page, b *block) {
	if b.basis != b.placed[0] && b.basis != b.placed[1] && b.setting.IsBan() && p.active(p.memories[b.id]) {
		p.noticeMemory(pg, b, "it stands under a ban, but its memory is no ban; edit the line to store it with its heading, or move it")
	}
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
