package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// attempts is how often a file is tried in a row without getting any further.
const attempts = 4

// A fetcher brings one model into the cache.
type fetcher struct {
	manifest
	Options

	stall time.Duration // the longest wait for the next byte
	pause time.Duration // the wait before the first retry, which then doubles

	done, total int64 // the bytes of finished files, and of all pinned ones
}

func newFetcher(m manifest, o Options) *fetcher {
	o.Endpoint = strings.TrimRight(cmp.Or(o.Endpoint, os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/")
	f := &fetcher{manifest: m, Options: o, stall: time.Minute, pause: 500 * time.Millisecond}
	for _, file := range m.files {
		f.total += file.size
	}
	return f
}

func (f *fetcher) fetch(ctx context.Context) (string, error) {
	if f.Dir != "" {
		if dir, ok := f.findIn(f.Dir); ok {
			return dir, nil
		}
		return "", fmt.Errorf("%w: %s has no folder with the config.json, vocabulary and model.safetensors of %s",
			ErrMissing, f.Dir, f.model)
	}
	dir, err := f.cacheDir()
	switch {
	case err != nil:
		return "", fmt.Errorf("%w: %w", ErrMissing, err)
	case f.intactIn(dir):
		return dir, nil
	case f.Offline:
		return "", fmt.Errorf("%w: %s has no intact copy of %s, and fetching is off", ErrMissing, filepath.Dir(dir), f.model)
	}
	if err := f.install(ctx, dir); err != nil {
		return "", fmt.Errorf("fetch %s: %w", f.model, err)
	}
	return dir, nil
}

// install gathers the files beside dir, and renames them into place together.
func (f *fetcher) install(ctx context.Context, dir string) error {
	unlock, err := lock(ctx, dir)
	if err != nil {
		return err
	}
	defer unlock()
	if f.intactIn(dir) { // another process fetched it meanwhile
		return nil
	}

	// The sound files of a damaged copy need not be downloaded again. If there is
	// no such copy or it cannot be moved, they all are.
	staging := dir + partialSuffix
	_ = os.Rename(dir, staging)

	for _, file := range f.files {
		path := filepath.Join(staging, file.name)
		if file.name == "model.safetensors" && !hasVocabulary(staging) {
			return fmt.Errorf("vocab.txt or tokenizer.json: %w", errNotServed)
		}
		if file.sha256 == "" || !hasChecksum(path, file.sha256) {
			if err := f.downloadWithRetries(ctx, file, path); err != nil {
				return fmt.Errorf("%s: %w", file.name, err)
			}
		}
		f.done += sizeOf(path)
		f.report(0, 0)
	}
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Rename(staging, dir)
}

// downloadWithRetries gives up only after several attempts in a row that make no progress.
func (f *fetcher) downloadWithRetries(ctx context.Context, file file, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	revision, furthest := f.revision, sizeOf(path+partialSuffix)
	for failures := 0; ; {
		err := f.download(ctx, file, revision, path)
		var retryable retryableError
		switch {
		case err == nil:
			return nil
		case ctx.Err() != nil:
			return ctx.Err()
		case errors.Is(err, errNotServed) && revision != "main":
			revision = "main" // some mirrors keep no other, and the pins still apply
			continue
		case errors.Is(err, errNotServed) && file.optional && file.sha256 == "":
			return errors.Join(os.RemoveAll(path), os.RemoveAll(path+partialSuffix))
		case !errors.As(err, &retryable):
			return err
		}

		if size := sizeOf(path + partialSuffix); size > furthest {
			furthest, failures = size, 0
		}
		if failures++; failures == attempts {
			return fmt.Errorf("gave up after %d attempts: %w", attempts, err)
		}
		select {
		case <-time.After(max(f.pause<<(failures-1), retryable.wait)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// report tells of the file under way, of which have bytes out of size are here.
func (f *fetcher) report(have, size int64) {
	if f.Progress != nil {
		f.Progress(f.done+have, max(f.total, f.done+max(have, size)))
	}
}

// sizeOf returns a file's size, or 0 if there is no such file.
func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}
