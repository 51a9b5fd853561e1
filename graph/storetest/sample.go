package storetest

import (
	"errors"

	"github.com/hyphel-memory/hyphel/graph"
)

// A sample is one record of every kind, with every field set.
type sample struct {
	memory, earlier, other graph.Memory
	link                   graph.Link
	entity, partner        graph.Entity
	relation               graph.Relation
	conversation           graph.Conversation
	turn                   graph.Turn
	vector                 graph.Vector
}

func newMemory(content string) graph.Memory {
	id := graph.NewID()
	return graph.Memory{
		ID: id, Version: 1, Content: content, Title: "A title", Slug: "slug-" + id,
		Layer: graph.LayerFacts, Category: graph.CategoryFact, Trace: graph.Semantic, Lifecycle: graph.Active,
		Tags: []string{}, Mentions: []graph.Mention{}, Source: graph.Source{Kind: graph.FromUser},
		SaidAt: hour(0), ValidFrom: hour(0), CreatedAt: hour(0), UpdatedAt: hour(0),
	}
}

func newEntity(name string) graph.Entity {
	return graph.Entity{ID: graph.NewID(), Type: "person", Name: name, CreatedAt: hour(0), UpdatedAt: hour(0)}
}

func newLink(from, to graph.Memory) graph.Link {
	return graph.Link{ID: graph.NewID(), Type: graph.Contradicts, From: from.ID, To: to.ID, CreatedAt: hour(0)}
}

func newRelation(from, to graph.Entity) graph.Relation {
	return graph.Relation{ID: graph.NewID(), From: from.ID, Label: "knows", To: to.ID, CreatedAt: hour(0)}
}

func newTurn(conversation string, position int) graph.Turn {
	return graph.Turn{
		ID: graph.NewID(), Conversation: conversation, Position: position,
		Role: graph.RoleUser, Content: "Hello", SaidAt: hour(0), CreatedAt: hour(0),
	}
}

func newSample() sample {
	s := sample{entity: newEntity("Zoë O'Hara"), partner: newEntity("李明"), earlier: newMemory("At first"), other: newMemory("Another")}
	s.entity.Aliases, s.entity.Former = list("Zo"), list("person:zoe")
	s.entity.MergedInto, s.entity.Named, s.entity.Kept = s.partner.ID, true, true
	s.conversation = graph.Conversation{ID: "chat/1 'é'", Title: "Zoë's bees", Project: "atlas", Agent: "coder", Turns: 1, Next: 4, StartedAt: hour(1), LastAt: hour(2)}
	s.turn = newTurn(s.conversation.ID, 3)
	s.turn.Speaker, s.turn.Project, s.turn.About = "Zoë", "atlas", graph.Span{From: hour(1), To: hour(2)}

	m := s.earlier
	m.Version, m.Content = 2, "<b>\"東京\" & 100%\\n\n\t🌙 "
	m.Project, m.PrivateTo, m.Tags = "atlas", "coder", list("z", "a")
	m.Mentions = list(graph.Mention{Entity: s.entity.ID, Name: "Zoë", Given: true})
	m.Pinned, m.Sensitive, m.Importance, m.Confidence = true, true, 1.0/3, 0.8
	m.Source = graph.Source{Kind: graph.FromAgent, Agent: "coder", Link: "https://example.com/?a&b", Conversation: s.conversation.ID, Turn: s.turn.ID}
	m.Recall, m.Timezone, m.Repeat = graph.Use{Count: 2, Last: hour(3)}, "Asia/Tokyo", "FREQ=DAILY"
	m.About, m.ValidTo, m.ExpiresAt, m.DueAt = s.turn.About, hour(4), hour(5), hour(6)
	m.RemindedAt, m.SnoozedUntil, m.DoneAt, m.CheckIn = hour(3), hour(4), hour(5), true
	m.Source.Question, m.Evidence, m.Distinct = "Why?", list(s.turn.ID), list(s.other.ID)
	s.memory, s.turn.Quotes = m, list(m.ID)

	s.link, s.relation = newLink(m, s.other), newRelation(s.entity, s.partner)
	s.link.ResolvedAt, s.link.Reason, s.relation.Memory = hour(7), "they differ", m.ID
	s.vector = graph.Vector{Text: graph.Digest(m.Content), Model: "model", Values: list[byte](0, 255, 0)}
	return s
}

func (s sample) put(w graph.Writer) error {
	return errors.Join(
		w.PutEntity(s.entity), w.PutEntity(s.partner),
		w.PutVersion(s.earlier), w.PutMemory(s.memory), w.PutMemory(s.other),
		w.PutLink(s.link), w.PutRelation(s.relation),
		w.PutConversation(s.conversation), w.PutTurn(s.turn),
		w.PutVector(s.memory.ID, s.vector), w.PutVector(s.turn.ID, s.vector),
		w.PutState("key", []byte("value")),
	)
}

// deletes lists the calls that between them remove the sample.
func (s sample) deletes() []func(graph.Writer) error {
	return list(
		func(w graph.Writer) error { return w.DeleteLink(s.link.ID) },
		func(w graph.Writer) error { return w.DeleteRelation(s.relation.ID) },
		func(w graph.Writer) error { return w.DeleteMemory(s.memory.ID) },
		func(w graph.Writer) error { return w.DeleteMemory(s.other.ID) },
		func(w graph.Writer) error { return w.DeleteEntity(s.entity.ID) },
		func(w graph.Writer) error { return w.DeleteEntity(s.partner.ID) },
		func(w graph.Writer) error { return w.DeleteTurn(s.turn.ID) },
		func(w graph.Writer) error { return w.DeleteConversation(s.conversation.ID) },
		func(w graph.Writer) error { return w.DeleteState("key") },
	)
}

func (s sample) delete(w graph.Writer) (err error) {
	for _, remove := range s.deletes() {
		err = errors.Join(err, remove(w))
	}
	return err
}

// A reading is a read of the sample, with the result due while it is stored.
type reading struct {
	what string
	result
	want any
}

func (s sample) records(r graph.Reader) []reading {
	return []reading{
		{"Memory", got(r.Memory(s.memory.ID)), s.memory},
		{"Link", got(r.Link(s.link.ID)), s.link},
		{"Entity", got(r.Entity(s.entity.ID)), s.entity},
		{"Relation", got(r.Relation(s.relation.ID)), s.relation},
		{"Conversation", got(r.Conversation(s.conversation.ID)), s.conversation},
		{"Turn", got(r.Turn(s.turn.ID)), s.turn},
		{"State", got(r.State("key")), []byte("value")},
	}
}

func (s sample) lists(r graph.Reader) []reading {
	all := []reading{
		{"Memories", listed(r.Memories()), list(s.memory, s.other)},
		{"Versions", got(r.Versions(s.memory.ID)), list(s.earlier)},
		{"Mentioning", listed(r.Mentioning(s.entity.ID)), list(s.memory.ID)},
		{"Links", listed(r.Links()), list(s.link)},
		{"LinksOf its start", got(r.LinksOf(s.memory.ID)), list(s.link)},
		{"LinksOf its end", got(r.LinksOf(s.other.ID)), list(s.link)},
		{"Entities", listed(r.Entities()), list(s.entity, s.partner)},
		{"Relations", listed(r.Relations()), list(s.relation)},
		{"RelationsOf its start", got(r.RelationsOf(s.entity.ID)), list(s.relation)},
		{"RelationsOf its end", got(r.RelationsOf(s.partner.ID)), list(s.relation)},
		{"RelationsOf its memory", got(r.RelationsOf(s.memory.ID)), list(s.relation)},
		{"Conversations", listed(r.Conversations()), list(s.conversation)},
		{"Turns", listed(r.Turns(s.conversation.ID, 0)), list(s.turn)},
		{"TurnsQuoting", got(r.TurnsQuoting(s.memory.ID)), list(s.turn)},
		{"Vectors of a memory", got(r.Vectors(s.memory.ID)), list(s.vector)},
		{"Vectors of a turn", got(r.Vectors(s.turn.ID)), list(s.vector)},
	}
	for _, key := range s.memory.Keys() {
		all = append(all, reading{"MemoriesWith " + key, got(r.MemoriesWith(key)), list(s.memory)})
	}
	for _, key := range s.entity.Keys() {
		all = append(all, reading{"EntitiesWith " + key, got(r.EntitiesWith(key)), list(s.entity)})
	}
	return all
}

// present checks that every kind of read finds the sample, and nothing else.
func (f *fixture) present(s sample) func(graph.Reader) {
	return func(r graph.Reader) {
		for _, read := range append(s.records(r), s.lists(r)...) {
			f.equal(read.what, read.result, read.want)
		}
	}
}

// absent checks that no kind of read finds anything.
func (f *fixture) absent(s sample) func(graph.Reader) {
	return func(r graph.Reader) {
		for _, read := range s.records(r) {
			f.missing(read.what, read.result)
		}
		for _, read := range s.lists(r) {
			f.equal(read.what, read.result, nil)
		}
	}
}
