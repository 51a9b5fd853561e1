package index

import (
	"iter"

	"github.com/hyphel-memory/hyphel/graph"
)

// loadPart is how many records pass between the two goroutines of a load at once.
const loadPart = 256

// pipelined calls use for the records of a list, in order, on another goroutine, so that
// reading and indexing each have a processor. use must not touch the store.
func pipelined[T any](list iter.Seq2[T, error], use func(T)) error {
	parts, spare, done := make(chan []T, 2), make(chan []T, 4), make(chan struct{})
	go func() {
		defer close(done)
		for part := range parts {
			for _, record := range part {
				use(record)
			}
			spare <- part[:0]
		}
	}()
	var part []T
	err := graph.Each(list, func(record T) error {
		if part = append(part, record); len(part) == loadPart {
			parts <- part
			select {
			case part = <-spare:
			default:
				part = nil
			}
		}
		return nil
	})
	parts <- part
	close(parts)
	<-done
	return err
}

// withVersions yields each memory as the list of its versions.
func withVersions(r graph.Reader) iter.Seq2[[]graph.Memory, error] {
	return func(yield func([]graph.Memory, error) bool) {
		for m, err := range r.Memories() {
			var versions []graph.Memory
			if err == nil {
				versions, err = graph.AllVersions(r, m)
			}
			if !yield(versions, err) {
				return
			}
		}
	}
}

// cachedReader is a reader that takes from a catalog what describing a memory needs besides
// the memory, which spares most of a recall's reads.
type cachedReader struct {
	graph.Reader
	catalog *Catalog
}

func (r cachedReader) Entity(id string) (graph.Entity, error) {
	if e := r.catalog.Entities[id]; e != nil && e.Name != "" {
		return e.Entity, nil
	}
	return r.Reader.Entity(id)
}

func (r cachedReader) LinksOf(memory string) ([]graph.Link, error) {
	if len(r.catalog.LinksOf[memory]) == 0 {
		return nil, nil
	}
	return r.Reader.LinksOf(memory) // whose other ends are in the snapshot
}
