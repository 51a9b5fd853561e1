package importer_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer"
)

func (r *result) wantTexts(t *testing.T, want ...string) *result {
	t.Helper()
	var got []string
	for _, m := range r.memories {
		got = append(got, m.Content)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q\nwith %v", got, want, r.Problems)
	}
	return r
}

func TestAnItemKeepsItsSetting(t *testing.T) {
	for name, c := range map[string]struct {
		file, content string
		want          []string
	}{
		"a heading":               {"MEMORY.md", "# Memory\n## NEVER\n- Run it live\n## Always\n- Test it", []string{"NEVER: Run it live", "Always: Test it"}},
		"nested headings":         {"CLAUDE.md", "# CLAUDE.md - Atlas\n## 2. **Staging**:\n### DB\nPort 5432", []string{"Atlas › Staging › DB: Port 5432"}},
		"several top headings":    {"notes.md", "# Tom\n- Swims\n# Ola\n- Swims", []string{"Tom: Swims", "Ola: Swims"}},
		"a bold heading":          {"notes.md", "**Ideas we rejected**\n\n- Redis\n\nWe chose Badger.", []string{"Ideas we rejected: Redis", "We chose Badger."}},
		"bold over paragraphs":    {"notes.md", "**Avoid**\n\nGlobal state.\n\n__Prefer__\n\nSmall files.", []string{"Avoid: Global state.", "Prefer: Small files."}},
		"a bold sentence":         {"notes.md", "**Never push to main.**\n\nUse pnpm.", []string{"**Never push to main.**", "Use pnpm."}},
		"underlined headings":     {"notes.md", "Never\n-----\nRun it live\n\n<u>Avoid</u>\n- Mocks", []string{"Never: Run it live", "Avoid: Mocks"}},
		"rules between facts":     {"notes.md", "I like tea\n---\nOak is hard\n---\nAsh is pale", []string{"I like tea", "Oak is hard", "Ash is pale"}},
		"a parent item":           {"notes.md", "- Tom\n  - Swims\n  - Food\n    - Hates figs\n- Oak is hard", []string{"Tom: Swims", "Tom › Food: Hates figs", "Oak is hard"}},
		"an item's details":       {"notes.md", "- Deploy only on a weekday morning\n  - unless it is a fix", []string{"Deploy only on a weekday morning\n  - unless it is a fix"}},
		"a sentence's list":       {"notes.md", "You must not do any of these.\n- Force-push\n- Skip CI", []string{"You must not do any of these.\n- Force-push\n- Skip CI"}},
		"steps":                   {"notes.md", "## Release process\n1. Build\n2. Tag\n## Rules\n1. Be brief\n2. Be kind", []string{"Release process: 1. Build\n2. Tag", "Rules: Be brief", "Rules: Be kind"}},
		"a line over its list":    {"notes.md", "**2021**: a cut in the tax\n- Only for high earners", []string{"**2021**: a cut in the tax\n- Only for high earners"}},
		"bold over bold":          {"notes.md", "**Don't:**\n\n**Tests**\n- Mock\n\n**Git**\n- Rebase\n\n**Do:**\n- Lint", []string{"Don't › Tests: Mock", "Don't › Git: Rebase", "Do: Lint"}},
		"a footer":                {"notes.md", "## Tom\n- Swims\n\n---\n\nUpdated in May", []string{"Tom: Swims", "Updated in May"}},
		"bold inside a paragraph": {"notes.md", "**MVCC**\nReads:\n- Never wait\n\nWrites:\n- Wait\n\n**Locks**\nAll wait", []string{"MVCC › Reads: Never wait", "MVCC › Writes: Wait", "Locks: All wait"}},
		"an item that goes on":    {"notes.md", "- Oil the oak\n- The same for ash\n- Wax the elm", []string{"Oil the oak\n- The same for ash", "Wax the elm"}},
		"an empty header":         {"notes.md", "| | |\n|-|-|\n| C | Go |\n| manual | collected |\n\n| | |\n|-|-|\n| **Born** | Faro |\n| **Age** | 40 |", []string{"C: manual; Go: collected", "**Born**; Faro", "**Age**; 40"}},
		"a section's tags": {"notes.md", "<frontend_style>\nBe bold.\n\nAvoid:\n- Purple\n\nUse grids.\n</frontend_style>\n\nOak is hard", []string{
			"frontend style: Be bold.", "frontend style › Avoid: Purple", "frontend style: Use grids.", "Oak is hard",
		}},
		"a struck line's long remark": {"notes.md", "- ~~No backups~~ — they have run each night since May", []string{"(struck out: No backups) — they have run each night since May"}},
		"a label over paragraphs":     {"notes.md", "Tom:\n\nSwims\n\nOak is hard\n\nNEVER:\n\nRun it live\n\nSkip CI", []string{"Tom: Swims", "Oak is hard", "NEVER: Run it live", "NEVER: Skip CI"}},
		"a label over a blank line":   {"a.txt", "NEVER:\n\nRun it live\nSkip CI\n\nOak is hard", []string{"NEVER: Run it live", "NEVER: Skip CI", "Oak is hard"}},
		"a lone heading":              {"notes.md", "# Notes\n## Never use npm in this repository\n## Code Style - What to Avoid Here\n## Tools\n- pnpm", []string{"Never use npm in this repository", "Tools: pnpm"}},
		"a file's name":               {"Sarah Chen.md", "# Contact\n- Swims\n- Sarah Chen rows", []string{"Sarah Chen › Contact: Swims", "Sarah Chen › Contact: Sarah Chen rows"}},
		"a rejected note":             {"Use Redis.md", "---\nstatus: rejected\n---\nKeep sessions in it", []string{"Use Redis › rejected: status: rejected", "Use Redis › rejected: Keep sessions in it"}},
		"a table": {"notes.md", "## Ports\n| Service | Port |\n|-|-|\n| Billing | 8081 |\n| ~~Mail~~ | 25 |\n| [[Search]] | |", []string{
			"Ports: Service: Billing; Port: 8081", "Ports: Service: Search",
		}},
		"only front matter": {"Tom.md", "---\nbirthday: 3 March\ntags: [friend]\naddress:\n  city: Bergen\ncssclasses: wide\n---\n", []string{"Tom: address city: Bergen", "Tom: birthday: 3 March"}},
		"checkboxes":        {"notes.md", "- [ ] Passport renewed\n- [x] Book the ferry\n- [rejected] Use Redis", []string{"Passport renewed (to do)", "Book the ferry (done)", "[rejected] Use Redis"}},
		"a name column":     {"a.csv", "Name,Note,Age\nTom,Swims,\nOla,Swims,40", []string{"Tom: Swims", "Ola (Age: 40): Swims"}},
		"other columns":     {"a.csv", "text,env,status,notes\nUse Redis,staging,rejected,too dear\nI swim,pool,,", []string{"(env: staging; status: rejected; notes: too dear) Use Redis", "I swim (env: pool)"}},
		"other fields":      {"a.json", `[{"text":"Swims","first_name":"Tom","blood_type":"A","row_id":7,"metadata":{"club":"Bergen"}}]`, []string{"Tom (blood_type: A; club: Bergen): Swims"}},
		"several authors":   {"a.csv", "author,text\nTom,I swim\nOla,Oak is hard", []string{"Tom said: I swim", "Oak is hard"}},
		"plain text": {"a.txt", "NEVER:\n- Run it live\n\n- Skip CI\nOak is hard\n\nTom\n===\nSwims\n- Food\n  - Hates figs", []string{
			"NEVER: Run it live", "NEVER: Skip CI", "Oak is hard", "Tom: Swims", "Tom › Food: Hates figs",
		}},
		"lines under a name": {"a.txt", "Tom:\nSwims\nLives in Bergen\n\nOak is hard", []string{"Tom: Swims", "Tom: Lives in Bergen", "Oak is hard"}},
		"the last telling":   {"a.txt", "I live in Porto\nI live in Berlin\nI live in Porto", []string{"I live in Berlin", "I live in Porto"}},
	} {
		t.Run(name, func(t *testing.T) {
			for _, save := range waysOfSaving {
				read(t, importer.Options{}, file(c.file, save(c.content))).wantTexts(t, c.want...).wantProblems(t)
			}
		})
	}
}

func TestSyntaxIsNotContent(t *testing.T) {
	const note = "%% a comment\n\n- of several blocks\n%%\n- Oak is hard %% check %% ^a1b2\n- ~~Ash is dark~~\n  - and heavy\n- ~~Paint the shed~~ (done)\n- Lives in ~~Oslo~~ Bergen\n" +
		"- [00:12:40] Elm is ==tough==\n- Keep `%%d` and `~~x~~`, and ~5 to ~10\n- weight:: 4 kg\n\nCreated {{date:YYYY}}\n\n```dataview\nLIST FROM #wood\n```\n\n" +
		"> [!warning] Yew is toxic\n\n![logo](logo.png)\n\nSource:\n![](data:image/png;base64,iVBORw0KGgo)\n\n## ~~Old stock~~\n- Pine"
	read(t, importer.Options{}, file("notes.md", note)).want(t,
		"Oak is hard", "Lives in Bergen", "Elm is tough", "Keep `%%d` and `~~x~~`, and ~5 to ~10", "weight: 4 kg", "warning: Yew is toxic")
	r := read(t, importer.Options{}, file("Template.md", "---\ntags: [daily]\n---\n# {{title}}\n<% tp.date.now() %>")).want(t)
	if len(r.Notices) != 1 || !strings.Contains(r.Notices[0], "nothing to remember") {
		t.Errorf("got the notices %q", r.Notices)
	}
}

func TestASettingIsBoundedAndKeepsItsBan(t *testing.T) {
	long := strings.Repeat("word ", 5000)
	var nested strings.Builder
	for depth := range 30 {
		nested.WriteString(strings.Repeat("  ", depth) + "- " + map[bool]string{true: "Never", false: "Level " + strings.Repeat("i", depth)}[depth == 9] + "\n")
	}
	for _, text := range []string{"## " + long + "never " + long + "\n- Swim", nested.String(), "## Never\n" + strings.Repeat(long, 3)} {
		r := read(t, importer.Options{}, file("notes.md", text))
		for _, m := range r.memories {
			if setting := m.Source.Setting; len(setting) > 300 || !strings.Contains(strings.ToLower(setting), "never") || !strings.HasPrefix(m.Content, setting) || len(m.Content) > graph.MaxMemoryBytes {
				t.Errorf("got the setting %q", setting)
			}
		}
		if len(r.memories) == 0 {
			t.Errorf("nothing of %.40q", text)
		}
	}
}

func TestAHeadingsSecretAndPrivateTextAreInNoItem(t *testing.T) {
	key := "ghp_" + strings.Repeat("aB3xY9", 6)
	r := read(t, importer.Options{}, file("notes.md", "## "+strings.Repeat("word ", 17)+key+strings.Repeat(" word", 40)+"\n- Swim\n## Tom <private>Ash</private>\n- Rows\n- <private>Dives</private>"))
	if all := strings.Join(r.lines, "\n"); len(r.lines) != 2 || strings.Contains(all, "aB3") || r.lines[1] != "Tom: Rows" {
		t.Errorf("got %q", r.lines)
	}
}
