package badgerstore

import (
	"runtime"
	"slices"

	"github.com/dgraph-io/badger/v4"
)

// A rest stops Badger's compactors, which otherwise look for work 40 times a second.
// No option does that, but Flatten stops them, logs a blank line, and starts them as it
// returns. So a rest is a Flatten that waits in its logger and ends there.
//
// A generation's rest is guarded by the store's writing, and must end before a write.
type rest struct {
	end, ended chan struct{} // nil while the compactors run
	written    bool          // since the last look
}

func (*rest) Errorf(string, ...any)   {}
func (*rest) Warningf(string, ...any) {}
func (*rest) Debugf(string, ...any)   {}

func (r *rest) Infof(format string, _ ...any) {
	if format == "\n" && r.end != nil {
		<-r.end
		runtime.Goexit()
	}
}

func (g *generation) restIfQuiet() {
	r := g.rest
	busy := r.written || r.end != nil || slices.ContainsFunc(g.db.Levels(), func(l badger.LevelInfo) bool { return l.Adjusted >= 1 })
	if r.written = false; busy {
		return
	}
	r.end, r.ended = make(chan struct{}), make(chan struct{})
	go func() {
		defer close(r.ended)
		_ = g.db.Flatten(1)
	}()
}

// wake readies a generation for a write.
func (g *generation) wake() {
	r := g.rest
	if r.written = true; r.end != nil {
		close(r.end)
		<-r.ended
		r.end, r.ended = nil, nil
	}
}

func (g *generation) close() error {
	g.wake()
	return g.db.Close()
}
