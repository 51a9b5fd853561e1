package learn

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

const defaultImportance = 0.5

// A Statement is something to remember. What it leaves out is inferred.
type Statement struct {
	Content  string         `json:"content" jsonschema_description:"One fact that stands alone, of at most 32 KiB."`
	Title    string         `json:"title,omitempty"`
	Slug     string         `json:"slug,omitempty"`
	Layer    graph.Layer    `json:"layer,omitempty"`
	Category graph.Category `json:"category,omitempty"`
	Trace    graph.Trace    `json:"trace,omitempty"`
	Tags     []string       `json:"tags,omitempty"`
	Entities []Name         `json:"entities,omitempty" jsonschema_description:"Added to those found in the text."`

	Pinned     bool         `json:"pinned,omitempty" jsonschema_description:"The system never fades, expires, archives or supersedes it."`
	Sensitive  bool         `json:"sensitive,omitempty" jsonschema_description:"Never put in a context block."`
	Private    bool         `json:"private,omitempty" jsonschema_description:"Hidden from every agent but the one that writes it."`
	Importance *float64     `json:"importance,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"The default is 0.5."`
	Source     graph.Source `json:"source,omitzero" jsonschema_description:"A caller may claim a less trusted kind than its own, never a more trusted one."`

	Emotion *Emotion `json:"emotion,omitempty" jsonschema_description:"For a cognitive profile. The default is guessed from the words."`

	SaidAt    time.Time  `json:"said_at,omitzero" jsonschema_description:"When it was told. Its dates are read from then. The default is now."`
	About     graph.Span `json:"about,omitzero"`
	ValidFrom time.Time  `json:"valid_from,omitzero" jsonschema_description:"The default is said_at."`
	ValidTo   time.Time  `json:"valid_to,omitzero"`
	ExpiresAt time.Time  `json:"expires_at,omitzero"`
	DueAt     time.Time  `json:"due_at,omitzero"`
	Repeat    string     `json:"repeat,omitempty" jsonschema_description:"An RFC 5545 rule such as FREQ=WEEKLY;BYDAY=FR, or words such as every Friday at 5pm."`
}

// Remember stores a statement. If an active memory already says the same, that
// one is returned and created is false. For an agent it may be [Deferred].
func (l *Learner) Remember(ctx context.Context, f settings.Frame, s Statement) (m graph.Memory, created bool, err error) {
	d, err := l.draft(ctx, f, s)
	if err != nil {
		return m, false, err
	}
	l.settleIfRepeat(ctx, f, d.Memory)
	defer l.comparing.note(f.User, time.Time{})
	m, err = update(ctx, l, f, func(w graph.Writer) (m graph.Memory, err error) {
		m, created, err = addAs(w, f, d)
		if why := whyAskToAdd(f, d.Memory); created && err == nil && why != "" {
			err = deferDraft(why, s, d, "")
		}
		return m, err
	})
	return m, created, err
}

// settleIfRepeat keeps a fact that comes back from passing for a repeat of a memory that
// a waiting comparison is about to retire.
func (l *Learner) settleIfRepeat(ctx context.Context, f settings.Frame, m graph.Memory) {
	var known bool
	if l.comparing.mayBeShort(f.User) {
		_ = l.store.View(ctx, f.User, func(r graph.Reader) (err error) { // the write will meet the same error
			_, known, err = graph.Repeated(r, m, f.Clock)
			return err
		})
	}
	if known {
		l.Settle(ctx, f.User)
	}
}

// addAs is add for a caller whose repeat of a memory adds nothing to it, unless
// the caller could have edited it.
func addAs(w graph.Writer, f settings.Frame, d graph.Draft) (graph.Memory, bool, error) {
	if !f.IsOwner() {
		if old, known, err := graph.Repeated(w, d.Memory, f.Clock); err != nil || known && whyAsk(f, old) != "" {
			return old, false, err
		}
	}
	return add(w, d, f.Clock)
}

// add stores a draft, to be compared with its neighbours.
func add(w graph.Writer, d graph.Draft, now time.Time) (graph.Memory, bool, error) {
	m, created, err := graph.Add(w, d, now)
	if created && err == nil {
		err = queueComparison(w, m)
	}
	return m, created, err
}

// Preview returns what a statement would be stored as, and stores nothing.
func (l *Learner) Preview(ctx context.Context, f settings.Frame, s Statement) (graph.Memory, error) {
	d, err := l.draft(ctx, f, s)
	return d.Memory, err
}

// draft does all the reading of a statement, so that the one writer need not.
func (l *Learner) draft(ctx context.Context, f settings.Frame, s Statement) (graph.Draft, error) {
	switch {
	case !f.MemoryEnabled:
		return graph.Draft{}, settings.ErrMemoryOff
	case s.Pinned && !f.IsOwner():
		return graph.Draft{}, forbidden("pinned: only the owner can pin a memory; leave the field out")
	case s.Private && f.Agent == "":
		return graph.Draft{}, graph.Errorf(graph.ErrInvalid, "private: name the agent that it is private to, in agent")
	}
	if err := graph.CheckText("content", s.Content, graph.MaxMemoryBytes); err != nil {
		return graph.Draft{}, err
	}
	if s.Content = recall.WithoutEchoes(s.Content); s.Content == "" {
		return graph.Draft{}, graph.Errorf(graph.ErrInvalid, "content: is a context block of Hyphel's own, and all of it is stored already")
	}
	if s.Content = language.WithoutPrivate(s.Content); s.Content == "" {
		return graph.Draft{}, errAllPrivate()
	}
	if f.Project == graph.AllProjects {
		return graph.Draft{}, graph.Errorf(graph.ErrInvalid, "project: * is for reading; name one project, or none for global")
	}
	if err := Screen(s, f.Scope); err != nil {
		return graph.Draft{}, err
	}
	if err := l.withinQuota(ctx, f, 1, 0); err != nil {
		return graph.Draft{}, err
	}
	said, zone := f.Local(s.SaidAt)
	m := graph.Memory{
		Content: s.Content, Title: s.Title, Slug: strings.TrimSpace(s.Slug), Layer: s.Layer, Category: s.Category, Trace: s.Trace,
		Project: f.Project, Tags: s.Tags, Pinned: s.Pinned, Sensitive: s.Sensitive,
		Importance: *cmp.Or(s.Importance, new(defaultImportance)), Source: vouched(f, s.Source),
		Timezone: zone, SaidAt: said, About: s.About, ValidFrom: s.ValidFrom, ValidTo: s.ValidTo,
		ExpiresAt: s.ExpiresAt, DueAt: s.DueAt, Repeat: s.Repeat,
	}
	if s.Private {
		m.PrivateTo = f.Agent
	}
	if !m.Sensitive {
		var err error
		if m.Sensitive, err = l.isSensitive(ctx, f, m.Content); err != nil {
			return graph.Draft{}, err
		}
	}
	if m.About.IsZero() {
		m.About = aboutOf(m.Content, said)
	}
	reading, err := l.read(ctx, f.User, m.Content, given(s.Entities))
	if err != nil {
		return graph.Draft{}, err
	}
	if m.Source.IsReference() {
		reading = referenceReading(m, reading.Names[:len(s.Entities)])
	}
	classify(&m, reading)
	err = schedule(&m)
	d := graph.Draft{Memory: m, Reading: reading}
	if err == nil {
		err = l.encode(ctx, f, &d, s.Emotion)
	}
	return d, err
}

func errAllPrivate() error {
	return graph.Errorf(graph.ErrInvalid, "content: all of it is inside <private> tags, and such text is never stored")
}

// isSensitive reports whether a text has an identity number or a door code, or restates a
// sensitive memory.
func (l *Learner) isSensitive(ctx context.Context, f settings.Frame, content string) (bool, error) {
	if len(secrets.FindSensitive(content)) > 0 {
		return true, nil
	}
	return l.index.RestatesSensitive(ctx, f.User, content)
}

// vouched returns a claimed source with no more trust than the caller has.
func vouched(f settings.Frame, claimed graph.Source) graph.Source {
	if claimed.Kind == "" || claimed.Kind.Confidence() > f.Trust.Confidence() {
		claimed.Kind = f.Trust
	}
	if !f.IsOwner() && claimed.Kind != graph.FromInference {
		claimed.Kind = f.Trust // the others each say that no agent wrote it
	}
	if !f.IsOwner() && !claimed.IsReference() {
		claimed.Question = "" // or it would pass for an answer of the owner's
	}
	claimed.Agent, claimed.Confirmed = cmp.Or(f.Agent, claimed.Agent), false
	return claimed
}

func aboutOf(text string, said time.Time) graph.Span {
	span, _ := times.About(text, said)
	if span.From.Year() < 2 || span.To.Year() > 9998 {
		return graph.Span{}
	}
	return graph.Span{From: span.From, To: span.To}
}

// saidLocally is when a memory was said, in the zone that its dates are read in.
func saidLocally(m graph.Memory) time.Time {
	zone, _ := settings.Zone(m.Timezone)
	return m.SaidAt.In(zone)
}
