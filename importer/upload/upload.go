// Package upload receives the files of an import over HTTP, and lists those inside its archives.
package upload

import (
	"archive/zip"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"os"
	"strconv"
	"syscall"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer"
)

const (
	// mostFiles bounds the list of an upload's files, which is held in memory.
	mostFiles = 200_000
	// deepestArchive allows for a form that holds a ZIP of ZIPs.
	deepestArchive = 2
)

// An Upload is the body of an import, saved in the data directory since an archive
// can only be read from its end. The names in it are labels: none is ever a path on
// disk, and nothing but an archive inside an archive is unpacked.
type Upload struct {
	dir    string
	spools []*os.File

	Files    []importer.File
	Exports  []*zip.Reader // the archives that hold Hyphel's own export
	unpacked uint64
	digest   hash.Hash
}

// Close removes the saved files. It may be called again.
func (u *Upload) Close() {
	for _, spool := range u.spools {
		_ = spool.Close()
		_ = os.Remove(spool.Name()) // or the next start does
	}
	u.spools = nil
}

// Fingerprint is the same for another upload of the same files.
func (u *Upload) Fingerprint() string { return hex.EncodeToString(u.digest.Sum(nil)[:16]) }

// Receive reads one file, a ZIP, or a form of several files. The caller must close the upload.
func Receive(w http.ResponseWriter, r *http.Request, dir, name string, saved time.Time) (*Upload, error) {
	u := &Upload{dir: dir, digest: sha256.New()}
	if err := u.receive(w, r, name, saved); err != nil {
		u.Close()
		return nil, err
	}
	return u, nil
}

func (u *Upload) receive(w http.ResponseWriter, r *http.Request, name string, saved time.Time) error {
	if r.ContentLength > importer.MaxBytes {
		return importer.ErrTooLarge
	}
	body := http.MaxBytesReader(w, r.Body, importer.MaxBytes)
	mediaType, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	file, err := u.spool(func(to io.Writer) error {
		if mediaType == "multipart/form-data" {
			return packForm(to, multipart.NewReader(body, parameters["boundary"]))
		}
		_, err := io.Copy(to, body)
		return err
	})
	switch {
	case errors.As(err, new(*http.MaxBytesError)):
		return importer.ErrTooLarge
	case err != nil:
		return err
	case file.Size() == 0:
		return graph.Invalid("it is empty")
	case isZIP(file) && !importer.Attachments(nil)(importer.File{Name: name}):
		return u.addArchive(file, "", 0)
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, file.Size())), nil }
	u.Files = []importer.File{{Name: cmp.Or(name, "upload"), Size: file.Size(), Saved: saved, Open: open}}
	_, err = io.Copy(u.digest, file)
	return err
}

func isZIP(file io.ReaderAt) bool {
	var magic [4]byte
	_, _ = file.ReadAt(magic[:], 0) // a shorter file is none
	return string(magic[:]) == "PK\x03\x04" || string(magic[:]) == "PK\x05\x06"
}

func (u *Upload) spool(fill func(io.Writer) error) (*io.SectionReader, error) {
	if err := os.MkdirAll(u.dir, 0o700); err != nil {
		return nil, err
	}
	spool, err := os.CreateTemp(u.dir, "")
	if err != nil {
		return nil, err
	}
	u.spools = append(u.spools, spool)
	switch err := fill(spool); {
	case errors.Is(err, syscall.ENOSPC):
		return nil, graph.Errorf(graph.ErrNoSpace, "the disk has no room for a copy of the files; free some space, and try again")
	case errors.As(err, new(*os.PathError)), errors.As(err, new(*http.MaxBytesError)):
		return nil, err
	case err != nil:
		return nil, graph.Invalid("it could not be read to its end: %v", err)
	}
	size, err := spool.Seek(0, io.SeekCurrent)
	return io.NewSectionReader(spool, 0, size), err
}

// packForm makes a ZIP of a form's files. A field's name may be the time that its
// file was saved, in milliseconds, as a browser tells it.
func packForm(to io.Writer, form *multipart.Reader) error {
	archive := zip.NewWriter(to)
	for range mostFiles {
		part, err := form.NextPart()
		if err == io.EOF { //nolint:errorlint // one that is wrapped is a form that was cut short
			return archive.Close()
		} else if err != nil {
			return err
		}
		// Part.FileName would drop the folders.
		_, disposition, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition"))
		header := &zip.FileHeader{Name: disposition["filename"]}
		if header.Name == "" {
			return errors.New("each part of the form must be a file, and other fields go in the query")
		}
		if millis, err := strconv.ParseInt(part.FormName(), 10, 64); err == nil {
			header.Modified = time.UnixMilli(millis).UTC()
		}
		packed, err := archive.CreateHeader(header)
		if err != nil {
			return err
		}
		if _, err := io.Copy(packed, part); err != nil {
			return err
		}
	}
	return fmt.Errorf("it holds more than the limit of %d files", mostFiles)
}
