package api_test

import (
	"os"
	"strings"
	"testing"
)

func TestItemsUnderDifferentHeadingsAreEachTrue(t *testing.T) {
	s := start(t)
	s.Remember("I live in Oslo")
	s.OK("POST /v1/import?name=MEMORY.md", "## NEVER\n- Run migrations against the live database\n## Staging\n- Region: eu-west-1\n## Production\n- Region: us-east-2\n"+
		"## Tom\n- Allergic to peanuts\n- Lives in Bergen\n## Xiomara\n- Allergic to peanuts\n- Lives in Faro\n## Ideas we rejected\n- The port is 80\n- The port is 81\n## Core Components\n- Small\n## Columnar Databases\n### References\n- A book\n## trashbin (Spicetify extension)\n- Small")
	s.Settle()
	s.OK("GET /v1/memories").Want("total", 13)
	s.OK("GET /v1/conflicts").Want("total", 0)
	s.OK("GET /v1/memories?layer=identity").Want(remembered, "I live in Oslo")
	s.OK("GET /v1/memories?entity=person:xiomara&layer=people").WantSet(remembered, "Xiomara: Allergic to peanuts", "Xiomara: Lives in Faro")
	s.OK("GET /v1/entities").WantSet("entities.*.name", "Oslo", "Tom", "Bergen", "Xiomara", "Faro", "me", "peanuts")
	if block := s.OK("POST /v1/context", J{"message": "Shall I run migrations against the live database?"}).Text("text"); !strings.Contains(block, "NEVER: Run migrations") {
		t.Errorf("got the block %q", block)
	}
}

func TestAnItemInASettingIsStillRetiredByNewsOfItsOwnSubject(t *testing.T) {
	s := start(t)
	s.OK("POST /v1/import?name=notes.md&saved_at=2024-01-01T00:00:00Z", "## Tom\n- Lives in Bergen\n## Ola\n- Lives in Bergen\n## Staging\n- Region: eu-west-1\n## Story\n- I work at Acme")
	s.OK("POST /v1/import?name=notes.md&saved_at=2024-02-01T00:00:00Z", "## Staging\n- Region: us-east-2\n## Test\n- Port: 80\n- Port: 81")
	s.Remember("Tom moved to Oslo")
	s.Remember("I now work at Borel")
	s.Settle()
	s.OK("GET /v1/memories?lifecycle=superseded").WantSet(remembered, "Tom: Lives in Bergen", "Staging: Region: eu-west-1", "Story: I work at Acme")
	s.OK("GET /v1/conflicts").Want("total", 1)
}

func TestAnItemIsTheOwnersIdentityOnlyIfItOrItsFileSaysSo(t *testing.T) {
	s := start(t)
	for user, c := range map[string][3]string{
		"says so": {"a.txt", "I live in Faro", "identity"}, "no subject": {"a.txt", "Lives in Faro", "facts"},
		"a profile": {"USER.md", "- Lives in Faro", "identity"}, "about me": {"notes.md", "## About me\n- Lives in Faro", "identity"},
		"mem0": {"a.json", `[{"id":"a","memory":"Lives in Faro"}]`, "identity"}, "another in a profile": {"USER.md", "## Tom\n- Lives in Faro", "people"},
		"her note": {"Sarah Chen.md", "- Lives in Faro", "people"}, "a name column": {"a.csv", "Name,Note\nTom,Lives in Faro", "people"},
	} {
		scope := "?user=" + strings.ReplaceAll(user, " ", "-")
		s.OK("POST /v1/import"+scope+"&name="+strings.ReplaceAll(c[0], " ", "+"), c[1])
		s.OK("GET /v1/memories"+scope).Want("memories.*.layer", c[2])
	}
}

func TestAnUndatedFactThatChangesBackEndsUpTrue(t *testing.T) {
	s := start(t)
	const two, three = "I live in Porto\nI live in Berlin", "I live in Porto\nI live in Berlin\nI live in Porto"
	for user, files := range map[string][]string{"once": {three, three}, "appended": {two, three, three}, "table": {"content\n" + three}} {
		for _, text := range files {
			s.OK("POST /v1/import?user="+user, text)
			s.OK("GET /v1/memories?user=" + user) // which waits for the comparisons
		}
		s.OK("GET /v1/memories?user="+user).Want(remembered, "I live in Porto")
	}
}

func TestARecordThatWasReplacedIsSuperseded(t *testing.T) {
	s := start(t)
	s.OK("POST /v1/import", `[{"id":"b","memory":"Has switched to rooibos"},{"id":"a","memory":"Drinks coffee","replaced_by":"b"},{"id":"c","memory":"Owns a van","replaced_by":"gone"}]`)
	s.OK("GET /v1/memories").Want(remembered, "Has switched to rooibos")
	s.OK("GET /v1/memories?lifecycle=superseded").Want(remembered, "Drinks coffee")
	s.OK("GET /v1/memories?lifecycle=archived").Want(remembered, "Owns a van")
}

func TestAPreviewShowsTextsAsStoredWithWhomTheyAreAboutAndFor(t *testing.T) {
	s := start(t)
	s.OK("POST /v1/import?dry_run=true", archiveOf("Tom.md", "- Allergic to peanuts", "a.json", `[{"memory":"Keeps goats","user_id":"ana"},{"memory":"Keeps bees","user_id":"ben"}]`)).
		Want("samples.*.text", "Tom: Allergic to peanuts", "Keeps goats", "Keeps bees").Want("samples.*.user", "me", "ana", "ben").
		Want("samples.0.about", "Tom").Want("samples.0.about_user").Want("samples.1.about_user", true)
	var long strings.Builder
	for i := range 100 {
		long.WriteString("Oak " + strings.Repeat("i", i+1) + " is hard\n")
	}
	s.OK("POST /v1/import?dry_run=true", long.String()).Want("samples.*.line", 1, 17, 33, 49, 65, 81, 97)
}

func TestAnotherPersonsWordsAreProposedOnlyUnderTheirName(t *testing.T) {
	s := start(t)
	s.OK("POST /v1/import", "14/03/2024, 09:00 - Tom: I am allergic to walnuts.").Want("imports.0.memories.added", 0)
	if got := s.OK("GET /v1/inbox").Text("proposals.*.content"); !strings.HasPrefix(got, "Tom said: ") {
		t.Errorf("got %q", got)
	}
}

func TestATitleIsKeptRedactedExportedAndDeletedWithTheWordsThatItMayRepeat(t *testing.T) {
	s := start(t)
	key := "ghp_" + strings.Repeat("aB3xY9", 6)
	s.OK("POST /v1/import", `{"uuid":"k","name":"Zqxberry allergy `+key+`","chat_messages":[{"sender":"human","text":"I am allergic to zqxberries."},{"sender":"assistant","text":"Noted."}]}`)
	listed := s.OK("GET /v1/conversations")
	title := listed.Text("conversations.0.title")
	if !strings.HasPrefix(title, "Zqxberry allergy [redacted") {
		t.Fatalf("got the title %q", title)
	}
	s.OK("GET /v1/conversations/"+listed.Text("conversations.0.id")+"/turns").Want("title", title)
	s.As("agent").OK("GET /v1/conversations").Want("total", 1).Want("conversations.0.title")
	s.OK("POST /v1/import?user=copy", s.OK("GET /v1/export").Body)
	s.OK("GET /v1/conversations?user=copy").Want("conversations.0.title", title)
	s.OK("DELETE /v1/users/copy")

	s.OK("POST /v1/import", `{"uuid":"l","name":"I am allergic to zqxberries","chat_messages":[{"sender":"human","text":"Hello"}]}`+"\n"+
		`{"uuid":"m","name":"Ferns","chat_messages":[{"sender":"human","text":"Hello"}]}`)
	s.OK("DELETE " + at(s.Remember("I am allergic to zqxberries.")))
	s.OK("GET /v1/conversations").Want("total", 3).Want("conversations.*.title", "Ferns")
	s.Stop()
	if files := holding(t, os.DirFS(s.Data), "qxberry allergy"); len(files) > 0 {
		t.Errorf("%v hold the title", files)
	}
}
