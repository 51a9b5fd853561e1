// Package intake stores what an import has read. It passes over what the store has already, and records
// what it creates, so that an import can be resumed and undone. Reading the files is left to package importer.
package intake

import (
	"cmp"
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
	held     int // bytes in the accounts' queues
}

// A Result is what an import has come to for one user.
type Result struct {
	User, ID string // there is no ID while nothing has been stored

	Memories, KnownMemories, Turns, KnownTurns int
	Entities, Relations, Proposals, Redacted   int
}

// An account is one user's part of an import.
type account struct {
	Result
	frame  settings.Frame
	ledger ledger

	queue   []entry
	records int              // in the queue
	queued  map[string]bool  // the conversations in the queue
	told    map[string]int64 // when each dated text was last told, by its digest
	seen    map[string]bool  // what a dry run would have stored by now; otherwise nil
}

// An entry is a write that waits for its transaction.
type entry struct {
	Place
	write func(graph.Writer) (added bool, err error)
	count func(added bool)
}

// seenInDryRun reports whether a dry run has met something before.
func (a *account) seenInDryRun(key string) bool {
	if a.seen == nil {
		return false
	}
	key = graph.Digest(key)
	met := a.seen[key]
	a.seen[key] = true
	return met
}

// Begin waits for any other import, and starts one. The caller must call
// [Intake.Close].
func (im *Importer) Begin(ctx context.Context, f settings.Frame, o Options) (*Intake, error) {
	if err := cmp.Or(f.Role.Require(settings.RoleOwner), screen.Check(f.Scope)); err != nil {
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

// account returns a user's account, or with no user, the caller's.
func (in *Intake) account(ctx context.Context, user string) (*account, error) {
	user = cmp.Or(user, in.frame.User)
	if a := in.byUser[user]; a != nil {
		return a, nil
	}
	a := &account{Result: Result{User: user}, frame: in.frame, queued: map[string]bool{}, told: map[string]int64{}}
	a.ledger = ledger{Import: Import{ID: graph.NewID(), StartedAt: in.frame.Clock}, Upload: in.Upload}
	var err error
	if user != in.frame.User {
		call := in.frame.Call()
		if call.User = user; in.frame.Confined {
			return nil, learn.Forbidden("user: the token is for another user")
		}
		a.frame, err = in.importer.Settings.Frame(ctx, call)
		err = cmp.Or(err, screen.Check(call.Scope))
	}
	if in.DryRun {
		a.seen = map[string]bool{}
	} else if err == nil {
		err = in.importer.Store.View(ctx, user, func(r graph.Reader) error {
			return graph.Each(ledgers.All(r), func(old ledger) error {
				if old.Upload != "" && old.Upload == in.Upload {
					a.ledger, a.ID = old, old.ID
				}
				return nil
			})
		})
	}
	if err == nil {
		in.accounts, in.byUser[user] = append(in.accounts, a), a
	}
	return a, err
}

// skipping passes on the errors that are not one record's fault.
func (in *Intake) skipping(at Place, err error) error {
	if !learn.IsBadInput(err) {
		return err
	}
	in.Skip(at, err)
	return nil
}

func (in *Intake) enqueue(ctx context.Context, a *account, e entry, records, bytes int) error {
	a.queue, a.records, in.held = append(a.queue, e), a.records+records, in.held+bytes
	if a.records < graph.BatchSize && in.held < partBytes {
		return nil
	}
	return in.flush(ctx)
}

func (in *Intake) flush(ctx context.Context) error {
	for _, a := range in.accounts {
		if err := in.commit(ctx, a, a.queue); err != nil {
			return err
		}
		a.queue, a.records = nil, 0
		clear(a.queued)
	}
	in.held = 0
	return nil
}

// commit writes entries in one transaction. If one is at fault, it halves them
// until that one is alone.
func (in *Intake) commit(ctx context.Context, a *account, entries []entry) error {
	if len(entries) == 0 {
		return nil
	}
	added := make([]bool, len(entries))
	err := in.update(ctx, a, func(w graph.Writer) (err error) {
		for i := 0; i < len(entries) && err == nil; i++ {
			added[i], err = entries[i].write(w)
		}
		return err
	})
	switch half := len(entries) / 2; {
	case err == nil:
		for i, e := range entries {
			e.count(added[i])
		}
		return nil
	case half > 0 && learn.IsBadInput(err):
		if err := in.commit(ctx, a, entries[:half]); err != nil {
			return err
		}
		return in.commit(ctx, a, entries[half:])
	}
	return in.skipping(entries[0].Place, err)
}

// Finish stores what is left, and proposes the best facts of the conversations.
// It tells progress how many of their turns it has read.
func (in *Intake) Finish(ctx context.Context, progress func(done, total int)) ([]Result, error) {
	if err := in.flush(ctx); err != nil {
		return nil, err
	}
	var yields []Result
	for _, a := range in.accounts {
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
