package hub

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func writeModel(t *testing.T, dir string) {
	t.Helper()
	err := os.MkdirAll(dir, 0o700)
	for name, content := range testFiles() {
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestOwnFolderIsTheOnlyPlaceLookedIn(t *testing.T) {
	h := newHub(t)
	o := Options{Dir: t.TempDir()}
	if _, err := Fetch(t.Context(), testModel, o); !errors.Is(err, ErrMissing) {
		t.Errorf("an empty folder: error = %v", err)
	}
	// Each layout wins over those before it.
	for _, layout := range []string{".", "models--org--tiny/snapshots/f00d", "tiny", "org--tiny", "org/tiny"} {
		want := filepath.Join(o.Dir, layout)
		writeModel(t, want)
		if err := Discard(testModel, o); err != nil {
			t.Fatal(err)
		}
		if dir, err := Fetch(t.Context(), testModel, o); dir != want {
			t.Errorf("Fetch = %q, %v; want %q", dir, err, want)
		}
	}
	h.wantRequests(t, 0)
}

func TestOfflineAsksForNothing(t *testing.T) {
	h := newHub(t)
	if _, err := Fetch(t.Context(), testModel, Options{Offline: true}); !errors.Is(err, ErrMissing) {
		t.Errorf("error = %v", err)
	}
	h.wantRequests(t, 0)
}

func TestDiscardedModelIsGone(t *testing.T) {
	newHub(t)
	_, err := Fetch(t.Context(), testModel, Options{})
	if err := errors.Join(err, Discard(testModel, Options{})); err != nil {
		t.Fatal(err)
	}
	if dir, ok := Find(testModel, Options{}); ok {
		t.Errorf("%s is still there", dir)
	}
}

func TestBadNameOrAddressIsRefused(t *testing.T) {
	h := newHub(t)
	for _, name := range []string{"", "..", "../tiny", "org/..", "a/b/c", "org/tiny?x", "org--tiny", "tiny" + partialSuffix} {
		_, err := Fetch(t.Context(), name, Options{})
		wantError(t, err, "not a model's name")
	}
	_, err := Fetch(t.Context(), testModel, Options{Endpoint: "no-scheme"})
	wantError(t, err, "must be an http:// or https:// URL")
	h.wantRequests(t, 0)
}
