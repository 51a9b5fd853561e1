package pgstore

import (
	"bytes"
	"cmp"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5"

	fastjson "github.com/segmentio/encoding/json" // decodes four times as fast; it lacks omitzero, so it does not encode

	"github.com/hyphel-memory/hyphel/graph"
)

// A list is read a page at a time, since its caller may read on in between.
const pageSize = 500

func decoded[T any](row pgx.CollectableRow) (record T, err error) {
	err = fastjson.Unmarshal(row.RawValues()[0], &record)
	return record, err
}

func memoryIn(row pgx.CollectableRow) (graph.Memory, error) {
	m, err := decoded[graph.Memory](row)
	m.Content = cmp.Or(m.Content, string(row.RawValues()[1]))
	return m, err
}

func turnIn(row pgx.CollectableRow) (graph.Turn, error) {
	t, err := decoded[graph.Turn](row)
	t.Content = cmp.Or(t.Content, string(row.RawValues()[1]))
	return t, err
}

func one[T any](r *records, what string, scan pgx.RowToFunc[T], sql string, args ...any) (record T, err error) {
	list, err := read(r, scan, sql, args...)
	if len(list) == 0 {
		return record, cmp.Or(err, graph.Errorf(graph.ErrNotFound, "no %s has that id", what))
	}
	return list[0], err
}

// paged runs a query again and again, with the arguments that lead past the last row.
func paged[T any](r *records, scan pgx.RowToFunc[T], sql string, first []any, past func(T) []any) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		// Most callers want only the first few.
		for args, size := first, 32; ; size = pageSize {
			page, err := read(r, scan, sql, append([]any{size}, args...)...)
			if err != nil {
				yield(*new(T), err)
				return
			}
			for _, record := range page {
				if !yield(record, nil) {
					return
				}
			}
			if len(page) < size {
				return
			}
			args = past(page[size-1])
		}
	}
}

func byID[T any](r *records, scan pgx.RowToFunc[T], selection string, id func(T) string) iter.Seq2[T, error] {
	return paged(r, scan, selection+" WHERE user_name = $1 AND id > $3 ORDER BY id LIMIT $2", []any{""}, func(last T) []any { return []any{id(last)} })
}

// lookedUp selects the records of a table that have the key $2.
func lookedUp(table string) string {
	return " WHERE user_name = $1 AND id = ANY (ARRAY(SELECT id FROM hyphel.lookups WHERE user_name = $1 AND key = $2 AND table_name || '' = '" + table + "')) ORDER BY id"
}

const (
	selectMemories      = "SELECT record, content FROM hyphel.memories"
	selectLinks         = "SELECT record FROM hyphel.links"
	selectEntities      = "SELECT record FROM hyphel.entities"
	selectRelations     = "SELECT record FROM hyphel.relations"
	selectConversations = "SELECT record FROM hyphel.conversations"
	selectTurns         = "SELECT record, content FROM hyphel.turns"
	selectItems         = "SELECT record FROM hyphel.items"
	withID              = " WHERE user_name = $1 AND id = $2"
)

func (r *records) Memory(id string) (graph.Memory, error) {
	return one(r, "memory", memoryIn, selectMemories+withID, id)
}

func (r *records) Memories() iter.Seq2[graph.Memory, error] {
	return byID(r, memoryIn, selectMemories, func(m graph.Memory) string { return m.ID })
}

func (r *records) MemoriesWith(key string) ([]graph.Memory, error) {
	return read(r, memoryIn, selectMemories+lookedUp("memories"), hashOf(key))
}

func (r *records) Versions(id string) ([]graph.Memory, error) {
	return read(r, memoryIn, "SELECT record, content FROM hyphel.memory_versions"+withID+" ORDER BY version", id)
}

func (r *records) Mentioning(entity string) iter.Seq2[string, error] {
	return paged(r, pgx.RowTo[string], "SELECT DISTINCT memory FROM hyphel.mentions WHERE user_name = $1 AND entity = $3 AND memory > $4 ORDER BY memory LIMIT $2",
		[]any{entity, ""}, func(last string) []any { return []any{entity, last} })
}

func (r *records) Link(id string) (graph.Link, error) {
	return one(r, "link", decoded[graph.Link], selectLinks+withID, id)
}

func (r *records) Links() iter.Seq2[graph.Link, error] {
	return byID(r, decoded[graph.Link], selectLinks, func(l graph.Link) string { return l.ID })
}

// The ends are asked for apart, so that each uses its own index.
func (r *records) LinksOf(memory string) ([]graph.Link, error) {
	return read(r, decoded[graph.Link], `SELECT record, id FROM hyphel.links WHERE user_name = $1 AND from_id = $2
		UNION ALL SELECT record, id FROM hyphel.links WHERE user_name = $1 AND to_id = $2 AND from_id <> $2 ORDER BY id`, memory)
}

func (r *records) Entity(id string) (graph.Entity, error) {
	if raw, known := r.entities[id]; known {
		var e graph.Entity
		err := fastjson.Unmarshal(raw, &e)
		return e, err
	}
	return one(r, "entity", func(row pgx.CollectableRow) (graph.Entity, error) {
		if r.entities == nil {
			r.entities = map[string][]byte{}
		}
		r.entities[id] = bytes.Clone(row.RawValues()[0])
		return decoded[graph.Entity](row)
	}, selectEntities+withID, id)
}

func (r *records) Entities() iter.Seq2[graph.Entity, error] {
	return byID(r, decoded[graph.Entity], selectEntities, func(e graph.Entity) string { return e.ID })
}

func (r *records) EntitiesWith(key string) ([]graph.Entity, error) {
	return read(r, decoded[graph.Entity], selectEntities+lookedUp("entities"), hashOf(key))
}

func (r *records) Relation(id string) (graph.Relation, error) {
	return one(r, "relation", decoded[graph.Relation], selectRelations+withID, id)
}

func (r *records) Relations() iter.Seq2[graph.Relation, error] {
	return byID(r, decoded[graph.Relation], selectRelations, func(rel graph.Relation) string { return rel.ID })
}

func (r *records) RelationsOf(id string) ([]graph.Relation, error) {
	return read(r, decoded[graph.Relation], `SELECT record, id FROM hyphel.relations WHERE user_name = $1 AND from_id = $2
		UNION ALL SELECT record, id FROM hyphel.relations WHERE user_name = $1 AND to_id = $2 AND from_id <> $2
		UNION ALL SELECT record, id FROM hyphel.relations WHERE user_name = $1 AND memory = $2 AND from_id <> $2 AND to_id <> $2 ORDER BY id`, id)
}

func (r *records) Conversation(id string) (graph.Conversation, error) {
	return one(r, "conversation", decoded[graph.Conversation], selectConversations+withID, id)
}

func (r *records) Conversations() iter.Seq2[graph.Conversation, error] {
	return byID(r, decoded[graph.Conversation], selectConversations, func(c graph.Conversation) string { return c.ID })
}

func (r *records) Turn(id string) (graph.Turn, error) {
	return one(r, "turn", turnIn, selectTurns+withID, id)
}

func (r *records) Turns(conversation string, from int) iter.Seq2[graph.Turn, error] {
	return paged(r, turnIn, selectTurns+" WHERE user_name = $1 AND conversation = $3 AND position >= $4 ORDER BY position LIMIT $2",
		[]any{conversation, from}, func(last graph.Turn) []any { return []any{conversation, last.Position + 1} })
}

func (r *records) TurnsQuoting(memory string) ([]graph.Turn, error) {
	return read(r, turnIn, selectTurns+lookedUp("turns"), hashOf(memory))
}

func (r *records) Item(kind, id string) (graph.Item, error) {
	return one(r, "item", decoded[graph.Item], selectItems+withID+" AND kind = $3", id, kind)
}

func (r *records) Items(kind string) iter.Seq2[graph.Item, error] {
	return paged(r, decoded[graph.Item], selectItems+" WHERE user_name = $1 AND kind = $3 AND id > $4 ORDER BY id LIMIT $2",
		[]any{kind, ""}, func(last graph.Item) []any { return []any{kind, last.ID} })
}

func (r *records) AllItems() iter.Seq2[graph.Item, error] {
	return paged(r, decoded[graph.Item], selectItems+" WHERE user_name = $1 AND (kind, id) > ($3, $4) ORDER BY kind, id LIMIT $2",
		[]any{"", ""}, func(last graph.Item) []any { return []any{last.Kind, last.ID} })
}

func (r *records) ItemsNeeding(id string) ([]graph.Item, error) {
	return read(r, decoded[graph.Item], `SELECT (SELECT record FROM hyphel.items i WHERE user_name = $1 AND kind = substr(l.table_name, 7) AND i.id = l.id)
		FROM hyphel.lookups l WHERE user_name = $1 AND key = $2 AND starts_with(table_name, 'items ')`, hashOf(id))
}

func vectorIn(row pgx.CollectableRow) (graph.Embedding, error) {
	columns := row.RawValues()
	v := graph.Vector{Text: string(columns[1]), Model: string(columns[2]), Values: slices.Clone(columns[3])}
	return graph.Embedding{ID: string(columns[0]), Vector: v}, nil
}

const selectVectors = "SELECT id, text_hash, model, value FROM hyphel.vectors"

func (r *records) Vectors(id string) ([]graph.Vector, error) {
	return read(r, func(row pgx.CollectableRow) (graph.Vector, error) {
		e, err := vectorIn(row)
		return e.Vector, err
	}, selectVectors+withID, id)
}

func (r *records) AllVectors() iter.Seq2[graph.Embedding, error] {
	return paged(r, vectorIn, selectVectors+" WHERE user_name = $1 AND (id, text_hash) > ($3, $4) ORDER BY id, text_hash LIMIT $2",
		[]any{"", ""}, func(last graph.Embedding) []any { return []any{last.ID, last.Text} })
}

func (r *records) State(key string) ([]byte, error) {
	return one(r, "saved value", pgx.RowTo[[]byte], "SELECT value FROM hyphel.states WHERE user_name = $1 AND key = $2", key)
}

func (r *records) StateKeys() ([]string, error) {
	return read(r, pgx.RowTo[string], "SELECT key FROM hyphel.states WHERE user_name = $1 ORDER BY key")
}

func (r *records) Seq() (_ uint64, err error) {
	if !r.seqRead {
		r.seq, err = one(r, "user", pgx.RowTo[uint64], `SELECT coalesce((SELECT seq FROM hyphel.users WHERE user_name = $1),
			(SELECT seq FROM hyphel.erased_users WHERE user_hash = $2), 0)`, graph.Digest(r.user))
		r.seqRead = err == nil
	}
	return r.seq, err
}

func (r *records) Changes(since uint64, limit int) ([]graph.Change, error) {
	switch head, err := r.Seq(); {
	case err != nil || since == head || limit < 1 && since < head:
		return nil, err
	case since > head:
		return nil, graph.ErrResync
	}
	list, err := read(r, pgx.RowToStructByPos[graph.Change], "SELECT seq, type, id FROM hyphel.changes WHERE user_name = $1 AND seq > $2 ORDER BY seq LIMIT $3", since, limit)
	if err == nil && (len(list) == 0 || list[0].Seq != since+1) {
		return nil, graph.ErrResync
	}
	return list, err
}
