package export_test

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

func TestARestoredConflictConcealsItsLaterSide(t *testing.T) {
	for _, version := range []string{"1", "2"} {
		store := graphtest.Open(t)
		g := graphtest.On(t, store, "me")
		d := graphtest.Draft("The shed is damp")
		d.Sensitive = true
		earlier, later := g.AddDraft(d), g.Add("The shed is dry", g.Now)
		if version == "2" {
			g.Link(later, graph.Contradicts, earlier)
		} else {
			g.Update(func(w graph.Writer) error {
				return w.PutLink(graph.Link{ID: graph.NewID(), Type: graph.Contradicts, From: later.ID, To: earlier.ID, CreatedAt: g.Now})
			})
		}
		files := fstest.MapFS{}
		for name, file := range write(t, store, "me") {
			files[name] = &fstest.MapFile{Data: bytes.Replace(file.Bytes(), []byte(`"format_version": 2`), []byte(`"format_version": `+version), 1)}
		}
		restore(t, store, files, export.Options{User: "ana"})
		graphtest.On(t, store, "ana").View(func(r graph.Reader) error {
			return graph.Each(r.Links(), func(l graph.Link) error {
				m, err := r.Memory(l.From)
				if l.Concealed != m.ID || !m.Sensitive {
					t.Errorf("format %s: the link conceals %q, and sensitive is %v", version, l.Concealed, m.Sensitive)
				}
				return err
			})
		})
	}
}
