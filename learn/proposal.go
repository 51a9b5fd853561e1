package learn

import (
	"cmp"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// An Action is what a proposal would do.
type Action string

// The actions.
const (
	Add    Action = "add"
	Update Action = "update" // it supersedes the target
	Remove Action = "remove" // it archives the target
	Amend  Action = "amend"  // it does to the target what its content says
)

// Values lists the actions.
func (Action) Values() []string {
	return []string{string(Add), string(Update), string(Remove), string(Amend)}
}

// A Proposal is a change, inferred or asked for by an agent, that waits for the owner's yes.
type Proposal struct {
	ID     string `json:"id"`
	Action Action `json:"action"`
	Statement
	Target    string        `json:"target,omitempty" jsonschema_description:"The memory that it would supersede or archive."`
	Project   string        `json:"project"`
	Timezone  string        `json:"timezone"`
	CreatedAt time.Time     `json:"created_at"`
	Evidence  []string      `json:"evidence,omitempty" jsonschema_description:"The observations that an insight rests on."`
	CheckIn   bool          `json:"check_in,omitempty" jsonschema_description:"It is a commitment, to be asked after when it is due."`
	Requested bool          `json:"requested,omitempty" jsonschema_description:"The user asked for it to be remembered."`
	Quoting   graph.Quoting `json:"quoting,omitempty" jsonschema_description:"Whether a context may quote it while it waits."`
	Asked     bool          `json:"asked,omitempty" jsonschema_description:"A chat has asked about it."`

	Reason string     `json:"reason,omitempty" jsonschema_description:"Why an agent's write waits."`
	Change *Amendment `json:"change,omitempty" jsonschema_description:"What an agent asked to do to the target."`

	drawnFrom string // its turn's content, as it was read
}

const (
	proposals graph.ItemKind[Proposal] = graph.ProposalKind
	// rejections are known only by a keyed hash, so a rejected text is not kept.
	rejections graph.ItemKind[struct{}] = "rejection"

	hashKeyState = "hash-key"
)

// statesFact is false for a proposal whose content describes a change to a memory.
func (p Proposal) statesFact() bool { return p.Action == Add || p.Action == Update }

func (p Proposal) audience() audience.Proposal {
	return audience.Proposal{ID: p.ID, Content: p.Content, Project: p.Project, Sensitive: p.Sensitive, Private: p.Private, Source: p.Source, Quoting: p.Quoting}
}

// keyedHash names a text in a way that says nothing without this user's store.
func keyedHash(w graph.Writer, text string) (string, error) {
	key, found, err := graph.Lookup(w.State(hashKeyState))
	if !found && err == nil {
		key = []byte(rand.Text())
		err = w.PutState(hashKeyState, key)
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil)[:16]), err
}

// fingerprint is shared by proposals that say the same. It is among a waiting
// one's needs, which is how a second is noticed.
func (p Proposal) fingerprint(w graph.Writer) (string, error) {
	text := graph.NameKey(p.Content)
	if !p.About.IsZero() {
		text += p.About.From.UTC().Format(time.RFC3339)
	}
	switch {
	case p.Action == Remove:
		text = "remove " + p.Target
	case p.Reason != "" && p.Target != "":
		text = strings.Join(append(p.standsOn(), p.Content), " ")
	case p.Private:
		text += "\x00" + p.Source.Agent
	}
	return keyedHash(w, text)
}

func (p Proposal) put(w graph.Writer) error {
	fingerprint, err := p.fingerprint(w)
	return cmp.Or(err, proposals.Put(w, p.ID, p, append(p.standsOn(), fingerprint)...))
}

// standsOn returns the records that it goes with.
func (p Proposal) standsOn() []string {
	return slices.DeleteFunc(append([]string{p.Source.Turn, p.Target}, p.Evidence...), func(id string) bool { return id == "" })
}

// exist reports whether all of some memories and turns are still stored.
func exist(r graph.Reader, ids ...string) (bool, error) {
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

// Propose deals with an inferred change as the policy says, and returns what
// became of it: "proposed", "stored", "known", "rejected" or "dropped".
func (l *Learner) Propose(ctx context.Context, f settings.Frame, p Proposal) (string, error) {
	if p.Action == Update {
		// What replaces a global memory is global, or the other projects would have neither.
		err := l.store.View(ctx, f.User, func(r graph.Reader) error {
			target, found, err := graph.Lookup(r.Memory(p.Target))
			if found {
				f.Project = target.Project
			}
			return err
		})
		if err != nil {
			return "", err
		}
	}
	d, err := l.draft(ctx, f, p.Statement)
	if isCallersFault(err) || f.StorePolicy == settings.Off {
		return "dropped", nil
	} else if err != nil {
		return "", err
	}
	p.ID, p.Project, p.Timezone, p.CreatedAt = graph.NewID(), f.Project, d.Timezone, f.Clock
	p.CheckIn, p.Sensitive, p.Quoting = d.CheckIn, d.Sensitive, graph.Quotable
	p.Layer, p.Category, p.About, p.DueAt, p.Repeat, p.SaidAt, p.Source = d.Layer, d.Category, d.About, d.DueAt, d.Repeat, d.SaidAt, d.Source
	unstored := d.Memory
	unstored.ID, unstored.Lifecycle, unstored.ValidFrom, unstored.UpdatedAt = p.ID, graph.Active, d.SaidAt, f.Clock
	found, err := l.findings(ctx, f.User, unstored)
	if err != nil {
		return "", err
	}
	// A stand-up's note does not stand in for the facts that were drawn from it.
	found = slices.DeleteFunc(found, func(f finding) bool {
		return p.Source.Turn != "" && f.older.Source.Turn == f.newer.Source.Turn && f.older.Category == graph.CategoryNote
	})
	defer l.comparing.note(f.User, time.Time{})
	return update(ctx, l, f, func(w graph.Writer) (string, error) {
		if fate, err := p.settled(w, d, p.Action == Add && restates(found, unstored)); fate == "rejected" {
			return fate, rejectAgain(w, f, p)
		} else if fate != "" || err != nil {
			return fate, err
		}
		if t, _, err := graph.Lookup(w.Turn(p.Source.Turn)); err != nil || t.ID != "" && !stillSays(t, p) {
			return "dropped", err
		}
		if may, err := p.needsNoYes(w, f); err != nil || !may {
			return "proposed", cmp.Or(err, p.put(w), w.Log(graph.ProposalCreated, p.ID))
		}
		if d.Evidence = p.Evidence; p.Source.Turn != "" {
			d.Evidence = []string{p.Source.Turn}
		}
		_, err := p.carryOut(w, d, f.Clock)
		return "stored", err
	})
}

// stillSays reports whether a turn has the words that a proposal was drawn from. They may
// have been forgotten, or taken off the record, while it was read.
func stillSays(t graph.Turn, p Proposal) bool {
	return t.Quoting != graph.OffRecord && (p.drawnFrom == "" || p.drawnFrom == learnable(t).Content)
}

// settled says why a proposal need not be made, or nothing.
func (p Proposal) settled(w graph.Writer, d graph.Draft, restated bool) (string, error) {
	if standing, err := exist(w, p.standsOn()...); !standing {
		return "dropped", err
	}
	fingerprint, err := p.fingerprint(w)
	_, rejected, rejectedErr := rejections.Get(w, fingerprint)
	twin, waitingErr := p.twin(w, fingerprint)
	old, known, knownErr := graph.Repeated(w, d.Memory, p.CreatedAt)
	if !known && knownErr == nil { // a project also sees what is global
		global := d.Memory
		global.Project = ""
		old, known, knownErr = graph.Repeated(w, global, p.CreatedAt)
	}
	switch err := cmp.Or(err, rejectedErr, waitingErr, knownErr); {
	case err != nil:
		return "", err
	case rejected && !p.Requested: // an order overrules an earlier no
		return "rejected", nil
	case twin != "" && p.Requested:
		return "known", markRequested(w, twin)
	case known && p.Action == Add && old.Project == d.Project && old.Source.Kind == graph.FromInference:
		_, _, err := graph.Add(w, d, p.CreatedAt) // a second witness
		return "known", err
	case known && p.Action == Add, restated, twin != "":
		return "known", nil
	}
	return "", nil
}

func markRequested(w graph.Writer, id string) error {
	p, err := findProposal(w, id)
	if err != nil {
		return err
	}
	p.Requested = true
	return p.update(w)
}

// update stores a change to a proposal that waits.
func (p Proposal) update(w graph.Writer) error {
	if err := p.put(w); err != nil {
		return err
	}
	return w.Log(graph.ProposalUpdated, p.ID)
}

// twin returns the id of the same proposal, if it waits where p's project sees it.
func (p Proposal) twin(r graph.Reader, fingerprint string) (string, error) {
	items, err := r.ItemsNeeding(fingerprint)
	for _, item := range items {
		if twin, found, err := proposals.Get(r, item.ID); err != nil || found && (twin.Project == "" || twin.Project == p.Project) {
			return twin.ID, err
		}
	}
	return "", err
}

func (p Proposal) needsNoYes(r graph.Reader, f settings.Frame) (bool, error) {
	may := f.StorePolicy == settings.Auto && whyAskToAdd(f, graph.Memory{Layer: p.Layer}) == ""
	if !may || p.Target == "" {
		return may, nil
	}
	target, err := r.Memory(p.Target)
	return whyAsk(f, target) == "" && (p.Action != Remove || protected(target, p.Source) == ""), err
}

// carryOut makes the change, and returns the memory that it is about.
func (p Proposal) carryOut(w graph.Writer, d graph.Draft, now time.Time) (graph.Memory, error) {
	target, hasTarget, err := graph.Lookup(w.Memory(p.Target))
	if err != nil {
		return target, err
	}
	if p.Action == Remove {
		return archive(w, target, now)
	}
	m, _, err := add(w, d, now)
	if err == nil && p.Source.Turn != "" {
		err = learnedFrom(w, p.Source.Turn, m, now)
	}
	if err != nil || !hasTarget || target.ID == m.ID {
		return m, err
	}
	link := graph.Link{From: m.ID, Type: graph.Supersedes, To: target.ID, Reason: "the writer model found that it replaces the older one"}
	if p.Reason != "" { // an agent asked for this very link, and the owner agreed
		_, _, err = graph.Connect(w, m.ID, graph.Supersedes, target.ID, now)
		return m, err
	}
	if why := protected(target, m.Source); why != "" {
		link.Type, link.Reason = graph.Contradicts, link.Reason+", but "+why
	}
	_, err = graph.Infer(w, link, now)
	return m, err
}

func archive(w graph.Writer, m graph.Memory, now time.Time) (graph.Memory, error) {
	m.Lifecycle = graph.Archived
	return graph.Edit(w, m, nil, now)
}
