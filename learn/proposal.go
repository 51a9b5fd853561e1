package learn

import (
	"cmp"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
)

// An Action is what a proposal would do. Package graph defines it, since the index reads proposals too.
type Action = graph.Action

// The actions.
const (
	ActionAdd    = graph.ActionAdd
	ActionUpdate = graph.ActionUpdate
	ActionRemove = graph.ActionRemove
	ActionAmend  = graph.ActionAmend
)

// A Proposal is a change, inferred or asked for by an agent, that waits for the owner's yes.
type Proposal struct {
	ID     string `json:"id"`
	Action Action `json:"action"`
	Statement
	Target       string                 `json:"target,omitempty" jsonschema_description:"The memory that it would supersede or archive."`
	Project      string                 `json:"project"`
	Timezone     string                 `json:"timezone"`
	CreatedAt    time.Time              `json:"created_at"`
	Evidence     []string               `json:"evidence,omitempty" jsonschema_description:"The observations that an insight rests on."`
	EarlierTurns []string               `json:"earlier_turns,omitempty" jsonschema_description:"The turns before its own that it has words of. Deleting one deletes it."`
	CheckIn      bool                   `json:"check_in,omitempty" jsonschema_description:"It is a commitment, to be asked after when it is due."`
	Requested    bool                   `json:"requested,omitempty" jsonschema_description:"The user asked for it to be remembered."`
	Quoting      graph.Quoting          `json:"quoting,omitempty" jsonschema_description:"Whether a context may quote it while it waits."`
	Asked        bool                   `json:"asked,omitempty" jsonschema_description:"A chat has asked about it."`
	Clashes      []graph.Clash          `json:"clashes,omitempty" jsonschema_description:"The memories that it changes, and the later words that change it."`
	Relations    []graph.StatedRelation `json:"relations,omitempty" jsonschema_description:"Those that it states."`
	RetoldAt     time.Time              `json:"retold_at,omitzero" jsonschema_description:"When the same was last said again."`

	Reason string     `json:"reason,omitempty" jsonschema_description:"Why an agent's write waits."`
	Change *Amendment `json:"change,omitempty" jsonschema_description:"What an agent asked to do to the target."`

	DrawnFrom     string       `json:"-"` // its turn's content, as it was read
	EarlierAsRead []graph.Turn `json:"-"`
	Revises       string       `json:"-"` // the statement of an earlier turn that it takes the place of
	Remark        bool         `json:"-"` // it is proposed only if it changes a memory or a proposal
}

const (
	// Proposals are those that wait.
	Proposals graph.ItemKind[Proposal] = graph.ProposalKind
	// rejections are known only by a keyed hash, so a rejected text is not kept.
	rejections graph.ItemKind[rejection] = "rejection"

	hashKeyState = "hash-key"
)

// ForAudience returns the fields that decide who may be shown the proposal.
func (p Proposal) ForAudience() audience.Proposal {
	return audience.Proposal{ID: p.ID, Content: p.Content, Project: p.Project, Sensitive: p.Sensitive, Private: p.Private, Source: p.Source, Quoting: p.Quoting, SaidAt: p.SaidAt}
}

// AsMemory returns as much of the memory that a proposal would make as comparing it needs.
func (p Proposal) AsMemory() graph.Memory {
	m := graph.Memory{
		ID: p.ID, Content: p.Content, Project: p.Project, Layer: p.Layer, Category: p.Category, Source: p.Source, Sensitive: p.Sensitive, Lifecycle: graph.Active,
		SaidAt: p.SaidAt, RetoldAt: p.RetoldAt, ValidFrom: cmp.Or(p.ValidFrom, p.SaidAt), About: p.About, UpdatedAt: p.CreatedAt,
	}
	if p.Private {
		m.PrivateTo = p.Source.Agent
	}
	return m
}

// KeyedHash names a text in a way that says nothing without this user's store.
func KeyedHash(w graph.Writer, text string) (string, error) {
	key, found, err := graph.Lookup(w.State(hashKeyState))
	if !found && err == nil {
		key = []byte(rand.Text())
		err = w.PutState(hashKeyState, key)
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:16]), err
}

// fingerprint is shared by proposals that may say the same, and is what the store finds them by.
// [Proposal.repeatKey] then tells them apart.
func (p Proposal) fingerprint(w graph.Writer) (string, error) {
	text := graph.HandleKey(p.Content)
	if !p.About.IsZero() {
		text += p.About.From.UTC().Format(time.RFC3339)
	}
	switch {
	case p.Action == ActionRemove:
		text = "remove " + p.Target
	case p.Reason != "" && p.Target != "":
		text = strings.Join(append(p.Dependencies(), p.Content), " ")
	case p.Private:
		text += "\x00" + p.Source.Agent
	}
	return KeyedHash(w, text)
}

func (p Proposal) repeatKey() string {
	if p.Action == ActionRemove {
		return ""
	}
	return graph.RepeatKey(p.Content)
}

// A rejection is kept under a fingerprint. It has keyed hashes of the rejected proposals' repeat
// keys. One from format 1 has none, and stands for all with that fingerprint.
type rejection struct {
	Keys []string `json:"keys,omitempty"`
}

func (p Proposal) rejection(w graph.Writer) (r rejection, found bool, fingerprint, key string, err error) {
	if fingerprint, err = p.fingerprint(w); err != nil {
		return r, false, "", "", err
	}
	if key, err = KeyedHash(w, p.repeatKey()); err != nil {
		return r, false, "", "", err
	}
	r, found, err = rejections.Get(w, fingerprint)
	return r, found, fingerprint, key, err
}

// WasRejected reports whether the owner has rejected the same proposal.
func (p Proposal) WasRejected(w graph.Writer) (bool, error) {
	r, found, _, key, err := p.rejection(w)
	return found && (len(r.Keys) == 0 || slices.Contains(r.Keys, key)), err
}

// MarkRejected keeps the same from being proposed again.
func (p Proposal) MarkRejected(w graph.Writer) error {
	r, found, fingerprint, key, err := p.rejection(w)
	if err != nil || found && len(r.Keys) == 0 || slices.Contains(r.Keys, key) {
		return err
	}
	return rejections.Put(w, fingerprint, rejection{append(r.Keys, key)})
}

// Put stores a proposal, and logs nothing.
func (p Proposal) Put(w graph.Writer) error {
	fingerprint, err := p.fingerprint(w)
	if err != nil {
		return err
	}
	return Proposals.Put(w, p.ID, p, append(p.Dependencies(), fingerprint)...)
}

// Dependencies lists the records whose deletion deletes the proposal.
func (p Proposal) Dependencies() []string {
	return slices.DeleteFunc(slices.Concat([]string{p.Source.Turn, p.Target}, p.Evidence, p.EarlierTurns), func(id string) bool { return id == "" })
}

// AllExist reports whether all of some memories and turns are still stored.
func AllExist(r graph.Reader, ids ...string) (bool, error) {
	for _, id := range ids {
		_, found, err := graph.Lookup(r.Turn(id))
		if !found && err == nil {
			_, found, err = graph.Lookup(r.Memory(id))
		}
		if !found {
			return false, err
		}
	}
	return true, nil
}

// Update stores a change to a proposal that waits.
func (p Proposal) Update(w graph.Writer) error {
	if err := p.Put(w); err != nil {
		return err
	}
	return w.Log(graph.ProposalUpdated, p.ID)
}

// Duplicate returns the last proposal that says the same, if one waits where p's project sees it.
func (p Proposal) Duplicate(w graph.Writer) (last Proposal, err error) {
	fingerprint, err := p.fingerprint(w)
	if err != nil {
		return last, err
	}
	items, err := w.ItemsNeeding(fingerprint)
	for _, item := range items {
		other, found, err := Proposals.Get(w, item.ID)
		if err != nil {
			return last, err
		}
		if found && (other.Project == "" || other.Project == p.Project) && other.repeatKey() == p.repeatKey() && !other.SaidAt.Before(last.SaidAt) {
			last = other
		}
	}
	return last, err
}

// Create stores a new proposal.
func (p Proposal) Create(w graph.Writer) error {
	if err := p.Put(w); err != nil {
		return err
	}
	return w.Log(graph.ProposalCreated, p.ID)
}

// FindProposal returns a proposal that waits, or [graph.ErrNotFound].
func FindProposal(r graph.Reader, id string) (Proposal, error) {
	p, found, err := Proposals.Get(r, id)
	if !found {
		return p, cmp.Or(err, graph.Errorf(graph.ErrNotFound, "no proposal has that id; it may have been accepted or rejected"))
	}
	return p, nil
}

// DiscardProposal deletes a proposal, and has its text purged.
func DiscardProposal(w graph.Writer, id string) error {
	if err := graph.DeleteProposal(w, id); err != nil {
		return err
	}
	return w.Scrub()
}
