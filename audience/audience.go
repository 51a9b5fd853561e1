// Package audience decides what a reader may be shown of a user's memories, notes,
// entities, turns and proposals. Every door reads through it, and none has a rule of its own.
//
// A memory is withheld by its fields. Words are withheld by what they say: a sentence
// that restates a hidden memory is hidden with it, though nothing links the two. Keeping an
// [Index] of those memories up to date is left to package index.
package audience

import (
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Purpose says why something is read. Each withholds all that the one before it does.
type Purpose int

// The purposes.
const (
	// Browsing is the owner's own view.
	Browsing Purpose = iota
	// Searching is an agent's search or read.
	Searching
	// Continuing gives a model the earlier turns of the conversation that it is in.
	Continuing
	// Prompting puts words in front of a model that did not ask for them.
	Prompting
)

// A Reader is who is shown something, and why.
type Reader struct {
	graph.Scope
	Purpose Purpose

	now      time.Time
	oldTurns bool // the owner has agreed to quoting those of format 1
}

// Of returns a request's caller, as one who searches or reads.
func Of(f settings.Frame) Reader {
	r := Reader{Scope: f.Scope, Purpose: Searching, now: f.Now, oldTurns: f.QuoteOldTurns}
	if f.IsOwner() {
		r.Purpose = Browsing
	}
	return r
}

// For returns the reader with a purpose, unless its own withholds more.
func (r Reader) For(p Purpose) Reader {
	r.Purpose = max(r.Purpose, p)
	return r
}

// Everywhere returns the reader with every project in view.
func (r Reader) Everywhere() Reader {
	r.Scope = r.Scope.Everywhere()
	return r
}

// A Ground is a reason to withhold something. The empty one is none.
type Ground string

// The grounds.
const (
	OtherProject Ground = "other project"
	Private      Ground = "private"   // to another agent
	Sensitive    Ground = "sensitive" // also an identity number or a door code
	Rejected     Ground = "rejected"
	Marked       Ground = "withheld" // when a memory was deleted, or a proposal rejected
	OffRecord    Ground = "off the record"
	Retired      Ground = "retired"  // archived, superseded or expired
	Outdated     Ground = "outdated" // a proposal that later words replace
	Unquoted     Ground = "not for quoting"
)

// conceals reports whether a ground guards a secret, which a hint would give away.
func (g Ground) conceals() bool { return g == Sensitive || g == Private }

// Labels are the fields of a memory that say who may be shown it.
type Labels struct {
	Project, PrivateTo string
	Sensitive          bool
}

// LabelsOf returns a memory's labels.
func LabelsOf(m graph.Memory) Labels { return Labels{m.Project, m.PrivateTo, m.Sensitive} }

// Shown reports whether the reader may be shown a memory with some labels, and so the
// entities and links that only it has. A search returns a sensitive one.
func (r Reader) Shown(l Labels) bool {
	return r.Sees(l.Project, l.PrivateTo) && (!l.Sensitive || r.Purpose < Continuing)
}

// ShownMemory is [Reader.Shown] for a whole memory. A model is given only active ones.
func (r Reader) ShownMemory(m graph.Memory) bool {
	return r.Shown(LabelsOf(m)) && (r.Purpose < Continuing || m.LifecycleAt(r.now) == graph.Active)
}

// IsNote reports whether a memory retells a conversation, and so is withheld as turns are.
func IsNote(m graph.Memory) bool {
	return m.Layer == graph.LayerConversations && m.Source.Kind == graph.FromConsolidation && !m.Pinned
}

// quoting returns the ground on which a turn's or a proposal's own mark withholds it.
func (r Reader) quoting(q graph.Quoting) Ground {
	switch {
	case q == graph.OffRecord && r.Purpose != Browsing && r.Purpose != Continuing:
		return OffRecord
	case r.Purpose == Prompting && (q == graph.Unquoted || q == "" && !r.oldTurns):
		return Unquoted
	}
	return ""
}

// MayQuote reports whether a mark leaves the reader anything of a turn or a proposal. It
// lets a search pass over most of what a [Filter] would withhold whole.
func (r Reader) MayQuote(q graph.Quoting) bool { return r.quoting(q) == "" }

// MayJoin keeps an agent out of a conversation of the owner's, where its turns
// would pass for the owner's own.
func MayJoin(r graph.Reader, f settings.Frame, conversation string) error {
	if f.IsOwner() {
		return nil
	}
	c, found, err := graph.Lookup(r.Conversation(conversation))
	if found && c.Agent == "" {
		return graph.Errorf(graph.ErrForbidden, "conversation: that one is the owner's; choose another id")
	}
	return err
}
