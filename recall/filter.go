package recall

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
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

// onlyMemories reports whether the filter asks for what no turn has.
func (f Filter) onlyMemories() bool {
	return f.Layer != "" || f.Category != "" || f.Trace != "" || f.Source != "" || f.Tag != "" || f.Pinned != nil && *f.Pinned ||
		f.Sensitive != nil && *f.Sensitive
}

// A sieve is a filter and a reader, made ready for one catalog.
type sieve struct {
	Filter
	catalog *catalog
	reader  audience.Reader
	now     instant // when lifecycles are judged
	known   instant
	window  interval
	family  []*entityEntry
	// past, if not empty, also lets through what was true at some time in it.
	past interval
	gone interval // likewise, what was about some time in it and has expired
}

func (c *catalog) sieve(r graph.Reader, f settings.Frame, filter Filter) (sieve, error) {
	s := sieve{Filter: filter, catalog: c, reader: audience.Of(f), now: at(f.Now), known: until(filter.KnownAt), window: interval{at(filter.TimeFrom), until(filter.TimeTo)}}
	if s.window.to < s.window.from {
		return s, graph.Errorf(graph.ErrInvalid, "time_to: must not be before time_from")
	}
	if !filter.KnownAt.IsZero() {
		s.now = s.known
	}
	if filter.Entity == "" {
		return s, nil
	}
	e, err := c.findEntity(r, filter.Entity)
	if err == nil {
		s.family = e.family()
	} else if errors.Is(err, graph.ErrNotFound) {
		err = nil // nothing mentions it
	}
	return s, err
}

// pick returns the version of a memory that passes, if one does.
func (s *sieve) pick(e *memoryEntry) (pick, bool) {
	p := pick{e, e.versionAt(s.known)}
	if p.version == 0 {
		return p, false
	}
	v, now := p.state(), e.current()
	return p, s.holds(v) && v.when().overlaps(s.window) &&
		allows(s.Layer, v.layer) && allows(s.Category, v.category) && allows(s.Trace, v.trace) && allows(s.Source, v.source) &&
		(s.Pinned == nil || *s.Pinned == v.pinned) && (s.Sensitive == nil || *s.Sensitive == now.sensitive) &&
		(s.Tag == "" || slices.ContainsFunc(v.tags, func(tag string) bool { return strings.EqualFold(tag, s.Tag) })) &&
		(s.Entity == "" || v.mentions(s.family)) && s.catalog.shown(s.reader, e)
}

func allows[T ~string](want, have T) bool { return want == "" || want == have }

// holds applies the lifecycle filter and the axis of validity.
func (s *sieve) holds(v *state) bool {
	lifecycle := v.lifecycleAt(s.now)
	switch {
	case !s.AsOf.IsZero() && !v.valid.holds(at(s.AsOf)):
		return false
	case s.Lifecycle != "":
		return s.Lifecycle == AnyLifecycle || graph.Lifecycle(s.Lifecycle) == lifecycle
	case lifecycle == graph.Active:
		return true
	case lifecycle == graph.Archived:
		return false
	}
	return !s.AsOf.IsZero() || v.valid.overlaps(s.past) || lifecycle == graph.Expired && v.about.overlaps(s.gone)
}

// timed reports whether the sieve asks about any time but now.
func (s *sieve) timed() bool {
	return !s.AsOf.IsZero() || !s.KnownAt.IsZero() || s.window != interval{never, forever}
}

// picks returns all that pass, mostly newest first.
func (c *catalog) picks(s *sieve) []pick {
	picks, admit := make([]pick, 0, min(len(c.memories), 4096)), c.admitting(s)
	for d := doc(len(c.memoryOf) - 1); d >= 0; d-- {
		if !admit(d) {
			continue
		}
		if s.KnownAt.IsZero() {
			picks = append(picks, c.memoryOf[d].latest())
		} else if p, ok := c.pickOf(d, s); ok {
			picks = append(picks, p)
		}
	}
	return picks
}

// among returns the documents that may pass a sieve's tag, entity and time, or nil for all.
func (c *catalog) among(s *sieve) bitmap {
	among := c.memoryTexts.holding(terms.Of(strings.ToLower(s.Tag)))
	if s.Entity != "" {
		mentioning := c.memoryTexts.newBitmap()
		for _, member := range s.family {
			for _, d := range member.docs {
				mentioning.set(d)
			}
		}
		among = among.and(mentioning)
	}
	if s.KnownAt.IsZero() && s.window != (interval{never, forever}) {
		among = among.and(c.memoryTexts.around(s.window))
	}
	return among
}

// passes reports whether a turn is in scope and in time.
func (s *sieve) passes(t *turnEntry) bool {
	return t.thread != nil && s.reader.Sees(t.project, "") && s.window.holds(t.said) && t.created <= s.known && t.said <= until(s.AsOf)
}
