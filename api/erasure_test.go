package api_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
)

func holds(raw []byte, text string) bool {
	return bytes.Contains(raw, []byte(text)) || bytes.Contains(raw, []byte(strings.ToLower(text)))
}

// holding lists the files that hold a text or are named for it, in any case.
func holding(t *testing.T, files fs.FS, text string) (names []string) {
	t.Helper()
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		var raw []byte
		if err == nil && !entry.IsDir() {
			raw, err = fs.ReadFile(files, name)
		}
		if holds(raw, text) || holds([]byte(name), text) {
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

func TestDeletingAMemoryOffersToDeleteItsTurn(t *testing.T) {
	s := start(t)
	_, oboe := twoFacts(s)
	first, second := s.OK("POST "+firstIn(s.OK("GET /v1/inbox"))+"/accept"), s.OK("POST "+firstIn(s.OK("GET /v1/inbox"))+"/accept")
	s.Advance(fortnight)
	consolidated(s).Want("result.notes", 1)
	s.OK("PATCH "+at(first), J{"content": "I live in Ghent, by the river."})

	s.OK("DELETE "+at(first)+"?turn=true").Want("source_turn", "deleted")
	s.OK("DELETE "+at(second)+"?keep_turns=true").Want("source_turn", "kept").Want("source.turn", oboe)
	s.OK("DELETE " + at(s.Remember("Ferns like shade")) + "?turn=true").Want("source_turn")
	s.OK("GET /v1/conversations/c/turns").Want("turns.*.id", oboe)
	s.Stop()
	wantGone(t, s, "Ghent")
}

// A logbook keeps what a server logs.
type logbook struct {
	mu    sync.Mutex
	lines bytes.Buffer
}

func (l *logbook) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lines.Write(line)
}

func TestErasureReachesEverywhereThatATextHasBeen(t *testing.T) {
	const marker, told = "Quillfeather", "My sister is Ana Quillfeather."
	var log logbook
	model, folder := llmtest.New(t), t.TempDir()
	s := start(t, apitest.FakeModel(t, "fake-64"), func(o *api.Options) {
		o.LLM = api.Endpoint{URL: model.URL, Model: "small"}
		o.Log = slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		o.Audit = o.Log
	})
	model.Respond(func(r llm.Request) llmtest.Step {
		if r.Schema != nil && !strings.Contains(string(r.Schema), "observations") { // an extraction, which is to fail
			return llmtest.Step{Text: `{"operations": [{"action": "Quillfeather", "Quillfeather": 1}], "selected": ["Quillfeather"]}`}
		} else if r.Schema != nil {
			return llmtest.Step{Text: `{"observations": ["The user's sister is Ana Quillfeather"]}`}
		}
		return llmtest.Step{Text: "Say hello to Ana Quillfeather."}
	})
	say := func(conversation, message string) apitest.Reply {
		return s.OK("POST /v1/chat", J{"conversation": conversation, "message": message})
	}
	kept := s.Remember("The soup needs salt")

	say("c", told)
	m := s.OK("POST " + firstIn(s.OK("GET /v1/inbox")) + "/accept")
	s.OK("PATCH "+at(m), J{"content": "My sister Ana " + marker + " plays the oboe", "tags": []string{marker}})
	s.Link(m, "elaborates", kept)
	say("c", "I work at "+marker+" Labs.") // whose proposal is left waiting
	say("c", "/notes ask "+marker)
	say("other", "/memory search oboe")
	say("other", "/memory show 1")
	s.OK("POST /v1/context", J{"message": "Who is " + marker + "?", "conversation": "c"})
	tell(s, "c", moved+" with Ana "+marker)
	wantHolds(t, idle(s).Text(proposed), marker)
	s.OK("GET /v1/jobs?state=failed").Want("jobs.#", 1)
	s.Advance(fortnight)
	consolidated(s)
	wantHolds(t, notesIn(s).Text(remembered), marker)
	s.Settle()
	s.OK("POST /v1/sync", J{"dir": folder})
	s.Refused(404, "", "GET /v1/entities/"+marker+"s")
	backup := func() []byte {
		unzipped, err := gzip.NewReader(bytes.NewReader(s.OK("GET /v1/backup").Body))
		if err != nil {
			t.Fatal(err)
		}
		raw, err := io.ReadAll(unzipped)
		if err != nil {
			t.Fatal(err)
		}
		return raw
	}
	if len(holding(t, os.DirFS(s.Data), marker)) == 0 || len(holding(t, os.DirFS(folder), marker)) < 2 || !holds(backup(), marker) {
		t.Fatal("the search does not find text that is stored")
	}

	s.OK("DELETE " + at(m))
	s.OK("DELETE /v1/conversations/c")
	s.OK("POST /v1/sync", J{"dir": folder})
	s.OK("POST /v1/maintenance/purge")

	wantGone(t, s, marker)
	for place, files := range map[string]fs.FS{"folder": os.DirFS(folder), "export": exported(t, s, "me")} {
		if names := holding(t, files, marker); len(names) > 0 {
			t.Errorf("it is in the %s's %v", place, names)
		}
	}
	replies := map[string][]byte{
		"the backup": backup(),
		"a recall":   s.Recall("my sister Ana and her oboe", J{"from": "all", "lifecycle": "all"}).Body,
		"a context":  s.OK("POST /v1/context", J{"message": "Who is my sister?", "conversation": "c"}).Body,
		"a chat":     append(say("other", "/memory show 1").Body, say("c", "/notes").Body...),
	}
	for _, path := range strings.Fields("memories?lifecycle=all entities inbox jobs conversations conversations/other/turns conflicts audit status") {
		replies[path] = s.OK("GET /v1/" + path).Body
	}
	events, last := s.Follow("since=0"), s.Remember("Ferns like shade")
	for event := events.Next(""); event.ID() != last.ID(); event = events.Next("") {
		replies["the events"] = fmt.Append(replies["the events"], event.Data)
	}
	s.OK("GET " + at(kept)).Want("links")
	s.Stop()
	replies["the log"] = log.lines.Bytes()
	for where, raw := range replies {
		if holds(raw, marker) || len(raw) == 0 {
			t.Errorf("%s is empty or holds it: %.2000s", where, raw)
		}
	}
}
