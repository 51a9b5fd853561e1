package api_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

const transcript = "turns.*.content"

func wantForgettingIsWhole(t *testing.T, s *apitest.Server) {
	t.Helper()
	hook := s.As("agent", J{"agent": "claude-code"})
	talk(hook, "hook", "hi there. I live in Quillfeather. Any good bakeries?", "Since you live in Quillfeather, try the market. Rye is nice.")
	talk(s, "chat", "I live in Quillfeather.")
	talk(s, "other", "My sister lives in Quillfeather.", "Is it far?", "do i live in Quillfeather or near it, legally")
	m := s.OK("POST " + firstIn(idle(s)) + "/accept")
	s.OK("POST /v1/inbox/reject", J{"all": true})
	s.Advance(fortnight)
	consolidated(s)

	preview := s.OK("DELETE " + at(m) + "?dry_run=true")
	preview.WantSet("copies.removed.*.text", "I live in Quillfeather.", "I live in Quillfeather.", "Since you live in Quillfeather, try the market.")
	wantHolds(t, preview.Text("copies.withheld.*.text"), "do i live in Quillfeather", "!sister")
	s.OK("GET " + at(m))

	s.OK("DELETE "+at(m)).Want("copies.removed.#", 3)
	s.OK("GET /v1/conversations/hook/turns").Want(transcript, "hi there. Any good bakeries?", "Rye is nice.")
	s.Refused(404, "no conversation", "GET /v1/conversations/chat/turns")
	s.OK("GET /v1/conversations/other/turns").Want("turns.#", 3).Want("turns.2.withheld.0.start", 0)
	consolidated(s)
	wantHolds(t, string(notesIn(s).Body)+string(idle(s).Body)+contextFor(s, "Where do I live?").Text("text"), "!live in Quillfeather")
}

func TestForgettingTakesTheSentencesAndLeavesTheRest(t *testing.T) {
	wantForgettingIsWhole(t, start(t, apitest.FakeModel(t, "fake-64")))
}

func TestNothingOfAForgottenFactIsLeftOnDiskOrProposedAgain(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-64"))
	folder := t.TempDir()
	talk(s, "first", "I have a cat called Quillfeather. I play the oboe.", "Lovely, I'll remember your cat Quillfeather!")
	idle(s).Want("total", 2)
	talk(s, "second", "Remember that I have a cat called Quillfeather", "Noted: Quillfeather.")
	m := s.As("agent").Remember("User has a cat named Quillfeather")
	s.Remember("Ferns like shade")
	s.OK("POST /v1/sync", J{"dir": folder})
	talk(s, "unread", "my cat's called Quillfeather") // its job has not run yet

	s.OK("DELETE "+at(m)+"?dry_run=true").Want("copies.folders.#", 1).Want("copies.proposals", 1)
	s.OK("DELETE "+at(m)).Want("copies.withheld.#", 0).Want("copies.folders.*.problem")
	idle(s).Want(proposed, "I play the oboe.")
	if names := holding(t, os.DirFS(folder), boat); len(names) > 0 || len(holding(t, os.DirFS(folder), "Ferns")) == 0 {
		t.Errorf("the synced folder has it in %v, or has lost the rest", names)
	}
	s.Stop()
	wantGone(t, s, boat)
}

func TestADryRunWithTheTurnShowsAllOfIt(t *testing.T) {
	s := start(t)
	tell(s, "c", "I live in Ghent. I play the oboe.")
	m := s.OK("POST " + firstIn(idle(s)) + "/accept")
	s.OK("DELETE "+at(m)+"?dry_run=true&turn=true").Want("copies.removed.*.text", "I live in Ghent. I play the oboe.").Want("copies.proposals", 1)
}

func TestASentenceThatAnotherMemoryStatesStays(t *testing.T) {
	s := start(t)
	tell(s, "c", "I live in Ghent and I play the oboe.")
	s.Remember("I play the oboe")
	s.OK("DELETE "+at(s.Remember("I live in Ghent"))).Want("copies.removed.#", 0).Want("copies.withheld.*.text", "I live in Ghent and I play the oboe.")
	wantHolds(t, contextFor(s, "Do I live in Ghent?").Text("text"), "!Ghent")
}

func TestABulkDeleteTakesTheSentencesOfAllItsMemories(t *testing.T) {
	s := start(t)
	tell(s, "c", "I live in Ghent.\nI play the oboe.\nI keep bees.")
	s.Remember("I live in Ghent", J{"tags": []string{"old"}})
	s.Remember("I play the oboe", J{"tags": []string{"old"}})
	s.Refused(400, "one or the other", "DELETE /v1/memories/i-live-in-ghent?turn=true&keep_turns=true")
	s.OK("DELETE /v1/memories?tag=old").Want("deleted", 2)
	s.OK("GET /v1/conversations/c/turns").Want(transcript, "I keep bees.")
}

func TestWithheldPassagesOutlastLaterEditsAndAnExport(t *testing.T) {
	s := start(t)
	tell(s, "c", "Café first. I play the oboe. I live in Ghent. I keep bees.")
	s.OK("DELETE " + at(s.Remember("I live in Ghent")) + "?keep_turns=true")
	s.OK("DELETE " + at(s.Remember("I play the oboe")))
	idle(s).Want(proposed, "I keep bees.")
	s.OK("POST /v1/import?user=ana", s.OK("GET /v1/export").Body)
	for _, user := range []string{"me", "ana"} {
		s.OK("GET /v1/conversations/c/turns?user="+user).Want(transcript, "Café first. I live in Ghent. I keep bees.")
		s.As("agent", J{"user": user}).OK("GET /v1/conversations/c/turns").Want(transcript, "Café first. I keep bees.")
	}
}

func TestDeletingASensitiveMemoryBringsNothingIntoView(t *testing.T) {
	s := start(t)
	talk(s, "c", "can I drive with my epilepsy?", "Not within a year of a seizure.")
	s.OK("DELETE "+at(s.Remember("User has epilepsy and takes lamotrigine", J{"sensitive": true}))).Want("copies.withheld.#", 2)
	s.As("agent").OK("GET /v1/conversations/c/turns").Want("turns.#", 0)
}

func TestUndoingAnImportLeavesOtherTurnsAlone(t *testing.T) {
	s := start(t)
	tell(s, "c", "I live in Ghent.")
	s.OK("POST /v1/import", archiveOf("a.txt", "I live in Ghent.\n"))
	s.OK("DELETE /v1/imports/"+s.OK("GET /v1/imports").Text("imports.0.id")).Want("memories", 1)
	s.As("agent").OK("GET /v1/conversations/c/turns").Want(transcript, "I live in Ghent.")
}

func TestAFolderThatADeleteCannotReachIsNamed(t *testing.T) {
	s := start(t)
	folder := filepath.Join(t.TempDir(), "notes")
	m := s.Remember("I live in Ghent")
	s.OK("POST /v1/sync", J{"dir": folder})
	if err := os.Rename(folder, folder+"-moved"); err != nil {
		t.Fatal(err)
	}
	for _, query := range []string{"?dry_run=true", ""} {
		wantHolds(t, s.OK("DELETE "+at(m)+query).Text("copies.folders.*.problem"), "not there")
	}
	if _, err := os.Stat(folder); err == nil {
		t.Error("the folder was made again")
	}
}
