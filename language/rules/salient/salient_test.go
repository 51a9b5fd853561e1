package salient_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/language/rules/salient"
)

// wednesday is when every message is said.
func wednesday() time.Time { return time.Date(2025, 3, 12, 10, 0, 0, 0, time.UTC) }

func names(text string) []entities.Mention { return entities.NewFinder().Names(text, nil) }

func cases(t testing.TB, name string) (lines []string) {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimRight(line, "\r\n"); line != "" && !strings.HasPrefix(line, "# ") {
			lines = append(lines, strings.ReplaceAll(line, `\n`, "\n"))
		}
	}
	return lines
}

func TestKeepsWhatWillMatterLater(t *testing.T) {
	category := ""
	for _, line := range cases(t, "kept.txt") {
		if line[0] == '[' {
			category = strings.Trim(line, "[]")
			continue
		}
		message, kept, differs := strings.Cut(line, " => ")
		if !differs {
			kept = message
		}
		var want []salient.Fact
		for content := range strings.SplitSeq(kept, " | ") {
			want = append(want, salient.Fact{Content: content, Category: category})
		}
		if got := salient.Find(message, wednesday(), names); !slices.Equal(got, want) {
			t.Errorf("%q\n got %+v\nwant %+v", message, got, want)
		}
	}
}

func TestSkipsJunk(t *testing.T) {
	for _, message := range cases(t, "skipped.txt") {
		if got := salient.Find(message, wednesday(), names); len(got) > 0 {
			t.Errorf("%q gave %+v", message, got)
		}
	}
}

func TestStandupGivesANoteAReminderAndAFactForEachPerson(t *testing.T) {
	for _, message := range []string{
		"Standup: Alice finished the auth migration, Bob is blocked on the API keys, I need to send the report by Friday",
		"Stand-up notes:\n- Alice finished the auth migration\n- Bob is blocked on the API keys\n- I need to send the report by Friday",
		"Daily standup\n1. Alice: finished the auth migration\n2. Bob: is blocked on the API keys\n3. I need to send the report by Friday",
		"Notes from today's standup: Alice finished the auth migration and Bob is blocked on the API keys. I need to send the report by Friday.",
	} {
		want := []salient.Fact{
			{Content: message, Category: "note", FromContext: true},
			{Content: "Alice finished the auth migration", Category: "fact", FromContext: true},
			{Content: "Bob is blocked on the API keys", Category: "fact", FromContext: true},
			{Content: "I need to send the report by Friday", Category: "reminder", FromContext: true},
		}
		if got := salient.Find(message, wednesday(), names); !slices.Equal(got, want) {
			t.Errorf("%q\n got %+v\nwant %+v", message, got, want)
		}
	}
}

func TestAHugeMessageGivesFewFacts(t *testing.T) {
	var many strings.Builder
	for i := 0; many.Len() < 1<<20; i++ {
		fmt.Fprintf(&many, "I spent $%d on lunch. ", i)
	}
	var all sync.WaitGroup
	for _, unit := range []string{many.String(), "oh, ", "\n", `"`, "<a>", "I love ", "Standup: Bob ran, ", "a. ", ", and I "} {
		all.Go(func() {
			if got := salient.Find(strings.Repeat(unit, max(1, 1<<20/len(unit))), wednesday(), names); len(got) > 12 {
				t.Errorf("%.20q gave %d facts", unit, len(got))
			}
		})
	}
	all.Wait()
}

func FuzzFacts(f *testing.F) {
	for _, seed := range append(cases(f, "kept.txt"), "Standup:\n- Ana: done\n- me: report by Friday", "İ'm \xff“") {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message string) {
		for _, fact := range salient.Find(message, wednesday(), names) {
			if fact.Content == "" || fact.Content != strings.TrimSpace(fact.Content) || !utf8.ValidString(fact.Content) {
				t.Errorf("%q gave %+v", message, fact)
			}
		}
	})
}
