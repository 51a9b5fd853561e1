package learn

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/clip"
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

// mayRecur reports whether the same may rightly be asked again after a no.
func (a *Amendment) mayRecur() bool { return a != nil && a.Done }

// TextsDigest changes when the text of any of some memories does.
func TextsDigest(memories []graph.Memory) string {
	var texts strings.Builder
	for _, m := range memories {
		texts.WriteString(m.Content + "\x00")
	}
	return graph.Digest(texts.String())
}

// DeferAmendment returns the deferral of a change to a target, which may also
// involve other memories. It returns nil if there is no reason to ask.
func DeferAmendment(f settings.Frame, why string, a Amendment, action Action, words string, target graph.Memory, others ...graph.Memory) error {
	if why == "" {
		return nil
	}
	said, zone := f.Local(time.Time{})
	a.Seen = TextsDigest(append([]graph.Memory{target}, others...))
	p := Proposal{Action: action, Change: &a, Target: target.ID, Project: target.Project, Timezone: zone, Reason: why, Statement: Statement{
		Content: words, Layer: target.Layer, Category: target.Category, Sensitive: target.Sensitive, SaidAt: said, Source: trustedSource(f, graph.Source{}),
	}}
	for _, m := range others {
		p.Evidence, p.Sensitive = append(p.Evidence, m.ID), p.Sensitive || m.Sensitive
	}
	return &Deferred{p}
}

// Quoted returns the start of a memory's text, in quotation marks.
func Quoted(m graph.Memory) string { return "“" + clip.Bytes(clip.Line(m.Content), 200) + "”" }

// checkEdit applies the rules for agents to an edit that has made next of old.
func checkEdit(f settings.Frame, p Patch, old, next graph.Memory) error {
	switch {
	case f.IsOwner() || next.Version == old.Version:
		return nil
	case old.Pinned:
		return Forbidden(pinnedMessage)
	case next.Pinned:
		return Forbidden("pinned: only the owner can pin a memory")
	case p.Confidence != nil && *p.Confidence > max(old.Confidence, f.Trust.Confidence()):
		return Forbidden("confidence: an agent cannot raise it above %v", f.Trust.Confidence())
	case next.PrivateTo != old.PrivateTo && next.PrivateTo != "" && next.PrivateTo != f.Agent:
		return Forbidden("private_to: an agent can name only itself")
	}
	why := cmp.Or(ApprovalReason(f, old), ApprovalReasonToAdd(f, next))
	if old.Sensitive && !next.Sensitive {
		why = cmp.Or(why, unhides)
	}
	p.ID, p.Version = old.ID, nil
	action, words := p.inWords(old)
	return DeferAmendment(f, why, Amendment{Edit: &p}, action, words, old)
}

// inWords says what a patch would do, as a proposal shows it.
func (p Patch) inWords(old graph.Memory) (Action, string) {
	switch p {
	case Patch{ID: p.ID, Lifecycle: graph.Archived}:
		return ActionRemove, old.Content
	case Patch{ID: p.ID, Content: cmp.Or(p.Content, new(string))}:
		return ActionUpdate, *p.Content
	}
	var fields map[string]json.RawMessage
	raw, _ := json.Marshal(p) // it was JSON
	_ = json.Unmarshal(raw, &fields)
	delete(fields, "id")
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		parts = append(parts, fmt.Sprintf("%s to %s", name, fields[name]))
	}
	return ActionAmend, fmt.Sprintf("Change %s: set %s", Quoted(old), strings.Join(parts, ", "))
}
