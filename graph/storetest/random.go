package storetest

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"

	"github.com/hyphel-memory/hyphel/graph"
)

// A machine does each random operation to a store and to a model of it.
type machine struct {
	model
	f     *fixture
	user  string
	hours int
	next  map[string]int // each conversation's next position
}

func randomOperationsMatchAModel(f *fixture) {
	runs := 0
	rapid.Check(f.T, func(t *rapid.T) {
		runs++ // a new user is an empty graph, and cheaper than a new store
		m := &machine{model: model{entities: map[string]*modelEntity{}}, f: f, user: fmt.Sprint("user ", runs), next: map[string]int{}}
		t.Repeat(map[string]func(*rapid.T){
			"":    m.compare,
			"add": m.add, "add another": m.add, "edit": m.edit, "pin": m.pin, "archive or restore": m.move, "delete": m.remove,
			"link": m.connect, "link another": m.connect, "unlink": m.disconnect, "resolve": m.settle,
			"rename": m.rename, "merge": m.join, "unmerge": m.split,
			"append a turn": m.appendTurn, "delete a turn": m.deleteTurn,
			"purge or reopen": m.upkeep,
		})
		if wrong, err := f.store.Verify(f.Context(), m.user, false); wrong != 0 || err != nil {
			t.Fatalf("%d index entries are wrong, with the error %v", wrong, err)
		}
	})
}

func (m *machine) compare(t *rapid.T) {
	err := m.f.store.View(m.f.Context(), m.user, func(r graph.Reader) error {
		stored, err := storedLines(r)
		if want := m.lines(); err == nil && !slices.Equal(stored, want) {
			err = fmt.Errorf("the store has\n%s\nand the model has\n%s", strings.Join(stored, "\n"), strings.Join(want, "\n"))
		}
		return errors.Join(err, graph.Check(r))
	})
	if err != nil {
		t.Fatal(err)
	}
}

// do runs an update that has to end as the model's did.
func (m *machine) do(t *rapid.T, want error, fn func(w graph.Writer, now time.Time) error) {
	if err := m.f.store.Update(m.f.Context(), m.user, func(w graph.Writer) error { return fn(w, hour(m.hours)) }); !errors.Is(err, want) {
		t.Fatalf("error = %v, want %v", err, want)
	}
	m.hours++
}

func pick[T any](t *rapid.T, what string, from []T) T {
	if len(from) == 0 {
		t.Skip("there is no " + what)
	}
	return from[rapid.IntRange(0, len(from)-1).Draw(t, what)]
}

func (m *machine) someName(t *rapid.T) string {
	return pick(t, "entity", slices.Sorted(maps.Keys(m.entities)))
}

// onEntity finds an entity by its first handle, which has to outlast renames
// and merges, and runs fn on it.
func (m *machine) onEntity(t *rapid.T, name string, want error, fn func(graph.Writer, graph.Entity, time.Time) (graph.Entity, error)) {
	m.do(t, want, func(w graph.Writer, now time.Time) error {
		e, err := graph.FindEntity(w, "person:"+strings.ToLower(name))
		if err == nil {
			_, err = fn(w, e, now)
		}
		return err
	})
}

func (m *machine) rename(t *rapid.T) {
	name, fresh := m.someName(t), fmt.Sprint("Name", m.hours)
	m.entities[name].name = fresh
	m.onEntity(t, name, nil, func(w graph.Writer, e graph.Entity, now time.Time) (graph.Entity, error) {
		return graph.EditEntity(w, e, graph.EntityEdit{Name: fresh}, now)
	})
}

func (m *machine) join(t *rapid.T) {
	name, other := m.someName(t), m.someName(t)
	m.onEntity(t, name, m.merge(m.entities[name], m.entities[other]), func(w graph.Writer, e graph.Entity, now time.Time) (graph.Entity, error) {
		into, err := graph.FindEntity(w, other)
		if err != nil {
			return into, err
		}
		return graph.Merge(w, e, into, now)
	})
}

func (m *machine) split(t *rapid.T) {
	name := m.someName(t)
	m.onEntity(t, name, m.unmerge(m.entities[name]), graph.Unmerge)
}

func (m *machine) appendTurn(t *rapid.T) {
	turn := newTurn(pick(t, "conversation", list("a", "b")), 0)
	m.turns = append(m.turns, modelTurn{turn.ID, turn.Conversation, m.next[turn.Conversation]})
	m.next[turn.Conversation]++
	m.do(t, nil, func(w graph.Writer, now time.Time) error { return got(graph.Append(w, "", list(turn), now)).err })
}

func (m *machine) deleteTurn(t *rapid.T) {
	gone := pick(t, "turn", m.turns)
	m.turns = slices.DeleteFunc(m.turns, func(other modelTurn) bool { return other == gone })
	if !slices.ContainsFunc(m.turns, func(other modelTurn) bool { return other.conversation == gone.conversation }) {
		delete(m.next, gone.conversation)
	}
	m.do(t, nil, func(w graph.Writer, _ time.Time) error { return graph.DeleteTurn(w, gone.id) })
}

// upkeep seldom does anything, since each of these costs a hundred other steps.
func (m *machine) upkeep(t *rapid.T) {
	switch rapid.IntRange(0, 15).Draw(t, "upkeep") {
	case 6:
		m.f.ok(m.f.store.Purge(m.f.Context()))
	case 7:
		m.f.reopen()
	}
}
