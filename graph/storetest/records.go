package storetest

import (
	"bytes"
	"errors"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

func newUserHasAnEmptyGraph(f *fixture) {
	s := newSample()
	f.view(ana, f.absent(s))
	f.equal("Users", got(f.store.Users(f.Context())), nil)
	f.after(s.delete, f.absent(s))
}

func recordsComeBackAsTheyWerePut(f *fixture) {
	s := newSample()
	f.after(s.put, f.present(s))
	f.after(s.put, f.present(s))
	f.view(ana, func(r graph.Reader) {
		// Ids come from requests, so any string may be asked for.
		for _, id := range list("", s.memory.ID[:10], s.memory.ID+"\x00", "%", "\xff", strings.Repeat("x", 100_000)) {
			f.missing("Memory", got(r.Memory(id)))
			f.missing("Turn", got(r.Turn(id)))
			f.missing("Conversation", got(r.Conversation(id)))
			f.equal("LinksOf", got(r.LinksOf(id)), nil)
			f.equal("EntitiesWith", got(r.EntitiesWith(id)), nil)
		}
	})
	f.reopen()
	f.view(ana, f.present(s))
	f.ok(f.store.Purge(f.Context()))
	f.view(ana, f.present(s))

	f.after(s.delete, f.absent(s))
	f.reopen()
	f.view(ana, f.absent(s))
}

func usersAreWalledOff(f *fixture) {
	s := newSample()
	f.update(ana, s.put)
	for _, other := range list(ben, "an", "anab", "Ana", "ana ", "%", graph.System) {
		f.view(other, f.absent(s))
		f.update(other, s.delete)
	}
	theirs := newSample()
	f.update(ben, theirs.put)
	f.view(ana, f.present(s))
	f.view(ben, f.present(theirs))
}

func usersAreListedInOrder(f *fixture) {
	for _, user := range list("zoë", ben, graph.System, "Zed", ana, ben) {
		f.update(user, func(w graph.Writer) error { return w.PutState("key", nil) })
	}
	f.update("only reads", func(w graph.Writer) error { return got(w.Seq()).err })
	f.reopen()
	f.equal("Users", got(f.store.Users(f.Context())), list("Zed", ana, ben, "zoë"))
}

func listsAreInOrderOfID(f *fixture) {
	var (
		memories  []graph.Memory
		links     []graph.Link
		entities  []graph.Entity
		relations []graph.Relation
		ids       []string
	)
	for i := range 5 {
		entities, memories = append(entities, newEntity("Sam")), append(memories, newMemory("The same"))
		memories[i].Mentions = list(graph.Mention{Entity: entities[0].ID, Name: "Sam"})
		links, relations = append(links, newLink(memories[i], memories[0])), append(relations, newRelation(entities[i], entities[0]))
		ids = append(ids, memories[i].ID)
	}
	put := func(order ...int) func(graph.Writer) error {
		return func(w graph.Writer) (err error) {
			for _, i := range order {
				err = errors.Join(err, w.PutEntity(entities[i]), w.PutMemory(memories[i]), w.PutLink(links[i]), w.PutRelation(relations[i]))
			}
			return err
		}
	}
	f.update(ana, put(0, 3, 1))
	f.after(put(4, 1, 2), func(r graph.Reader) {
		f.equal("Memories", listed(r.Memories()), memories)
		f.equal("MemoriesWith", got(r.MemoriesWith(memories[0].Keys()[0])), memories)
		f.equal("Mentioning", listed(r.Mentioning(entities[0].ID)), ids)
		f.equal("Links", listed(r.Links()), links)
		f.equal("LinksOf", got(r.LinksOf(ids[0])), links)
		f.equal("Entities", listed(r.Entities()), entities)
		f.equal("EntitiesWith", got(r.EntitiesWith(entities[0].Keys()[0])), entities)
		f.equal("Relations", listed(r.Relations()), relations)
		f.equal("RelationsOf", got(r.RelationsOf(entities[0].ID)), relations)
		for m, err := range r.Memories() {
			f.equal("a read inside a list", got(r.Memory(m.ID)), memories[0])
			f.ok(err)
			break
		}
	})
}

func indexesFollowTheirRecords(f *fixture) {
	old := newSample()
	f.update(ana, old.put)
	m, e, l := old.memory, old.entity, old.link
	m.Content, m.Slug, m.Source, m.Evidence = "Changed", "changed", graph.Source{}, nil
	e.Name, e.Aliases, e.Former, e.MergedInto = "Ines", nil, nil, ""
	l.To = graph.NewID()
	f.after(func(w graph.Writer) error { return errors.Join(w.PutMemory(m), w.PutEntity(e), w.PutLink(l)) }, func(r graph.Reader) {
		for _, key := range old.memory.Keys() {
			f.equal("MemoriesWith the old "+key, got(r.MemoriesWith(key)), nil)
		}
		for _, key := range m.Keys() {
			f.equal("MemoriesWith "+key, got(r.MemoriesWith(key)), list(m))
		}
		for _, key := range old.entity.Keys() {
			f.equal("EntitiesWith the old "+key, got(r.EntitiesWith(key)), nil)
		}
		for _, key := range e.Keys() {
			f.equal("EntitiesWith "+key, got(r.EntitiesWith(key)), list(e))
		}
		f.equal("LinksOf the old end", got(r.LinksOf(old.link.To)), nil)
		f.equal("LinksOf the new end", got(r.LinksOf(l.To)), list(l))
	})
}

func mentionsCoverEveryVersion(f *fixture) {
	past, overwritten := newEntity("Past"), newEntity("Overwritten")
	m := newMemory("Often edited")
	version := func(n int, mentioned ...graph.Entity) graph.Memory {
		v := m
		v.Version = n
		for _, e := range mentioned {
			v.Mentions = append(slices.Clone(v.Mentions), graph.Mention{Entity: e.ID, Name: e.Name})
		}
		return v
	}
	f.update(ana, func(w graph.Writer) error {
		return errors.Join(w.PutVersion(version(10)), w.PutVersion(version(256)), w.PutVersion(version(9, past)),
			w.PutMemory(version(257, past, overwritten)))
	})
	f.after(func(w graph.Writer) error { return w.PutMemory(version(257)) }, func(r graph.Reader) {
		f.equal("Versions", got(r.Versions(m.ID)), list(version(9, past), version(10), version(256)))
		f.equal("Mentioning, in an earlier version", listed(r.Mentioning(past.ID)), list(m.ID))
		f.equal("Mentioning, in no stored version", listed(r.Mentioning(overwritten.ID)), nil)
	})
	f.after(func(w graph.Writer) error { return w.DeleteMemory(m.ID) }, func(r graph.Reader) {
		f.equal("Mentioning, once deleted", listed(r.Mentioning(past.ID)), nil)
	})
}

func turnsAreInOrderOfPosition(f *fixture) {
	a, b, c, elsewhere := newTurn("chat", 256), newTurn("chat", 9), newTurn("chat", 10), newTurn("chat2", 0)
	b.Content = strings.Repeat("x", graph.MaxTurnBytes)
	f.after(func(w graph.Writer) error {
		return errors.Join(w.PutTurn(a), w.PutTurn(b), w.PutTurn(c), w.PutTurn(elsewhere))
	}, func(r graph.Reader) {
		f.equal("Turns", listed(r.Turns("chat", 0)), list(b, c, a))
		f.equal("Turns from 10", listed(r.Turns("chat", 10)), list(c, a))
		f.equal("Turns from 11", listed(r.Turns("chat", 11)), list(a))
		f.equal("Turns past the end", listed(r.Turns("chat", 257)), nil)
	})
	a.Position = 0
	f.after(func(w graph.Writer) error { return errors.Join(w.PutTurn(a), w.DeleteTurn(b.ID)) }, func(r graph.Reader) {
		f.equal("Turns, with one moved and one deleted", listed(r.Turns("chat", 0)), list(a, c))
	})
}

func vectorsAreKeptByText(f *fixture) {
	m := newMemory("Text")
	first := graph.Vector{Text: graph.Digest("first"), Model: "small", Values: list[byte](1, 2)}
	second := graph.Vector{Text: graph.Digest("second"), Model: "small", Values: list[byte](3, 4)}
	f.update(ana, func(w graph.Writer) error {
		return errors.Join(w.PutMemory(m), w.PutVector(m.ID, first), w.PutVector(m.ID, second))
	})
	first.Model, first.Values = "large", slices.Repeat(list[byte](7), 3072)
	byText := func(vectors []graph.Vector) []graph.Vector {
		return slices.SortedFunc(slices.Values(vectors), func(a, b graph.Vector) int { return strings.Compare(a.Text, b.Text) })
	}
	f.after(func(w graph.Writer) error { return w.PutVector(m.ID, first) }, func(r graph.Reader) {
		vectors, err := r.Vectors(m.ID)
		f.equal("Vectors", got(byText(vectors), err), byText(list(first, second)))
	})
}

func stateKeepsAnyBytes(f *fixture) {
	for _, value := range list([]byte{0, 0xff, '\n'}, []byte{}) {
		f.after(func(w graph.Writer) error {
			buffer := bytes.Clone(value)
			defer clear(buffer) // the caller's to reuse
			return w.PutState("key", buffer)
		}, func(r graph.Reader) {
			saved, err := r.State("key")
			if err != nil || !bytes.Equal(saved, value) {
				f.Errorf("State = %q, %v; want %q", saved, err, value)
			}
			clear(saved)
		})
	}
}
