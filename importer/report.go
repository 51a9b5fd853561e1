package importer

import (
	"slices"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/importer/intake"
)

// mostListed bounds each list of a report.
const mostListed = 200

// A Report says what of an import was not stored. It is never kept.
type Report struct {
	Skipped      int       `json:"skipped" jsonschema_description:"How many records or files could not be read or stored."`
	Problems     []Problem `json:"problems" jsonschema_description:"The first 200 of those."`
	LeftOut      int       `json:"left_out" jsonschema_description:"The records that are marked as deleted or not to be remembered, or are by another author than the one asked for."`
	Ignored      int       `json:"ignored" jsonschema_description:"The files of a folder or an archive that hold no memory that Hyphel reads."`
	IgnoredFiles []string  `json:"ignored_files" jsonschema_description:"The first 200 of those."`
	Notices      []string  `json:"notices"`
}

// A Problem is why a record was skipped, or with no line, a file.
type Problem struct {
	intake.Place
	Reason string `json:"reason"`
}

// NewReport returns an empty report.
func NewReport() *Report {
	return &Report{Problems: []Problem{}, IgnoredFiles: []string{}, Notices: []string{}}
}

// Skip reports a record that was not stored.
func (r *Report) Skip(at intake.Place, reason error) {
	if r.Skipped++; len(r.Problems) < mostListed {
		r.Problems = append(r.Problems, Problem{at, secrets.Redact(reason.Error())})
	}
}

// Notice reports, once, something that the owner should check.
func (r *Report) Notice(text string) {
	if len(r.Notices) < mostListed && !slices.Contains(r.Notices, text) {
		r.Notices = append(r.Notices, text)
	}
}

// Ignore reports a file that holds no memory.
func (r *Report) Ignore(name string) {
	if r.Ignored++; len(r.IgnoredFiles) < mostListed {
		r.IgnoredFiles = append(r.IgnoredFiles, name)
	}
}
