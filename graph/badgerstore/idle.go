package badgerstore

import "time"

const (
	tendEvery = 5 * time.Second
	// mostMapped is how much of the tables may count as the process's resident memory.
	mostMapped = 256 << 20
)

// tend keeps a store from costing anything while nobody uses it.
func (s *Store) tend() {
	defer close(s.tended)
	tick := time.NewTicker(tendEvery)
	defer tick.Stop()
	for {
		select {
		case <-s.written:
			return
		case <-tick.C:
			s.writing.Lock()
			s.current.restIfQuiet()
			s.writing.Unlock()
		case <-s.scanned:
		}
		if mappedBytes() > mostMapped {
			s.unmapPages()
		}
	}
}

// noteScan has the pages looked at soon, if a read was long enough to have touched many.
func (s *Store) noteScan(began time.Time) {
	if time.Since(began) > time.Second {
		select {
		case s.scanned <- struct{}{}:
		default:
		}
	}
}
