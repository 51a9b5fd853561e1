package entities

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/entities/internal/texttest"
	"github.com/hyphel-memory/hyphel/entities/times"
)

var markup = regexp.MustCompile(`\[(\w+) ([^\]]*)\]`)

// marked reads "[person Dana] rows" as a model would mark it. Any capitalised word may be a name.
func marked(marked string) (text string, marks Marks) {
	for at := markup.FindStringSubmatchIndex(marked); at != nil; at = markup.FindStringSubmatchIndex(marked) {
		marks.Names = append(marks.Names, Mention{Type: marked[at[2]:at[3]], Start: at[0], End: at[0] + at[5] - at[4]})
		marked = marked[:at[0]] + marked[at[4]:at[5]] + marked[at[1]:]
	}
	marks.MayBeName = func(start, end int) bool { return marked[start:end] != "will" }
	return marked, marks
}

func listed(names []Mention) string {
	var got []string
	for _, m := range names {
		got = append(got, m.Type+":"+m.Name)
	}
	return strings.Join(got, ", ")
}

func TestMarksBecomeWholeNames(t *testing.T) {
	for markup, want := range map[string]string{
		"[person Sarah Chen's] flight lands in [place São Paulo]":  "person:Sarah Chen, place:São Paulo",
		"[person Dr. Okonjo]-Bello saw [person Zoë O]'Brien":       "person:Okonjo-Bello, person:Zoë O'Brien",
		"We use [app React 19], [app Next].js and [app C]++":       "app:React, app:Next.js, app:C++",
		"Moved from [place Room 101] to [place Room 102]":          "place:Room 101, place:Room 102",
		"A [place Berlin]-based team on [app AWS]":                 "place:Berlin, service:AWS",
		"It was sold to [org Quillon, Inc]. in May":                "org:Quillon, Inc.",
		"My tutor [person 王芳] is away":                             "person:王芳",
		"See https://example.com/[person Alice] or [app MAX]_SIZE": "",
	} {
		if text, marks := marked(markup); listed(Names(text, marks, nil)) != want {
			t.Errorf("%q gives %q, want %q", markup, listed(Names(text, marks, nil)), want)
		}
	}
}

func TestKnownNamesAreFoundInAnyCaseAndScript(t *testing.T) {
	graph := map[string]string{"tendai": person, "borel": org, "night owl": "project", "will": person, "北京": place, "田中": person, "paris": "pet"}
	known := func(name string) (string, bool) {
		typ, ok := graph[strings.ToLower(name)]
		return typ, ok
	}
	for markup, want := range map[string]string{
		"tendai's leaving borel":          "person:tendai, org:borel",
		"[thing night] owl ships soon":    "project:night owl",
		"[person Tendai Moyo] is leaving": "person:Tendai Moyo",
		"it will rain":                    "",
		"Dinner with Will":                "person:Will",
		"[place Paris] needs a walk":      "pet:Paris",
		"田中さんは下周去北京出差":                    "person:田中, place:北京",
	} {
		if text, marks := marked(markup); listed(Names(text, marks, known)) != want {
			t.Errorf("%q gives %q, want %q", markup, listed(Names(text, marks, known)), want)
		}
	}
}

func TestWithoutAModelOnlyListedNamesAreGuessed(t *testing.T) {
	for text, want := range map[string]string{
		"Sarah Chen moved to Lisbon":      "person:Sarah Chen, place:Lisbon",
		"Alice prefers email over Slack":  "person:Alice, app:Slack",
		"Quillon shipped it to Porto":     "place:Porto",
		"Go to bed early. Cut some slack": "",
	} {
		if got := listed(Names(text, Guess(text), nil)); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestLongAndAwkwardTextsAreQuick(t *testing.T) {
	for _, piece := range []string{"(", "Zorb quux. ", "A.", "a-", "'", "Aa ", "北京", "every ", "1 ", "the last ", "Ines uses Go and "} {
		text := strings.Repeat(piece, 32<<10/len(piece))
		start := time.Now()
		Names(text, Guess(text), nil)
		times.Find(text, start)
		times.Repeats(text)
		// Generous, for the race detector on a busy machine.
		if took := time.Since(start); took > 10*time.Second {
			t.Errorf("32 KiB of %q took %v", piece, took)
		} else {
			t.Logf("32 KiB of %q took %v", piece, took)
		}
	}
}

func FuzzNames(f *testing.F) {
	for _, seed := range append(texttest.AwkwardTexts(), "Dr. Ana de la Cruz's sister Ines works at AT&T in Room 4", "Bo is Al's wife, and uses C++ and .NET") {
		f.Add(seed)
	}
	f.Fuzz(checkNames)
}

func checkNames(t *testing.T, text string) {
	known := func(name string) (string, bool) { return person, len(name)%7 == 6 }
	end, mentions := 0, Names(text, Guess(text), known)
	for _, m := range mentions {
		if end = texttest.CheckBounds(t, text, end, m.Start, m.End); m.Name != text[m.Start:m.End] || m.Type == "" {
			t.Errorf("Names(%q) has %+v", text, m)
		}
	}
}

func TestNamesInJumbledPhrasesKeepTheirBounds(t *testing.T) {
	for _, text := range texttest.Jumbles(10000) {
		checkNames(t, text)
	}
}
