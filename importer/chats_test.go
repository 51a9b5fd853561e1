package importer_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/importer"
	"github.com/hyphel-memory/hyphel/internal/workspace"
)

func TestAChatLogIsAConversationInAnyShape(t *testing.T) {
	const messages = `[{"role":"user","content":"Hi"},{"role":"tool","content":"42"},{"role":"assistant","content":"Hello"}]`
	for _, log := range []string{
		messages, `{"messages":` + messages + `}`, `[{"messages":` + messages + `}]`,
		`{"conversations":[{"from":"human","value":"Hi"},{"from":"gpt","value":"Hello"}]}`,
		`[{"role":"user","parts":[{"text":"Hi"}]},{"role":"model","parts":["Hello"]}]`, "role,content\nuser,Hi\nassistant,Hello", "role,content\n,Hi\nsystem,Be brief\nassistant,Hello",
	} {
		read(t, importer.Options{}, file("log", log)).want(t, "in chat", " user: Hi", " assistant: Hello").wantProblems(t)
	}
	for name, log := range map[string]string{
		"a.json": `[{"speaker":"Tom","text":"I swim","time":"2024-03-14 09:00"}]`,
		"b.json": `{"messages":[{"author":{"name":"Tom"},"content":"I swim","timestamp":"2024-03-14T09:00:00Z"}]}`,
		"a.csv":  "date,sender,message\n2024-03-14 09:00,Tom,I swim",
	} {
		read(t, importer.Options{}, file(name, log)).want(t, "in chat", "2024-03-14T09:00 user Tom: I swim")
	}
	read(t, importer.Options{}, file("a.jsonl", `{"title":"One","messages":`+messages+"}\n"+`{"count":3}`)).
		want(t, "in One", " user: Hi", " assistant: Hello").wantProblems(t, "2: is no message")
}

func TestWhatsAppIsReadFromEitherKindOfPhone(t *testing.T) {
	const iPhone = "[3/14/24, 9:00:05\u202fPM] Club: \u200eMessages and calls are end-to-end encrypted.\n\u200e[3/14/24, 9:01:00\u202fPM] Tom: \u200eimage omitted\n[3/14/24, 9:02:00\u202fPM] ~\u202fOla: I swim"
	for _, chat := range []string{iPhone, "14.03.24, 21:02 - Ola: I swim", "2024-03-14, 9:02 p. m. - Ola: I swim"} {
		read(t, importer.Options{}, file("_chat.txt", chat)).want(t, "in WhatsApp chat of Ola", "2024-03-14T21:02 user Ola: I swim").wantProblems(t)
	}
	read(t, importer.Options{}, file("a.txt", "Copied\n14/03/2024,\u00a009:00 - Ola: Hi\n14/03/2024, 09:01 - Ola: I swim ")).
		want(t, "in WhatsApp chat of Ola", "2024-03-14T09:00 user Ola: Hi", "2024-03-14T09:01 user Ola: I swim").wantProblems(t, "1: comes before the first message")
	ambiguous := file("WhatsApp Chat with Ola.txt", "01/01/2024, 09:00 - Ola: Hi\n01/02/2024, 09:00 - Ola: I swim")
	read(t, importer.Options{}, ambiguous).want(t).wantProblems(t, "0: has dates that could have the day or the month first; import again with --date-order")
	read(t, importer.Options{DateOrder: importer.DayFirst}, ambiguous).want(t, "in WhatsApp Chat with Ola", "2024-01-01T09:00 user Ola: Hi", "2024-02-01T09:00 user Ola: I swim")
}

func TestTelegramsWholeAccountGivesEachChat(t *testing.T) {
	const chat = `{"name":"Tom","type":"personal_chat","id":1,"messages":[{"type":"message","date":"2024-03-14T09:00:00","from":"Tom","forwarded_from":"Ola","text":"I swim"}]}`
	read(t, importer.Options{}, file("result.json", `{"about":"Your data","chats":{"list":[`+chat+`]}}`)).want(t, "in Tom", "2024-03-14T09:00 user Ola, forwarded by Tom: I swim")
}

func TestATranscriptKeepsWhatWasTypedDuringATurnAndFindsItsRepository(t *testing.T) {
	transcript := file("s.jsonl", `{"type":"user","sessionId":"s","cwd":"/srv/atlas/web/src","message":{"content":"Go"}}
{"type":"attachment","sessionId":"s","attachment":{"type":"queued_command","prompt":"And use tabs"}}
{"type":"attachment","sessionId":"s","attachment":{"type":"queued_command","commandMode":"task-notification","prompt":"A task ended"}}
{"type":"custom-title","sessionId":"s","customTitle":"Tabs"}`)
	read(t, importer.Options{}, transcript).want(t, "in Tabs "+workspace.OfRoot("/srv/atlas"), " user: Go", " user: And use tabs")
	read(t, importer.Options{Repositories: map[string]string{workspace.OfRoot("/srv/atlas/web/src"): "web-1"}}, transcript).want(t, "in Tabs web-1", " user: Go", " user: And use tabs")
}

func TestChatGPTsMarksKeepTheirWordsAndItsUploadsArePassedOver(t *testing.T) {
	const text = `Try \ue200entity\ue202[\"city\",\"Lisbon\",0]\ue201 in May\ue200cite\ue202turn0search1\ue201, says \ue200url\ue202Lonely Guide\ue202https://example.com\ue201`
	r := read(t, importer.Options{},
		file("User Online Activity/Conversations__a-0001.zip/conversations-000.json", `[{"id":"c","mapping":{"a":{"message":{"author":{"role":"assistant"},"content":{"parts":["`+text+`"]}}}}}]`),
		file("User Online Activity/Files__a-0001.zip/essay.txt", "I am a dragon"), file("Contact Info/notes.txt", "A street"),
	).want(t, "in chatgpt", " assistant: Try Lisbon in May, says Lonely Guide")
	if r.Ignored != 2 {
		t.Errorf("it passed over %q", r.IgnoredFiles)
	}
}

func TestClaudesExportInPartsGivesEveryMemoryAndNoArtifact(t *testing.T) {
	const (
		id       = "0a1b2c3d-0000-4000-8000-000000000001"
		manifest = `{"data_files":[{"filename":"memories-000.zip","export_url":"https://example.com/1"}]}`
		memories = `{"conversations_memory":"**Personal context**\n\nLives in Faro","project_memories":{"` + id + `":"Covers twelve reefs"},"memory_files":[
			{"path":"/people/sarah-chen.md","content":"- [stated] Keeps bees","updated_at":"2026-08-20T09:00:00Z"},
			{"path":"/projects/` + id + `/boats.md","content":"## Never\n- Anchor on coral"}]}`
	)
	for _, zip := range []func(string) string{
		func(part string) string { return part + "-000.zip/" }, func(part string) string { return part + "-000/" }, func(string) string { return "" },
	} {
		read(t, importer.Options{},
			file("manifest-1.json", manifest), file(zip("conversations")+"conversations.json", "[]"), file(zip("light_metadata")+"users.json", `[{"uuid":"u"}]`),
			file(zip("memories")+"memories/"+id+".json", memories), file(zip("frames")+"artifacts/story.md", "I am a dragon"),
			file(zip("projects")+"projects/"+id+".json", `{"uuid":"`+id+`","name":"Reefs","docs":[{"content":"A manual"}]}`),
		).want(t,
			"Lives in Faro | agent=claude | tags=Personal context", "Covers twelve reefs | project=Reefs | agent=claude",
			"Sarah Chen: Keeps bees | said=2026-08-20T09:00 | agent=claude | entities=person:Sarah Chen", "boats › Never: Anchor on coral | project=Reefs | agent=claude",
		).wantProblems(t)
	}
	read(t, importer.Options{}, file("manifest-1.json", manifest)).wantProblems(t, "0: is only the manifest of a Claude export; download the ZIP files")
}

func TestOnePageOfSeveralGetsAWarning(t *testing.T) {
	for page, want := range map[string]string{
		`{"count":120,"next":"https://example.com/?page=2","previous":null,"results":[{"id":"a","memory":"a"}]}`: "with 1 of 120 memories",
		`{"results":[{"id":"a","memory":"a"}],"has_more":true}`:                                                  "one page of several",
		`{"count":1,"next":null,"previous":null,"results":[{"id":"a","memory":"a"}]}`:                            "",
	} {
		r := read(t, importer.Options{}, file("a.json", page)).want(t, "a")
		if warned := slices.ContainsFunc(r.Notices, func(n string) bool { return strings.Contains(n, want) }); warned != (want != "") {
			t.Errorf("%s: got %q", page, r.Notices)
		}
	}
}
