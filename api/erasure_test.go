package api_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

// holding lists the files that hold a text, in any case.
func holding(t *testing.T, files fs.FS, text string) (names []string) {
	t.Helper()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		var raw []byte
		if err == nil && !entry.IsDir() {
			raw, err = fs.ReadFile(files, name)
		}
		if bytes.Contains(raw, []byte(text)) || bytes.Contains(raw, []byte(strings.ToLower(text))) {
			names = append(names, name)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil // the store has just removed it
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return names
}

func wantGone(t *testing.T, s *apitest.Server, text string) {
	t.Helper()
	if names := holding(t, os.DirFS(s.Data), text); len(names) > 0 {
		t.Errorf("%q is still in %v", text, names)
	}
}

func exported(t *testing.T, s *apitest.Server, user string) fs.FS {
	t.Helper()
	raw := s.OK("GET /v1/export?user=" + user).Body
	archive, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		t.Fatal(err)
	}
	return archive
}

func TestDeletedTextLeavesTheDataDirectory(t *testing.T) {
	const marker = "Quillfeather"
	for name, purge := range map[string]func(*apitest.Server){
		"by itself":       (*apitest.Server).Settle,
		"on request":      func(s *apitest.Server) { s.OK("POST /v1/maintenance/purge").Want("state", "done") },
		"on a clean stop": (*apitest.Server).Stop,
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, apitest.FakeModel(t, "fake-64"))
			kept := s.Remember("The soup needs salt")
			m := s.Remember("Ana "+marker+" works at Acme", J{"tags": []string{marker}})
			s.OK("PATCH "+at(m), J{"content": "Ana " + marker + " plays the oboe"})
			s.Link(m, "elaborates", kept)
			s.OK("POST /v1/conversations/c/turns", J{"turns": []J{{"role": "user", "content": "I met " + marker}}})
			s.Settle()
			if len(holding(t, os.DirFS(s.Data), marker)) == 0 {
				t.Fatal("the search does not find text that is stored")
			}
			s.OK("DELETE " + at(m))
			s.OK("DELETE /v1/conversations/c")

			purge(s)
			wantGone(t, s, marker)

			s.Restart()
			s.Refused(404, "", "GET "+at(m)+"/versions")
			s.OK("GET " + at(kept)).Want("links")
			s.OK("GET /v1/entities").Want("entities")
			s.Recall(marker, J{"from": "all", "lifecycle": "all"}).Want("results")
			s.Follow("since=0").Next("turn.created").Want("turn")
			if names := holding(t, exported(t, s, "me"), marker); len(names) > 0 {
				t.Errorf("it is in the export's %v", names)
			}
		})
	}
}

func TestADeletedConversationTakesItsIDWithIt(t *testing.T) {
	s := start(t)
	s.OK("POST /v1/conversations/divorce-lawyer/turns", J{"turns": []J{{"role": "user", "content": "hello"}}})
	s.OK("DELETE /v1/conversations/divorce-lawyer")
	s.Stop()
	wantGone(t, s, "divorce-lawyer")
}
