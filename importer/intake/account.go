package intake

import (
	"cmp"
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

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

	keyed        map[string]string // the marks of the records that have a key, by that key
	replacements []replacement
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

// account returns a user's account, or with no user, the caller's.
func (in *Intake) account(ctx context.Context, user string) (*account, error) {
	user = cmp.Or(user, in.frame.User)
	if a := in.byUser[user]; a != nil {
		return a, nil
	}
	f, err := in.frameOf(ctx, user)
	if err != nil {
		return nil, err
	}
	a := &account{Result: Result{User: user}, frame: f, queued: map[string]bool{}, told: map[string]int64{}, keyed: map[string]string{}}
	a.ledger = ledger{Import: Import{ID: graph.NewID(), StartedAt: in.frame.Clock}, Upload: in.Upload}
	if in.DryRun {
		a.seen = map[string]bool{}
	} else if err := in.resume(ctx, a); err != nil {
		return nil, err
	}
	in.accounts, in.byUser[user] = append(in.accounts, a), a
	return a, nil
}

func (in *Intake) frameOf(ctx context.Context, user string) (settings.Frame, error) {
	if user == in.frame.User {
		return in.frame, nil
	}
	if in.frame.Confined {
		return settings.Frame{}, learn.Forbidden("user: the token is for another user")
	}
	call := in.frame.Call()
	call.User = user
	if err := screen.Check(call.Scope); err != nil {
		return settings.Frame{}, err
	}
	return in.importer.Settings.Frame(ctx, call)
}

// resume gives an account the ledger of an unfinished import of the same files, if there is one.
func (in *Intake) resume(ctx context.Context, a *account) error {
	return in.importer.Store.View(ctx, a.User, func(r graph.Reader) error {
		return graph.Each(ledgers.All(r), func(old ledger) error {
			if old.Upload != "" && old.Upload == in.Upload {
				a.ledger, a.ID = old, old.ID
			}
			return nil
		})
	})
}

// Projects returns the names of the projects that the caller's memories and conversations are in.
func (in *Intake) Projects(ctx context.Context) (map[string]bool, error) {
	names := map[string]bool{}
	return names, in.importer.Store.View(ctx, in.frame.User, func(r graph.Reader) error {
		err := graph.Each(r.Conversations(), func(c graph.Conversation) error {
			names[c.Project] = true
			return nil
		})
		if err != nil {
			return err
		}
		return graph.Each(r.Memories(), func(m graph.Memory) error {
			names[m.Project] = true
			return nil
		})
	})
}
