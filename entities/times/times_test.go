package times

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/hyphel-memory/hyphel/entities/internal/texttest"
)

func at(t testing.TB, zone, wall string) time.Time {
	t.Helper()
	loc, err := time.LoadLocation(zone)
	if err != nil {
		t.Fatal(err)
	}
	said, err := time.ParseInLocation("2006-01-02 15:04", wall, loc)
	if err != nil {
		t.Fatal(err)
	}
	return said
}

// wednesday is when the texts of these tests are said, unless they say otherwise.
func wednesday(t testing.TB) time.Time { return at(t, "Europe/Lisbon", "2023-05-24 10:00") }

// show writes a span as its first and last day, or its hour, with "by" before a
// deadline. The year 2023 is left out.
func show(s Span, ok bool) string {
	if !ok {
		return ""
	}
	text := s.From.Format(time.DateOnly)
	if last := s.To.Add(-time.Second).Format(time.DateOnly); s.Clock {
		text += s.From.Format(" 15:04")
	} else if last != text {
		text += ".." + last
	}
	if s.Deadline {
		text = "by " + text
	}
	return strings.ReplaceAll(text, "2023-", "")
}

func wantAbout(t *testing.T, said time.Time, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if got := show(About(text, said)); got != want {
			t.Errorf("About(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTimesAreCountedFromWhenTheyWereSaid(t *testing.T) {
	wantAbout(t, wednesday(t), map[string]string{
		"I was in Porto yesterday": "05-23", "Cinema tonight": "05-24", "Slept badly last night": "05-23",
		"the day after tomorrow": "05-26", "last Tuesday": "05-23", "last Wednesday": "05-17", "this Friday": "05-26",
		"next Friday": "06-02", "this coming Monday": "05-29", "last weekend": "05-20..05-21", "this weekend": "05-27..05-28",
		"We hiked this weekend": "05-20..05-21", "this week": "05-22..05-28", "next month": "06-01..06-30",
		"last year": "2022-01-01..2022-12-31", "last quarter": "01-01..03-31", "two weeks ago": "05-10",
		"a couple of days ago": "05-22", "three months ago": "02-01..02-28", "Results come in 3 days": "05-27",
		"Remind me in 20 minutes": "05-24 10:20", "Remind me in a month": "06-24", "a week from Friday": "06-02",
		"the last 3 days": "05-21..05-24", "over the past week": "05-17..05-24", "the week after next": "06-05..06-11",
		"last summer": "2022-06-01..2022-08-31", "this summer": "06-01..08-31", "last winter": "2022-12-01..02-28",
		"last May": "2022-05-01..2022-05-31", "Tuesday next week": "05-30", "next week on Thursday": "06-01",
		"We married in March last year": "2022-03-01..2022-03-31", "the 3rd of next month": "06-03",
		"我下周去北京出差": "05-29..06-04", "昨日は雨だった": "05-23",
	})
}

func TestTenseChoosesTheTurn(t *testing.T) {
	wantAbout(t, wednesday(t), map[string]string{
		"I went climbing on Monday": "05-22", "I will go climbing on Monday": "05-29", "Dentist on Monday": "05-29",
		"I told Jo I'd send the photos by Friday": "by 05-26", "I said I'd been away on Monday": "05-22",
		"On Friday we shipped it": "05-19", "The shop is closed on Friday": "05-26", "I booked a table for Friday": "05-26",
		"We moved in September": "2022-09-01..2022-09-30", "The lease ends in March": "2024-03-01..2024-03-31",
		"She said she'll visit in August": "08-01..08-31", "Vegan since October": "2022-10-01..2022-10-31",
		"I paid on the 28th": "04-28", "Rent goes out on the 3rd": "06-03", "We met over the weekend": "05-20..05-21",
		"The review moved from Tuesday to Thursday": "05-25", "Yesterday I booked a table for Friday": "05-26",
		"I've got an interview on Tuesday": "05-30", "I agreed to present on Thursday": "05-25",
		"Remind me on Friday that I always forget": "05-26", "My favourite band plays on 3 June": "06-03",
		"Her birthday is on 29 February": "2024-02-29",
	})
}

func TestDatesAreReadInManyForms(t *testing.T) {
	wantAbout(t, wednesday(t), map[string]string{
		"8 May, 2023": "05-08", "It broke on May 8th": "05-08", "the third of June": "06-03", "Sept. 4, 2021": "2021-09-04",
		"Friday, 2 June": "06-02", "2021-02-03": "2021-02-03", "2023-06-01T08:00:00Z": "06-01 09:00", "25/12/2022": "2022-12-25",
		"12/25/22": "2022-12-25", "3.4.2022": "2022-04-03", "due 6/30": "by 06-30", "March 2021": "2021-03-01..2021-03-31",
		"I graduated in 2019": "2019-01-01..2019-12-31", "We launch in Q3": "07-01..09-30", "Q1 2022": "2022-01-01..2022-03-31",
		"summer of 2020": "2020-06-01..2020-08-31", "2021年3月4日に": "2021-03-04", "We met at Christmas": "2022-12-25",
		"I was ill the first week of April": "04-01..04-07", "the last Friday of June": "06-30", "early June": "06-01..06-10",
		"mid-June": "06-11..06-20", "late June 2020": "2020-06-21..2020-06-30", "the end of June": "06-30",
		"from 3 to 7 June": "06-03..06-07", "June 3-7": "06-03..06-07", "June 3–7, 2021": "2021-06-03..2021-06-07",
		"It rained between March and May": "03-01..05-31", "from 28 December to 3 January": "12-28..2024-01-03",
		"2021-Aug-04": "2021-08-04", "in 2021 Q2": "2021-04-01..2021-06-30", "Tuesday the 13th": "06-13", "in 11/2021": "2021-11-01..2021-11-30",
		"between now and 2 June": "05-24..06-02", "for two weeks from 5 June": "06-05..06-18", "3 days before 10 June": "06-07",
		"Away on Saturday and Sunday": "05-27..05-28", "It is shut from April to July": "04-01..07-31",
		"from March to May 2020": "2020-03-01..2020-05-31", "from 2015 to 2018": "2015-01-01..2018-12-31",
	})
}

func TestHoursAndDeadlines(t *testing.T) {
	wantAbout(t, wednesday(t), map[string]string{
		"tomorrow at 5pm": "05-25 17:00", "Thursday at 2": "05-25 14:00", "at 9:30 a.m. on Friday": "05-26 09:30",
		"tonight at 8": "05-24 20:00", "tomorrow morning at 6": "05-25 06:00", "Wednesday at 5pm": "05-24 17:00",
		"Remind me at 9 to stretch": "05-25 09:00", "Tomorrow I see the dentist at 3pm": "05-25 15:00",
		"Friday from 2 to 4pm": "05-26 14:00", "half past two tomorrow": "05-25 14:30", "at 8 tonight": "05-24 20:00",
		"Submit it by Friday": "by 05-26", "Pay before the 3rd": "by 06-03", "The essay is due 2 June": "by 06-02",
		"by noon tomorrow": "by 05-25 12:00", "by the end of the week": "by 05-26", "by end of day": "by 05-24",
		"by Wednesday": "by 05-24", "The report is due in 3 days": "by 05-27",
	})
}

func TestLookalikesAndHabitsAreNoTime(t *testing.T) {
	for _, text := range []string{
		"Room 101", "port 2024", "React 19", "version 1.2.3", "1/2 cup", "Alice may prefer email", "April said hello",
		"the march", "2000 users", "It grew by 2020 users", "open 24/7", "3/4/2023", "2023-02-31", "These 2 may fail",
		"This may be slow", "A gift for June", "Written by April Jones", "10.0.12.2020", "logs/2023-01-02/app.log",
		"every Friday", "on Mondays", "every year on 3 May", "Standup is at 9:30", "I usually ski in January",
		"I work Monday to Friday", "I ran 5k in 25 minutes", "It is on the 3rd floor", "She started piano at 7.",
		"her last year at school", "Black Friday deals", "We use monday.com", "Written in Spring Boot", "the Q3 report",
		"The boat is called Tuesday", "order 2012-2019-77", "Sunday lunches are long", "Friday pizza is a tradition", "We sell 1500 to 2000 a month",
		"At the end of the day it works", "a 16:10 screen", "The sun sat low", "It costs $2020", "Hiking in the summer is hot",
	} {
		if s, ok := About(text, wednesday(t)); ok {
			t.Errorf("About(%q) = %s", text, show(s, ok))
		}
	}
}

func TestQuestionsLeanToThePast(t *testing.T) {
	for query, want := range map[string]string{
		"which framework did we use in March?": "03-01..03-31", "what did we discuss last week?": "05-15..05-21",
		"today": "05-24", "notes from Friday": "05-19", "meetings in October": "2022-10-01..2022-10-31",
		"what is due on Friday?": "by 05-26", "what do I have on Friday?": "05-26", "what did we plan in June?": "2022-06-01..2022-06-30",
		"what changed since March?": "03-01..05-24", "what broke two weeks ago?": "05-07..05-13", "who is April?": "",
	} {
		if got := show(Asked(query, wednesday(t))); got != want {
			t.Errorf("Asked(%q) = %q, want %q", query, got, want)
		}
	}
}

func TestDaysAreTheSpeakersOwn(t *testing.T) {
	wantAbout(t, at(t, "Asia/Tokyo", "2023-05-24 00:30"), map[string]string{"today": "05-24"})
	wantAbout(t, at(t, "Australia/Sydney", "2023-05-24 09:00"), map[string]string{"last summer": "2022-12-01..02-28"})

	eve := at(t, "Europe/Lisbon", "2023-03-25 12:00")
	wantAbout(t, eve, map[string]string{"tomorrow at 5pm": "03-26 17:00", "Remind me in 24 hours": "03-26 13:00"})
	if s, _ := About("tomorrow", eve); s.To.Sub(s.From) != 23*time.Hour {
		t.Errorf("the day the clocks go forward lasts %v", s.To.Sub(s.From))
	}
	// In Santiago that day has no midnight.
	wantAbout(t, at(t, "America/Santiago", "2023-09-02 12:00"), map[string]string{"tomorrow": "09-03", "today": "09-02"})
}

func TestTimesBoundsEachPhrase(t *testing.T) {
	text := "Café yesterday, and the report by Friday at 5pm."
	var got []string
	for _, s := range Find(text, wednesday(t)) {
		got = append(got, text[s.Start:s.End])
	}
	if want := "yesterday|by Friday at 5pm"; strings.Join(got, "|") != want {
		t.Errorf("phrases = %q, want %q", got, want)
	}
}

func FuzzTimes(f *testing.F) {
	for _, seed := range append(texttest.AwkwardTexts(), "from 3 to 7 June 2020 at 5pm", "by the end of next week", "a week from Friday",
		"2023-06-01T08:00:00Z", "the last Friday of May '21", "2021年3月4日", "in 0 days", "every other Friday 2-4pm", "within 3 hours") {
		f.Add(seed)
	}
	said := wednesday(f)
	f.Fuzz(func(t *testing.T, text string) { checkTimes(t, text, said) })
}

func checkTimes(t *testing.T, text string, said time.Time) {
	end := 0
	for _, s := range Find(text, said) {
		end = texttest.CheckBounds(t, text, end, s.Start, s.End)
		if !s.To.After(s.From) || s.From.Location() != said.Location() {
			t.Errorf("Times(%q) has %v to %v", text, s.From, s.To)
		}
	}
	About(text, said)
	Asked(text, said)
}

func BenchmarkAbout(b *testing.B) {
	said := wednesday(b)
	for b.Loop() {
		About("Remind me to send Ines the expense report by Friday at 5pm.", said)
	}
}

func TestTimesInJumbledPhrasesKeepTheirBounds(t *testing.T) {
	start := at(t, "America/Santiago", "2023-01-01 00:10")
	for i, text := range texttest.Jumbles(10000) {
		checkTimes(t, text, start.Add(time.Duration(i*7%(2*365*24))*time.Hour))
		checkRepeats(t, text)
	}
}
