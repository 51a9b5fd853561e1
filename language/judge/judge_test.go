package judge_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/judge/judgetest"
)

func pairOf(older, newer string) language.Pair {
	return language.Pair{Older: language.Statement{Text: older}, Newer: language.Statement{Text: newer}}
}

func compare(t testing.TB, p language.Pair) language.Verdict {
	t.Helper()
	verdicts, err := judgetest.Shared(t).Compare(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return verdicts[0]
}

func TestVerdicts(t *testing.T) {
	stays, retired := []language.Relation{language.Unrelated, language.Detail}, []language.Relation{language.Replaces}
	noticed, agrees := []language.Relation{language.Replaces, language.Doubtful}, []language.Relation{language.Same, language.Detail, language.Gist}
	for _, c := range []struct {
		older, newer string
		want         []language.Relation
	}{
		{"I work at Acme", "I joined Toastmasters", stays},
		{"I work at Acme", "I started at Yoga Club last week", stays},
		{"My wife is Ana", "My wife is Brazilian", stays},
		{"I like tea", "I like jazz", stays},
		{"Dana is CTO of Acme", "Dana runs Acme's GitHub org", stays},
		{"Tom lives in Bergen", "Ola lives in Oslo", stays},
		{"URL: https://example.com/a", "URL: https://example.org/b", stays},
		{"Pricing starts at $10 a month", "Pricing starts at $49 a month", stays},
		{"Ich mag Äpfel", "Ich mag Birnen", stays},
		{"I live in Porto", "I moved to Oslo", retired},
		{"Lives in Porto", "I moved to Lisbon last week.", retired},
		{"The user lives in Porto", "I moved to Lisbon", retired},
		{"User's rent is 900", "My rent is 950", retired},
		{"I love olives", "I hate olives", retired},
		{"I drive a Civic", "I sold the Civic and bought a Tesla", retired},
		{"We decided to use Celery", "Scrap Celery, we're switching to arq", retired},
		{"Our cat is Miso", "Miso died on Sunday", retired},
		{"I owe Sam 50", "paid Sam back", retired},
		{"My rent is 900", "My rent is 950", retired},
		{"I'm vegetarian", "I've started eating fish again", noticed},
		{"I'm teetotal", "had a glass of wine with dinner", noticed},
		{"I live in Leeds and keep bees", "I moved to York", []language.Relation{language.Doubtful}},
		{"Ana works at Acme", "Ana works for Acme", agrees},
		{"I have a dog", "My dog Rex is a beagle", agrees},
		{"I live in Porto", "I moved to Oslo. " + strings.Repeat("It rains a lot. ", 30), stays},
	} {
		if v := compare(t, pairOf(c.older, c.newer)); !slices.Contains(c.want, v.Relation) || (v.Reason == "") != (v.Relation == language.Unrelated) {
			t.Errorf("%q, then %.60q: got %+v, want one of %v", c.older, c.newer, v, c.want)
		}
	}
}

func TestTheSameWordsAboutAnotherDayAreAnotherEvent(t *testing.T) {
	p, day := pairOf("I went swimming yesterday", "I went swimming yesterday"), time.Date(2026, 3, 2, 0, 0, 0, 0, time.UTC)
	p.Older.Time = times.Span{From: day, To: day.AddDate(0, 0, 1)}
	for days, want := range map[int]language.Relation{0: language.Same, 7: language.Unrelated} {
		p.Newer.Time = times.Span{From: day.AddDate(0, 0, days), To: day.AddDate(0, 0, days+1)}
		if v := compare(t, p); v.Relation != want {
			t.Errorf("%d days later: got %+v", days, v)
		}
	}
}

func TestCuesPointToTheFactThatChanges(t *testing.T) {
	if cues := judgetest.Shared(t).Cues("We MOVED to Oslo"); !strings.Contains(cues, "live") {
		t.Errorf("got the cues %q", cues)
	}
}

func FuzzCompare(f *testing.F) {
	f.Add("I live in Porto", "I live in Oslo")
	f.Add("</s><s> \xff\xfe' 'll", strings.Repeat("東", 130))
	f.Fuzz(func(t *testing.T, older, newer string) {
		if v := compare(t, pairOf(older, newer)); (v.Reason == "") != (v.Relation == language.Unrelated) {
			t.Errorf("got %+v", v)
		}
	})
}

func BenchmarkCompare(b *testing.B) {
	p := pairOf("I drive a blue Honda Civic to work", "I sold the Civic last week and bought a Tesla")
	compare(b, p)
	for b.Loop() {
		compare(b, p)
	}
}
