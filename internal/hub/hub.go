// Package hub finds a model's files on disk, and fetches them from Hugging Face
// once if they are not there. Reading them is left to package encoder.
//
// Fetched models are kept under os.UserCacheDir()/hyphel/models:
//
//	<org>--<name>/          a whole model; it appears in one rename
//	<org>--<name>~partial/  a fetch that is under way or was interrupted
//	<org>--<name>~lock      held by the process that is changing either
package hub

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// DefaultEmbedder is the model that Hyphel uses unless told otherwise.
const DefaultEmbedder = "sentence-transformers/all-MiniLM-L6-v2"

// DefaultReranker is the cross-encoder that a deep recall uses unless told otherwise.
const DefaultReranker = "cross-encoder/ms-marco-MiniLM-L6-v2"

// MultilingualEmbedder is offered to those who mostly write in other languages than English.
const MultilingualEmbedder = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"

// Judge is the model that the judge's adapter is trained on.
const Judge = "cross-encoder/nli-MiniLM2-L6-H768"

// ErrMissing means that a model is not on disk and may not be fetched.
var ErrMissing = errors.New("model not found")

// Options say where models are, and whether they may be fetched.
type Options struct {
	// Dir is the user's own folder of models. When it is set, it is the only
	// place looked in, and nothing is fetched. It is never written to.
	Dir string

	// Offline forbids fetching.
	Offline bool

	// Endpoint is the hub's address. The default is $HF_ENDPOINT, or else
	// https://huggingface.co.
	Endpoint string

	// Progress, if set, is called on Fetch's goroutine as bytes arrive. total is
	// fixed for the default model. For others it grows as each file begins.
	Progress func(done, total int64)
}

// Find returns the folder that holds a model, if there is one. It uses no
// network and reads no file, so only Fetch notices damage inside one.
func Find(model string, o Options) (dir string, ok bool) {
	m, err := manifestOf(model)
	if err != nil {
		return "", false
	}
	if o.Dir != "" {
		return m.findIn(o.Dir)
	}
	if dir, err = m.cacheDir(); err != nil || !m.presentIn(dir) {
		return "", false
	}
	return dir, true
}

// Fetch returns the folder that holds a model, and downloads the model first if
// need be. A cached copy of the default model is checked against its checksums,
// and mended if damaged. Any number of processes may call Fetch at once: one
// downloads while the others wait. An interrupted download is resumed.
func Fetch(ctx context.Context, model string, o Options) (dir string, err error) {
	m, err := manifestOf(model)
	if err != nil {
		return "", err
	}
	return newFetcher(m, o).fetch(ctx)
}

// Discard removes the cached copy of a model, so that the next Fetch downloads
// it afresh. It does nothing when o.Dir is set.
func Discard(model string, o Options) error {
	m, err := manifestOf(model)
	if err != nil || o.Dir != "" {
		return err
	}
	dir, err := m.cacheDir()
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second)
	defer cancel()
	unlock, err := lock(ctx, dir)
	if err != nil {
		return fmt.Errorf("discard %s: %w", model, err)
	}
	defer unlock()
	return errors.Join(os.RemoveAll(dir), os.RemoveAll(dir+partialSuffix))
}

// lock waits for the sole right to change a cached model. The system releases it
// if the process dies.
func lock(ctx context.Context, dir string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return nil, err
	}
	l := flock.New(dir + "~lock")
	if _, err := l.TryLockContext(ctx, 50*time.Millisecond); err != nil {
		return nil, fmt.Errorf("lock the model's folder: %w", err)
	}
	return func() { _ = l.Unlock() }, nil
}
