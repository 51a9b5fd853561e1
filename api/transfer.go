package api

import (
	"archive/zip"
	"errors"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"reflect"

	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	zipType   = "application/zip"
	maxImport = 8 << 30
)

func (s *Server) transferOperations() []*operation {
	out := declare[none]("export", "GET /v1/export", "Download one snapshot of a user's memory, as a ZIP of JSON files.").allow(owner)
	out.serve, out.gives = s.export, zipType
	in := declare[importing]("import", "POST /v1/import", "Restore a ZIP of an export. With no user, it goes to the user that it came from.").allow(owner)
	in.serve, in.takes, in.output = s.importZIP, zipType, reflect.TypeFor[imported]()
	return []*operation{out, in}
}

func (s *Server) export(w http.ResponseWriter, r *http.Request, f settings.Frame, _ []byte) error {
	w.Header().Set("Content-Type", zipType)
	w.Header().Set("Content-Disposition", `attachment; filename="memory_export_`+f.Now.Format("2006-01-02")+`.zip"`)
	archive := zip.NewWriter(w)
	err := export.Write(r.Context(), s.store, f.User, func(name string) (io.Writer, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate}
		header.SetMode(0o600)
		return archive.CreateHeader(header)
	})
	if err == nil {
		err = archive.Close()
	}
	if err != nil {
		// The status has been sent. A broken connection is what says "not whole".
		s.options.Log.Warn("an export was cut short", "error", err)
		panic(http.ErrAbortHandler)
	}
	return nil
}

type importing struct {
	User            string `json:"user,omitempty"`
	IgnoreChecksums bool   `json:"ignore_checksums,omitempty" jsonschema_description:"For an export that was edited on purpose."`
}

type imported struct {
	Imports []export.Summary `json:"imports" jsonschema_description:"One for each user."`
}

func (s *Server) spoolDir() string { return filepath.Join(s.options.Data, "incoming") }

func (s *Server) importZIP(w http.ResponseWriter, r *http.Request, f settings.Frame, input []byte) error {
	in, err := decode[importing](input)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.spoolDir(), 0o700); err != nil {
		return err
	}
	spool, err := os.CreateTemp(s.spoolDir(), "")
	if err != nil {
		return err
	}
	defer os.Remove(spool.Name())
	defer spool.Close()
	archive, err := receive(w, r, spool)
	if err != nil {
		return err
	}
	summaries, err := export.Import(r.Context(), s.store, archive, export.Options{User: in.User, IgnoreChecksums: in.IgnoreChecksums, Now: f.Clock})
	if err == nil {
		answer(w, http.StatusOK, imported{summaries})
	}
	return err
}

// receive saves an archive, which can only be read from its end. Nothing in it
// is ever unpacked to disk.
func receive(w http.ResponseWriter, r *http.Request, spool *os.File) (*zip.Reader, error) {
	tooLarge := graph.Errorf(graph.ErrTooLarge, "the archive is over the limit of %d GiB unpacked", maxImport>>30)
	if r.ContentLength > maxImport {
		return nil, tooLarge
	}
	size, err := io.Copy(spool, http.MaxBytesReader(w, r.Body, maxImport))
	if errors.As(err, new(*http.MaxBytesError)) {
		return nil, tooLarge
	} else if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(spool, size)
	if err != nil {
		return nil, invalid("this is not a whole ZIP archive; give the folder that hyphel export wrote, or a ZIP of it")
	}
	// The reader refuses a file that is larger than it claims.
	var unpacked uint64
	for _, file := range archive.File {
		if unpacked += min(file.UncompressedSize64, maxImport+1); unpacked > maxImport {
			return nil, tooLarge
		}
	}
	return archive, nil
}
