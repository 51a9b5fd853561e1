package rules_test

import (
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/rules"
)

// wednesday is when every text is said.
func wednesday() time.Time { return time.Date(2025, 3, 12, 10, 0, 0, 0, time.UTC) }

func readIn(t testing.TB, text string, around language.Context) []language.Statement {
	t.Helper()
	around.Said = wednesday()
	found, err := rules.NewReader().Read(t.Context(), text, around)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func read(t testing.TB, form language.Form, text string) []language.Statement {
	t.Helper()
	return readIn(t, text, language.Context{Form: form})
}

func TestAMemoryIsClassified(t *testing.T) {
	for text, want := range map[string]string{
		"I live in Porto":                   "assertion fact identity",
		"I need to call the plumber":        "assertion reminder facts",
		"I'll finish the chapter by Sunday": "commitment reminder goals",
		"I'm going to Lisbon on Friday":     "assertion fact facts",
		"My sister loves jazz":              "assertion preference people",
		"The build fails with exit code 2":  "assertion error projects",
		"Note: the gate sticks":             "assertion note facts",
		"I love maps\nand\nold\natlases":    "assertion note facts",
		"":                                  "assertion fact facts",
	} {
		if s := read(t, language.Memory, text)[0]; fmt.Sprint(s.Act, " ", s.Category, " ", s.Topic) != want {
			t.Errorf("%q: got %s %s %s, want %s", text, s.Act, s.Category, s.Topic, want)
		}
	}
}

func TestAMemoryHasItsNamesAndTimes(t *testing.T) {
	known := func(name string) (string, bool) { return "project", strings.EqualFold(name, "Quokka") }
	s := readIn(t, "Dana Reyes joins Quokka on Friday", language.Context{Form: language.Memory, Known: known})[0]
	if len(s.Names) != 2 || s.Names[1].Type != "project" || s.Time.From.Day() != 14 || !s.Lasting {
		t.Errorf("got %+v", s)
	}
	if s := read(t, language.Memory, "Remind me to water the ferns every Sunday")[0]; s.Repeat != "FREQ=WEEKLY;BYDAY=SU" {
		t.Errorf("got %+v", s)
	}
}

func TestASentenceIsClassifiedTheSameAsAMemoryAndInAMessage(t *testing.T) {
	file, err := os.ReadFile("salient/testdata/kept.txt")
	if err != nil {
		t.Fatal(err)
	}
	category := ""
	for line := range strings.Lines(string(file)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		} else if line[0] == '[' {
			category = strings.Trim(line, "[]")
			continue
		}
		message, _, _ := strings.Cut(strings.ReplaceAll(line, `\n`, "\n"), " => ")
		found := read(t, language.Message, message)
		if len(found) == 0 {
			t.Errorf("%q gave nothing", message)
		}
		for _, s := range found {
			m := read(t, language.Memory, s.Text)[0]
			if m.Category != s.Category || m.Topic != s.Topic || category != "" && s.Category != category {
				t.Errorf("%q is %s/%s in a message and %s/%s as a memory; want %q", s.Text, s.Category, s.Topic, m.Category, m.Topic, category)
			}
		}
	}
}

func TestAStandupGivesItsItemsTheirCategories(t *testing.T) {
	var got []string
	for _, s := range read(t, language.Message, "Standup: Alice finished the migration, Bob needs to send the keys by Friday, I need to send the report by Friday") {
		got = append(got, s.Category)
	}
	if want := []string{"note", "fact", "fact", "reminder"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnOrderIsRequestedUnlessSaidInAGroup(t *testing.T) {
	const text = "I live in Graz. Remember that I am allergic to bees."
	found := read(t, language.Message, text)
	if len(found) != 2 || found[0].Requested || !found[1].Requested || found[1].Of(text) != "I am allergic to bees." {
		t.Errorf("got %+v", found)
	}
	if found := readIn(t, text, language.Context{Group: true}); len(found) != 2 || found[1].Requested {
		t.Errorf("in a group, got %+v", found)
	}
}

func TestQueries(t *testing.T) {
	for text, want := range map[string]language.Search{
		"When did I move?":       {Terms: terms.Asked("move"), AsksWhen: true, AsksWhenPast: true, Stance: language.Recalling},
		"When's the eclipse":     {Terms: terms.Asked("eclipse"), AsksWhen: true},
		"what happened recently": {Latest: true},
		"ferns last week":        {Terms: terms.Asked("ferns")},
		"the wine you suggested": {Terms: terms.Asked("wine suggested"), OfAssistant: true, Recollects: true},
	} {
		if s := read(t, language.Query, text)[0]; !reflect.DeepEqual(s.Query, want) || s.Act != language.Question {
			t.Errorf("%q: got %s %+v, want %+v", text, s.Act, s.Query, want)
		}
	}
	if s := read(t, language.Query, "ferns last week")[0]; s.Text != "ferns " || s.Time == (times.Span{}) {
		t.Errorf("got %+v", s)
	}
	if s := read(t, language.Query, "ok, thanks!")[0]; s.Act != language.SmallTalk {
		t.Errorf("got %+v", s)
	}
}

func TestANewHomeReplacesTheOld(t *testing.T) {
	older, newer := read(t, language.Memory, "I live in Porto")[0], read(t, language.Memory, "I moved to Oslo")[0]
	if v, err := (rules.Judge{}).Compare(t.Context(), older, newer, nil); err != nil || v.Relation != language.Replaces || v.Reason == "" {
		t.Errorf("got %+v, %v", v, err)
	}
	if cues := (rules.Judge{}).Cues(newer); !strings.Contains(cues, "live") {
		t.Errorf("got the cues %q", cues)
	}
}

const (
	aQuery  = "What did my sister say about the flat in Lisbon last week?"
	aMemory = "My sister Dana moved to Lisbon last week and works at Siemens"
)

func BenchmarkRead(b *testing.B) {
	rules.NewReader().Warm()
	b.Run("query", func(b *testing.B) {
		for b.Loop() {
			read(b, language.Query, aQuery)
		}
	})
	b.Run("memory", func(b *testing.B) {
		for b.Loop() {
			read(b, language.Memory, aMemory)
		}
	})
}

func BenchmarkCompare(b *testing.B) {
	older, newer := read(b, language.Memory, "My sister Dana lives in Leeds")[0], read(b, language.Memory, aMemory)[0]
	for b.Loop() {
		if _, err := (rules.Judge{}).Compare(b.Context(), older, newer, nil); err != nil {
			b.Fatal(err)
		}
	}
}

func TestATitleEndsNoSentence(t *testing.T) {
	const text = "I met Capt. Nakamura at the marina"
	answer := language.Context{Form: language.Answer, Prompt: language.Prompt{List: true}}
	for _, around := range []language.Context{{Form: language.Message}, {Form: language.Memory}, answer} {
		if found := readIn(t, text, around); len(found) != 1 || found[0].Text != text {
			t.Errorf("form %d: got %+v", around.Form, found)
		}
	}
	if s := read(t, language.Reply, "Remember that "+text)[0]; s.Text != text {
		t.Errorf("as an order, got %+v", s)
	}
	// The tense, and so the day, comes from the verb before the title.
	if s := read(t, language.Memory, text+" on Monday")[0]; s.Time.From.Day() != 10 || s.Names[0].Name != "Nakamura" {
		t.Errorf("got %+v", s)
	}
	older, newer := read(t, language.Memory, text)[0], read(t, language.Memory, "I met Capt. Okafor at the club")[0]
	if v, _ := (rules.Judge{}).Compare(t.Context(), older, newer, nil); v.Relation != language.Unrelated {
		t.Errorf("got %+v", v)
	}
}

func TestReplies(t *testing.T) {
	for text, want := range map[string]string{
		"Yes please!":                        "yes: Yes please!",
		"not now":                            "later: not now",
		"ok, thanks a lot":                   "small talk: ok, thanks a lot",
		"Hi there":                           "greeting: Hi there",
		"Will is my brother":                 "assertion: Will is my brother",
		"where do I live":                    "question: where do I live",
		"Who am I?":                          "asks about self: Who am I?",
		"Remind me about Sarah":              "asks about: Sarah",
		"Remind me about the rent on Friday": "remind: The rent on Friday",
		"Please remember that I row":         "remember: I row",
		"Forget that":                        "forget: ",
		"What did we discuss yesterday":      "asks discussed:  yesterday",
		"Anything due?":                      "asks upcoming: Anything due?",
	} {
		if s := read(t, language.Reply, text)[0]; fmt.Sprintf("%s: %s", s.Act, s.Text) != want {
			t.Errorf("%q: got %s: %s, want %s", text, s.Act, s.Text, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{"", "\xff. \n", "Remember that I row; do you?", "1. tea 2. \"coffee", "Standup: Bob ran"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for form := language.Message; form <= language.Answer; form++ {
			for _, s := range readIn(t, text, language.Context{Form: form, Prompt: language.Prompt{List: true, WantsPhrase: true, WantsNoun: true}}) {
				if s.Start < 0 || s.End < s.Start || s.End > len(text) {
					t.Errorf("form %d: got the span %v", form, s.Span)
				}
			}
		}
	})
}
