package badgerstore

import (
	"encoding/binary"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

func (r *records) Seq() (uint64, error) {
	if r.logged {
		return r.head, nil
	}
	raw, _, err := r.txn.get(r.prefix + changeHead)
	if len(raw) != 8 {
		return 0, err
	}
	return binary.BigEndian.Uint64(raw), nil
}

func (r *records) Log(t graph.ChangeType, id string) error {
	seq, err := r.Seq()
	if err != nil {
		return err
	}
	r.head, r.logged = seq+1, true
	if r.head > graph.LogLength {
		r.txn.delete(r.prefix + changes + numberKey(r.head-graph.LogLength))
	}
	return r.putRaw(changes+numberKey(r.head), []byte(string(t)+" "+id))
}

func (r *records) Changes(since uint64, limit int) ([]graph.Change, error) {
	head, err := r.Seq()
	if err != nil {
		return nil, err
	}
	if since > head {
		return nil, graph.ErrResync
	}
	var list []graph.Change
	for seq := since + 1; seq <= head && len(list) < limit; seq++ {
		raw, found, err := r.txn.get(r.prefix + changes + numberKey(seq))
		if err != nil {
			return nil, err
		}
		if !found {
			return nil, graph.ErrResync
		}
		t, id, _ := strings.Cut(string(raw), " ")
		list = append(list, graph.Change{Seq: seq, Type: graph.ChangeType(t), ID: id})
	}
	return list, nil
}
