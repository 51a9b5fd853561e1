package badgerstore

import (
	"context"
	"hash/maphash"

	"github.com/hyphel-memory/hyphel/graph"
)

// Verify implements [graph.Store]. A repair holds up writes while it runs.
func (s *Store) Verify(ctx context.Context, user string, repair bool) (wrong int, err error) {
	if user == graph.System {
		s.purging.Lock() // so that the generation stays open
		err = s.during(ctx, func() error { return s.current.verify() })
		s.purging.Unlock()
		if err != nil {
			return 0, err
		}
	}
	var fixes []write
	find := func(t *txn) (err error) {
		fixes, err = newRecords(t, user).indexRepairs()
		return err
	}
	if err = s.snapshot(ctx, find); err != nil || !repair || len(fixes) == 0 {
		return len(fixes), err
	}
	err = s.during(ctx, func() error {
		s.writing.Lock()
		defer s.writing.Unlock()
		if err := s.space.admit(false); err != nil {
			return err
		}
		if err := s.snapshot(ctx, find); err != nil {
			return err
		}
		if s.copying {
			s.missed = append(s.missed, fixes...)
		}
		s.current.wake()
		return replay(fixes, s.current.db)
	})
	return len(fixes), err
}

func (s *Store) during(ctx context.Context, fn func() error) error {
	if err := s.begin(ctx); err != nil {
		return err
	}
	defer s.running.Done()
	return fn()
}

// indexRepairs returns the writes that would make the index entries match the records.
func (r *records) indexRepairs() (fixes []write, err error) {
	seed, wanted := maphash.MakeSeed(), map[uint64]bool{} // by the hash of each stored entry
	scan := func(fn func(key string, hash uint64)) error {
		for _, table := range []string{memoryKeys, mentions, linkEnds, entityKeys, relationEnds, turnPlaces, turnQuotes, itemNeeds} {
			err := r.txn.scan(r.prefix+table, r.prefix+table, func(key string, value []byte) bool {
				fn(key, maphash.String(seed, key+string(value)))
				return true
			})
			if err != nil {
				return err
			}
		}
		return nil
	}
	var missing []write
	if err := scan(func(_ string, hash uint64) { wanted[hash] = false }); err != nil {
		return nil, err
	}
	err = r.eachEntry(func(key, value string) {
		hash := maphash.String(seed, r.prefix+key+value)
		if _, there := wanted[hash]; !there {
			missing = append(missing, write{r.prefix + key, append([]byte{}, value...)})
		}
		wanted[hash] = true
	})
	if err != nil { // an unreadable record may need any entry, so none can be removed
		return nil, err
	}
	err = scan(func(key string, hash uint64) {
		if !wanted[hash] {
			fixes = append(fixes, write{key: key})
		}
	})
	return append(fixes, missing...), err
}

// eachEntry calls fn with each index entry that the records should have.
func (r *records) eachEntry(fn func(key, value string)) error {
	emit := func(id string, prefixes []string) error { //nolint:unparam // it ends the callbacks below
		for _, prefix := range prefixes {
			fn(prefix+idKey(id), "")
		}
		return nil
	}
	if err := graph.Each(r.Memories(), func(m graph.Memory) error { return emit(m.ID, append(memoryTable().entries(m), mentionEntries(m)...)) }); err != nil {
		return err
	}
	if err := graph.Each(all[graph.Memory](r, versions, ""), func(m graph.Memory) error { return emit(m.ID, mentionEntries(m)) }); err != nil {
		return err
	}
	if err := graph.Each(r.Links(), func(l graph.Link) error { return emit(l.ID, linkTable().entries(l)) }); err != nil {
		return err
	}
	if err := graph.Each(r.Entities(), func(e graph.Entity) error { return emit(e.ID, entityTable().entries(e)) }); err != nil {
		return err
	}
	if err := graph.Each(r.Relations(), func(rel graph.Relation) error { return emit(rel.ID, relationTable().entries(rel)) }); err != nil {
		return err
	}
	if err := graph.Each(r.AllItems(), func(item graph.Item) error { return emit(itemID(item.Kind, item.ID), itemTable().entries(item)) }); err != nil {
		return err
	}
	return graph.Each(all[graph.Turn](r, turns, ""), func(t graph.Turn) error {
		fn(turnPlaces+idKey(t.ID), turnPlace(t))
		return emit(t.ID, under(turnQuotes, idKey, t.Quotes...))
	})
}
