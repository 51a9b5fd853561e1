package graph

import (
	"encoding/json"
	"iter"
)

// An Item is a record that is kept beside the graph and is not exported, such
// as a proposal, a job or the progress of an interview.
type Item struct {
	Kind string `json:"kind"`
	// ID is one from [NewID] or a [Digest], so that no key holds a text.
	ID string `json:"id"`
	// Needs are the ids of the memories and turns that it is made from, or a
	// [TurnsOf]. Deleting any of them deletes the item.
	Needs []string        `json:"needs,omitempty"`
	Value json.RawMessage `json:"value"`
}

// TurnsOf stands, among an item's needs, for every turn of a conversation.
func TurnsOf(conversation string) string { return Digest("turns:" + conversation) }

// The kinds of the items that are kept under a proposal's id. Their changes are in the
// change log, as that proposal's.
const (
	ProposalKind = "proposal"
	// ProposalVectorKind is a waiting proposal's embedding, as a [Vector].
	ProposalVectorKind = "proposal-vector"
	// RejectedKind is what a rejected proposal's words are known again by.
	RejectedKind = "rejected-claim"
)

// DeleteProposal removes a proposal from the inbox. If its text must not remain, also
// call [Writer.Scrub].
func DeleteProposal(w Writer, id string) error {
	if err := w.DeleteItem(ProposalVectorKind, id); err != nil {
		return err
	}
	return logged(w, w.DeleteItem(ProposalKind, id), ProposalDeleted, id)
}

// DeleteItem removes an item of any kind, and logs that if its kind is in the log.
func DeleteItem(w Writer, item Item) error {
	switch item.Kind {
	case ProposalKind:
		return DeleteProposal(w, item.ID)
	case RejectedKind:
		return logged(w, w.DeleteItem(item.Kind, item.ID), ProposalDeleted, item.ID)
	}
	return w.DeleteItem(item.Kind, item.ID)
}

// The kinds of the items that are work to be done. A store can list who has any.
const (
	JobKind        = "job"
	UncomparedKind = "uncompared"
)

// An ItemKind names a kind of item, whose values are a T.
type ItemKind[T any] string

// Get returns an item's value, or T's zero value if there is none.
func (k ItemKind[T]) Get(r Reader, id string) (value T, found bool, err error) {
	item, found, err := Lookup(r.Item(string(k), id))
	if found {
		err = json.Unmarshal(item.Value, &value)
	}
	return value, found && err == nil, err
}

// All yields the values of this kind, in order of id.
func (k ItemKind[T]) All(r Reader) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for item, err := range r.Items(string(k)) {
			var value T
			if err == nil {
				err = json.Unmarshal(item.Value, &value)
			}
			if !yield(value, err) {
				return
			}
		}
	}
}

// Each calls fn with the id and the value of each item of this kind.
func (k ItemKind[T]) Each(r Reader, fn func(id string, value T)) error {
	return Each(r.Items(string(k)), func(item Item) error {
		var value T
		if err := json.Unmarshal(item.Value, &value); err != nil {
			return err
		}
		fn(item.ID, value)
		return nil
	})
}

// Put saves a value, which lasts no longer than what it needs.
func (k ItemKind[T]) Put(w Writer, id string, value T, needs ...string) error {
	raw, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return w.PutItem(Item{string(k), id, needs, raw})
}

// Delete removes an item. If its text must not remain, also call [Writer.Scrub].
func (k ItemKind[T]) Delete(w Writer, id string) error { return w.DeleteItem(string(k), id) }

func deleteItemsNeeding(w Writer, ids ...string) error {
	for _, id := range ids {
		items, err := w.ItemsNeeding(id)
		for _, item := range items {
			if err == nil {
				err = DeleteItem(w, item)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
