package main

import (
	"archive/zip"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// restoreImported restores testdata/imported1.zip, and returns the folder that it is unpacked in. It holds
// files, a synced folder, and the backup of a format 1 store that had imported and synced them. The owner
// had then reworded "Plays the oboe". It is never made again.
func restoreImported(t *testing.T) (home, string) {
	t.Parallel()
	archive, err := zip.OpenReader("testdata/imported1.zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	h, dir := anotherHome(t), t.TempDir()
	if err := os.CopyFS(dir, archive); err != nil {
		t.Fatal(err)
	}
	h.env = withReader(t)
	h.run("restore", filepath.Join(dir, "backup"))
	return h, dir
}

func (h home) wantListed(flags string, want ...string) {
	h.t.Helper()
	var page struct{ Memories []struct{ Content string } }
	if err := json.Unmarshal([]byte(h.run(strings.Fields("list --json --limit 100 "+flags)...)), &page); err != nil {
		h.t.Fatal(err)
	}
	var got []string
	for _, m := range page.Memories {
		got = append(got, m.Content)
	}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		h.t.Errorf("list %s: got %q", flags, got)
	}
}

func (h home) wantOutput(command string, wants ...string) {
	h.t.Helper()
	got := h.run(strings.Split(command, "|")...)
	for _, want := range wants {
		if !strings.Contains(got, want) {
			h.t.Errorf("%s: want %q in %s", command, want, got)
		}
	}
}

func TestImportingAgainMendsWhatFormat1Stored(t *testing.T) {
	h, dir := restoreImported(t)
	again := "import|" + filepath.Join(dir, "files")
	h.wantOutput(again+"|--dry-run", "3 to add", "Would mend 13 records", "Would archive 9 memories")
	h.wantOutput(again, "3 added", "Mended 13 records", "Archived 9 memories")
	h.wantListed("",
		"NEVER: Run migrations against the live database", "Staging: Region: eu-west-1", "Production: Region: us-east-2",
		"Tom: Allergic to peanuts", "Tom: Lives in Bergen", "Ola: Allergic to peanuts", "Ola: Lives in Tromsø", "Ola plays the cor anglais",
		"Ola › Ideas we rejected: Store the sessions in Redis", "The kettle is descaled in May", "Service: Billing; Port: 8081", "Service: Search; Port: 9200",
		"Sarah Chen: Keeps bees", "Ines Duarte: Works at Borel", "Piet Smit: Works at Acme", "I live in Porto", "Has switched to rooibos", "The survey covers twelve reefs.")
	h.wantListed("--layer identity", "I live in Porto")
	h.wantListed("--project Reefs --tag 00:12:40")
	h.wantOutput("recall|twelve reefs", "Reefs")
	h.wantOutput("conversations|chatgpt-spring-trip-d0f631ca", "Spring trip", "Try Lisbon in May")
	if third := h.run(strings.Split(again, "|")...); !strings.Contains(third, "0 added, 20 already there") || !strings.Contains(third, "0 added, 6 already there") || strings.Contains(third, "Mended") {
		t.Errorf("a third import: %s", third)
	}
	h.run("check")
}

func TestAFolderThatFormat1SyncedGoesOnWithoutTwins(t *testing.T) {
	h, dir := restoreImported(t)
	sync, index := "sync|--user|ben|"+filepath.Join(dir, "synced"), filepath.Join(dir, "synced", "MEMORY.md")
	items := func() (text, withoutStamp string) {
		raw, err := os.ReadFile(index)
		if err != nil {
			t.Fatal(err)
		}
		withoutStamp, _, _ = strings.Cut(string(raw), "<!-- hyphel page")
		return string(raw), withoutStamp
	}
	_, before := items()
	h.wantOutput(sync, "MEMORY.md:4: it stands under a ban")
	text, after := items()
	if after != before {
		t.Errorf("the file became\n%s", after)
	}
	h.wantOutput(sync, "Nothing changed")
	if err := os.WriteFile(index, []byte(strings.Replace(text, "Fridays", "a Friday", 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	h.wantOutput(sync, "1 memory edited", "changed wiki/Global memories.md:")
	h.wantListed("--user ben", "NEVER: Deploy on a Friday", "The hose is in the shed", "It leaks at the tap", "The ferns like shade")
}

func TestATranscriptBegunInASubfolderIsItsRepositorys(t *testing.T) {
	t.Parallel()
	h, root := anotherHome(t), filepath.Join(t.TempDir(), "shop")
	for _, dir := range []string{".git", "src"} {
		if err := os.MkdirAll(filepath.Join(root, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	line, _ := json.Marshal(map[string]any{"type": "user", "sessionId": "s", "cwd": filepath.Join(root, "src"), "message": map[string]string{"content": "Hello"}})
	if err := os.WriteFile(filepath.Join(root, "s.jsonl"), line, 0o600); err != nil {
		t.Fatal(err)
	}
	h.run("import", filepath.Join(root, "s.jsonl"))
	h.wantOutput("conversations", "📁 shop-")
}
