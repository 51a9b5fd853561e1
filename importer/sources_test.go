package importer_test

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/importer"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/workspace"
)

// A result is a sink that writes each record as a line, with the fields that it has.
type result struct {
	*importer.Report
	format   string
	lines    []string
	memories []intake.ImportedMemory
}

func (r *result) Reading(format string) { r.format = format }

func stamp(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return strings.TrimSuffix(t.UTC().Format("2006-01-02T15:04"), "T00:00")
}

func (r *result) Remember(_ context.Context, m intake.ImportedMemory) error {
	var names, claims []string
	for _, n := range m.Entities {
		names = append(names, strings.TrimPrefix(n.Type+":"+n.Name, ":"))
	}
	for _, c := range m.Claims {
		claims = append(claims, c.Label+" "+m.Entities[c.To].Name)
	}
	line := m.Content
	for _, field := range [][2]any{
		{"said", stamp(m.SaidAt)}, {"project", m.Project}, {"user", m.User}, {"author", m.Source.Author}, {"agent", m.Source.Agent}, {"link", m.Source.Link},
		{"tags", strings.Join(m.Tags, ",")}, {"entities", strings.Join(names, ",")}, {"claims", strings.Join(claims, ",")}, {"category", string(m.Category)},
		{"trace", string(m.Trace)}, {"importance", *cmp.Or(m.Importance, new(0.0))}, {"archived", m.Archived}, {"pinned", m.Pinned}, {"sensitive", m.Sensitive},
	} {
		if value := field[1]; value != "" && value != false && value != 0.0 {
			line += fmt.Sprintf(" | %s=%v", field[0], value)
		}
	}
	r.lines, r.memories = append(r.lines, line), append(r.memories, m)
	return nil
}

func (r *result) Retract(context.Context, intake.ImportedMemory) error { return nil }

func (r *result) RetractFiles(context.Context, func(string) bool) error { return nil }

func (r *result) Projects(context.Context) (map[string]bool, error) {
	return map[string]bool{workspace.OfRoot("/srv/atlas"): true}, nil
}

func (r *result) Observe(_ context.Context, c intake.ImportedConversation) error {
	r.lines = append(r.lines, strings.Join(strings.Fields("in "+cmp.Or(c.Title, c.Agent)+" "+c.Project), " "))
	for _, u := range c.Turns {
		r.lines = append(r.lines, fmt.Sprintf("%s %s: %s", stamp(u.SaidAt), strings.TrimSpace(string(u.Role)+" "+u.Speaker), u.Content))
	}
	return nil
}

func file(name, content string) importer.File {
	return importer.File{Name: name, Size: int64(len(content)), Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(content)), nil }}
}

// fixture returns a file of testdata, or a folder's, saved in some way.
func fixture(t testing.TB, name string, save func(string) string) (files []importer.File) {
	t.Helper()
	err := fs.WalkDir(os.DirFS("testdata"), name, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		raw, err := os.ReadFile(path.Join("testdata", name))
		files = append(files, file(name, save(string(raw))))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func asIs(text string) string { return text }

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func read(t testing.TB, o importer.Options, files ...importer.File) *result {
	t.Helper()
	r := &result{Report: importer.NewReport()}
	if err := importer.Read(t.Context(), files, r, r.Report, o); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *result) want(t *testing.T, lines ...string) *result {
	t.Helper()
	if !slices.Equal(r.lines, lines) {
		t.Errorf("got\n%s\nwant\n%s\nwith %v", strings.Join(r.lines, "\n"), strings.Join(lines, "\n"), r.Problems)
	}
	return r
}

// wantProblems checks the start of each problem's "line: reason".
func (r *result) wantProblems(t *testing.T, want ...string) {
	t.Helper()
	if !slices.EqualFunc(r.Problems, want, func(p importer.Problem, want string) bool {
		return strings.HasPrefix(fmt.Sprintf("%d: %s", p.Line, p.Reason), want)
	}) {
		t.Errorf("got the problems %v, want %q", r.Problems, want)
	}
}

var fixtures = []struct {
	name, format string
	want         []string
}{
	{"memory.jsonl", "mcp-memory", []string{
		"Inês Duarte works_at Borel Labs | tags=Inês Duarte,Borel Labs | entities=person:Inês Duarte,org:Borel Labs",
		"Inês Duarte is of type Person | tags=Inês Duarte | entities=person:Inês Duarte",
		"Inês Duarte: Keeps bees | tags=Inês Duarte | entities=person:Inês Duarte",
		"Inês Duarte: Was in Porto yesterday | said=2023-05-24T09:00 | tags=Inês Duarte | entities=person:Inês Duarte",
		"Borel Labs is of type organization | tags=Borel Labs | entities=org:Borel Labs",
		"Borel Labs funds Atlas | tags=Borel Labs,Atlas | entities=org:Borel Labs,Atlas",
	}},
	{"mem0.json", "mem0", []string{
		"Prefers a café with a window seat | said=2024-07-20T08:30 | project=travel | author=alex | agent=planner | tags=food | category=preference",
		"Flew to Oslo yesterday | said=2024-03-14T10:00 | author=alex",
	}},
	{"openmemory.json", "openmemory", []string{
		"Edits code in Helix | said=2025-02-01T08:00 | agent=cursor | tags=tools",
		"Owns a red bicycle | said=2025-02-02T08:00 | agent=cursor | archived=true",
		"Rents a desk in Faro | said=2025-02-03T08:00 | agent=cursor | archived=true",
	}},
	{"chatgpt", "chatgpt", []string{
		"I run a café in Braga | said=2023-05-24T09:00 | agent=chatgpt",
		"Use metric units | said=2023-05-24T09:00 | agent=chatgpt | category=preference",
		"in Sourdough rescue",
		"2023-05-24T09:00 user: I am allergic to walnuts. Why is this loaf flat?", "2023-05-24T09:00 assistant: The starter was too cold.",
		"in chatgpt", "2023-11-14T22:13 user: Name a heron.", "2023-11-14T22:14 assistant: The grey heron.",
	}},
	{"claude", "claude", []string{
		"in Tide tables", "2025-01-05T10:00 user: When is low tide at Nazaré?", "2025-01-05T10:01 assistant: At six.",
		"Zoë is a marine biologist. | agent=claude | tags=Work context", "She dives on Sundays | agent=claude | tags=Work context",
		"The survey covers twelve reefs. | project=Reefs | agent=claude",
	}},
	{"transcript.jsonl", "claude-code", []string{
		"in A fix " + workspace.OfRoot("/srv/shop"), "2025-06-14T11:00 user: Why is the café page slow?", "2025-06-14T11:02 assistant: It lacks an index.",
	}},
	{"slack", "slack", []string{
		"in #general, 2024-03-14", "2024-03-14T09:00 user Zoë Marsh: @Tom I moved to Faro & sold the boat (https://example.com/boat)", "2024-03-14T09:01 assistant Builds: It passed",
	}},
	{"telegram.json", "telegram", []string{"in Café plans", "2024-03-14T09:00 user Zoë: I open at seven"}},
	{"whatsapp.txt", "whatsapp", []string{
		"in WhatsApp chat of Zoë, Tom", "2024-03-14T09:00 user Zoë: I sold the boat\nand the café", "2024-04-01T21:30 user Tom: Note: no joke",
	}},
	{"log.jsonl", "chat", []string{"in chat", "2024-03-14T09:00 user: Guess my café", "2024-03-14T09:00 assistant: You may own a bakery"}},
	{"gateway", "memory-md", []string{
		"Zoë takes her coffee black | trace=semantic", "The office is in Braga | trace=semantic",
		"Renewed the passport (done) | tags=done | trace=episodic", "Run the linter before a commit | trace=procedural",
	}},
	{"claude-memory", "memory-md", []string{
		"Deploys: never on Fridays", "Do not mock the database.\n\n**Why:** a mock once hid a broken migration. | tags=feedback | category=preference",
	}},
	{"notes", "markdown", []string{
		"To deploy:\n1. Build\n2. Ship\n```sh\n# not a heading\nmake [[all]]\n``` | said=2024-05-02",
		"Zoë Marsh: We met at the lab, and she\nshowed me the #reef tank. | said=2024-03-01 | author=Inês | tags=friend,reef | entities=person:Zoë Marsh,Borel Labs | claims=links_to Borel Labs",
		"Zoë Marsh: Likes oat milk | said=2024-03-01 | author=Inês | tags=friend | entities=person:Zoë Marsh | category=preference",
		"Zoë Marsh works at Borel Labs | said=2024-03-01 | author=Inês | tags=friend | entities=person:Zoë Marsh,Borel Labs | claims=works_at Borel Labs",
	}},
	{"facts.txt", "text", []string{
		"The café opens at seven.", "Zoë has the spare key", "The boiler was serviced by the landlord, who says that it will last another winter.",
	}},
	{"facts.csv", "csv", []string{
		"The café opens at seven, or so | said=2024-03-14 | project=shop | author=Zoë | tags=hours,front | importance=0.8",
		"She said \"no\"\non two lines | said=2024-04-02 | author=Inês | importance=0.25 | archived=true",
	}},
	{"facts.jsonl", "json", []string{
		"The café opens at seven | said=2024-03-14 | link=https://example.com/hours | tags=hours | pinned=true",
		"The safe is behind the map | said=2024-04-02 | sensitive=true",
	}},
}

func TestEveryFormatReadsTheSameHoweverItWasSaved(t *testing.T) {
	for _, c := range fixtures {
		for way, save := range waysOfSaving {
			t.Run(c.name+"/"+way, func(t *testing.T) {
				r := read(t, importer.Options{}, fixture(t, c.name, save)...).want(t, c.want...)
				if r.wantProblems(t); r.format != c.format {
					t.Errorf("it was taken for %s", r.format)
				}
			})
		}
	}
}

func TestAFormatIsKnownByItsContentAndNotItsName(t *testing.T) {
	for _, c := range fixtures {
		if files := fixture(t, c.name, asIs); len(files) == 1 {
			files[0].Name = "download.txt"
			read(t, importer.Options{}, files...).want(t, c.want...)
		}
	}
}
