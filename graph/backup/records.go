// Package backup copies everything that a store holds, as it is: to a file and back, or
// to another store. What a person would read, or take elsewhere, is left to package export.
package backup

import (
	"context"
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
)

// A record has one of its fields set.
type record struct {
	Memory       *graph.Memory       `json:"memory,omitempty"`
	Version      *graph.Memory       `json:"version,omitempty"`
	Entity       *graph.Entity       `json:"entity,omitempty"`
	Link         *graph.Link         `json:"link,omitempty"`
	Relation     *graph.Relation     `json:"relation,omitempty"`
	Conversation *graph.Conversation `json:"conversation,omitempty"`
	Turn         *graph.Turn         `json:"turn,omitempty"`
	Item         *graph.Item         `json:"item,omitempty"`
	Vector       *vector             `json:"vector,omitempty"`
	State        *state              `json:"state,omitempty"`
}

type vector struct {
	ID     string `json:"id"`
	Text   string `json:"text"`
	Model  string `json:"model"`
	Values []byte `json:"values"`
}

type state struct {
	Key   string `json:"key"`
	Value []byte `json:"value"`
}

// eachRecord calls emit with every record of one snapshot.
func eachRecord(r graph.Reader, emit func(record) error) error {
	keys, err := r.StateKeys()
	if err != nil {
		return err
	}
	for _, key := range keys {
		value, err := r.State(key)
		if err != nil {
			return err
		}
		if err := emit(record{State: &state{key, value}}); err != nil {
			return err
		}
	}
	if err := graph.Each(r.Memories(), func(m graph.Memory) error {
		versions, err := graph.AllVersions(r, m)
		if err != nil {
			return err
		}
		for _, v := range versions[:max(0, len(versions)-1)] {
			if err := emit(record{Version: &v}); err != nil {
				return err
			}
		}
		return emit(record{Memory: &m})
	}); err != nil {
		return err
	}
	if err := graph.Each(r.Entities(), func(e graph.Entity) error { return emit(record{Entity: &e}) }); err != nil {
		return err
	}
	if err := graph.Each(r.Links(), func(l graph.Link) error { return emit(record{Link: &l}) }); err != nil {
		return err
	}
	if err := graph.Each(r.Relations(), func(rel graph.Relation) error { return emit(record{Relation: &rel}) }); err != nil {
		return err
	}
	if err := graph.Each(r.Conversations(), func(c graph.Conversation) error {
		if err := emit(record{Conversation: &c}); err != nil {
			return err
		}
		return graph.Each(r.Turns(c.ID, 0), func(t graph.Turn) error { return emit(record{Turn: &t}) })
	}); err != nil {
		return err
	}
	if err := graph.Each(r.AllItems(), func(item graph.Item) error { return emit(record{Item: &item}) }); err != nil {
		return err
	}
	return graph.Each(r.AllVectors(), func(e graph.Embedding) error { return emit(record{Vector: &vector{e.ID, e.Text, e.Model, e.Values}}) })
}

func (r record) put(w graph.Writer) error {
	switch {
	case r.Memory != nil:
		return w.PutMemory(*r.Memory)
	case r.Version != nil:
		return w.PutVersion(*r.Version)
	case r.Entity != nil:
		return w.PutEntity(*r.Entity)
	case r.Link != nil:
		return w.PutLink(*r.Link)
	case r.Relation != nil:
		return w.PutRelation(*r.Relation)
	case r.Conversation != nil:
		return w.PutConversation(*r.Conversation)
	case r.Turn != nil:
		return w.PutTurn(*r.Turn)
	case r.Item != nil:
		return w.PutItem(*r.Item)
	case r.Vector != nil:
		return w.PutVector(r.Vector.ID, graph.Vector{Text: r.Vector.Text, Model: r.Vector.Model, Values: r.Vector.Values})
	case r.State != nil:
		return w.PutState(r.State.Key, r.State.Value)
	}
	return errors.New("a record is of no known kind")
}

// A userWriter writes one user's records to a store, a part at a time.
type userWriter struct {
	store graph.Store
	user  string
	queue []record
}

func (f *userWriter) add(ctx context.Context, r record) error {
	if f.queue = append(f.queue, r); len(f.queue) < graph.BatchSize {
		return nil
	}
	return f.flush(ctx)
}

func (f *userWriter) flush(ctx context.Context) error {
	_, err := graph.InBatches(ctx, f.store, f.user, f.queue, func(w graph.Writer, r record) (bool, error) { return true, r.put(w) })
	f.queue = nil
	return err
}

// finish logs a change, since a user with none on record counts as having nothing.
func (f *userWriter) finish(ctx context.Context) error {
	if err := f.flush(ctx); err != nil {
		return err
	}
	return f.store.Update(ctx, f.user, func(w graph.Writer) error { return w.Log("user.copied", "") })
}

// CopyUser copies one snapshot of a user to a store that has nothing of that user.
func CopyUser(ctx context.Context, from, to graph.Store, user string) error {
	f := &userWriter{store: to, user: user}
	err := from.View(ctx, user, func(r graph.Reader) error { return eachRecord(r, func(next record) error { return f.add(ctx, next) }) })
	if err != nil {
		return err
	}
	return f.finish(ctx)
}
