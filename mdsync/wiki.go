// Package mdsync keeps a folder of Markdown in step with a user's graph: MEMORY.md for
// agents, and a page for each entity and project. A sync first takes in what changed
// in the files, and then writes what the graph holds. What a line may do to a memory
// is left to package learn. docs/sync.md has the format.
package mdsync

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	defaultMaxLines = 200
	// A pass that wrote is followed by another, which finds what was saved meanwhile.
	maxPasses = 4
)

// A Request asks for one sync.
type Request struct {
	Dir       string `json:"dir" jsonschema_description:"A full path on the server's machine. The folder is created if need be."`
	MaxLines  int    `json:"max_lines,omitempty" jsonschema:"minimum=10" jsonschema_description:"The most lines of MEMORY.md. The default is 200."`
	Sensitive bool   `json:"sensitive,omitempty" jsonschema_description:"Write sensitive memories too."`
	Trust     bool   `json:"trust,omitempty" jsonschema_description:"Only the owner edits this folder, so its lines are the owner's word."`
	Missing   string `json:"missing,omitempty" jsonschema:"enum=archive,enum=restore" jsonschema_description:"The answer for files that are missing or emptied: archive their memories, or write them again."`
	Since     string `json:"since,omitempty" jsonschema_description:"The last report's state, for a watcher. Nothing is done until something has changed, and the files have rested for two seconds."`
}

// The answers for a file that is missing or emptied.
const (
	Archive = "archive"
	Restore = "restore"
)

// A Report says what a sync did.
type Report struct {
	Dir       string `json:"dir"`
	Added     int    `json:"added"`
	Edited    int    `json:"edited"`
	Archived  int    `json:"archived"`
	Restored  int    `json:"restored"`
	Conflicts int    `json:"conflicts"`

	Written []string `json:"written" jsonschema_description:"The files that were written."`
	Removed []string `json:"removed" jsonschema_description:"The pages that were removed, with nothing left on them."`
	LeftOut int      `json:"left_out" jsonschema_description:"How many memories did not fit MEMORY.md. The wiki has them."`

	Missing     []string `json:"missing" jsonschema_description:"The files that are missing or emptied, and wait for an answer."`
	Unconfirmed int      `json:"unconfirmed" jsonschema_description:"How many memories the answer archive would archive."`
	Refused     []Remark `json:"refused" jsonschema_description:"What could not be done, and is tried again by the next sync."`
	Notices     []Remark `json:"notices"`

	State   string `json:"state"`
	Skipped bool   `json:"skipped,omitempty" jsonschema_description:"Nothing was done, because of since."`
}

// A Remark is about a file, or one of its lines. It never quotes a line.
type Remark struct {
	File   string `json:"file"`
	Line   int    `json:"line,omitempty"`
	Reason string `json:"reason"`
}

// A Syncer syncs folders, one at a time. It is safe for concurrent use.
type Syncer struct {
	store  graph.Store
	writer *learn.Writer
	data   string
	mu     sync.Mutex
}

// New returns a Syncer that keeps out of the data directory.
func New(writer *learn.Writer, data string) *Syncer {
	return &Syncer{store: writer.Store, writer: writer, data: data}
}

// Sync brings a folder and the frame's scope in step. Whenever it is stopped, the
// next one finishes its work.
func (s *Syncer) Sync(ctx context.Context, f settings.Frame, req Request) (Report, error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return Report{}, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	dir, err := openFolder(req.Dir, s.data)
	if err != nil {
		return Report{}, err
	}
	defer dir.Close()
	if err := dir.Remove(tempFile); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Report{}, unusable(err)
	}
	k, err := keyOf(ctx, s.store, f.User)
	if err != nil {
		return Report{}, err
	}
	req.MaxLines = cmp.Or(req.MaxLines, defaultMaxLines)
	report := Report{Dir: dir.path, Written: []string{}, Removed: []string{}, Notices: []Remark{}}
	for range maxPasses {
		report.Missing, report.Refused = []string{}, []Remark{}
		p := &pass{Syncer: s, frame: f, request: req, dir: dir, key: k, folderID: k.hash(8, "folder", dir.path), report: &report}
		if err := p.run(ctx); err != nil || !p.again {
			return report, err
		}
		req.Since, req.Missing, report.State = "", "", "unsettled" // an answer is for what was missing then
	}
	return report, nil
}

// A pass reads the folder once, and writes it once.
type pass struct {
	*Syncer
	frame    settings.Frame
	request  Request
	dir      folder
	key      key
	folderID string
	report   *Report

	ledger
	*view
	pages map[string]*page
	names namer
	kept  map[string]bool // memories that a line of this pass vouches for
	stale bool            // the graph has changed since the view was read
	again bool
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
	}
	p.plan()
	return p.write(ctx)
}

func (p *pass) refuse(file string, line int, reason string) {
	p.report.Refused = append(p.report.Refused, Remark{file, line, reason})
}

func (p *pass) notice(file string, line int, reason string) {
	p.report.Notices = once(p.report.Notices, Remark{file, line, reason})
}

func once[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
