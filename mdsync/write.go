package mdsync

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
)

// write stores what each page is to list, then writes the files, and then stores
// that they were written.
func (p *pass) write(ctx context.Context) error {
	pages := p.sorted()
	var revised, written []*page
	for _, pg := range pages {
		if !pg.held && p.revise(pg) {
			revised = append(revised, pg)
		}
	}
	if len(revised) > 0 {
		err := p.store.Update(ctx, p.frame.User, func(w graph.Writer) error { return editions.Put(w, graph.Digest(p.folderID), p.edition+1) })
		if err != nil {
			return err
		}
	}
	if err := p.save(ctx, revised); err != nil {
		return err
	}
	for _, pg := range pages {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := p.writePage(pg); err != nil {
			p.again = p.again || errors.Is(err, errMoved)
			p.refuse(pg.path(), 0, err.Error())
		} else if !pg.held && (pg.record.Written != pg.record.Edition || pg.goes) {
			pg.record.Written = pg.record.Edition
			written = append(written, pg)
		}
	}
	if len(written) > 0 {
		if err := p.dir.flush(); err != nil {
			return unusable(err)
		}
	}
	if err := p.save(ctx, written); err != nil {
		return err
	}
	old := slices.DeleteFunc(slices.Collect(maps.Values(p.receipts)), func(r receipt) bool { return p.frame.Clock.Sub(r.At) < receiptLife })
	_, err := graph.InBatches(ctx, p.store, p.frame.User, old, func(w graph.Writer, r receipt) (bool, error) { return true, receipts.Delete(w, r.ID) })
	return err
}

func (p *pass) save(ctx context.Context, pages []*page) error {
	_, err := graph.InBatches(ctx, p.store, p.frame.User, pages, func(w graph.Writer, pg *page) (bool, error) {
		if pg.goes && pg.record.Written == pg.record.Edition {
			return true, records.Delete(w, pg.record.id())
		}
		return true, records.Put(w, pg.record.id(), pg.record)
	})
	return err
}

// revise makes a new edition of a page, unless its file has the last one and is to
// list the same.
func (p *pass) revise(pg *page) bool {
	if pg.parts == nil {
		pg.name, pg.goes = pg.path(), len(p.key.render(pg.doc, nil)) == 0
	}
	old := pg.record
	next := record{p.folderID, pg.key, p.key.name(pg.name), p.edition + 1, max(old.Written, pg.edition), map[string]listed{}}
	for _, e := range pg.listed() {
		line := old.Lines[e.ID]
		if line.Wording != e.wording || !pg.has[e.ID] {
			line = listed{next.Edition, e.wording}
		}
		next.Lines[e.ID] = line
	}
	if pg.edition > 0 && pg.edition == old.Edition && !pg.changed && next.Name == old.Name && maps.Equal(next.Lines, old.Lines) {
		return false
	}
	pg.record = next
	return true
}

func (p *pass) writePage(pg *page) error {
	mark := stamp{p.key.owner(), p.folderID, pg.key, pg.record.Edition}
	switch {
	case pg.goes && pg.file == nil:
		return nil
	case pg.goes:
		if err := p.dir.remove(pg.file); err != nil {
			return err
		}
		p.did(&p.report.Removed, pg.name)
		p.reportLines(pg, "")
		return nil
	case pg.held: // it gains no line, but what was deleted still leaves it
		p.report.Missing = append(p.report.Missing, cmp.Or(pg.path(), wikiDir))
		if !slices.ContainsFunc(pg.doc.blocks, func(b *block) bool { return b.item || b.part != "" }) {
			return nil
		}
		mark, pg.name = pg.doc.stamp, pg.path()
		for i, part := range pg.parts {
			pg.parts[i].memories = slices.DeleteFunc(slices.Clone(part.memories), func(e *entry) bool { return !pg.has[e.ID] })
		}
	case pg.parts == nil && pg.edition != pg.record.Edition:
		p.notice(pg.name, 0, "it has no memories left, and is kept for the text that you wrote in it")
	}
	text := join(p.key.render(pg.doc, pg.parts), mark)
	if pg.file != nil && pg.file.name != pg.name {
		if err := p.dir.rename(pg.file, pg.name); err != nil {
			return err
		}
		p.did(&p.report.Written, pg.name)
	}
	if pg.file != nil && pg.file.text == text {
		return nil
	}
	if err := p.dir.write(pg.name, text, pg.file); err != nil {
		return err
	}
	p.did(&p.report.Written, pg.name)
	p.reportLines(pg, text)
	return nil
}

// did adds a file to a list of the report, and calls for another pass.
func (p *pass) did(list *[]string, name string) { *list, p.again = once(*list, name), true }
