package times

import (
	"testing"

	"github.com/teambition/rrule-go"

	"github.com/hyphel-memory/hyphel/entities/internal/texttest"
)

func TestRecurringTimesBecomeRules(t *testing.T) {
	for text, want := range map[string]string{
		"every Friday at 5pm":                 "FREQ=WEEKLY;BYDAY=FR;BYHOUR=17;BYMINUTE=0",
		"at 5:30pm every Friday":              "FREQ=WEEKLY;BYDAY=FR;BYHOUR=17;BYMINUTE=30",
		"Every Friday, remind me at 5pm":      "FREQ=WEEKLY;BYDAY=FR;BYHOUR=17;BYMINUTE=0",
		"daily at 8":                          "FREQ=DAILY;BYHOUR=8;BYMINUTE=0",
		"every evening at 8":                  "FREQ=DAILY;BYHOUR=20;BYMINUTE=0",
		"every morning":                       "FREQ=DAILY;BYHOUR=8;BYMINUTE=0",
		"every weekday":                       "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR",
		"every other week":                    "FREQ=WEEKLY;INTERVAL=2",
		"every other Tuesday":                 "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU",
		"every 3 days":                        "FREQ=DAILY;INTERVAL=3",
		"once a month":                        "FREQ=MONTHLY",
		"on the 1st of every month":           "FREQ=MONTHLY;BYMONTHDAY=1",
		"on the last day of each month":       "FREQ=MONTHLY;BYMONTHDAY=-1",
		"the first Monday of every month":     "FREQ=MONTHLY;BYDAY=1MO",
		"every second Tuesday of the month":   "FREQ=MONTHLY;BYDAY=2TU",
		"every year on 3 May":                 "FREQ=YEARLY;BYMONTH=5;BYMONTHDAY=3",
		"on Mondays and Thursdays":            "FREQ=WEEKLY;BYDAY=MO,TH",
		"on Friday evenings":                  "FREQ=WEEKLY;BYDAY=FR;BYHOUR=20;BYMINUTE=0",
		"Send the weekly report by Friday":    "",
		"two Fridays ago":                     "",
		"Check every file on the first of it": "",
	} {
		if got, _ := Repeats(text); got.Rule != want {
			t.Errorf("Repeats(%q) = %q, want %q", text, got.Rule, want)
		}
	}
}

func TestARepeatBoundsItsPhrase(t *testing.T) {
	text := "Remind me to water the ferns on Mondays at 8, please"
	if r, _ := Repeats(text); text[r.Start:r.End] != "on Mondays at 8" {
		t.Errorf("phrase = %q", text[r.Start:r.End])
	}
}

func FuzzRepeats(f *testing.F) {
	for _, seed := range append(texttest.AwkwardTexts(), "every other Friday at midnight", "the 31st of each month", "every 3 May, Mondays to Fridays") {
		f.Add(seed)
	}
	f.Fuzz(checkRepeats)
}

func checkRepeats(t *testing.T, text string) {
	if r, ok := Repeats(text); ok {
		texttest.CheckBounds(t, text, 0, r.Start, r.End)
		if _, err := rrule.StrToRRule(r.Rule); err != nil {
			t.Errorf("Repeats(%q) = %q: %v", text, r.Rule, err)
		}
	}
}
