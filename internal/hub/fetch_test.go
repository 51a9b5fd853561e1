package hub

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestModelIsFetchedOnceWithProgress(t *testing.T) {
	h := newHub(t)
	var seen []int64
	o := Options{Progress: func(done, total int64) {
		if seen = append(seen, done); total != 10_008 {
			t.Errorf("total = %d", total)
		}
	}}
	dir := mustFetch(t, eager(pinned(), o))
	if !slices.IsSorted(seen) || !slices.Contains(seen, 10_008) {
		t.Errorf("progress = %d", seen)
	}
	mustFetch(t, eager(pinned(), o))
	mustFetch(t, eager(pinned(), Options{Offline: true}))
	if found, _ := Find(testModel, o); found != dir {
		t.Errorf("Find = %q, want %q", found, dir)
	}
	h.wantRequests(t, 2, "all")
}

func TestFaultsThatPassAreOvercome(t *testing.T) {
	weights := testFiles()[weightsFile]
	for name, c := range map[string]struct {
		faults []http.HandlerFunc
		want   []string
	}{
		"a cut is resumed":         {[]http.HandlerFunc{cut()}, []string{"all", "bytes=4000-"}},
		"a hub ignores the range":  {[]http.HandlerFunc{cut(), sending(weights)}, []string{"all", "bytes=4000-"}},
		"a hub refuses the range":  {[]http.HandlerFunc{cut(), status(416)}, []string{"all", "bytes=4000-", "all"}},
		"a hub is busy":            {[]http.HandlerFunc{status(429), status(503)}, []string{"all", "all", "all"}},
		"a mirror has only main":   {[]http.HandlerFunc{status(404)}, []string{"all", "all"}},
		"the bytes are wrong once": {[]http.HandlerFunc{sending("x" + weights[1:])}, []string{"all", "all"}},
	} {
		t.Run(name, func(t *testing.T) {
			h := newHub(t, c.faults...)
			mustFetch(t, eager(pinned(), Options{}))
			h.wantRequests(t, 2, c.want...)
		})
	}
}

func TestFaultsThatLastInstallNothing(t *testing.T) {
	weights := testFiles()[weightsFile]
	for want, fault := range map[string]http.HandlerFunc{
		"does not match its SHA-256": sending("x" + weights[1:]),
		"more than the 10000 bytes":  sending(weights + "x"),
		"gave up after 4 attempts":   status(500),
		"no such model or file":      status(401),
	} {
		t.Run(want, func(t *testing.T) {
			newHub(t, slices.Repeat([]http.HandlerFunc{fault}, attempts)...)
			_, err := eager(pinned(), Options{}).fetch(t.Context())
			wantError(t, err, want)
			if dir, ok := Find(testModel, Options{}); ok {
				t.Errorf("%s was installed", dir)
			}
		})
	}
}

func TestStalledDownloadIsGivenUp(t *testing.T) {
	newHub(t, slices.Repeat([]http.HandlerFunc{hang()}, 2*attempts)...)
	f := eager(pinned(), Options{})
	f.stall = 50 * time.Millisecond
	_, err := f.fetch(t.Context())
	wantError(t, err, "stalled")
}

func TestInterruptedFetchIsResumedByTheNext(t *testing.T) {
	h := newHub(t, hang())
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := eager(pinned(), Options{Progress: func(done, _ int64) {
		if done == 4008 {
			cancel()
		}
	}}).fetch(ctx)
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("error = %v", err)
	}
	mustFetch(t, eager(pinned(), Options{}))
	h.wantRequests(t, 2, "all", "bytes=4000-")
}

func TestDamagedCopyIsMendedButNotOffline(t *testing.T) {
	h := newHub(t)
	dir := mustFetch(t, eager(pinned(), Options{}))
	if err := os.WriteFile(filepath.Join(dir, "vocab.txt"), []byte("[BAD]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := eager(pinned(), Options{Offline: true}).fetch(t.Context()); !errors.Is(err, ErrMissing) {
		t.Errorf("offline: error = %v", err)
	}
	h.wantRequests(t, 2, "all")
	mustFetch(t, eager(pinned(), Options{}))
	h.wantRequests(t, 3, "all")
}

func TestFetchersAtOnceDownloadOnce(t *testing.T) {
	h := newHub(t)
	var fetchers sync.WaitGroup
	for range 4 {
		fetchers.Go(func() { mustFetch(t, eager(pinned(), Options{})) })
	}
	fetchers.Wait()
	h.wantRequests(t, 2, "all")
}

func TestUnpinnedModelIsHeldToTheChecksumThatTheHubTells(t *testing.T) {
	weights := testFiles()[weightsFile]
	redirect := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Linked-ETag", `"`+checksumOf(weights)+`"`)
		http.Redirect(w, r, r.URL.Path, http.StatusFound)
	}
	h := newHub(t, redirect, sending(strings.Repeat("x", len(weights))), redirect)
	m, _ := manifestOf(testModel)
	mustFetch(t, eager(m, Options{})) // which lacks the four optional files
	h.wantRequests(t, 6, "all", "all", "all", "all")
}

func TestDownloadWithNoChecksumIsNotPiecedTogether(t *testing.T) {
	h := newHub(t, cut())
	m, _ := manifestOf(testModel)
	mustFetch(t, eager(m, Options{}))
	h.wantRequests(t, 6, "all", "bytes=4000-", "all")
}
