// Package intake stores what an import has read. It passes over what the store has already, and records
// what it creates, so that an import can be resumed and undone. Reading the files is left to package importer.
package intake

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/learn/extract"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/learn/reconcile"
	"github.com/hyphel-memory/hyphel/settings"
)

// An Importer begins, lists and undoes imports. Set its fields before the first call. It is then
// safe for concurrent use.
type Importer struct {
	Store     graph.Store
	Settings  *settings.Source
	Queue     *jobs.Queue
	Writer    *learn.Writer
	Comparer  *reconcile.Comparer
	Logger    *conversation.Logger
	Extractor *extract.Extractor
	Inbox     *inbox.Reviewer
	Eraser    *erase.Eraser
	// AwaitReader returns once the reader has its model, or cannot get it.
	AwaitReader func(context.Context)
}

const (
	// importClaim lets one import or undo run at a time, since each decides what is
	// new before it writes.
	importClaim = "import"
	// partBytes bounds the text that waits for a transaction, over all users.
	partBytes = 2 << 20
)

// A Place is where in the imported files a record is.
type Place struct {
	File string `json:"file"`
	Line int    `json:"line,omitempty"`
}

// Options say how an import runs.
type Options struct {
	// Upload is a digest of the files. An unfinished import of the same is resumed.
	Upload string
	DryRun bool
	// Skip is told of each record that cannot be stored, perhaps some records later.
	Skip func(Place, error)
}

// An Intake is an import under way. It leaves alone what the store already has,
// and keeps what it takes to undo the rest. It is for one goroutine.
type Intake struct {
	Options
	importer *Importer
	frame    settings.Frame
	release  func()
	formats  []string
	accounts []*account
	byUser   map[string]*account
	sampler  sampler
	held     int // bytes in the accounts' queues
}

// A Result is what an import has come to for one user.
type Result struct {
	User, ID string // there is no ID while nothing has been stored

	Memories, KnownMemories, Turns, KnownTurns int
	Entities, Relations, Proposals, Redacted   int
	// Mended and Retracted count the records of an earlier version's import that were reworded, and archived.
	Mended, Retracted int
	// Unread is set if nothing could be proposed from the turns, as the reader has no model.
	Unread bool
}

// Begin waits for any other import, and starts one. The caller must call
// [Intake.Close].
func (im *Importer) Begin(ctx context.Context, f settings.Frame, o Options) (*Intake, error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return nil, err
	}
	if err := screen.Check(f.Scope); err != nil {
		return nil, err
	}
	release, err := im.Queue.Claim(ctx, importClaim)
	if err != nil {
		return nil, err
	}
	return &Intake{Options: o, importer: im, frame: f, release: release, formats: []string{}, byUser: map[string]*account{}}, nil
}

// Close lets the next import begin.
func (in *Intake) Close() { in.release() }

// Reading notes the format of the records that follow.
func (in *Intake) Reading(format string) {
	if !slices.Contains(in.formats, format) {
		in.formats = append(in.formats, format)
	}
}

// Formats lists those that were read.
func (in *Intake) Formats() []string { return in.formats }

// Finish stores what is left, and proposes the best facts of the conversations.
// It tells progress how many of their turns it has read.
func (in *Intake) Finish(ctx context.Context, progress func(done, total int)) ([]Result, error) {
	if err := in.flush(ctx); err != nil {
		return nil, err
	}
	var yields []Result
	for _, a := range in.accounts {
		if err := in.linkReplacements(ctx, a); err != nil {
			return nil, err
		}
		if a.ID != "" {
			if err := in.importer.proposeFromHistory(ctx, a, progress); err != nil {
				return nil, err
			}
			a.ledger.Finished, a.ledger.Upload = true, ""
			if err := in.importer.Store.Update(ctx, a.User, func(w graph.Writer) error { return ledgers.Put(w, a.ID, a.ledger) }); err != nil {
				return nil, err
			}
		}
		yields = append(yields, a.Result)
	}
	return yields, nil
}
