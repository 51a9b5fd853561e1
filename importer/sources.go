// Package importer reads the files of other programs, and knows each format by its
// content. It streams: it holds one record, conversation or note at a time.
// Storing is left to a [Sink], and Hyphel's own export to package export.
package importer

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/textfile"
)

// MaxBytes is the most that one import may hold, unpacked.
const MaxBytes = 8 << 30

// ErrTooLarge refuses an import of more than [MaxBytes].
var ErrTooLarge = graph.Errorf(graph.ErrTooLarge, "it is over the limit of %d GiB unpacked; import it in parts", MaxBytes>>30)

// sniffBytes is how much of a file's start says what kind it is.
const sniffBytes = 64 << 10

// A File is one file of an import.
type File struct {
	Name  string // with slashes; only a label, and never a place on disk
	Size  int64
	Saved time.Time
	Open  func() (io.ReadCloser, error)
}

// A Sink takes the records. An error from it ends the import.
type Sink interface {
	Reading(format string)
	Remember(context.Context, intake.ImportedMemory) error
	Observe(context.Context, intake.ImportedConversation) error
}

// Options say how to read.
type Options struct {
	// Zone is for the times that name none.
	Zone *time.Location
	// DateOrder is for a file that does not show how its dates are written.
	DateOrder DateOrder
	// Author, if set, leaves out the records of every other author.
	Author string
	// Users lets a file that holds several users' memories give each their own.
	Users bool
	// Progress is told how many of the files' bytes have been read.
	Progress func(done, total int64)
}

// A reader is one pass over an import.
type reader struct {
	Options
	ctx      context.Context
	sink     Sink
	report   *Report
	files    map[string]File
	profiles map[string]bool // the digests of the custom instructions so far

	file        File
	done, total int64
	inflated    int64 // what gzip has added to total
	failure     error // the sink's, or a limit's
}

// Read gives the records of some files to a sink, and reports the rest. A record
// or a file that is broken does not stop the others.
func Read(ctx context.Context, files []File, sink Sink, report *Report, o Options) error {
	r := &reader{Options: o, ctx: ctx, sink: sink, report: report, files: map[string]File{}, profiles: map[string]bool{}}
	for _, f := range files {
		r.files[f.Name] = f
	}
	files = r.chosen(files)
	for _, f := range files {
		r.total += f.Size
	}
	for _, f := range files {
		r.file = f
		start, err := r.done, r.readFile()
		r.done = start + f.Size
		switch {
		case r.failure != nil:
			return r.failure
		case errors.Is(err, errUnknown) && len(r.files) > 1:
			report.Ignore(f.Name)
		case err != nil:
			r.skip(0, err)
		}
	}
	return ctx.Err()
}

var errUnknown = errors.New("is in no format that Hyphel reads; give a ZIP, JSON, JSON Lines, CSV, Markdown or text file, as hyphel import --help lists them")

// jsonStart tells JSON from a text that starts with a [link] or a {{template}}.
var jsonStart = regexp.MustCompile(`\A\s*(?:(?:\x60{3}json\w*|//.*)\n\s*)*(?:\[\s*(?:[{"]|\]\s*(?:[\[{]|\z))|\{\s*["}])`)

func (r *reader) readFile() error {
	var head []byte
	err := r.open(false, func(text io.Reader) (err error) {
		head, err = io.ReadAll(io.LimitReader(text, sniffBytes))
		return err
	})
	ext := path.Ext(strings.TrimSuffix(strings.ToLower(r.file.Name), ".gz"))
	switch {
	case err != nil || len(bytes.TrimSpace(head)) == 0:
		return err
	case isBinary(head):
		return errUnknown
	case jsonStart.Match(head), strings.Contains(ext, "json") && bytes.ContainsAny(head, "{["):
		return r.readJSON()
	case ext == ".md" || ext == ".markdown":
		return r.readMarkdown()
	}
	named := ext == ".csv" || ext == ".tsv"
	switch t, found := findTable(string(head), named); {
	case found:
		return r.readTable(t)
	case named:
		return errNoColumn
	case markup.Match(head):
		return errUnknown
	case looksLikeMarkdown.Match(head) && r.file.Size <= maxNote:
		return r.readMarkdown()
	}
	return r.readText()
}

var markup = regexp.MustCompile(`(?i)\A\s*(?:<!doctype|<html|<\?xml|%PDF-|\{\\rtf)`)

func isBinary(head []byte) bool {
	controls := 0
	for _, b := range head {
		if b < '\t' || b > '\r' && b < 0x1a {
			controls++
		}
	}
	return controls > len(head)/100
}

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

func (r *reader) skip(line int, reason error) {
	r.report.Skip(intake.Place{File: r.file.Name, Line: line}, reason)
}

func (r *reader) notice(format string, args ...any) {
	r.report.Notice(r.file.Name + ": " + fmt.Sprintf(format, args...))
}

// remember passes on a memory, in as many parts as its size needs.
func (r *reader) remember(format string, line int, m intake.ImportedMemory) {
	m.Place, m.Saved, m.Source.Document = intake.Place{File: r.file.Name, Line: line}, r.file.Saved, tail(r.file.Name)
	r.sink.Reading(format)
	for _, part := range split(m.Content, maxPart) {
		if m.Content = part; r.failure == nil {
			r.failure = r.sink.Remember(r.ctx, m)
		}
	}
}
