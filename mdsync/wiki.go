// Package mdsync keeps a folder of Markdown in step with a user's graph: MEMORY.md for
// agents, and a page for each entity and project. A sync first takes in what changed
// in the files, and then writes what the graph holds. What a line may do to a memory
// is left to package learn. docs/sync.md has the format.
package mdsync

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"sync"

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

	LinesRemoved int          `json:"lines_removed" jsonschema_description:"How many list items it removed from files."`
	LinesChanged int          `json:"lines_changed" jsonschema_description:"How many it reworded."`
	Lines        []LineChange `json:"lines" jsonschema_description:"The first 1,000 of those."`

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
	report := Report{Dir: dir.path, Written: []string{}, Removed: []string{}, Notices: []Remark{}, Lines: []LineChange{}}
	noticed := map[Remark]bool{}
	for range maxPasses {
		report.Missing, report.Refused = []string{}, []Remark{}
		p := &pass{Syncer: s, frame: f, request: req, dir: dir, key: k, folderID: k.hash(8, "folder", dir.path), report: &report, noticed: noticed}
		if err := p.run(ctx); err != nil || !p.again {
			return report, err
		}
		req.Since, req.Missing, report.State = "", "", "unsettled" // an answer is for what was missing then
	}
	return report, nil
}
