package api

import (
	"archive/zip"
	"io"
	"net/http"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/settings"
)

const zipType = "application/zip"

func (s *Server) transferOperations() []*rest.Operation {
	out := rest.Declare[none]("export", "GET /v1/export", "Download one snapshot of a user's memory, as a ZIP of JSON files.").Allow(owner)
	out.Serve, out.Gives = s.export, zipType
	return append(s.importOperations(), out)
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
