package badgerstore

import (
	"context"
	"runtime"
	"runtime/pprof"
	"strings"
	"testing"
	"time"
)

func awaitCompactors(t *testing.T, want int) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(5 * time.Millisecond) {
		var stacks strings.Builder
		must(t, pprof.Lookup("goroutine").WriteTo(&stacks, 2))
		if n := strings.Count(stacks.String(), ".runCompactor("); n == want {
			return
		} else if time.Now().After(deadline) {
			t.Fatalf("%d compactors run, and not %d", n, want)
		}
	}
}

func TestAQuietStoreStopsItsCompactorsUntilTheNextWrite(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	goQuiet := func() {
		t.Helper()
		s.writing.Lock()
		s.current.restIfQuiet()
		s.current.restIfQuiet()
		s.writing.Unlock()
		awaitCompactors(t, 0)
	}
	add(t, s, "before")
	goQuiet()
	if !contents(t, s)["before"] {
		t.Error("a resting store cannot be read")
	}
	add(t, s, "after")
	awaitCompactors(t, 2)
	goQuiet()
	must(t, s.Purge(context.Background()))
	awaitCompactors(t, 2)
	goQuiet()
	must(t, s.Close())
	awaitCompactors(t, 0)
	if all := contents(t, open(t, dir)); len(all) != 2 {
		t.Errorf("the store holds %v", all)
	}
}

func TestUnmappedPagesLeaveTheProcessAndAreReadAgain(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux counts them")
	}
	const records = 8000
	dir := t.TempDir()
	s := open(t, dir)
	putStates(t, s, records)
	must(t, s.Close())
	s = open(t, dir)
	before := mappedBytes()
	if s.unmapPages(); mappedBytes() > before-records*stateSize/2 {
		t.Errorf("%d bytes were mapped, and %d still are", before, mappedBytes())
	}
	wantStates(t, s, records)
}
