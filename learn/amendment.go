package learn

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// An Amendment is what an agent asked to do to memories that exist. One of its
// first five fields is set.
type Amendment struct {
	Edit   *Patch      `json:"edit,omitempty"`
	Link   *Connection `json:"link,omitempty"`
	Unlink string      `json:"unlink,omitempty" jsonschema_description:"A link's id."`
	Done   bool        `json:"done,omitempty"`
	Snooze time.Time   `json:"snooze_until,omitzero"`

	Seen string `json:"seen" jsonschema_description:"A digest of the memories' texts. If one has changed since, it cannot be accepted."`
}

// recurs reports whether the same may rightly be asked again after a no.
func (a *Amendment) recurs() bool { return a != nil && a.Done }

func textsDigest(memories []graph.Memory) string {
	var texts strings.Builder
	for _, m := range memories {
		texts.WriteString(m.Content + "\x00")
	}
	return graph.Digest(texts.String())
}

// deferAmendment returns the deferral of a change to a target, which may also
// involve other memories. It returns nil if there is no reason to ask.
func deferAmendment(f settings.Frame, why string, a Amendment, action Action, words string, target graph.Memory, others ...graph.Memory) error {
	if why == "" {
		return nil
	}
	said, zone := f.Local(time.Time{})
	a.Seen = textsDigest(append([]graph.Memory{target}, others...))
	p := Proposal{Action: action, Change: &a, Target: target.ID, Project: target.Project, Timezone: zone, Reason: why, Statement: Statement{
		Content: words, Layer: target.Layer, Category: target.Category, Sensitive: target.Sensitive, SaidAt: said, Source: vouched(f, graph.Source{}),
	}}
	for _, m := range others {
		p.Evidence, p.Sensitive = append(p.Evidence, m.ID), p.Sensitive || m.Sensitive
	}
	return &Deferred{p}
}

func quoted(m graph.Memory) string { return "“" + excerpt(oneLine(m.Content), 200) + "”" }

// checkEdit applies the rules for agents to an edit that has made next of old.
func checkEdit(f settings.Frame, p Patch, old, next graph.Memory) error {
	switch {
	case f.IsOwner() || next.Version == old.Version:
		return nil
	case old.Pinned:
		return forbidden(pinnedByThem)
	case next.Pinned:
		return forbidden("pinned: only the owner can pin a memory")
	case p.Confidence != nil && *p.Confidence > max(old.Confidence, f.Trust.Confidence()):
		return forbidden("confidence: an agent cannot raise it above %v", f.Trust.Confidence())
	case next.PrivateTo != old.PrivateTo && next.PrivateTo != "" && next.PrivateTo != f.Agent:
		return forbidden("private_to: an agent can name only itself")
	}
	why := cmp.Or(whyAsk(f, old), whyAskToAdd(f, next))
	if old.Sensitive && !next.Sensitive {
		why = cmp.Or(why, unhides)
	}
	p.ID, p.Version = old.ID, nil
	action, words := p.inWords(old)
	return deferAmendment(f, why, Amendment{Edit: &p}, action, words, old)
}

// inWords says what a patch would do, as a proposal shows it.
func (p Patch) inWords(old graph.Memory) (Action, string) {
	switch p {
	case Patch{ID: p.ID, Lifecycle: graph.Archived}:
		return Remove, old.Content
	case Patch{ID: p.ID, Content: cmp.Or(p.Content, new(string))}:
		return Update, *p.Content
	}
	var fields map[string]json.RawMessage
	raw, _ := json.Marshal(p) // it was JSON
	_ = json.Unmarshal(raw, &fields)
	delete(fields, "id")
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		parts = append(parts, fmt.Sprintf("%s to %s", name, fields[name]))
	}
	return Amend, fmt.Sprintf("Change %s: set %s", quoted(old), strings.Join(parts, ", "))
}

// prepare returns what carries an amendment out, and gives its target.
func (l *Learner) prepare(ctx context.Context, f settings.Frame, a Amendment, target string) (func(graph.Writer) (graph.Memory, error), error) {
	then := func(w graph.Writer, err error) (graph.Memory, error) {
		if err != nil {
			return graph.Memory{}, err
		}
		return w.Memory(target)
	}
	switch {
	case a.Edit != nil:
		return l.editing(ctx, f, *a.Edit)
	case a.Link != nil:
		return func(w graph.Writer) (graph.Memory, error) {
			_, _, err := graph.Connect(w, a.Link.From, a.Link.Type, a.Link.To, f.Clock)
			if err == nil && a.Link.Type == graph.Supersedes {
				err = confirm(w, a.Link.From, f.Clock)
			}
			return then(w, err)
		}, nil
	case a.Unlink != "":
		return func(w graph.Writer) (graph.Memory, error) { return then(w, graph.Disconnect(w, a.Unlink, f.Clock)) }, nil
	case a.Done:
		return completing(f, target), nil
	}
	return snoozing(f, target, a.Snooze), nil
}

// confirm makes an agent's memory the owner's word, since it now stands in for
// something that was.
func confirm(w graph.Writer, id string, now time.Time) error {
	m, err := w.Memory(id)
	if err == nil && writtenByAgent(m) {
		m.Source.Confirmed = true
		m.Confidence = max(m.Confidence, m.Source.Confidence())
		_, err = graph.Edit(w, m, nil, now)
	}
	return err
}

// acceptAmendment carries out what an agent asked for, as the owner.
func (l *Learner) acceptAmendment(ctx context.Context, f settings.Frame, p Proposal, a Acceptance) (graph.Memory, error) {
	change := *p.Change
	if reworded := a.Content != "" && a.Content != p.Content; reworded && p.Action != Update {
		return graph.Memory{}, graph.Errorf(graph.ErrInvalid, "content: this proposal stores no text, so accept or reject it as it is")
	} else if reworded {
		change.Edit.Content = &a.Content
	}
	carryOut, err := l.prepare(ctx, f, change, p.Target)
	if err != nil {
		return graph.Memory{}, err
	}
	defer l.comparing.note(f.User, time.Time{})
	return update(ctx, l, f, func(w graph.Writer) (graph.Memory, error) {
		_, err := findProposal(w, p.ID)
		var involved []graph.Memory
		for _, id := range p.standsOn() {
			m, readErr := w.Memory(id)
			involved, err = append(involved, m), cmp.Or(err, readErr)
		}
		if err == nil && textsDigest(involved) != change.Seen {
			err = errOutdated
		}
		if err != nil {
			return graph.Memory{}, err
		}
		m, err := carryOut(w)
		if err == nil {
			m, err = graph.Edit(w, a.appliedTo(m), nil, f.Clock)
		}
		return m, cmp.Or(err, graph.DeleteProposal(w, p.ID))
	})
}

var errOutdated = graph.Errorf(graph.ErrConflict, "a memory has been reworded since this was proposed; reject the proposal")

func (a Acceptance) appliedTo(m graph.Memory) graph.Memory {
	m.Layer, m.Category, m.Tags = cmp.Or(a.Layer, m.Layer), cmp.Or(a.Category, m.Category), slices.Concat(m.Tags, a.Tags)
	m.Pinned, m.Sensitive = m.Pinned || a.Pinned, m.Sensitive || a.Sensitive
	return m
}
