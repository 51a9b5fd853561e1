// Package audit records who changed what. An entry holds ids, and no text.
package audit

import (
	"cmp"
	"context"
	"log/slog"
	"strconv"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	mostEntries  = 10_000 // entries for each user
	mostChanges  = 20     // that one entry names
	counterState = "audit"
)

// An auditEntry is one transaction, and who asked for it. It holds ids, and no text.
type auditEntry struct {
	Number int64     `json:"number"`
	At     time.Time `json:"at"`
	actor
	Changes []auditChange `json:"changes" jsonschema_description:"The first 20."`
	Total   int           `json:"total"`
}

type actor struct {
	Operation string        `json:"operation" jsonschema_description:"Its id in this document, or background for Hyphel's own work."`
	Token     string        `json:"token,omitempty" jsonschema_description:"A token's id, or file for the one in the data directory."`
	Role      settings.Role `json:"role,omitempty"`
	Agent     string        `json:"agent,omitempty"`
}

type auditChange struct {
	Type graph.ChangeType `json:"type"`
	ID   string           `json:"id"`
}

const entries graph.ItemKind[auditEntry] = "audit"

type actorKey struct{}

// WithActor returns the context in which an operation's writes are put down to its caller.
func WithActor(ctx context.Context, operation string, who settings.Caller, f settings.Frame) context.Context {
	return context.WithValue(ctx, actorKey{}, actor{operation, who.TokenID, f.Role, f.Agent})
}

// Store is a store that adds an entry to each transaction that changes something,
// so that neither is ever kept without the other.
type Store struct {
	graph.Store
	clock func() time.Time
	log   *slog.Logger // may be nil
}

type auditingWriter struct {
	graph.Writer
	entry *auditEntry
}

func (w auditingWriter) Log(t graph.ChangeType, id string) error {
	if t != graph.MemoryRecalled && t != graph.MemoryAged && t != graph.VectorStored {
		if w.entry.Total++; len(w.entry.Changes) < mostChanges {
			w.entry.Changes = append(w.entry.Changes, auditChange{t, id})
		}
	}
	return w.Writer.Log(t, id)
}

// Update adds an entry for the changes that fn logs.
func (a Store) Update(ctx context.Context, user string, fn func(graph.Writer) error) error {
	who, _ := ctx.Value(actorKey{}).(actor)
	who.Operation = cmp.Or(who.Operation, "background")
	var entry auditEntry
	err := a.Store.Update(ctx, user, func(w graph.Writer) error {
		entry = auditEntry{At: graph.Stamp(a.clock()), actor: who}
		if err := fn(auditingWriter{w, &entry}); err != nil || entry.Total == 0 {
			return err
		}
		last, _, err := graph.Lookup(w.State(counterState))
		entry.Number, _ = strconv.ParseInt(string(last), 10, 64) // none is 0
		entry.Number++
		slot := graph.Digest(strconv.FormatInt(entry.Number%mostEntries, 10))
		if err != nil {
			return err
		}
		if err := w.PutState(counterState, strconv.AppendInt(nil, entry.Number, 10)); err != nil {
			return err
		}
		return entries.Put(w, slot, entry)
	})
	if err == nil && entry.Total > 0 && a.log != nil {
		a.log.Info("audit", "user", user, "entry", entry)
	}
	return err
}

// A Listing asks for a page of entries.
type Listing struct {
	Server bool `json:"server,omitempty" jsonschema_description:"The server's own log: tokens, its settings, and erased users."`
	paging.Page
}

type auditPage struct {
	Entries []auditEntry `json:"entries"`
	paging.Rest
}

// List returns a page of entries, newest first.
func (a Store) List(ctx context.Context, f settings.Frame, in Listing) (page auditPage, err error) { //nolint:revive // the type is named for its schema
	if in.Server && f.Confined {
		return page, graph.Errorf(graph.ErrForbidden, "server: this concerns the whole server, and the token is for one user")
	} else if in.Server {
		f.User = graph.System
	}
	err = a.View(ctx, f.User, func(r graph.Reader) error {
		all, err := graph.Collect(entries.All(r))
		if err == nil {
			page.Entries, page.Rest, err = paging.Cut(all, in.Page, true, func(e auditEntry) paging.Key { return paging.Key{Rank: e.Number} })
		}
		return err
	})
	return page, err
}

// Wrap returns a store that keeps an audit log. log, if not nil, also gets each entry.
func Wrap(store graph.Store, clock func() time.Time, log *slog.Logger) Store {
	return Store{store, clock, log}
}
