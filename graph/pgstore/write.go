package pgstore

import (
	"crypto/sha256"
	"encoding/json"

	"github.com/hyphel-memory/hyphel/graph"
)

func hashOf(key string) [16]byte {
	sum := sha256.Sum256([]byte(key))
	return [16]byte(sum[:16])
}

// put writes a record, which is $2, and then the other values.
func (r *records) put(sql string, record any, values ...any) error {
	raw, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return r.write(sql, append([]any{raw}, values...)...)
}

// setLookups leaves the keys that are as they were alone, since most writes change none.
func (r *records) setLookups(table, id string, keys []string) error {
	hashes := [][16]byte{}
	for _, key := range keys {
		if key != "" {
			hashes = append(hashes, hashOf(key))
		}
	}
	err := r.write("DELETE FROM hyphel.lookups WHERE user_name = $1 AND table_name = $2 AND id = $3 AND key <> ALL ($4::uuid[])", table, id, hashes)
	if err != nil || len(hashes) == 0 {
		return err
	}
	return r.write("INSERT INTO hyphel.lookups SELECT $1, $2, $3, unnest($4::uuid[]) ON CONFLICT DO NOTHING", table, id, hashes)
}

func (r *records) setMentions(m graph.Memory, version int) error {
	ids := []string{}
	for _, mention := range m.Mentions {
		ids = append(ids, mention.Entity)
	}
	err := r.write("DELETE FROM hyphel.mentions WHERE user_name = $1 AND memory = $2 AND version = $3 AND entity <> ALL ($4::text[])", m.ID, version, ids)
	if err != nil || len(ids) == 0 {
		return err
	}
	return r.write("INSERT INTO hyphel.mentions SELECT $1, $2, $3, unnest($4::text[]) ON CONFLICT DO NOTHING", m.ID, version, ids)
}

// takeContent moves a text out of its JSON record, for a column of its own. A text that
// PostgreSQL would refuse stays in the record.
func takeContent(content *string) string {
	text := *content
	if storable(text) == text {
		*content = ""
	}
	return text
}

func (r *records) PutMemory(m graph.Memory) error {
	keys, content := m.Keys(), takeContent(&m.Content)
	if err := r.put(`INSERT INTO hyphel.memories VALUES ($1, $3, $4, $5, $6, $7, $8, $9, $10, $2) ON CONFLICT (user_name, id) DO UPDATE
		SET record = $2, version = $4, project = $5, layer = $6, category = $7, lifecycle = $8, said_at = $9, content = $10`,
		m, m.ID, m.Version, m.Project, string(m.Layer), string(m.Category), string(m.Lifecycle), m.SaidAt, content); err != nil {
		return err
	}
	if err := r.setLookups("memories", m.ID, keys); err != nil {
		return err
	}
	return r.setMentions(m, 0)
}

func (r *records) PutVersion(m graph.Memory) error {
	content := takeContent(&m.Content)
	if err := r.put(`INSERT INTO hyphel.memory_versions VALUES ($1, $3, $4, $5, $2) ON CONFLICT (user_name, id, version) DO UPDATE SET record = $2, content = $5`,
		m, m.ID, m.Version, content); err != nil {
		return err
	}
	return r.setMentions(m, m.Version)
}

const deleteVectors = "DELETE FROM hyphel.vectors" + withID

func (r *records) DeleteMemory(id string) error {
	if err := r.erase("DELETE FROM hyphel.memories"+withID, id); err != nil {
		return err
	}
	if err := r.erase("DELETE FROM hyphel.memory_versions"+withID, id); err != nil {
		return err
	}
	if err := r.erase(deleteVectors, id); err != nil {
		return err
	}
	if err := r.erase("DELETE FROM hyphel.mentions WHERE user_name = $1 AND memory = $2", id); err != nil {
		return err
	}
	return r.setLookups("memories", id, nil)
}

func (r *records) PutLink(l graph.Link) error {
	return r.put(`INSERT INTO hyphel.links VALUES ($1, $3, $4, $5, $6, $2) ON CONFLICT (user_name, id) DO UPDATE SET record = $2, type = $4, from_id = $5, to_id = $6`,
		l, l.ID, string(l.Type), l.From, l.To)
}

func (r *records) DeleteLink(id string) error { return r.erase("DELETE FROM hyphel.links"+withID, id) }

func (r *records) PutEntity(e graph.Entity) error {
	if err := r.put(`INSERT INTO hyphel.entities VALUES ($1, $3, $4, $5, $2) ON CONFLICT (user_name, id) DO UPDATE SET record = $2, type = $4, name = $5`,
		e, e.ID, e.Type, e.Name); err != nil {
		return err
	}
	return r.setLookups("entities", e.ID, e.Keys())
}

func (r *records) DeleteEntity(id string) error {
	if err := r.erase("DELETE FROM hyphel.entities"+withID, id); err != nil {
		return err
	}
	return r.setLookups("entities", id, nil)
}

func (r *records) PutRelation(rel graph.Relation) error {
	return r.put(`INSERT INTO hyphel.relations VALUES ($1, $3, $4, $5, $6, nullif($7, ''), $2) ON CONFLICT (user_name, id) DO UPDATE
		SET record = $2, from_id = $4, label = $5, to_id = $6, memory = nullif($7, '')`, rel, rel.ID, rel.From, rel.Label, rel.To, rel.Memory)
}

func (r *records) DeleteRelation(id string) error {
	return r.erase("DELETE FROM hyphel.relations"+withID, id)
}

func (r *records) PutConversation(c graph.Conversation) error {
	return r.put(`INSERT INTO hyphel.conversations VALUES ($1, $3, $4, $5, $2) ON CONFLICT (user_name, id) DO UPDATE SET record = $2, project = $4, last_at = $5`,
		c, c.ID, c.Project, c.LastAt)
}

func (r *records) DeleteConversation(id string) error {
	return r.erase("DELETE FROM hyphel.conversations"+withID, id)
}

func (r *records) PutTurn(t graph.Turn) error {
	content := takeContent(&t.Content)
	if err := r.put(`INSERT INTO hyphel.turns VALUES ($1, $3, $4, $5, $6, $7, $8, $2) ON CONFLICT (user_name, id) DO UPDATE
		SET record = $2, conversation = $4, position = $5, role = $6, said_at = $7, content = $8`,
		t, t.ID, t.Conversation, t.Position, string(t.Role), t.SaidAt, content); err != nil {
		return err
	}
	return r.setLookups("turns", t.ID, t.Quotes)
}

func (r *records) DeleteTurn(id string) error {
	if err := r.erase("DELETE FROM hyphel.turns"+withID, id); err != nil {
		return err
	}
	if err := r.erase(deleteVectors, id); err != nil {
		return err
	}
	return r.setLookups("turns", id, nil)
}

func (r *records) PutItem(item graph.Item) error {
	if err := r.put(`INSERT INTO hyphel.items VALUES ($1, $3, $4, $2) ON CONFLICT (user_name, kind, id) DO UPDATE SET record = $2`, item, item.Kind, item.ID); err != nil {
		return err
	}
	return r.setLookups("items "+item.Kind, item.ID, item.Needs)
}

func (r *records) DeleteItem(kind, id string) error {
	if err := r.write("DELETE FROM hyphel.items"+withID+" AND kind = $3", id, kind); err != nil {
		return err
	}
	return r.setLookups("items "+kind, id, nil)
}

func (r *records) PutVector(id string, v graph.Vector) error {
	return r.write(`INSERT INTO hyphel.vectors VALUES ($1, $2, $3, $4, $5) ON CONFLICT (user_name, id, text_hash) DO UPDATE SET model = $4, value = $5`, id, v.Text, v.Model, append([]byte{}, v.Values...))
}

func (r *records) PutState(key string, value []byte) error {
	return r.write(`INSERT INTO hyphel.states VALUES ($1, $2, $3) ON CONFLICT (user_name, key) DO UPDATE SET value = $3`, key, append([]byte{}, value...))
}

func (r *records) DeleteState(key string) error {
	return r.erase("DELETE FROM hyphel.states WHERE user_name = $1 AND key = $2", key)
}

func (r *records) Log(t graph.ChangeType, id string) error {
	r.seq, r.logged = r.seq+1, true
	return r.write("INSERT INTO hyphel.changes VALUES ($1, $2, $3, $4)", r.seq, string(t), id)
}

func (r *records) Scrub() error {
	r.written, r.purgeDue = true, true
	return nil
}
