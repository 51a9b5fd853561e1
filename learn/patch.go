package learn

import (
	"encoding/json"
	"slices"
	"time"

	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/schema"
	"github.com/hyphel-memory/hyphel/language"
)

// A Patch changes the fields of a memory that it sets.
type Patch struct {
	ID      string `json:"id" jsonschema_description:"An id or a slug."`
	Version *int   `json:"version,omitempty" jsonschema_description:"The version that this edit was made to. If the memory has moved on, the edit is refused."`

	Content   *string         `json:"content,omitempty" jsonschema_description:"Its entities and time are read again."`
	Title     *string         `json:"title,omitempty" jsonschema_description:"Empty derives it from the content."`
	Slug      *string         `json:"slug,omitempty"`
	Layer     *graph.Layer    `json:"layer,omitempty"`
	Category  *graph.Category `json:"category,omitempty"`
	Trace     *graph.Trace    `json:"trace,omitempty"`
	Lifecycle graph.Lifecycle `json:"lifecycle,omitempty" jsonschema_description:"archived puts it away, and active restores it."`
	Project   *string         `json:"project,omitempty" jsonschema_description:"Moves it to a project, or with an empty name to global."`
	PrivateTo *string         `json:"private_to,omitempty" jsonschema_description:"The only agent that sees it. Empty is every agent."`
	Tags      *[]string       `json:"tags,omitempty"`
	Entities  *[]Name         `json:"entities,omitempty" jsonschema_description:"Replaces them all."`

	Pinned     *bool    `json:"pinned,omitempty"`
	Sensitive  *bool    `json:"sensitive,omitempty"`
	Importance *float64 `json:"importance,omitempty" jsonschema:"minimum=0,maximum=1"`
	Confidence *float64 `json:"confidence,omitempty" jsonschema:"minimum=0,maximum=1"`

	SaidAt    *time.Time            `json:"said_at,omitempty"`
	ValidFrom *time.Time            `json:"valid_from,omitempty"`
	About     Clearable[graph.Span] `json:"about,omitzero"`
	ValidTo   Clearable[time.Time]  `json:"valid_to,omitzero"`
	ExpiresAt Clearable[time.Time]  `json:"expires_at,omitzero"`
	DueAt     Clearable[time.Time]  `json:"due_at,omitzero"`
	Repeat    Clearable[string]     `json:"repeat,omitzero"`

	// RewordedBy, if set, is who wrote the new content in place of the caller.
	RewordedBy *graph.Source `json:"-"`
	// Setting, if set, is the [graph.Source.Setting] of the new content.
	Setting *string `json:"-"`
}

// A Clearable is a field of a patch that null clears. Its zero value leaves the
// field as it is.
type Clearable[T comparable] struct{ Value *T }

// UnmarshalJSON reads null as T's zero value.
func (c *Clearable[T]) UnmarshalJSON(raw []byte) error {
	c.Value = new(T)
	return json.Unmarshal(raw, c.Value)
}

// MarshalJSON writes T's zero value as null.
func (c Clearable[T]) MarshalJSON() ([]byte, error) {
	if c.Value == nil || *c.Value == *new(T) {
		return []byte("null"), nil
	}
	return json.Marshal(c.Value)
}

// JSONSchema is T's, or null.
func (Clearable[T]) JSONSchema() *jsonschema.Schema {
	return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{schema.Inline[T](), {Type: "null"}}}
}

func set[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

func (p Patch) applyTo(old graph.Memory, stated language.Statement, byOwner bool) (graph.Memory, error) {
	m := old
	set(&m.Version, p.Version)
	set(&m.Content, p.Content)
	set(&m.Title, p.Title)
	set(&m.Slug, p.Slug)
	set(&m.Layer, p.Layer)
	set(&m.Category, p.Category)
	set(&m.Trace, p.Trace)
	set(&m.Project, p.Project)
	set(&m.PrivateTo, p.PrivateTo)
	set(&m.Tags, p.Tags)
	set(&m.Pinned, p.Pinned)
	set(&m.Sensitive, p.Sensitive)
	set(&m.Importance, p.Importance)
	set(&m.Confidence, p.Confidence)
	set(&m.SaidAt, p.SaidAt)

	// An inference that the owner rewrote or pinned no longer falls with its turn,
	// and an agent's memory that the owner rewrote is no longer the agent's to change.
	inferred, reworded := m.Source.Kind == graph.FromInference, m.Content != old.Content
	if byOwner && (inferred && (reworded || m.Pinned && !old.Pinned) || reworded && WrittenByAgent(old)) {
		m.Source.Confirmed, m.Evidence = true, nil
		m.Confidence = max(m.Confidence, m.Source.Confidence())
	}
	if p.RewordedBy != nil && reworded && !old.Source.Verbatim() { // or another's words would pass for the owner's
		m.Source, m.Confidence = *p.RewordedBy, min(old.Confidence, p.RewordedBy.Confidence())
	}
	set(&m.Source.Setting, p.Setting)
	m.Source.Setting, _ = m.CutSetting()
	// What was derived follows what it was derived from. What was given stays.
	if old.ValidFrom.Equal(old.SaidAt) {
		if m.ValidFrom = m.SaidAt; m.Lifecycle == graph.Superseded && m.ValidTo.Before(m.ValidFrom) {
			m.ValidTo = m.ValidFrom
		}
	}
	if derived := old.DatedByText || old.ValidFrom.Equal(old.SaidAt) && old.ValidTo.IsZero(); derived && reworded && m.Lifecycle != graph.Superseded {
		m.ValidFrom, m.ValidTo, m.DatedByText = m.SaidAt, time.Time{}, false
		setValidity(&m, stated)
	}
	if (m.Content != old.Content || !m.SaidAt.Equal(old.SaidAt)) && old.About.Equal(AboutOf(old.Content, old.SaidLocally())) {
		m.About = AboutOf(m.Content, m.SaidLocally())
	}
	if !m.About.IsZero() && !m.About.Equal(old.About) && !old.DueAt.Before(old.About.From) && old.DueAt.Before(old.About.To) {
		m.DueAt = time.Time{}
	}
	m.DatedByText = m.DatedByText && (p.ValidTo.Value == nil || p.ValidTo.Value.Equal(m.ValidTo))
	set(&m.ValidFrom, p.ValidFrom)
	set(&m.About, p.About.Value)
	set(&m.ValidTo, p.ValidTo.Value)
	set(&m.ExpiresAt, p.ExpiresAt.Value)
	set(&m.Repeat, p.Repeat.Value)
	var err error
	if m.Content != old.Content || !m.About.Equal(old.About) || m.Repeat != "" && m.Repeat != old.Repeat {
		err = schedule(&m, stated)
	}
	set(&m.DueAt, p.DueAt.Value)
	return m, err
}

// Reading returns what the patched memory refers to, or nil if that stays.
func (p Patch) Reading(r graph.Reader, old graph.Memory, found graph.Reading) (*graph.Reading, error) {
	// An imported item that did not speak of the owner is about its heading, unless it now says "I".
	wasOwners := slices.ContainsFunc(old.Mentions, func(m graph.Mention) bool { return m.Implied && m.Name == graph.OwnerName })
	if p.Content != nil && old.Source.Setting != "" && !wasOwners && !language.FirstPerson(*p.Content) {
		found.Claims = slices.DeleteFunc(slices.Clone(found.Claims), found.IsOfOwner)
	}
	if p.Entities != nil {
		return p.readingWithEntities(r, old, found)
	}
	if p.Content == nil || *p.Content == old.Content {
		return nil, nil
	}
	found.Names = slices.Clone(found.Names)
	for _, mention := range old.Mentions {
		if mention.Given {
			e, err := r.Entity(mention.Entity)
			if err != nil {
				return nil, err
			}
			found.Names = append(found.Names, graph.Name{Name: e.Handle(), Given: true})
		}
	}
	return &found, nil
}

// readingWithEntities keeps the relations that need no other names than the patch gives.
func (p Patch) readingWithEntities(r graph.Reader, old graph.Memory, found graph.Reading) (_ *graph.Reading, err error) {
	if p.Content == nil || *p.Content == old.Content {
		if found, err = graph.StoredReading(r, old); err != nil {
			return nil, err
		}
	}
	reading := graph.Reading{Names: slices.Concat(given(*p.Entities), found.Names), Closed: true}
	for _, c := range found.Claims {
		c.From, c.To = c.From+len(*p.Entities), c.To+len(*p.Entities)
		reading.Claims = append(reading.Claims, c)
	}
	return &reading, nil
}
