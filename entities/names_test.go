package entities

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/entities/internal/texttest"
	"github.com/hyphel-memory/hyphel/entities/times"
)

// sharedFinder loads the model once for all tests.
var sharedFinder = sync.OnceValue(NewFinder)

func wantNames(t *testing.T, known Known, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		var got []string
		for _, m := range sharedFinder().Names(text, known) {
			got = append(got, m.Type+":"+m.Name)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("Names(%q) = %q, want %q", text, strings.Join(got, ", "), want)
		}
	}
}

func TestNamesAreFoundWhole(t *testing.T) {
	wantNames(t, nil, map[string]string{
		"Remember that Alice prefers email over Slack":   "person:Alice, app:Slack",
		"Sarah Chen's flight lands in São Paulo":         "person:Sarah Chen, place:São Paulo",
		"Dr. Okonjo-Bello saw Zoë O'Brien on Friday":     "person:Okonjo-Bello, person:Zoë O'Brien",
		"Lunch with Pieter van der Berg":                 "person:Pieter van der Berg",
		"She left the Bank of England for Borel Labs":    "org:Bank of England, org:Borel Labs",
		"We use React 19, Next.js and C++":               "app:React, app:Next.js, app:C++",
		"Moved from Room 101 to Room 102":                "place:Room 101, place:Room 102",
		"The Q3 report is longer than the Q4 report":     "thing:Q3 report, thing:Q4 report",
		"Project Atlas is late":                          "project:Atlas",
		"Ines leads the Atlas project":                   "person:Ines, project:Atlas",
		"I dropped my iPhone 15 Pro":                     "thing:iPhone 15 Pro",
		"A Berlin-based team on AWS":                     "place:Berlin, service:AWS",
		"Golden Gate Park was foggy":                     "place:Golden Gate Park",
		"In Porto Ines has a flat":                       "place:Porto, person:Ines",
		"met sarah chen in berlin about postgres":        "person:sarah chen, place:berlin, app:postgres",
		"It was sold to Quillon, Inc. in May":            "org:Quillon, Inc.",
		"We are playing Age of Empires":                  "thing:Age of Empires",
		"we like rust and postgres":                      "app:rust, app:postgres",
		"My tutor 王芳 is away":                            "person:王芳",
		"We finished the auth migration, Bob is blocked": "person:Bob",
		"ask priya about it":                             "person:priya",
	})
}

func TestContextGivesTheType(t *testing.T) {
	wantNames(t, nil, map[string]string{
		"Tendai works at Borel and lives in Viseu": "person:Tendai, org:Borel, place:Viseu",
		"My cat Miso is ill":                       "person:Miso",
		"Victoria said she flew to Sydney":         "person:Victoria, place:Sydney",
		"Dana works at Stripe":                     "person:Dana, org:Stripe",
		"We take payments with Stripe":             "service:Stripe",
		"Quillon is a small startup":               "org:Quillon",
		"We saw Porto, Viseu and Tavira":           "place:Porto, place:Viseu, place:Tavira",
		"April said hello in April":                "person:April",
		"Mark said no. Mark it done.":              "person:Mark",
	})
}

func TestHintsGiveTheTypeOfAnUnlistedName(t *testing.T) {
	wantNames(t, nil, map[string]string{
		"We heard that Quillon announced a merger":  "org:Quillon",
		"Most of Quillon's customers left":          "org:Quillon",
		"They sold Quillon Labs, so Quillon is big": "org:Quillon Labs, org:Quillon",
		"It lies just north of Tavira":              "place:Tavira",
		"She is from Tavira":                        "place:Tavira",
		"We like Exmoor, NH":                        "place:Exmoor",
		"We like Upper Tavira":                      "place:Upper Tavira",
		"I had a postcard from Tendai":              "person:Tendai",
		"It belongs to DeLuca":                      "person:DeLuca",
		"We signed the Quillon Agreement":           "thing:Quillon Agreement",
		"Ask the Ministry of Health and Welfare":    "org:Ministry of Health and Welfare",
		"Good Morning Dana, see Section 7":          "person:Dana",
	})
}

func TestCapitalsAloneMakeNoName(t *testing.T) {
	for _, text := range []string{
		"Remember to water the plants", "Prefers email", "Allergic to peanuts", "Will do it on Monday 3 March",
		"Speaks French and Spanish", "Go to bed early", "Cut me some slack", "NEVER PUSH ON FRIDAYS", "The CEO wants a PDF",
		"Phwoar, that was close", "Things To Pack Before Leaving", "See https://example.com/Alice or set MAX_SIZE", "Don't ask. I'm Head of it.",
	} {
		wantNames(t, nil, map[string]string{text: ""})
	}
	wantNames(t, nil, map[string]string{"Lives in Berlin": "place:Berlin", "Call Dana": "person:Dana"})
}

func TestKnownNamesAreFoundInAnyCaseAndScript(t *testing.T) {
	graph := map[string]string{"tendai": person, "borel": org, "night owl": project, "will": person, "北京": place, "田中": person, "paris": "pet"}
	known := func(name string) (string, bool) {
		typ, ok := graph[strings.ToLower(name)]
		return typ, ok
	}
	wantNames(t, known, map[string]string{
		"tendai's leaving borel": "person:tendai, org:borel",
		"night owl ships soon":   "project:night owl",
		"it will rain":           "",
		"Dinner with Will":       "person:Will",
		"Paris needs a walk":     "pet:Paris",
		"田中さんは下周去北京出差":           "person:田中, place:北京",
	})
}

func TestLongAndAwkwardTextsAreQuick(t *testing.T) {
	sharedFinder().Warm()
	for _, piece := range []string{"(", "Zorb quux. ", "A.", "a-", "'", "Aa ", "北京", "every ", "1 ", "the last ", "Ines uses Go and "} {
		text := strings.Repeat(piece, 32<<10/len(piece))
		start := time.Now()
		Relations(text, sharedFinder().Names(text, nil))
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

func TestAFinderServesManyAtOnce(t *testing.T) {
	finder := NewFinder()
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			if got := finder.Names("Quillon shipped it to Porto", nil); len(got) == 0 {
				t.Error("found no names")
			}
		})
	}
	wg.Wait()
}

func FuzzNames(f *testing.F) {
	for _, seed := range append(texttest.AwkwardTexts(), "Dr. Ana de la Cruz's sister Ines works at AT&T in Room 4", "Bo is Al's wife, and uses C++ and .NET") {
		f.Add(seed)
	}
	f.Fuzz(checkNames)
}

func checkNames(t *testing.T, text string) {
	known := func(name string) (string, bool) { return person, len(name)%7 == 6 }
	end, mentions := 0, sharedFinder().Names(text, known)
	for _, m := range mentions {
		if end = texttest.CheckBounds(t, text, end, m.Start, m.End); m.Name != text[m.Start:m.End] || m.Type == "" {
			t.Errorf("Names(%q) has %+v", text, m)
		}
	}
	for _, r := range Relations(text, mentions) {
		if r.From == r.To || max(r.From, r.To) >= len(mentions) || r.Label == "" {
			t.Errorf("Relations(%q) has %+v", text, r)
		}
	}
}

func TestNamesInJumbledPhrasesKeepTheirBounds(t *testing.T) {
	for _, text := range texttest.Jumbles(10000) {
		checkNames(t, text)
	}
}
