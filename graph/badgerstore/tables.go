package badgerstore

import (
	"bytes"
	"iter"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
)

func memoryTable() table[graph.Memory] {
	return table[graph.Memory]{"memory", memories, func(m graph.Memory) []string { return under(memoryKeys, hashed, m.Keys()...) }}
}

func (r *records) Memory(id string) (graph.Memory, error) { return memoryTable().get(r, id) }
func (r *records) Memories() iter.Seq2[graph.Memory, error] {
	return all[graph.Memory](r, memories, "")
}

func (r *records) MemoriesWith(key string) ([]graph.Memory, error) {
	return graph.Collect(indexed(r, memoryKeys+hashed(key), r.Memory))
}

func (r *records) Versions(id string) ([]graph.Memory, error) {
	return graph.Collect(all[graph.Memory](r, versions+idKey(id), ""))
}

func (r *records) Mentioning(entity string) iter.Seq2[string, error] {
	return indexed(r, mentions+idKey(entity), func(id string) (string, error) { return id, nil })
}

func mentionEntries(versions ...graph.Memory) []string {
	var entries []string
	for _, v := range versions {
		for _, mention := range v.Mentions {
			entries = append(entries, mentions+idKey(mention.Entity))
		}
	}
	return entries
}

func (r *records) PutMemory(m graph.Memory) error {
	old, _, err := graph.Lookup(r.Memory(m.ID))
	if err != nil {
		return err
	}
	before, after := mentionEntries(old), mentionEntries(m)
	if slices.ContainsFunc(before, func(entry string) bool { return !slices.Contains(after, entry) }) {
		// A mention that is dropped keeps its entry while an earlier version has it.
		earlier, err := r.Versions(m.ID)
		if err != nil {
			return err
		}
		after = append(after, mentionEntries(earlier...)...)
	}
	r.reindex(m.ID, before, after)
	return memoryTable().put(r, m.ID, m)
}

func (r *records) PutVersion(m graph.Memory) error {
	current, _, err := graph.Lookup(r.Memory(m.ID))
	if err != nil {
		return err
	}
	before, after := []string(nil), mentionEntries(m)
	if m.Version < current.Version { // it may replace a version, whose entries go unless another has them
		earlier, err := r.Versions(m.ID)
		if err != nil {
			return err
		}
		before = mentionEntries(earlier...)
		after = mentionEntries(append(slices.DeleteFunc(earlier, func(v graph.Memory) bool { return v.Version == m.Version }), m, current)...)
	}
	r.reindex(m.ID, before, after)
	return r.put(versions+idKey(m.ID)+numberKey(m.Version), m)
}

func (r *records) DeleteMemory(id string) error {
	m, _, err := graph.Lookup(r.Memory(id))
	if err != nil {
		return err
	}
	earlier, err := r.Versions(id)
	if err != nil {
		return err
	}
	r.reindex(id, mentionEntries(append(earlier, m)...), nil)
	if err := r.eraseAll(versions + idKey(id)); err != nil {
		return err
	}
	if err := r.eraseAll(vectors + idKey(id)); err != nil {
		return err
	}
	return memoryTable().delete(r, id)
}

func linkTable() table[graph.Link] {
	return table[graph.Link]{"link", links, func(l graph.Link) []string { return under(linkEnds, idKey, l.From, l.To) }}
}

func (r *records) Link(id string) (graph.Link, error)  { return linkTable().get(r, id) }
func (r *records) Links() iter.Seq2[graph.Link, error] { return all[graph.Link](r, links, "") }
func (r *records) PutLink(l graph.Link) error          { return linkTable().put(r, l.ID, l) }
func (r *records) DeleteLink(id string) error          { return linkTable().delete(r, id) }

func (r *records) LinksOf(memory string) ([]graph.Link, error) {
	return graph.Collect(indexed(r, linkEnds+idKey(memory), r.Link))
}

func entityTable() table[graph.Entity] {
	return table[graph.Entity]{"entity", entities, func(e graph.Entity) []string { return under(entityKeys, hashed, e.Keys()...) }}
}

func (r *records) Entity(id string) (graph.Entity, error) { return entityTable().get(r, id) }
func (r *records) Entities() iter.Seq2[graph.Entity, error] {
	return all[graph.Entity](r, entities, "")
}
func (r *records) PutEntity(e graph.Entity) error { return entityTable().put(r, e.ID, e) }
func (r *records) DeleteEntity(id string) error   { return entityTable().delete(r, id) }

func (r *records) EntitiesWith(key string) ([]graph.Entity, error) {
	return graph.Collect(indexed(r, entityKeys+hashed(key), r.Entity))
}

func relationTable() table[graph.Relation] {
	return table[graph.Relation]{"relation", relations, func(rel graph.Relation) []string {
		return under(relationEnds, idKey, rel.From, rel.To, rel.Memory)
	}}
}

func (r *records) Relation(id string) (graph.Relation, error) { return relationTable().get(r, id) }
func (r *records) PutRelation(rel graph.Relation) error       { return relationTable().put(r, rel.ID, rel) }
func (r *records) DeleteRelation(id string) error             { return relationTable().delete(r, id) }

func (r *records) Relations() iter.Seq2[graph.Relation, error] {
	return all[graph.Relation](r, relations, "")
}

func (r *records) RelationsOf(id string) ([]graph.Relation, error) {
	return graph.Collect(indexed(r, relationEnds+idKey(id), r.Relation))
}

func (r *records) Conversation(id string) (graph.Conversation, error) {
	return read[graph.Conversation](r, "conversation", conversations+hashed(id))
}

func (r *records) Conversations() iter.Seq2[graph.Conversation, error] {
	return all[graph.Conversation](r, conversations, "")
}

func (r *records) PutConversation(c graph.Conversation) error {
	return r.put(conversations+hashed(c.ID), c)
}

func (r *records) DeleteConversation(id string) error {
	r.erase(conversations + hashed(id))
	return nil
}

func (r *records) Turn(id string) (graph.Turn, error) {
	// With no place, the key is the table's letter alone, which holds nothing.
	place, _, err := r.txn.get(r.prefix + turnPlaces + idKey(id))
	if err != nil {
		return graph.Turn{}, err
	}
	return read[graph.Turn](r, "turn", turns+string(place))
}

func (r *records) Turns(conversation string, from int) iter.Seq2[graph.Turn, error] {
	return all[graph.Turn](r, turns+hashed(conversation), numberKey(max(from, 0)))
}

func (r *records) TurnsQuoting(memory string) ([]graph.Turn, error) {
	return graph.Collect(indexed(r, turnQuotes+idKey(memory), r.Turn))
}

func turnPlace(t graph.Turn) string { return hashed(t.Conversation) + numberKey(t.Position) }

func (r *records) PutTurn(t graph.Turn) error {
	old, found, err := graph.Lookup(r.Turn(t.ID))
	if err != nil {
		return err
	}
	if found && turnPlace(old) != turnPlace(t) {
		r.txn.delete(r.prefix + turns + turnPlace(old))
	}
	r.reindex(t.ID, under(turnQuotes, idKey, old.Quotes...), under(turnQuotes, idKey, t.Quotes...))
	if err := r.putRaw(turnPlaces+idKey(t.ID), []byte(turnPlace(t))); err != nil {
		return err
	}
	return r.put(turns+turnPlace(t), t)
}

func (r *records) DeleteTurn(id string) error {
	old, found, err := graph.Lookup(r.Turn(id))
	if err != nil {
		return err
	}
	if found {
		r.reindex(id, under(turnQuotes, idKey, old.Quotes...), nil)
		r.erase(turns + turnPlace(old))
	}
	r.erase(turnPlaces + idKey(id))
	return r.eraseAll(vectors + idKey(id))
}

func (r *records) State(key string) ([]byte, error) {
	value, found, err := r.txn.get(r.prefix + states + hashed(key))
	if err == nil && !found {
		err = graph.Errorf(graph.ErrNotFound, "nothing is saved under that key")
	}
	_, value, _ = bytes.Cut(value, []byte{0})
	return append([]byte{}, value...), err
}

func (r *records) StateKeys() ([]string, error) {
	return graph.Collect(each(r, states, "", func(_ string, value []byte) (string, error) {
		key, _, _ := bytes.Cut(value, []byte{0})
		return string(key), nil
	}))
}

func (r *records) PutState(key string, value []byte) error {
	return r.putRaw(states+hashed(key), append([]byte(key+"\x00"), value...))
}

func (r *records) DeleteState(key string) error {
	r.erase(states + hashed(key))
	return nil
}
