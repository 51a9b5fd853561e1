package index

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Lifecycle is a [graph.Lifecycle] to filter on, or [AnyLifecycle].
type Lifecycle string

// AnyLifecycle lets memories in every state through.
const AnyLifecycle Lifecycle = "all"

// Values lists what a filter may ask for.
func (Lifecycle) Values() []string { return append(graph.Active.Values(), string(AnyLifecycle)) }

// A Filter narrows a list or a recall. Its zero value lets through the active
// memories that the scope sees.
type Filter struct {
	Lifecycle Lifecycle        `json:"lifecycle,omitempty" jsonschema_description:"The default is active."`
	Layer     graph.Layer      `json:"layer,omitempty"`
	Category  graph.Category   `json:"category,omitempty"`
	Trace     graph.Trace      `json:"trace,omitempty"`
	Source    graph.SourceKind `json:"source,omitempty"`
	Tag       string           `json:"tag,omitempty"`
	Entity    string           `json:"entity,omitempty" jsonschema_description:"A name or a handle."`
	Pinned    *bool            `json:"pinned,omitempty"`
	Sensitive *bool            `json:"sensitive,omitempty"`
	TimeFrom  time.Time        `json:"time_from,omitzero" jsonschema_description:"Only what is about this time or later. A text that names no time counts from when it was said."`
	TimeTo    time.Time        `json:"time_to,omitzero" jsonschema_description:"Exclusive."`
	AsOf      time.Time        `json:"as_of,omitzero" jsonschema_description:"What was true at this time, as far as is known."`
	KnownAt   time.Time        `json:"known_at,omitzero" jsonschema_description:"What was on record at this time."`
}

// OnlyMemories reports whether the filter asks for what no turn has.
func (f Filter) OnlyMemories() bool {
	return f.Layer != "" || f.Category != "" || f.Trace != "" || f.Source != "" || f.Tag != "" || f.Pinned != nil && *f.Pinned ||
		f.Sensitive != nil && *f.Sensitive
}

// A Matcher is a filter and a reader, made ready for one catalog.
type Matcher struct {
	Filter
	catalog *Catalog
	Reader  audience.Reader
	Now     graph.Instant // when lifecycles are judged
	Known   graph.Instant
	Window  graph.Interval
	family  []*EntityEntry
	// Past, if not empty, also lets through what was true at some time in it.
	Past    graph.Interval
	Expired graph.Interval // likewise, what was about some time in it and has expired
	// Applying leaves out the global memories that the reader's project overrides.
	Applying bool
}

// Matcher prepares a filter for the frame's reader.
func (c *Catalog) Matcher(r graph.Reader, f settings.Frame, filter Filter) (Matcher, error) {
	s := Matcher{Filter: filter, catalog: c, Reader: audience.Of(f), Now: graph.At(f.Now), Known: graph.Until(filter.KnownAt), Window: graph.Interval{From: graph.At(filter.TimeFrom), To: graph.Until(filter.TimeTo)}}
	if s.Window.To < s.Window.From {
		return s, graph.Invalid("time_to: must not be before time_from")
	}
	if !filter.KnownAt.IsZero() {
		s.Now = s.Known
	}
	if filter.Entity == "" {
		return s, nil
	}
	everywhere := s
	everywhere.Reader = s.Reader.Everywhere()
	n := c.Network(r, &everywhere, false)
	e, err := n.Find(filter.Entity)
	if err == nil {
		s.family = n.Members(e)
	} else if errors.Is(err, graph.ErrNotFound) {
		err = nil // nothing mentions it
	}
	return s, err
}

// Match returns the version of a memory that passes, if one does.
func (s *Matcher) Match(e *MemoryEntry) (Pick, bool) {
	p := Pick{e, e.versionAt(s.Known)}
	if p.Number == 0 {
		return p, false
	}
	v, now := p.Version(), e.Current()
	return p, s.Holds(v) && v.When().Overlaps(s.Window) &&
		Allows(s.Layer, v.Layer) && Allows(s.Category, v.Category) && Allows(s.Trace, v.Trace) && Allows(s.Source, v.source) &&
		(s.Pinned == nil || *s.Pinned == v.Pinned) && (s.Sensitive == nil || *s.Sensitive == now.Sensitive) &&
		(s.Tag == "" || slices.ContainsFunc(v.Tags, func(tag string) bool { return strings.EqualFold(tag, s.Tag) })) &&
		(s.Entity == "" || v.mentions(s.family)) && s.catalog.Shown(s.Reader, e) &&
		(!s.Applying || !s.catalog.IsOverridden(e.ID, s.Reader, s.Now))
}

// Allows reports whether a value passes a filter's field, which is empty for any.
func Allows[T ~string](want, have T) bool { return want == "" || want == have }

// Holds applies the lifecycle filter and the axis of validity.
func (s *Matcher) Holds(v *Version) bool {
	lifecycle := v.LifecycleAt(s.Now)
	switch {
	case !s.AsOf.IsZero() && !v.Valid.Holds(graph.At(s.AsOf)):
		return false
	case s.Lifecycle != "":
		return s.Lifecycle == AnyLifecycle || graph.Lifecycle(s.Lifecycle) == lifecycle
	case lifecycle == graph.Active:
		return true
	case lifecycle == graph.Archived:
		return false
	}
	return !s.AsOf.IsZero() || v.Valid.Overlaps(s.Past) || lifecycle == graph.Expired && v.About.Overlaps(s.Expired)
}

// Timed reports whether the matcher asks about any time but now.
func (s *Matcher) Timed() bool {
	return !s.AsOf.IsZero() || !s.KnownAt.IsZero() || s.Window != graph.Interval{From: graph.Never, To: graph.Forever}
}

// Picks returns all that pass, mostly newest first.
func (c *Catalog) Picks(s *Matcher) []Pick {
	picks, admit := make([]Pick, 0, min(len(c.Memories), 4096)), c.Admitter(s)
	for d := corpus.Doc(len(c.MemoryOf) - 1); d >= 0; d-- {
		if !admit(d) {
			continue
		}
		if s.KnownAt.IsZero() {
			picks = append(picks, c.MemoryOf[d].Latest())
		} else if p, ok := c.PickOf(d, s); ok {
			picks = append(picks, p)
		}
	}
	return picks
}

// Candidates returns the documents that may pass a matcher's tag, entity and time, or nil for all.
func (c *Catalog) Candidates(s *Matcher) corpus.Bitmap {
	among := c.MemoryTexts.Containing(terms.Of(strings.ToLower(s.Tag)))
	if s.Entity != "" {
		mentioning := c.MemoryTexts.NewBitmap()
		for _, member := range s.family {
			for _, d := range member.Docs {
				mentioning.Set(d)
			}
		}
		among = among.And(mentioning)
	}
	if s.KnownAt.IsZero() && s.Window != (graph.Interval{From: graph.Never, To: graph.Forever}) {
		among = among.And(c.MemoryTexts.During(s.Window))
	}
	return among
}

// MatchTurn reports whether a turn is in scope and in time.
func (s *Matcher) MatchTurn(t *TurnEntry) bool {
	return t.Thread != nil && s.Reader.Sees(t.Project, "") && s.Window.Holds(t.Said) && t.created <= s.Known && t.Said <= graph.Until(s.AsOf)
}

// Select returns, in order, the ids of the memories that a filter lets through.
// With ownProject it leaves out the global ones that a project also sees.
func (x *Index) Select(ctx context.Context, f settings.Frame, filter Filter, ownProject bool) (ids []string, err error) {
	err = x.Read(ctx, f.User, func(c *Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, filter)
		for _, p := range c.Picks(&s) {
			if !ownProject || p.Entry.Current().Project == f.Project {
				ids = append(ids, p.Entry.ID)
			}
		}
		return err
	})
	slices.Sort(ids)
	return ids, err
}
