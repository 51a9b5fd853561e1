package mdsync

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A pass reads the folder once, and writes it once.
type pass struct {
	*Syncer
	frame    settings.Frame
	request  Request
	dir      folder
	key      key
	folderID string
	report   *Report
	noticed  map[Remark]bool // by any pass

	ledger
	*view
	pages  map[string]*page
	names  namer
	kept   map[string]bool // memories that a line of this pass vouches for
	stored []storedLine
	stale  bool // the graph has changed since the view was read
	again  bool
}

func (p *pass) run(ctx context.Context) error {
	files, err := p.dir.list()
	if err != nil {
		return err
	}
	look, busy := glance(files)
	err = p.store.View(ctx, p.frame.User, func(r graph.Reader) error {
		seq, err := r.Seq()
		// The minute is in it since memories expire with no change.
		state := p.key.hash(16, look, fmt.Sprint(seq, p.frame.MemoryEnabled, p.frame.Now.Truncate(time.Minute).Unix()))
		if since := p.request.Since; err != nil || since != "" && (busy || since == state) {
			p.report.State, p.report.Skipped = since, true
			return err
		}
		p.report.State = state
		if p.ledger, err = readLedger(r, p.folderID); err != nil {
			return err
		}
		return p.look(r)
	})
	if err != nil || p.report.Skipped {
		return err
	}
	if err := p.findPages(files); err != nil {
		return err
	}
	if err := p.noteSync(ctx); err != nil {
		return err
	}
	if err := p.takeLines(ctx); err != nil {
		return err
	}
	if err := p.takeRemovals(ctx); err != nil {
		return err
	}
	if p.stale {
		p.writer.CatchUp(ctx, p.frame.User)
		if err := p.store.View(ctx, p.frame.User, p.look); err != nil {
			return err
		}
		if err := p.store.View(ctx, p.frame.User, p.flagConflicts); err != nil {
			return err
		}
	}
	p.keepAuthoredLines()
	p.plan()
	return p.write(ctx)
}

func (p *pass) refuse(file string, line int, reason string) {
	p.report.Refused = append(p.report.Refused, Remark{file, line, reason})
}

func (p *pass) notice(file string, line int, reason string) {
	if r := (Remark{file, line, reason}); !p.noticed[r] {
		p.noticed[r], p.report.Notices = true, append(p.report.Notices, r)
	}
}

// noticeMemory is notice for what holds of a line in every pass. It is said once, though the line moves.
func (p *pass) noticeMemory(pg *page, b *block, reason string) {
	if key := (Remark{File: pg.path(), Reason: b.id + reason}); !p.noticed[key] {
		p.noticed[key] = true
		p.notice(pg.path(), b.number, reason)
	}
}

func once[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
