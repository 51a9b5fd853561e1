package api_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"mime/multipart"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

// archiveOf packs names and contents, which come in turn.
func archiveOf(files ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for i := 0; i < len(files); i += 2 {
		w, _ := archive.Create(files[i])
		_, _ = io.WriteString(w, files[i+1])
	}
	_ = archive.Close()
	return packed.Bytes()
}

func everyFormat(t *testing.T) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := archive.AddFS(os.DirFS("../importer/testdata")); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

// saying is a Claude export with a conversation for each text, a day apart.
func saying(texts ...string) string {
	var lines []string
	for i, text := range texts {
		lines = append(lines, fmt.Sprintf(`{"uuid":"c%d","chat_messages":[{"sender":"human","text":%q,"created_at":%d}]}`, i, text, 1700000000+86400*i))
	}
	return strings.Join(lines, "\n")
}

func TestADryRunForetellsAnImportWhichIsThenUndoneWhole(t *testing.T) {
	s := start(t)
	s.Remember("The café opens at seven", J{"tags": []string{"mine"}})
	s.Remember("Borel Labs is in Braga")
	s.Settle()
	before, files := s.OK("GET /v1/export").Body, everyFormat(t)
	unchanged := func(after string) {
		t.Helper()
		s.OK("GET /v1/imports").Want("total", 0)
		if !bytes.Equal(s.OK("GET /v1/export").Body, before) {
			t.Errorf("the store differs after %s", after)
		}
	}

	dry := s.OK("POST /v1/import?dry_run=true", files)
	unchanged("a dry run")
	first := s.OK("POST /v1/import", files).Want("skipped", 0).Want("left_out", 2).Want("imports.0.turns.added", 15).Want("imports.0.memories.already_there", 2)
	for _, count := range []string{"imports.0.memories", "imports.0.turns", "imports.0.relations"} {
		dry.Want(count, first.Text(count))
	}
	s.Settle()
	s.OK("POST /v1/import", files).Want("imports.0.memories.added", 0).Want("imports.0.turns.added", 0).Want("imports.0.id")
	id := first.Text("imports.0.id")
	s.OK("GET /v1/imports").Want("imports.*.id", id).Want("imports.0.finished", true).Want("imports.0.turns", 15)

	s.Refused(404, "no import", "DELETE /v1/imports/"+id+"?user=ana")
	s.OK("DELETE /v1/imports/"+id).Want("memories", first.Text("imports.0.memories.added")).Want("turns", 15)
	s.OK("GET /v1/inbox?project=*").Want("total", 0)
	unchanged("the undo")
}

func TestAnImportedMemoryKeepsItsTimeAuthorProjectAndState(t *testing.T) {
	s := start(t)
	s.OK("POST /v1/import?name=trips.csv&project=rest&saved_at=2022-02-02T12:00:00Z",
		"content,date,author,project,state\nI was in Porto yesterday,2023-05-24,Zoë,trips,archived\nI swam today,,,,")
	s.OK("GET /v1/memories?project=trips&lifecycle=archived").Want("memories.0.about.from", "2023-05-23T00:00:00Z").
		Want("memories.0.source.author", "Zoë").Want("memories.0.source.document", "trips.csv").Want("memories.0.source.kind", "import")
	s.OK("GET /v1/memories?project=rest").Want("memories.*.about.from", "2022-02-02T00:00:00Z")
}

func TestImportingAgainRevivesNothingThatWasReplacedOrEdited(t *testing.T) {
	s := start(t)
	const table = "content,date\nI work at Acme,2024-01-01\nI now work at Borel,2024-06-01\nFerns like shade,"
	s.OK("POST /v1/import", table)
	s.OK("PATCH /v1/memories/ferns-like-shade", J{"content": "Ferns like damp"})
	s.OK("POST /v1/import", table).Want("imports.0.memories.added", 0)
	s.OK("GET /v1/memories").WantSet(remembered, "I now work at Borel", "Ferns like damp")
}

func TestAFactThatChangesBackInOneFileEndsUpTrue(t *testing.T) {
	s := start(t)
	s.OK("POST /v1/import", "content,date\nI live in Porto,2021-01-01\nI live in Oslo,2022-01-01\nI live in Porto,2023-01-01").Want("imports.0.memories.added", 3)
	s.OK("GET /v1/memories").Want(remembered, "I live in Porto")
}

func TestUndoBringsBackWhatWasSupersededAndKeepsWhatTheOwnerSaidSince(t *testing.T) {
	s := start(t)
	s.Remember("I work at Acme", J{"said_at": january, "source": J{"kind": "import"}})
	id := s.OK("POST /v1/import", "content,date\nI now work at Borel,2026-05-01\nFerns like shade,").Text("imports.0.id")
	s.OK("GET /v1/memories").WantSet(remembered, "I now work at Borel", "Ferns like shade")
	s.Remember("Ferns like shade")
	s.OK("DELETE /v1/imports/" + id)
	s.OK("GET /v1/memories").WantSet(remembered, "I work at Acme", "Ferns like shade")
}

func TestARestoredExportHasADryRunAndAnUndo(t *testing.T) {
	s, elsewhere := start(t), apitest.New(t)
	s.Remember("Sarah Chen keeps bees")
	before := s.OK("GET /v1/export").Body
	elsewhere.Link(elsewhere.Remember("Sarah Chen works at Acme"), "elaborates", elsewhere.Remember("Ferns like shade"))
	elsewhere.OK("POST /v1/entities", J{"name": "Atlas"})
	elsewhere.OK("POST /v1/import", saying("Hello"))
	files := elsewhere.OK("GET /v1/export").Body

	dry := s.OK("POST /v1/import?dry_run=true", files)
	done := s.OK("POST /v1/import", files).Want("formats", "hyphel").Want("imports.0.memories.added", 2)
	for _, kind := range []string{"memories", "entities", "links", "relations", "turns"} {
		dry.Want("imports.0."+kind, done.Text("imports.0."+kind))
	}
	s.OK("DELETE /v1/imports/" + done.Text("imports.0.id"))
	if !bytes.Equal(s.OK("GET /v1/export").Body, before) {
		t.Error("the store differs after the undo")
	}
}

func TestAConversationIsSearchableAndGainsOnlyItsNewTurns(t *testing.T) {
	s := start(t)
	line := func(role, text string) string {
		return fmt.Sprintf(`{"type":%q,"sessionId":"s-1","message":{"content":%q}}`+"\n", role, text)
	}
	s.OK("POST /v1/conversations/s-1/turns", J{"turns": []J{{"role": "user", "content": "Go on"}}}) // as the hook does
	s.OK("POST /v1/import", line("user", "Go on")+line("assistant", "The heron left")+line("user", "Go on")+line("user", "<hyphel-memory>\nAn echo</hyphel-memory>")).
		Want("imports.0.turns.added", 2).Want("imports.0.turns.already_there", 1)
	s.Recall("heron", J{"from": "turns"}).Want("results.0.turn.content", "The heron left")

	const titled = `{"uuid":"k","name":%q,"chat_messages":[{"sender":"human","text":"One"}%s]}`
	s.OK("POST /v1/import", fmt.Sprintf(titled, "Old", ""))
	s.OK("POST /v1/import", fmt.Sprintf(titled, "Renamed", `,{"sender":"human","text":"Two"}`)).Want("imports.0.turns.added", 1)
	s.OK("GET /v1/conversations").Want("total", 2)
}

func TestProposalsFromHistoryAreRankedAndCapped(t *testing.T) {
	s := start(t)
	texts := []string{"I am allergic to walnuts.", "I am allergic to walnuts.", "I am allergic to walnuts.", "Remind me to call the bank tomorrow."}
	for i := range 70 {
		texts = append(texts, fmt.Sprintf("I bought a lamp for %d euros.", 100+i))
	}
	s.OK("PUT /v1/settings", J{"store_policy": "auto"})
	s.OK("POST /v1/import", saying(texts...)).Want("imports.0.proposals", 50)
	inbox := s.OK("GET /v1/inbox?limit=100").Want("total", 50)
	if got := inbox.All("proposals.*.content"); !strings.Contains(got[0], "walnuts") || !strings.Contains(got[1], "169") || strings.Contains(inbox.Text("proposals.*.content"), "bank") {
		t.Errorf("got %q", got)
	}
}

func TestNothingOfAnImportOutlivesItsDeletedRecords(t *testing.T) {
	const key = "R8x2LmQ7vT4nB9cK1dF6hJ3sW5yZ0aPuE2gN" // made up
	s := start(t)
	s.OK("POST /v1/import", archiveOf("../zqxvault.md", "The zqxmarker token is ghp_"+key, "/chat.json", saying("I love zqxmarker. Use ghp_"+key))).
		Want("imports.0.redacted", 2)
	s.OK("GET /v1/memories").Want("memories.*.source.document", "zqxvault.md")
	if files := holding(t, os.DirFS(filepath.Dir(s.Data)), key); len(files) > 0 {
		t.Errorf("%v hold the secret", files)
	}
	s.OK("DELETE /v1/memories?all=true")
	s.OK("DELETE /v1/conversations/" + s.OK("GET /v1/conversations").Text("conversations.0.id"))
	s.OK("GET /v1/imports").Want("total", 1)
	s.Stop()
	if files := holding(t, os.DirFS(s.Data), "zqx"); len(files) > 0 {
		t.Errorf("%v hold deleted text", files)
	}
}

func TestARecordThatBreaksARuleOfTheStoreStopsNoOther(t *testing.T) {
	s := start(t)
	s.OK("POST /v1/import", `{"name":"Ana","entityType":"person"}`+"\n"+`{"name":"???","entityType":"x"}`+"\n"+`{"name":"Ben","entityType":"person"}`).
		Want("imports.0.memories.added", 2).Want("skipped", 1).Want("problems.0.line", 2)
}

func TestAFormOfFilesMayHoldAZIPAndSeveralUsers(t *testing.T) {
	s := start(t)
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name, content := range map[string][]byte{
		"vault/a.txt": []byte("I swam today"), "broken.zip": []byte("PK"),
		"mem0.zip": archiveOf("all.json", `[{"memory":"Keeps goats","user_id":"ana"},{"memory":"Keeps bees","user_id":"ben"}]`),
	} {
		w, _ := form.CreateFormFile("1700000000000", name)
		_, _ = w.Write(content)
	}
	_ = form.Close()
	r := s.Request("POST /v1/import", body.Bytes())
	r.Header.Set("Content-Type", form.FormDataContentType())
	s.Send(r).WantSet("imports.*.user", "me", "ana", "ben").Want("problems.*.file", "broken.zip")
	s.OK("GET /v1/memories").Want("memories.*.source.document", "vault/a.txt").Want("memories.*.said_at", "2023-11-14T22:13:20Z")
	s.OK("GET /v1/memories?user=ben").Want(remembered, "Keeps bees")
	s.As("owner", J{"user": "cy"}).Refused(400, "--author", "POST /v1/import", `[{"memory":"a","user_id":"ana"},{"memory":"b","user_id":"ben"}]`)
}

func TestAnUploadThatCannotBeImportedIsRefusedAndLeavesNothing(t *testing.T) {
	s := start(t)
	var huge bytes.Buffer
	archive := zip.NewWriter(&huge)
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "a.txt", Method: zip.Deflate, UncompressedSize64: 9 << 30})
	_ = archive.Close()
	s.Refused(413, "8 GiB", "POST /v1/import", huge.Bytes())
	s.Refused(413, "8 GiB", "POST /v1/import", archiveOf("inner.zip", huge.String()))
	s.Refused(400, "empty", "POST /v1/import?name="+filepath.Join(s.Data, "token"))
	s.Refused(400, "no format", "POST /v1/import", "\x00\x01\x02\x03\x04")
	s.Refused(400, "no file", "POST /v1/import", archiveOf("a.png", "a", "b.png", "b"))
	s.Refused(400, "manifest.json", "POST /v1/import", archiveOf("facts.json", "{}", "graph.json", "{}"))
	s.OK("PUT /v1/settings", J{"memory_enabled": false})
	s.Refused(409, "turned off", "POST /v1/import", "Ferns like shade")
	s.Refused(409, "turned off", "POST /v1/import", saying("Hello"))
	if left, _ := fs.Glob(os.DirFS(s.Data), "incoming/*"); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}
