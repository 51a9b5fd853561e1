// Package importer reads the files of other programs, and knows each format by its
// content. It streams: it holds one record, conversation or note at a time.
// Storing is left to a [Sink], and Hyphel's own export to package export.
package importer

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
)

// MaxBytes is the most that one import may hold, unpacked.
const MaxBytes = 8 << 30

// ErrTooLarge refuses an import of more than [MaxBytes].
var ErrTooLarge = graph.Errorf(graph.ErrTooLarge, "it is over the limit of %d GiB unpacked; import it in parts", MaxBytes>>30)

// A File is one file of an import.
type File struct {
	Name  string // with slashes; only a label, and never a place on disk
	Size  int64
	Saved time.Time
	Open  func() (io.ReadCloser, error)
}

// A Sink takes the records. An error from it ends the import.
type Sink interface {
	// Reading notes the format of the records that follow.
	Reading(format string)
	Remember(context.Context, intake.ImportedMemory) error
	Observe(context.Context, intake.ImportedConversation) error
	// Retract and RetractFiles take back what earlier versions wrongly stored as memories.
	Retract(context.Context, intake.ImportedMemory) error
	RetractFiles(ctx context.Context, holdsNone func(document string) bool) error
	// Projects returns the names of the projects that are in use.
	Projects(context.Context) (map[string]bool, error)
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
	// Repositories maps the project that a transcript's folder would be to that of the
	// repository that holds it. See [Repositories].
	Repositories map[string]string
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

	withoutMemories map[string]bool       // the files that earlier versions took for lists of facts
	projects        map[string]bool       // those in use, once a transcript has asked
	claudeProjects  map[string]string     // their names by id, once a memory has asked
	slackUsers      map[string]slackUsers // by the name of their file

	file        File
	done, total int64
	inflated    int64 // what gzip has added to total
	failure     error // the sink's, or a limit's
}

// Read gives the records of some files to a sink, and reports the rest. A record
// or a file that is broken does not stop the others.
func Read(ctx context.Context, files []File, sink Sink, report *Report, o Options) error {
	r := &reader{
		Options: o, ctx: ctx, sink: sink, report: report,
		files: map[string]File{}, profiles: map[string]bool{}, withoutMemories: map[string]bool{}, slackUsers: map[string]slackUsers{},
	}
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
		case errors.Is(err, errUnknown) && len(r.files) > 1, errors.Is(err, errManifest) && r.hasClaudeData():
			report.Ignore(f.Name)
		case err != nil:
			r.skip(0, err)
		}
	}
	if len(r.withoutMemories) == 0 {
		return ctx.Err()
	}
	return sink.RetractFiles(ctx, func(document string) bool {
		_, inArchive := innermost(document, r.withoutMemories)
		return inArchive || r.withoutMemories[document]
	})
}

func (r *reader) skip(line int, reason error) {
	r.report.Skip(intake.Place{File: r.file.Name, Line: line}, reason)
}

func (r *reader) notice(format string, args ...any) {
	r.report.Notice(r.file.Name + ": " + fmt.Sprintf(format, args...))
}
