package api_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
)

func approve(_ api.BackupContents, found api.Checkup) error {
	if len(found.Faults) > 0 {
		return errors.New(found.Faults[0].Problem)
	}
	return nil
}

// furnish gives a server some of everything, and returns a way to read it all back.
func furnish(s *apitest.Server) (answers func(*apitest.Server) string) {
	first := s.Remember("Ines Duarte works at Acme", J{"user": "ana"})
	s.OK("PATCH "+at(first), J{"user": "ana", "content": "Ines Duarte works at Acme in Porto"})
	s.Remember("Ines Duarte now works at Borel", J{"user": "ana"})
	s.OK("POST /v1/conversations/c/turns", J{"user": "ana", "turns": []J{{"role": "user", "content": "I am allergic to peanuts."}}})
	s.OK("POST /v1/maintenance/extract", J{"user": "ana"})
	s.OK("POST /v1/interviews/background/position", J{"user": "ana", "position": 2})
	s.OK("PUT /v1/settings", J{"context_chars": 900})
	token := s.As("owner").Token
	s.Settle()
	s.OK("GET /v1/inbox?user=ana").Want("proposals.#", 1)
	return func(s *apitest.Server) (all string) {
		s.Token = token
		for _, route := range []string{"export", "inbox", "interviews", "settings", "audit", "status"} {
			if reply := s.OK("GET /v1/" + route + "?user=ana"); route == "status" {
				all += reply.Text("embedded")
			} else {
				all += string(reply.Body)
			}
		}
		return all
	}
}

func TestARestoreBringsBackAllOfABackupAndNothingSince(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-64"))
	answers := furnish(s)
	before, file := answers(s), s.OK("GET /v1/backup").Body
	s.Remember("The Quillfeather came later")
	s.Stop()
	if err := api.Restore(t.Context(), bytes.NewReader(file), s.Data, "", approve); err != nil {
		t.Fatal(err)
	}
	if s.Restart(); answers(s) != before {
		t.Error("the answers differ")
	}
	s.OK("GET /v1/users").Want("users.*", "ana")
	s.OK("POST /v1/check", J{}).Want("faults.#", 0)
	if files, _ := os.ReadDir(filepath.Join(s.Data, "store")); len(files) != 3 {
		t.Errorf("the store's folder holds %v", files)
	}
}

func TestABackupThatIsNotWholeReplacesNothing(t *testing.T) {
	s := start(t)
	answers := furnish(s)
	file := s.OK("GET /v1/backup").Body
	s.Remember("Kept", J{"user": "ana"})
	before := answers(s)
	s.Stop()
	rewritten := func(change func(string) string) []byte {
		unpacked, _ := gzip.NewReader(bytes.NewReader(file))
		text, _ := io.ReadAll(unpacked)
		var out bytes.Buffer
		packed := gzip.NewWriter(&out)
		_, _ = io.WriteString(packed, change(string(text)))
		_ = packed.Close()
		return out.Bytes()
	}
	flipped := bytes.Clone(file)
	flipped[len(flipped)-6] ^= 1
	for want, bad := range map[string][]byte{
		"cut short": file[:len(file)/2], "damaged": flipped, "not a file that hyphel backup wrote": []byte("PK\x03\x04"),
		"upgrade Hyphel": rewritten(func(text string) string { return strings.Replace(text, `"format":2`, `"format":3`, 1) }),
		"is not what it should be": rewritten(func(text string) string {
			return strings.Replace(text, "\n{\"link\":", "\n{\"user\":\"x\",\"link\":", 1)
		}),
		"a version is missing": rewritten(func(text string) string { return strings.ReplaceAll(text, `"version":1,`, `"version":7,`) }),
	} {
		if err := api.Restore(t.Context(), bytes.NewReader(bad), s.Data, "", approve); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if s.Restart(); answers(s) != before {
		t.Error("the store was changed")
	}
}

func TestACheckRepairsWhatIsDerivedAndReportsTheRest(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-64"))
	kept, lost := s.Remember("Ferns like shade"), s.Remember("Ines Duarte works at Acme")
	s.Link(lost, "elaborates", kept)
	turn := s.OK("POST /v1/conversations/c/turns", J{"learn": false, "turns": []J{{"role": "user", "content": "One"}, {"role": "user", "content": "Two"}}}).Text("turns.0.id")
	s.Settle()
	spoil := func(fn func(graph.Writer) error) {
		s.Stop()
		store, err := badgerstore.Open(filepath.Join(s.Data, "store"))
		if err == nil {
			err = errors.Join(store.Update(t.Context(), graph.DefaultUser, fn), store.Close())
		}
		if err != nil {
			t.Fatal(err)
		}
		s.Restart()
	}
	spoil(func(w graph.Writer) error {
		return cmp.Or(w.DeleteMemory(lost.ID()), w.DeleteTurn(turn), w.PutVector(graph.NewID(), graph.Vector{Text: graph.Digest("x"), Model: "m"}))
	})
	// A link, two entities, their relation, a count and a vector.
	found := s.OK("POST /v1/check", J{})
	if found.Want("left", 6); strings.Contains(string(found.Body), "Ines") || strings.Contains(string(found.Body), "beyond") {
		t.Errorf("the check says %s", found.Body)
	}
	s.OK("POST /v1/check", J{"repair": true}).Want("left", 0).Want("faults.#", 6)
	s.OK("POST /v1/check", J{}).Want("faults.#", 0)
	s.Recall("ferns").Want(recalled, kept)

	setLayer := func(layer graph.Layer) func(graph.Writer) error {
		return func(w graph.Writer) error {
			m, err := w.Memory(kept.ID())
			m.Layer = layer
			return cmp.Or(err, w.PutMemory(m))
		}
	}
	spoil(setLayer("attic"))
	s.OK("POST /v1/check", J{"repair": true}).Want("left", 1).Want("faults.0.state", "beyond_repair").Want("faults.0.id", kept)
	spoil(setLayer(graph.LayerFacts))
}
