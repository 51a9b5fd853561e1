package reader_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/reader/readertest"
)

// wednesday is when every text is said.
func wednesday() time.Time { return time.Date(2025, 3, 12, 10, 0, 0, 0, time.UTC) }

func readIn(t testing.TB, text string, around language.Context) []language.Statement {
	t.Helper()
	around.Said = wednesday()
	found, err := readertest.Shared(t).Read(t.Context(), text, around)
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

func TestOnlyAPlanPasses(t *testing.T) {
	for text, lasting := range map[string]bool{
		"I have diabetes and see Dr Lee on Friday": true, "Garbage day is Thursday": true, "From Monday I work at Globex": true,
		"Our fiscal year ends on March 31": true, "Mum's birthday is on 3 June": true,
		"I'm moving to Berlin next month": true, "Dana joins Acme on Friday": true, "Maya turns 30 on Friday": true,
		"I'm flying to Nairobi on Thursday": false, "Dentist tomorrow at 3pm": false,
	} {
		if s := read(t, language.Memory, text)[0]; s.Lasting != lasting {
			t.Errorf("%q: got %+v", text, s)
		}
	}
}

func TestNames(t *testing.T) {
	for text, want := range map[string]string{
		"Sarah Chen's flight lands in São Paulo":   "person:Sarah Chen place:São Paulo",
		"met sarah chen in berlin about postgres":  "person:sarah chen place:berlin app:postgres",
		"Tendai works at Borel and lives in Viseu": "person:Tendai org:Borel place:Viseu",
		"Ines leads the Atlas project":             "person:Ines project:Atlas",
		"We use React 19 on AWS":                   "app:React service:AWS",
		"Moved from Room 101 to Room 102":          "place:Room 101 place:Room 102",
		"Will is my brother":                       "person:Will",
		"Let's go with Zustand":                    "app:Zustand",
		"Rename the Config struct":                 "",
		"Will do it on Monday 3 March":             "",
		"Speaks French and Spanish":                "",
		"NEVER PUSH ON FRIDAYS":                    "",
	} {
		var got []string
		for _, n := range read(t, language.Memory, text)[0].Names {
			got = append(got, n.Type+":"+n.Name)
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestAYesOrANoToAQuestion(t *testing.T) {
	around := language.Context{Form: language.Reply, Earlier: []language.Turn{{Text: "Delete it for good?"}}}
	for text, want := range map[string]language.Act{
		"sure, do that": language.Yes, "Yes, delete it": language.Yes, "no, hang on to it": language.No,
		"yes but which one?": language.Question, "Will is my brother": language.Assertion, "thanks": language.SmallTalk,
	} {
		if s := readIn(t, text, around)[0]; s.Act != want {
			t.Errorf("%q: got %s, want %s", text, s.Act, want)
		}
	}
}

func TestAMemoryHasItsNamesAndTimes(t *testing.T) {
	known := func(name string) (string, bool) { return "project", strings.EqualFold(name, "Quokka") }
	s := readIn(t, "Dana Reyes starts at Quokka on Friday", language.Context{Form: language.Memory, Known: known})[0]
	if len(s.Names) != 2 || s.Names[1].Type != "project" || s.Time.From.Day() != 14 || !s.Lasting {
		t.Errorf("got %+v", s)
	}
	if s := read(t, language.Memory, "Remind me to water the ferns every Sunday")[0]; s.Repeat != "FREQ=WEEKLY;BYDAY=SU" {
		t.Errorf("got %+v", s)
	}
}

func TestQueries(t *testing.T) {
	for text, want := range map[string]language.Search{
		"When did I move?":       {Terms: terms.Asked("move"), AsksWhen: true, AsksWhenPast: true, OfPast: true, Stance: language.Recalling},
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

const (
	aQuery  = "What did my sister say about the flat in Lisbon last week?"
	aMemory = "My sister Dana moved to Lisbon last week and works at Siemens"
)

func BenchmarkRead(b *testing.B) {
	b.Run("query", func(b *testing.B) {
		for b.Loop() {
			read(b, language.Query, aQuery)
		}
	})
	b.Run("embedding", func(b *testing.B) {
		model, err := encoder.Load(modeltest.Dir(b))
		for err == nil && b.Loop() {
			_, err = model.Embed(b.Context(), []string{aMemory})
		}
		if err != nil {
			b.Fatal(err)
		}
	})
	b.Run("message", func(b *testing.B) {
		for b.Loop() {
			read(b, language.Message, aMemory)
		}
	})
	b.Run("memory", func(b *testing.B) {
		for b.Loop() {
			read(b, language.Memory, aMemory)
		}
	})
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
	for _, seed := range []string{"", "\xff. \n", "Remember that I row; do you?", "1. tea 2. \"coffee", "Standup: Bob ran", "it's my birthday tomorrow, remember that", "I fly in 2026. no wait, in 2027", "```", "\u200b", "> a\nb\n<c>"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for form := language.Message; form <= language.Answer; form++ {
			for _, s := range readIn(t, text, language.Context{Form: form, Earlier: []language.Turn{{Text: text[len(text)/2:], Own: true}, {Text: "Where?"}}, Prompt: language.Prompt{List: true, WantsPhrase: true}}) {
				if s.Start < 0 || s.End < s.Start || s.End > len(text) {
					t.Errorf("form %d: got the span %v", form, s.Span)
				}
			}
		}
	})
}

func TestAnotherLanguageIsLeftAlone(t *testing.T) {
	const text = "Meine Schwester hat einen Termin beim Zahnarzt und wohnt in Berlin"
	if s := read(t, language.Memory, text)[0]; len(s.Names) != 1 || s.Names[0].Name != "Berlin" || len(s.Relations) > 0 || s.Category != "fact" {
		t.Errorf("as a memory: %+v", s)
	}
	if found := read(t, language.Message, text); len(found) > 0 {
		t.Errorf("as a message: %+v", found)
	}
}
