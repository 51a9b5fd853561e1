package backup_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/backup"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
)

// FuzzRead changes the lines inside the gzip, whose checksum would stop nearly any other change.
func FuzzRead(f *testing.F) {
	store, err := badgerstore.Open(f.TempDir()) // not graphtest's, since what is read need not be sound
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { _ = store.Close() })
	const start = `{"hyphel_backup":{"format":1}}` + "\n" + `{"user":"ana"}` + "\n"
	for _, record := range []string{
		`{"memory":{"id":"m","version":2,"content":"a","mentions":[{"entity":"e"}]}}`, `{"version":{"id":"m","version":1}}`,
		`{"entity":{"id":"e","type":"person","name":"Ana"}}`, `{"link":{"id":"l","from":"m","to":"n"}}`, `{"relation":{"id":"r"}}`,
		`{"conversation":{"id":"c"}}`, `{"turn":{"id":"t","conversation":"c","position":1}}`, `{"item":{"kind":"job","id":"j"}}`,
		`{"vector":{"id":"m","values":"AAAA"}}`, `{"state":{"key":"k"}}`, `{}`,
	} {
		f.Add([]byte(start + record + "\n" + `{"end":1}`))
	}
	f.Fuzz(func(t *testing.T, lines []byte) {
		var file bytes.Buffer
		packed, _ := gzip.NewWriterLevel(&file, gzip.NoCompression)
		_, _ = packed.Write(lines)
		_ = packed.Close()
		read := func(size int, into graph.Store) error {
			_, err := backup.Read(t.Context(), bytes.NewReader(file.Bytes()[:size]), into)
			return err
		}
		if err := read(file.Len()-1, nil); !errors.Is(err, graph.ErrInvalid) {
			t.Errorf("without its last byte: %v", err)
		}
		if err := read(file.Len(), nil); err != nil && !errors.Is(err, graph.ErrInvalid) {
			t.Errorf("the error is not the file's: %v", err)
		} else if err != nil {
			return
		}
		if err := read(file.Len(), store); err != nil && !errors.Is(err, graph.ErrInvalid) && !errors.Is(err, graph.ErrTooLarge) {
			t.Errorf("it passed as whole, and then: %v", err)
		}
	})
}
