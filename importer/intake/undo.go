package intake

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// Imports is a page of imports.
type Imports struct {
	Imports []Import `json:"imports"`
	paging.Rest
}

// List lists the imports that can be undone, newest first.
func (im *Importer) List(ctx context.Context, f settings.Frame, p paging.Page) (page Imports, err error) {
	all := []Import{}
	err = im.Store.View(ctx, f.User, func(r graph.Reader) error {
		return graph.Each(ledgers.All(r), func(entry ledger) error {
			all = append(all, entry.Import)
			return nil
		})
	})
	if err == nil {
		page.Imports, page.Rest, err = paging.Cut(all, p, true, func(i Import) paging.Key { return paging.Key{ID: i.ID} })
	}
	return page, err
}

// Undone counts what undoing an import deleted.
type Undone struct {
	Memories int `json:"memories"`
	Turns    int `json:"turns"`
}

// Undo deletes for good what an import added, and brings back what that had
// superseded. A memory that the owner has since told Hyphel stays. If it is cut
// short, it can be run again.
func (im *Importer) Undo(ctx context.Context, f settings.Frame, id string) (undone Undone, err error) {
	if err := f.Role.Require(settings.RoleOwner); err != nil {
		return undone, err
	}
	release, err := im.Queue.Claim(ctx, importClaim)
	if err != nil {
		return undone, err
	}
	defer release()
	u, err := learn.Update(ctx, im.Store, f, func(w graph.Writer) (undoing, error) {
		entry, found, err := ledgers.Get(w, id)
		if err == nil && !found {
			err = graph.Errorf(graph.ErrNotFound, "no import of this user has that id; it may have been undone")
		}
		return undoing{entry, f.Clock}, err
	})
	if err != nil {
		return undone, err
	}
	for _, step := range []struct {
		made   graph.ChangeType
		remove func(graph.Writer, string) error
		count  *int
	}{
		{graph.MemoryCreated, u.memory, &undone.Memories}, {graph.TurnCreated, u.turn, &undone.Turns},
		{graph.LinkCreated, u.link, new(int)}, {graph.RelationCreated, u.relation, new(int)}, {graph.EntityCreated, u.entity, new(int)},
	} {
		err := im.eachReceipt(ctx, f.User, id, func(made receipt) error {
			n, err := graph.DeleteEach(ctx, im.Store, f.User, made[step.made], step.remove)
			*step.count += n
			return err
		})
		if err != nil {
			return undone, err
		}
	}
	if err := im.deleteLedger(ctx, f.User, id); err != nil {
		return undone, err
	}
	_, err = im.Eraser.TidyFolders(ctx, f)
	return undone, err
}

// deleteLedger deletes an import's receipts, and then the import.
func (im *Importer) deleteLedger(ctx context.Context, user, id string) error {
	keys, err := im.receiptKeys(ctx, user, id)
	if err != nil {
		return err
	}
	if _, err := graph.DeleteEach(ctx, im.Store, user, keys, receiptsOf(id).Delete); err != nil {
		return err
	}
	_, err = graph.DeleteEach(ctx, im.Store, user, []string{id}, ledgers.Delete)
	return err
}

// An undoing removes an import's records. Each method answers [graph.ErrNotFound]
// for one that is gone, or is no longer the import's.
type undoing struct {
	ledger
	now time.Time
}

func (u undoing) memory(w graph.Writer, id string) error {
	m, err := w.Memory(id)
	if err != nil {
		return err
	}
	if !u.Restored && m.Source.Owners() {
		return graph.ErrNotFound
	}
	links, err := w.LinksOf(id)
	if err != nil {
		return err
	}
	// If something has replaced it in turn, the lineage closes over the gap.
	replaced := slices.ContainsFunc(links, func(l graph.Link) bool { return l.Type == graph.Supersedes && l.To == id })
	for _, l := range links {
		if l.Type != graph.Supersedes || replaced {
			continue
		}
		if err := graph.Disconnect(w, l.ID, u.now); err != nil {
			return err
		}
	}
	return graph.Delete(w, id, u.now)
}

// turn leaves a note that is older than the import: its turn had been pruned, and
// an export put it back.
func (u undoing) turn(w graph.Writer, id string) error {
	if err := graph.DeleteTurn(w, id); err != nil {
		return err
	}
	derived, err := graph.DerivedFrom(w, id)
	if err != nil {
		return err
	}
	for _, m := range derived {
		if m.ID <= u.ID {
			continue
		}
		if err := graph.Delete(w, m.ID, u.now); err != nil && !errors.Is(err, graph.ErrNotFound) {
			return err
		}
	}
	return nil
}

func (u undoing) link(w graph.Writer, id string) error { return graph.Disconnect(w, id, u.now) }

// relation leaves one that a memory which stays has stated.
func (u undoing) relation(w graph.Writer, id string) error {
	if rel, err := w.Relation(id); err != nil || rel.Memory != "" && !u.Restored {
		return err
	}
	return graph.Unrelate(w, id)
}

// entity removes one that was restored on its own. The others went with their memories.
func (u undoing) entity(w graph.Writer, id string) error {
	e, err := w.Entity(id)
	if err == nil && u.Restored && e.MergedInto == "" {
		err = graph.DeleteEntity(w, e)
	}
	if errors.Is(err, graph.ErrConflict) {
		return nil // another memory has come to mention it
	}
	return err
}
