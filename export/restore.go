package export

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn"
)

// A restorer stores one export that has been inspected.
type restorer struct {
	Summary
	*outline
	store graph.Store
	files fs.FS
	now   time.Time

	progress  func(done, total int)
	dryRun    bool
	format    int               // the export's format version
	copied    bool              // it is another user's, whose ids may be in this store
	entityIDs map[string]string // from the export's to the store's
}

func (r *restorer) id(exported string) string {
	if r.copied {
		return graph.DeriveID(exported, r.User)
	}
	return exported
}

func (r *restorer) ids(exported []string) (ids []string) {
	for _, id := range exported {
		ids = append(ids, r.id(id))
	}
	return ids
}

func (r *restorer) restore(ctx context.Context) error {
	ours := map[string]bool{}
	for id := range r.entities {
		ours[r.id(id)] = true
	}
	steps := []func() error{
		func() error {
			return restoreAll(ctx, r, &r.Entities, listed(r.needed()), func(w graph.Writer, e graph.Entity) (added bool, err error) {
				exported := e.ID
				if r.dryRun {
					w = rehearsal{w}
				}
				e.ID, e.MergedInto = r.id(e.ID), r.entityIDs[e.MergedInto]
				e.SplitFrom, e.Distinct = r.id(e.SplitFrom), r.ids(e.Distinct)
				r.entityIDs[exported], added, err = graph.RestoreEntity(w, e, func(id string) bool { return ours[id] })
				return added, err
			})
		},
		func() error {
			return restoreAll(ctx, r, &r.Memories, func(fn func(memory) error) error { return eachMemory(r.files, fn) }, r.memory)
		},
		func() error { return restoreAll(ctx, r, &r.Links, r.links, r.link) },
		func() error { return restoreAll(ctx, r, &r.Relations, r.relations, r.relation) },
		func() error { return restoreAll(ctx, r, &r.Turns, r.turns, r.turn) },
		func() error { return r.queueReading(ctx) },
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func listed[T any](records []T) func(func(T) error) error {
	return func(fn func(T) error) error {
		for _, record := range records {
			if err := fn(record); err != nil {
				return err
			}
		}
		return nil
	}
}

// restoreAll stores a stream of records, some at a time.
func restoreAll[T any](ctx context.Context, r *restorer, tally *Tally, records func(func(T) error) error, put func(graph.Writer, T) (bool, error)) error {
	var part []T
	flush := func() error {
		added, err := graph.InBatches(ctx, r.store, r.User, part, put)
		tally.Added, tally.Present, part = tally.Added+added, tally.Present+len(part)-added, nil
		if r.progress != nil {
			r.progress(r.Memories.Added+r.Memories.Present+r.Turns.Added+r.Turns.Present, max(1, len(r.memories)+r.turnCount))
		}
		return err
	}
	err := records(func(record T) error {
		if screen.Redact(&record) {
			r.Redacted++
		}
		if part = append(part, record); len(part) == graph.BatchSize {
			return flush()
		}
		return nil
	})
	if err != nil {
		return err
	}
	return flush()
}

func (r *restorer) memory(w graph.Writer, m memory) (bool, error) {
	if r.dryRun {
		return absent(w.Memory(r.id(m.ID)))
	}
	versions := slices.Concat(m.Versions, []graph.Memory{m.Memory})
	for i := range versions {
		v := &versions[i]
		v.ID, v.Source.Turn, v.Mentions = r.id(v.ID), r.id(v.Source.Turn), slices.Clone(v.Mentions)
		v.Evidence, v.Distinct = r.ids(v.Evidence), r.ids(v.Distinct)
		for k := range v.Mentions {
			v.Mentions[k].Entity = r.entityIDs[v.Mentions[k].Entity]
		}
	}
	current := versions[len(m.Versions)]
	added, err := graph.RestoreMemory(w, current, versions[:len(m.Versions)])
	if added && err == nil && r.format == 1 {
		err = learn.Unrelated.Put(w, current.ID, current.ID, current.ID)
	}
	return added, err
}

// queueReading starts the job that gives the memories of format 1 their relations.
func (r *restorer) queueReading(ctx context.Context) error {
	if r.dryRun || r.format != 1 {
		return nil
	}
	return r.store.Update(ctx, r.User, func(w graph.Writer) error { return jobs.Enqueue(w, learn.RereadJob(r.User, r.now)) })
}

func (r *restorer) links(fn func(graph.Link) error) error {
	return each(r.files, graphFile, "links", func(l graph.Link) error {
		if !r.memories[l.From] || !r.memories[l.To] {
			return nil
		}
		return fn(l)
	})
}

func (r *restorer) link(w graph.Writer, l graph.Link) (bool, error) {
	l.ID, l.From, l.To, l.Concealed = r.id(l.ID), r.id(l.From), r.id(l.To), r.id(l.Concealed)
	if r.dryRun {
		return absent(w.Link(l.ID))
	}
	added, err := graph.RestoreLink(w, l, r.now)
	if errors.Is(err, graph.ErrConflict) {
		return false, nil // the owner has since linked the two the other way round
	}
	if added && err == nil && r.format == 1 {
		err = graph.ApplyConcealment(w, l.ID, r.now)
	}
	return added, err
}

func (r *restorer) relations(fn func(graph.Relation) error) error {
	return each(r.files, graphFile, "relations", func(rel graph.Relation) error {
		if r.entityIDs[rel.From] == "" || r.entityIDs[rel.To] == "" || rel.Memory != "" && !r.memories[rel.Memory] {
			return nil
		}
		return fn(rel)
	})
}

func (r *restorer) relation(w graph.Writer, rel graph.Relation) (bool, error) {
	rel.ID, rel.Memory, rel.From, rel.To = r.id(rel.ID), r.id(rel.Memory), r.entityIDs[rel.From], r.entityIDs[rel.To]
	if r.dryRun {
		return absent(w.Relation(rel.ID))
	}
	return graph.RestoreRelation(w, rel)
}

type placedTurn struct {
	In   graph.Conversation
	Turn graph.Turn
}

func (r *restorer) turns(fn func(placedTurn) error) error {
	return each(r.files, conversationsFile, "conversations", func(c conversation) error {
		return listed(c.List)(func(t graph.Turn) error {
			// Redacting a secret moves the passages, so then all of the turn is withheld, or marked.
			if len(t.Withheld) > 0 && len(secrets.Find(t.Content)) > 0 {
				t.Withheld = []graph.Passage{{End: len(secrets.Redact(t.Content))}}
			}
			if len(t.NotOwn) > 0 && len(secrets.Find(t.Content)) > 0 {
				t.NotOwn = []graph.Mark{{Passage: graph.Passage{End: len(secrets.Redact(t.Content))}, Kind: t.NotOwn[0].Kind}}
			}
			return fn(placedTurn{c.Conversation, t})
		})
	})
}

func (r *restorer) turn(w graph.Writer, p placedTurn) (bool, error) {
	p.Turn.ID, p.Turn.Quotes = r.id(p.Turn.ID), r.ids(p.Turn.Quotes)
	if r.dryRun {
		return absent(w.Turn(p.Turn.ID))
	}
	return graph.RestoreTurn(w, p.In, p.Turn)
}

// A rehearsal drops the writes that restore an entity.
type rehearsal struct{ graph.Writer }

func (rehearsal) PutEntity(graph.Entity) error       { return nil }
func (rehearsal) Log(graph.ChangeType, string) error { return nil }

func absent[T any](record T, err error) (bool, error) {
	_, found, err := graph.Lookup(record, err)
	return !found, err
}
