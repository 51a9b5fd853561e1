package api

import (
	"cmp"
	"context"
	"log/slog"
	"strconv"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	auditLength  = 10_000 // entries for each user
	auditChanges = 20     // that one entry names
	auditState   = "audit"

	tokenCreated graph.ChangeType = "token.created"
	tokenDeleted graph.ChangeType = "token.deleted"
	userErased   graph.ChangeType = "user.erased"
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

const auditEntries graph.ItemKind[auditEntry] = "audit"

type actorKey struct{}

// acting returns the context in which an operation's writes are put down to its caller.
func acting(ctx context.Context, operation string, who settings.Caller, f settings.Frame) context.Context {
	return context.WithValue(ctx, actorKey{}, actor{operation, who.TokenID, f.Role, f.Agent})
}

// audited is a store that adds an entry to each transaction that changes something,
// so that neither is ever kept without the other.
type audited struct {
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
		if w.entry.Total++; len(w.entry.Changes) < auditChanges {
			w.entry.Changes = append(w.entry.Changes, auditChange{t, id})
		}
	}
	return w.Writer.Log(t, id)
}

func (a audited) Update(ctx context.Context, user string, fn func(graph.Writer) error) error {
	who, _ := ctx.Value(actorKey{}).(actor)
	who.Operation = cmp.Or(who.Operation, "background")
	var entry auditEntry
	err := a.Store.Update(ctx, user, func(w graph.Writer) error {
		entry = auditEntry{At: graph.Stamp(a.clock()), actor: who}
		if err := fn(auditingWriter{w, &entry}); err != nil || entry.Total == 0 {
			return err
		}
		last, _, err := graph.Lookup(w.State(auditState))
		entry.Number, _ = strconv.ParseInt(string(last), 10, 64) // none is 0
		entry.Number++
		slot := graph.Digest(strconv.FormatInt(entry.Number%auditLength, 10))
		return cmp.Or(err, w.PutState(auditState, strconv.AppendInt(nil, entry.Number, 10)), auditEntries.Put(w, slot, entry))
	})
	if err == nil && entry.Total > 0 && a.log != nil {
		a.log.Info("audit", "user", user, "entry", entry)
	}
	return err
}

type auditListing struct {
	Server bool `json:"server,omitempty" jsonschema_description:"The server's own log: tokens, its settings, and erased users."`
	recall.Page
}

type auditPage struct {
	Entries []auditEntry `json:"entries"`
	recall.Rest
}

func (s *Server) listAudit(ctx context.Context, f settings.Frame, in auditListing) (page auditPage, err error) {
	if in.Server && f.Confined {
		return page, graph.Errorf(graph.ErrForbidden, "server: this concerns the whole server, and the token is for one user")
	} else if in.Server {
		f.User = graph.System
	}
	err = s.store.View(ctx, f.User, func(r graph.Reader) error {
		all, err := graph.Collect(auditEntries.All(r))
		if err == nil {
			page.Entries, page.Rest, err = recall.Cut(all, in.Page, true, func(e auditEntry) recall.Place { return recall.Place{Rank: e.Number} })
		}
		return err
	})
	return page, err
}
