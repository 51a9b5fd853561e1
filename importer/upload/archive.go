package upload

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer"
)

// addArchive lists an archive's files under a prefix. The sizes that it claims
// decide whether it is too large, since a file that is larger cannot be read.
func (u *Upload) addArchive(file *io.SectionReader, prefix string, depth int) error {
	archive, err := zip.NewReader(file, file.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return graph.Invalid("this is not a whole ZIP archive; download or make it again")
	}
	for _, f := range archive.File {
		if u.unpacked += min(f.UncompressedSize64, importer.MaxBytes+1); u.unpacked > importer.MaxBytes {
			return importer.ErrTooLarge
		}
		_, _ = fmt.Fprintln(u.digest, f.Name, f.CRC32, f.UncompressedSize64)
	}
	if len(u.Files)+len(archive.File) > mostFiles {
		return graph.Errorf(graph.ErrTooLarge, "it holds more than the limit of %d files; import it in parts", mostFiles)
	}
	var exported []string // folders
	if export.Among(archive) {
		u.Exports = append(u.Exports, archive)
		exported = append(exported, export.Find(archive)...)
	}
	var files []importer.File
	for _, f := range archive.File {
		file := importer.File{Name: prefix + path.Clean("/" + strings.ReplaceAll(f.Name, `\`, "/"))[1:], Size: int64(f.UncompressedSize64), Open: f.Open}
		if f.Flags&1 != 0 {
			file.Open = func() (io.ReadCloser, error) {
				return nil, errors.New("it has a password; unpack the ZIP, and import the folder")
			}
		}
		if f.Modified.Year() > 1980 { // which is what no time looks like
			file.Saved = f.Modified.UTC()
		}
		if f.Mode().IsRegular() && !importer.Hidden(file.Name) && !slices.Contains(exported, path.Dir(f.Name)) {
			files = append(files, file)
		}
	}
	attached := importer.Attachments(files)
	for _, f := range files {
		if !strings.EqualFold(path.Ext(f.Name), ".zip") || depth == deepestArchive || attached(f) {
			u.Files = append(u.Files, f)
		} else if err := u.addNested(f, depth+1); errors.Is(err, graph.ErrInvalid) {
			f.Open = func() (io.ReadCloser, error) { return nil, err }
			u.Files = append(u.Files, f)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (u *Upload) addNested(f importer.File, depth int) error {
	file, err := u.spool(func(to io.Writer) error {
		packed, err := f.Open()
		if err != nil {
			return err
		}
		defer packed.Close()
		_, err = io.Copy(to, packed)
		return err
	})
	if err != nil {
		return err
	}
	return u.addArchive(file, f.Name+"/", depth)
}
