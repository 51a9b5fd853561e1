package badgerstore

import (
	"cmp"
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
	}
	var fixes []write
	find := func(t *txn) (err error) {
		fixes, err = newRecords(t, user).drift()
		return err
	}
	if err = cmp.Or(err, s.snapshot(ctx, find)); err != nil || !repair || len(fixes) == 0 {
		return len(fixes), err
	}
	err = s.during(ctx, func() error {
		s.writing.Lock()
		defer s.writing.Unlock()
		if err := cmp.Or(s.space.admit(false), s.snapshot(ctx, find)); err != nil {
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

// drift returns the writes that would make the index entries what the records call for.
func (r *records) drift() (fixes []write, err error) {
	seed, wanted := maphash.MakeSeed(), map[uint64]bool{} // by the hash of each entry that there is
	scan := func(fn func(key string, hash uint64)) (err error) {
		for _, table := range []string{memoryKeys, mentions, linkEnds, entityKeys, relationEnds, turnPlaces, turnQuotes, itemNeeds} {
			err = cmp.Or(err, r.txn.scan(r.prefix+table, r.prefix+table, func(key string, value []byte) bool {
				fn(key, maphash.String(seed, key+string(value)))
				return true
			}))
		}
		return err
	}
	var missing []write
	err = cmp.Or(scan(func(_ string, hash uint64) { wanted[hash] = false }), r.eachEntry(func(key, value string) {
		hash := maphash.String(seed, r.prefix+key+value)
		if _, there := wanted[hash]; !there {
			missing = append(missing, write{r.prefix + key, append([]byte{}, value...)})
		}
		wanted[hash] = true
	}))
	if err != nil { // what could not be read may call for any of them
		return nil, err
	}
	err = scan(func(key string, hash uint64) {
		if !wanted[hash] {
			fixes = append(fixes, write{key: key})
		}
	})
	return append(fixes, missing...), err
}

// eachEntry gives the index entries that the records call for.
func (r *records) eachEntry(fn func(key, value string)) error {
	give := func(id string, prefixes []string) error { //nolint:unparam // it ends the callbacks below
		for _, prefix := range prefixes {
			fn(prefix+idKey(id), "")
		}
		return nil
	}
	return cmp.Or(
		graph.Each(r.Memories(), func(m graph.Memory) error { return give(m.ID, append(memoryTable().entries(m), mentionEntries(m)...)) }),
		graph.Each(all[graph.Memory](r, versions, ""), func(m graph.Memory) error { return give(m.ID, mentionEntries(m)) }),
		graph.Each(r.Links(), func(l graph.Link) error { return give(l.ID, linkTable().entries(l)) }),
		graph.Each(r.Entities(), func(e graph.Entity) error { return give(e.ID, entityTable().entries(e)) }),
		graph.Each(r.Relations(), func(rel graph.Relation) error { return give(rel.ID, relationTable().entries(rel)) }),
		graph.Each(r.AllItems(), func(item graph.Item) error { return give(itemID(item.Kind, item.ID), itemTable().entries(item)) }),
		graph.Each(all[graph.Turn](r, turns, ""), func(t graph.Turn) error {
			fn(turnPlaces+idKey(t.ID), turnPlace(t))
			return give(t.ID, under(turnQuotes, idKey, t.Quotes...))
		}),
	)
}
