// Package learntest wires package learn and those beneath it for their tests, with no
// embedding model, no LLM and no background work.
package learntest

import (
	"log/slog"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/indextest"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/language/judge/judgetest"
	"github.com/hyphel-memory/hyphel/language/reader/readertest"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/learn/extract"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/learn/reconcile"
	"github.com/hyphel-memory/hyphel/settings"
)

// Now is the time at which every test runs: a Monday.
var Now = time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC)

// Parts are the pieces of the way in.
type Parts struct {
	Store     graph.Store
	Settings  *settings.Source
	Queue     *jobs.Queue
	Writer    *learn.Writer
	Comparer  *reconcile.Comparer
	Eraser    *erase.Eraser
	Inbox     *inbox.Reviewer
	Extractor *extract.Extractor
	Logger    *conversation.Logger
	// Owner is the frame of the default user's owner.
	Owner settings.Frame

	t testing.TB
}

// New returns Parts on an empty store, which is checked when the test ends.
func New(t testing.TB) *Parts { return On(t, graphtest.Open(t)) }

// On returns Parts on a store.
func On(t testing.TB, store graph.Store) *Parts {
	reader := readertest.Shared(t)
	log, x := slog.New(slog.DiscardHandler), index.New(store, indextest.NoModel(t))
	p := &Parts{Store: store, Settings: settings.NewSource(store, func() time.Time { return Now }, "UTC"), t: t}
	p.Queue, p.Comparer = jobs.NewQueue(store, p.Settings, log), reconcile.New(store, x, judgetest.Shared(t), p.Settings.Now, log)
	p.Writer = &learn.Writer{Store: store, Index: x, Reader: reader, CatchUp: p.Comparer.CatchUp}
	p.Eraser = erase.New(store, x, nil)
	p.Inbox = inbox.New(p.Writer, p.Comparer, p.Eraser)
	p.Extractor = extract.New(p.Writer, p.Inbox, p.Queue, llm.Client{}, nil)
	p.Logger = conversation.NewLogger(store, x, p.Queue, p.Extractor.Schedule)
	p.Queue.Handlers = map[jobs.Task]jobs.Handler{jobs.Extract: p.Extractor.Run}
	var err error
	p.Owner, err = p.Settings.Frame(t.Context(), settings.Call{})
	p.Must(err)
	return p
}

// Must ends the test if there is an error.
func (p *Parts) Must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Agent returns the frame of an agent of the default user.
func (p *Parts) Agent() settings.Frame {
	f := p.Owner.As(settings.RoleAgent)
	f.Agent = "helper"
	return f
}

// Remember stores the owner's statement.
func (p *Parts) Remember(s learn.Statement) graph.Memory {
	p.t.Helper()
	m, _, err := p.Writer.Remember(p.t.Context(), p.Owner, s)
	p.Must(err)
	return m
}

// Get returns a memory as it is now.
func (p *Parts) Get(id string) (m graph.Memory, found bool) {
	p.t.Helper()
	m, found, err := graph.Lookup(graph.View(p.t.Context(), p.Store, p.Owner.User, func(r graph.Reader) (graph.Memory, error) { return r.Memory(id) }))
	p.Must(err)
	return m, found
}

// Say logs a user's turns in the conversation "c", and learns from them.
func (p *Parts) Say(texts ...string) []graph.Turn {
	p.t.Helper()
	e := conversation.Exchange{Conversation: "c"}
	for _, text := range texts {
		e.Turns = append(e.Turns, conversation.Utterance{Role: graph.RoleUser, Content: text})
	}
	turns, err := p.Logger.Log(p.t.Context(), p.Owner, e)
	p.Must(err)
	p.Must(p.Extractor.LearnNow(p.t.Context(), p.Owner, "c"))
	return turns
}

// Turns returns the turns of the conversation "c".
func (p *Parts) Turns() []graph.Turn {
	p.t.Helper()
	turns, err := graph.View(p.t.Context(), p.Store, p.Owner.User, func(r graph.Reader) ([]graph.Turn, error) { return graph.Collect(r.Turns("c", 0)) })
	p.Must(err)
	return turns
}

// Waiting returns the proposals in the inbox.
func (p *Parts) Waiting() []inbox.Waiting {
	p.t.Helper()
	page, err := p.Inbox.List(p.t.Context(), p.Owner, inbox.Listing{})
	p.Must(err)
	return page.Proposals
}
