package importer

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"

	"github.com/hyphel-memory/hyphel/internal/textfile"
)

// open gives fn the current file's text. Only the pass that stores counts as progress.
func (r *reader) open(storing bool, fn func(io.Reader) error) error {
	f, err := r.file.Open()
	if err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	defer f.Close()
	raw := bufio.NewReader(meter{f, func(n int) error {
		if r.failure == nil {
			r.failure = r.ctx.Err()
		}
		if storing && r.Progress != nil {
			r.done += int64(n)
			r.Progress(min(r.done, r.total), r.total)
		}
		return r.failure
	}})
	plain, inflated := io.Reader(raw), r.inflated
	if magic, _ := raw.Peek(2); string(magic) == "\x1f\x8b" {
		unzipped, err := gzip.NewReader(raw)
		if err != nil {
			return fmt.Errorf("cannot be read: %w", err)
		}
		plain = meter{unzipped, func(n int) error {
			if inflated += int64(n); r.total+inflated > MaxBytes {
				r.failure = ErrTooLarge
			}
			return r.failure
		}}
	}
	text := textfile.NewReader(plain)
	if err = fn(text); storing {
		if r.inflated = inflated; text.Guessed() {
			r.notice("is not UTF-8, and was read as Windows-1252; if letters look wrong, undo the import and save the file as UTF-8")
		}
	}
	return err
}

// A meter tells of each read, and can end the reading.
type meter struct {
	io.Reader
	count func(int) error
}

func (m meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if stop := m.count(n); stop != nil {
		return 0, stop
	}
	return n, err
}

// eachObject calls fn for the JSON objects of a file other than the current one. Such a file only
// gives names to ids, so one that cannot be read is passed over, and the ids stand in.
func (r *reader) eachObject(f File, fn func(object)) {
	current := r.file
	defer func() { r.file = current }()
	r.file = f
	_ = r.open(false, func(text io.Reader) error {
		return scan(text, func(_ int, raw []byte, _ error) bool {
			if o, err := objectOf(raw); err == nil {
				fn(o)
			}
			return true
		})
	})
}
