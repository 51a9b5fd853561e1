package learn

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/settings"
)

// Draft screens and reads a statement, and returns the memory that it would be. It does all the
// slow work, so that the transaction which stores it need not.
func (wr *Writer) Draft(ctx context.Context, f settings.Frame, s Statement) (graph.Draft, error) {
	s, err := screened(f, s)
	if err != nil {
		return graph.Draft{}, err
	}
	if err := wr.Index.CheckQuota(ctx, f, 1, 0); err != nil {
		return graph.Draft{}, err
	}
	if s.Entities, err = wr.withRolesFound(ctx, f, s.Entities); err != nil {
		return graph.Draft{}, err
	}
	d := graph.Draft{Memory: s.memory(f)}

	if err := wr.understand(ctx, f.User, &d, s); err != nil {
		return d, err
	}
	if !d.Sensitive {
		if d.Sensitive, err = wr.isSensitive(ctx, f, d.Content); err != nil {
			return d, err
		}
	}
	if wr.Encode == nil {
		return d, nil
	}
	var felt *graph.Affect
	if s.Emotion != nil {
		felt = &graph.Affect{Valence: s.Emotion.Valence, Intensity: s.Emotion.Intensity}
	}
	err = wr.Encode(ctx, f, &d, felt)
	return d, err
}

// understand reads a draft's text, and fills in what its statement did not give.
func (wr *Writer) understand(ctx context.Context, user string, d *graph.Draft, s Statement) error {
	stated, err := wr.read(ctx, user, d.Content, d.SaidAt)
	if err != nil {
		return err
	}
	if stated.Provisional {
		d.Unread = &graph.Unread{User: user, Category: d.Category != "", Layer: d.Layer != "", Trace: d.Trace != ""}
	}
	if d.Reading, err = wr.namesOf(ctx, user, stated, s); err != nil {
		return err
	}
	if d.About.IsZero() {
		d.About = spanOf(stated.Time)
	}
	d.Sensitive = d.Sensitive || stated.Sensitive
	classify(d, stated)
	if d.ValidFrom.IsZero() && d.ValidTo.IsZero() {
		setValidity(&d.Memory, stated)
	}
	return schedule(&d.Memory, stated)
}

// ReadAgain returns a memory as it would be if the reader's model had read it. It keeps what was
// given, or has been changed since, and leaves out the given entities.
func (wr *Writer) ReadAgain(ctx context.Context, user string, m graph.Memory, u graph.Unread) (graph.Draft, error) {
	d := graph.Draft{Memory: m}
	d.SaidAt = m.SaidLocally()
	if !u.Category && m.Category == graph.CategoryFact {
		d.Category = ""
	}
	if !u.Layer && m.Layer == graph.LayerFacts {
		d.Layer = ""
	}
	if !u.Trace && m.Version == 1 {
		d.Trace = ""
	}
	if m.ValidFrom.Equal(m.SaidAt) && m.ValidTo.IsZero() {
		d.ValidFrom = time.Time{}
	}
	err := wr.understand(ctx, user, &d, Statement{Source: m.Source})
	if d.ValidFrom = cmp.Or(d.ValidFrom, m.ValidFrom); d.Layer == graph.LayerIdentity && !m.Source.Owners() { // which would need a yes
		d.Layer = m.Layer
	}
	return d, err
}

// ReadNames returns a stored memory with the names and the relations that its text has.
func (wr *Writer) ReadNames(ctx context.Context, user string, m graph.Memory) (d graph.Draft, err error) {
	stated, err := wr.read(ctx, user, m.Content, m.SaidLocally())
	if err != nil {
		return d, err
	}
	if d.Memory = m; stated.Provisional {
		d.Unread = &graph.Unread{}
	}
	d.Reading, err = wr.namesOf(ctx, user, stated, Statement{Source: m.Source})
	return d, err
}

// screened returns a statement without echoes and private text, or says why it cannot be stored.
func screened(f settings.Frame, s Statement) (Statement, error) {
	switch {
	case !f.MemoryEnabled:
		return s, settings.ErrMemoryOff
	case s.Pinned && !f.IsOwner():
		return s, Forbidden("pinned: only the owner can pin a memory; leave the field out")
	case s.Private && f.Agent == "":
		return s, graph.Invalid("private: name the agent that it is private to, in agent")
	case s.Relation != "" && len(s.Entities) < 2:
		return s, graph.Invalid("relation: give the two entities that it relates, in entities")
	}
	if err := graph.CheckText("content", s.Content, graph.MaxMemoryBytes); err != nil {
		return s, err
	}
	if s.Content = fence.WithoutEchoes(s.Content); s.Content == "" {
		return s, graph.Invalid("content: is a context block of Hyphel's own, and all of it is stored already")
	}
	if s.Content = language.WithoutPrivate(s.Content); s.Content == "" {
		return s, errAllPrivate()
	}
	if f.Project == graph.AllProjects {
		return s, graph.Invalid("project: * is for reading; name one project, or none for global")
	}
	return s, screen.Check(s, f.Scope)
}

// memory returns a memory with the fields that the caller gave.
func (s Statement) memory(f settings.Frame) graph.Memory {
	said, zone := f.Local(s.SaidAt)
	m := graph.Memory{
		Content: s.Content, Title: s.Title, Slug: strings.TrimSpace(s.Slug), Layer: s.Layer, Category: s.Category, Trace: s.Trace,
		Project: f.Project, Tags: s.Tags, Pinned: s.Pinned, Sensitive: s.Sensitive,
		Importance: *cmp.Or(s.Importance, new(graph.DefaultImportance)), Source: trustedSource(f, s.Source),
		Timezone: zone, SaidAt: said, About: s.About, ValidFrom: s.ValidFrom, ValidTo: s.ValidTo,
		ExpiresAt: s.ExpiresAt, DueAt: s.DueAt, Repeat: s.Repeat,
	}
	if s.Private {
		m.PrivateTo = f.Agent
	}
	return m
}

// read reads a text as one statement. A name that is an entity already keeps that entity's type.
func (wr *Writer) read(ctx context.Context, user, text string, said time.Time) (language.Statement, error) {
	return graph.View(ctx, wr.Store, user, func(r graph.Reader) (language.Statement, error) {
		var lookupErr error
		known := func(name string) (string, bool) {
			typ, known, err := graph.KnownType(r, name)
			lookupErr = cmp.Or(lookupErr, err)
			return typ, known
		}
		read, err := wr.Reader.Read(ctx, text, language.Context{Form: language.Memory, Said: said, Known: known})
		if err != nil {
			return language.Statement{}, err
		}
		return read[0], lookupErr
	})
}

func errAllPrivate() error {
	return graph.Invalid("content: all of it is inside <private> tags, and such text is never stored")
}

// isSensitive reports whether a text has an identity number or a door code, or restates a
// sensitive memory.
func (wr *Writer) isSensitive(ctx context.Context, f settings.Frame, content string) (bool, error) {
	if len(secrets.FindSensitive(content)) > 0 {
		return true, nil
	}
	return wr.Index.RestatesSensitive(ctx, f.User, content)
}

// trustedSource returns a claimed source with no more trust than the caller has.
func trustedSource(f settings.Frame, claimed graph.Source) graph.Source {
	if claimed.Kind == "" || claimed.Kind.Confidence() > f.Trust.Confidence() {
		claimed.Kind = f.Trust
	}
	if !f.IsOwner() && claimed.Kind != graph.FromInference {
		claimed.Kind = f.Trust // the others each say that no agent wrote it
	}
	if !f.IsOwner() && !claimed.Verbatim() {
		claimed.Question = "" // or it would pass for an answer of the owner's
	}
	if !f.IsOwner() {
		claimed.Setting = "" // or an agent could dodge a conflict with one
	}
	claimed.Agent, claimed.Confirmed = cmp.Or(f.Agent, claimed.Agent), false
	return claimed
}

// AboutOf returns the time that a text is about, or zero.
func AboutOf(text string, said time.Time) graph.Span {
	span, _ := times.About(text, said)
	return spanOf(span)
}

// spanOf is zero for a time that cannot be stored.
func spanOf(span times.Span) graph.Span {
	if span.From.Year() < 2 || span.To.Year() > 9998 {
		return graph.Span{}
	}
	return graph.Span{From: span.From, To: span.To}
}
