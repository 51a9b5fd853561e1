package graph

import (
	"errors"
	"strings"
)

// LogLength is how many of a user's newest changes a store keeps at least.
const LogLength = 10_000

// ErrResync tells a follower of the change log to read everything again.
var ErrResync = errors.New("the change log does not reach back that far")

// A Change is an entry of a user's change log. It holds an id and never text,
// so a follower reads the record as it is now.
type Change struct {
	Seq  uint64     `json:"seq"`
	Type ChangeType `json:"type"`
	ID   string     `json:"id"`
}

// A ChangeType names a kind of record, and what happened to it.
type ChangeType string

// The change types.
const (
	MemoryCreated       ChangeType = "memory.created"
	MemoryUpdated       ChangeType = "memory.updated"
	MemoryRecalled      ChangeType = "memory.recalled"
	MemoryAged          ChangeType = "memory.aged" // its use changed, though it was not used
	MemoryDeleted       ChangeType = "memory.deleted"
	LinkCreated         ChangeType = "link.created"
	LinkUpdated         ChangeType = "link.updated"
	LinkDeleted         ChangeType = "link.deleted"
	EntityCreated       ChangeType = "entity.created"
	EntityUpdated       ChangeType = "entity.updated"
	EntityDeleted       ChangeType = "entity.deleted"
	RelationCreated     ChangeType = "relation.created"
	RelationDeleted     ChangeType = "relation.deleted"
	TurnCreated         ChangeType = "turn.created"
	TurnUpdated         ChangeType = "turn.updated"
	TurnDeleted         ChangeType = "turn.deleted"
	ConversationDeleted ChangeType = "conversation.deleted"
	ProposalCreated     ChangeType = "proposal.created"
	ProposalUpdated     ChangeType = "proposal.updated"
	ProposalDeleted     ChangeType = "proposal.deleted"
	SettingsUpdated     ChangeType = "settings.updated"
	VectorStored        ChangeType = "vector.stored"
)

// Record is the kind of record that changed, such as "memory".
func (t ChangeType) Record() string {
	record, _, _ := strings.Cut(string(t), ".")
	return record
}

// logged logs a change if the write that made it succeeded.
func logged(w Writer, err error, t ChangeType, id string) error {
	if err != nil {
		return err
	}
	return w.Log(t, id)
}
