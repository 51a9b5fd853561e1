package interview

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	ownSessions graph.ItemKind[Session] = "interview"
	// positions hold, for each session, the index of the question to ask next.
	positions graph.ItemKind[int] = "interview-position"
)

// An Interviewer keeps each user's sessions and progress. It is safe for
// concurrent use.
type Interviewer struct {
	store  graph.Store
	writer *learn.Writer
	eraser *erase.Eraser
}

// New returns an Interviewer that stores answers through a writer.
func New(writer *learn.Writer, eraser *erase.Eraser) *Interviewer {
	return &Interviewer{writer.Store, writer, eraser}
}

// A Progress is a session, and how far a user is with it.
type Progress struct {
	ID          string  `json:"id"`
	Title       string  `json:"title"`
	Description string  `json:"description"`
	Custom      bool    `json:"custom" jsonschema_description:"The user added it."`
	Questions   []Asked `json:"questions"`
	Answered    int     `json:"answered"`
	Position    int     `json:"position" jsonschema_description:"The index of the next question. At the end, it is their number."`
}

// An Asked is a question, with what is on record as its answer.
type Asked struct {
	ID       string   `json:"id"`
	Text     string   `json:"text"`
	Answered bool     `json:"answered"`
	Answer   []Stored `json:"answer" jsonschema_description:"The memories from it that are still active."`
}

// A Stored is one memory of an answer.
type Stored struct {
	ID        string `json:"id"`
	Content   string `json:"content"`
	Sensitive bool   `json:"sensitive"`
}

// Finished reports whether the session has no next question.
func (p Progress) Finished() bool { return p.Position >= len(p.Questions) }

func isBuiltIn(id string) bool {
	return id == Quick || slices.ContainsFunc(builtIn(), func(s Session) bool { return s.ID == id })
}

// scopeFor keeps the built-in sessions global: they are about the person.
func scopeFor(f settings.Frame, s Session) settings.Frame {
	if isBuiltIn(s.ID) || f.Project == graph.AllProjects {
		f.Project = ""
	}
	return f
}

func sessionsOf(r graph.Reader) ([]Session, error) {
	own, err := graph.Collect(ownSessions.All(r))
	slices.SortFunc(own, func(a, b Session) int { return strings.Compare(a.ID, b.ID) })
	return slices.Concat(builtIn(), own), err
}

func findSession(r graph.Reader, id string) (Session, error) {
	all, err := sessionsOf(r)
	for _, s := range append(all, quickSession()) {
		if s.ID == id {
			return s, nil
		}
	}
	return Session{}, cmp.Or(err, graph.Errorf(graph.ErrNotFound, "no session of the interview has that id"))
}

func progressOf(r graph.Reader, f settings.Frame, s Session) (Progress, error) {
	position, _, err := positions.Get(r, graph.Digest(s.ID))
	p := Progress{ID: s.ID, Title: s.Title, Description: s.Description, Custom: !isBuiltIn(s.ID), Position: min(position, len(s.Questions))}
	for _, q := range s.Questions {
		memories, answerErr := graph.Answering(r, q.Text)
		asked := Asked{ID: q.ID, Text: q.Text, Answer: []Stored{}}
		for _, m := range memories {
			if m.Project != scopeFor(f, s).Project || !f.Sees(m.Project, m.PrivateTo) {
				continue
			}
			if asked.Answered = true; m.LifecycleAt(f.Now) == graph.Active {
				asked.Answer = append(asked.Answer, Stored{m.ID, m.Content, m.Sensitive})
			}
		}
		if p.Questions, err = append(p.Questions, asked), cmp.Or(err, answerErr); asked.Answered {
			p.Answered++
		}
	}
	return p, err
}

// Sessions lists the built-in sessions, and then the user's own.
func (v *Interviewer) Sessions(ctx context.Context, f settings.Frame) (list []Progress, err error) {
	err = v.store.View(ctx, f.User, func(r graph.Reader) error {
		all, err := sessionsOf(r)
		for _, s := range all {
			p, progressErr := progressOf(r, f, s)
			list, err = append(list, p), cmp.Or(err, progressErr)
		}
		return err
	})
	return list, err
}

func (v *Interviewer) load(ctx context.Context, f settings.Frame, id string) (s Session, p Progress, err error) {
	err = v.store.View(ctx, f.User, func(r graph.Reader) error {
		if s, err = findSession(r, id); err == nil {
			p, err = progressOf(r, f, s)
		}
		return err
	})
	return s, p, err
}

// Session returns one session.
func (v *Interviewer) Session(ctx context.Context, f settings.Frame, id string) (Progress, error) {
	_, p, err := v.load(ctx, f, id)
	return p, err
}

// A Move chooses a session's next question.
type Move struct {
	Session  string `json:"id"`
	Position int    `json:"position" jsonschema:"minimum=0" jsonschema_description:"The question's index, from 0."`
}

// Move goes back, or on, without answering.
func (v *Interviewer) Move(ctx context.Context, f settings.Frame, m Move) (p Progress, err error) {
	err = v.store.Update(ctx, f.User, func(w graph.Writer) error {
		s, err := findSession(w, m.Session)
		if err != nil {
			return err
		}
		if m.Position < 0 || m.Position > len(s.Questions) {
			return graph.Invalid("position: must be from 0 to %d", len(s.Questions))
		}
		if err := positions.Put(w, graph.Digest(s.ID), m.Position); err != nil {
			return err
		}
		p, err = progressOf(w, f, s)
		return err
	})
	return p, err
}

// Add stores a session of the user's own, in place of any with its id.
func (v *Interviewer) Add(ctx context.Context, f settings.Frame, s Session) (p Progress, created bool, err error) {
	if s, err = s.complete(); err != nil {
		return p, false, err
	}
	if isBuiltIn(s.ID) {
		return p, false, graph.Errorf(graph.ErrConflict, "id: a built-in session has %q; give yours another id or title", s.ID)
	}
	err = v.store.Update(ctx, f.User, func(w graph.Writer) error {
		_, known, err := ownSessions.Get(w, graph.Digest(s.ID))
		if err != nil {
			return err
		}
		if err := ownSessions.Put(w, graph.Digest(s.ID), s); err != nil {
			return err
		}
		p, err = progressOf(w, f, s)
		created = !known
		return err
	})
	return p, created, err
}

// Remove deletes a session of the user's own. Its answers stay.
func (v *Interviewer) Remove(ctx context.Context, f settings.Frame, id string) error {
	if isBuiltIn(id) {
		return graph.Errorf(graph.ErrConflict, "that session is built in, and cannot be removed")
	}
	return v.store.Update(ctx, f.User, func(w graph.Writer) error {
		if _, err := findSession(w, id); err != nil {
			return err
		}
		if err := ownSessions.Delete(w, graph.Digest(id)); err != nil {
			return err
		}
		if err := positions.Delete(w, graph.Digest(id)); err != nil {
			return err
		}
		return w.Scrub()
	})
}
