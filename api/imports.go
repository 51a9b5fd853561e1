package api

import (
	"context"
	"net/http"
	"net/url"
	"path/filepath"
	"reflect"
	"time"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/importer/upload"
	"github.com/hyphel-memory/hyphel/settings"
)

// progressEvery is the least time between two events of an import's progress.
const progressEvery = 100 * time.Millisecond

func (s *Server) importOperations() []*rest.Operation {
	in := rest.Declare[importing]("import", "POST /v1/import",
		"Import a file, a ZIP or a multipart form of files: an export of Hyphel's, or another program's memory. With no user, an export goes to the user that it came from.").Allow(owner)
	in.Serve, in.Takes, in.Output, in.Streams = s.serveImport, zipType, reflect.TypeFor[Imported](), true
	return []*rest.Operation{
		in,
		rest.Define("listImports", "GET /v1/imports", "List the imports that can be undone, newest first.", s.importer.List).AtOnce().Allow(owner),
		rest.Define("undoImport", "DELETE /v1/imports/{id}", "Delete for good what an import added.", withID(s.importer.Undo)).Allow(owner),
	}
}

type importing struct {
	User            string             `json:"user,omitempty"`
	Name            string             `json:"name,omitempty" jsonschema:"maxLength=1000" jsonschema_description:"What to call a lone file, as its memories' source. It is never opened."`
	SavedAt         time.Time          `json:"saved_at,omitzero" jsonschema_description:"When a lone file was written. It dates the records that have no time."`
	DryRun          bool               `json:"dry_run,omitempty" jsonschema_description:"Only say what it would do."`
	DateOrder       importer.DateOrder `json:"date_order,omitempty" jsonschema_description:"Whether 01/02/2024 has the day or the month first, where a file does not show it."`
	Author          string             `json:"author,omitempty" jsonschema_description:"Of a table or a list, take only the records with this author or user_id."`
	Repositories    string             `json:"repositories,omitempty" jsonschema_description:"For Claude Code transcripts that were begun in subfolders: URL-encoded pairs of the project that a folder would be, and the project of its repository. The command sends them."`
	IgnoreChecksums bool               `json:"ignore_checksums,omitempty" jsonschema_description:"For an export that was edited on purpose."`
	Stream          bool               `json:"stream,omitempty" jsonschema_description:"Answer with server-sent events: progress, with stage, done and total, and then done, with the whole answer, or error."`
}

// Imported is the answer to an import.
type Imported struct {
	Imports   []export.Summary `json:"imports" jsonschema_description:"One for each user."`
	Formats   []string         `json:"formats"`
	DryRun    bool             `json:"dry_run"`
	Samples   []intake.Sample  `json:"samples" jsonschema_description:"Up to twelve of the memories and turns that were added or mended, as they are stored. A restored export has none."`
	Mended    int              `json:"mended" jsonschema_description:"The memories and turns that an earlier version stored from these files, and that were reworded."`
	Retracted int              `json:"retracted" jsonschema_description:"The memories that an earlier version made of what states nothing, and that were archived."`
	importer.Report
}

// ImportProgress says how far an import is.
type ImportProgress struct {
	// Stage is "reading", which counts bytes, or "restoring" or "proposing", which count records.
	Stage string `json:"stage"`
	Done  int64  `json:"done"`
	Total int64  `json:"total"`
}

func (s *Server) serveImport(w http.ResponseWriter, r *http.Request, f settings.Frame, input []byte) error {
	in, err := rest.Decode[importing](input)
	if err != nil {
		return err
	}
	u, err := upload.Receive(w, r, s.spoolDir(), in.Name, in.SavedAt)
	if err != nil {
		return err
	}
	defer u.Close()
	stream, last := rest.EventStream{W: w}, time.Time{}
	out, err := s.importUpload(r.Context(), f, in, u, func(p ImportProgress) {
		if in.Stream && time.Since(last) > progressEvery {
			stream.Send("progress", p)
			last = time.Now()
		}
	})
	u.Close() // before the answer, after which nothing of the files is left
	return stream.Finish(out, err, in.Stream)
}

func (s *Server) importUpload(ctx context.Context, f settings.Frame, in importing, u *upload.Upload, progress func(ImportProgress)) (Imported, error) {
	out := Imported{Imports: []export.Summary{}, DryRun: in.DryRun, Report: *importer.NewReport()}
	repositories, err := decodePairs(in.Repositories)
	if err != nil {
		return out, graph.Invalid("repositories: must be URL-encoded pairs, such as src-1a2b3c4d=shop-3fa1c09e")
	}
	intake, err := s.importer.Begin(ctx, f, intake.Options{Upload: u.Fingerprint(), DryRun: in.DryRun, Skip: out.Skip})
	if err != nil {
		return out, err
	}
	defer intake.Close()
	if len(u.Exports) > 0 {
		intake.Reading("hyphel")
		err = restore(ctx, intake, u, export.Options{
			User: in.User, IgnoreChecksums: in.IgnoreChecksums, DryRun: in.DryRun, Now: f.Clock,
			Progress: func(done, total int) { progress(ImportProgress{"restoring", int64(done), int64(total)}) },
		}, &out)
	} else {
		err = importer.Read(ctx, u.Files, intake, &out.Report, importer.Options{
			Zone: f.Now.Location(), DateOrder: in.DateOrder, Author: in.Author, Users: in.User == "", Repositories: repositories,
			Progress: func(done, total int64) { progress(ImportProgress{"reading", done, total}) },
		})
	}
	if err != nil {
		return out, err
	}
	yields, err := intake.Finish(ctx, func(done, total int) { progress(ImportProgress{"proposing", int64(done), int64(total)}) })
	if err != nil {
		return out, err
	}
	out.Formats, out.Samples = intake.Formats(), intake.Samples()
	out.count(yields, len(u.Exports) > 0)
	if len(out.Imports) == 0 {
		out.Imports = append(out.Imports, export.Summary{User: f.User})
	}
	return out, out.nothingRead(len(u.Files))
}

func decodePairs(encoded string) (map[string]string, error) {
	values, err := url.ParseQuery(encoded)
	pairs := map[string]string{}
	for key := range values {
		pairs[key] = values.Get(key)
	}
	return pairs, err
}

// restore takes Hyphel's own exports, and nothing that lies beside them: an export
// is to come back as it was.
func restore(ctx context.Context, intake *intake.Intake, u *upload.Upload, o export.Options, out *Imported) error {
	for _, archive := range u.Exports {
		summaries, err := export.Import(ctx, intake.Restoring(), archive, o)
		if err != nil {
			return err
		}
		out.Imports = append(out.Imports, summaries...)
	}
	if len(u.Files) > 0 {
		out.Notice("only Hyphel's own export was restored; import the other files on their own")
	}
	return nil
}

// count adds each user's yield. An export has counted its own records.
func (out *Imported) count(yields []intake.Result, restored bool) {
	for _, y := range yields {
		out.Mended, out.Retracted = out.Mended+y.Mended, out.Retracted+y.Retracted
		if y.Unread {
			out.Notice("nothing was proposed from the conversations, as the reader's model is missing; see hyphel doctor")
		}
		for i, s := range out.Imports {
			if s.User == y.User {
				out.Imports[i].ID = y.ID
			}
		}
		if !restored {
			out.Imports = append(out.Imports, export.Summary{
				User: y.User, ID: y.ID, Redacted: y.Redacted, Proposals: y.Proposals,
				Memories: export.Tally{Added: y.Memories, Present: y.KnownMemories}, Turns: export.Tally{Added: y.Turns, Present: y.KnownTurns},
				Entities: export.Tally{Added: y.Entities}, Relations: export.Tally{Added: y.Relations},
			})
		}
	}
}

// nothingRead refuses an upload of which no file could be read at all.
func (out *Imported) nothingRead(files int) error {
	switch {
	case len(out.Formats) > 0 || out.LeftOut > 0:
	case files == 1 && out.Skipped == 1 && out.Problems[0].Line == 0:
		return graph.Invalid("%s", out.Problems[0].Reason)
	case out.Ignored == files:
		return graph.Invalid("holds no file that Hyphel reads: an export, or JSON, JSON Lines, CSV, Markdown or text")
	}
	return nil
}

func (s *Server) spoolDir() string { return filepath.Join(s.options.Data, "incoming") }
