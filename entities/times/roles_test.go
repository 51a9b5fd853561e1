package times

import (
	"testing"
	"time"
)

// aWednesday is 12 March 2025. America has begun daylight saving time, and Europe has not.
func aWednesday(zone string) time.Time {
	location, _ := time.LoadLocation(zone)
	return time.Date(2025, 3, 12, 10, 0, 0, 0, location)
}

func TestAReminderIsDueAtItsOwnTime(t *testing.T) {
	for text, want := range map[string]string{
		"Remind me on Friday to book the 3 April flight":    "03-14 00:00",
		"Remind me to book the 3 April flight on Friday":    "03-14 00:00",
		"Remind me tomorrow to pay the bill due 20 March":   "03-13 00:00",
		"Remind me to book a table for 20 March tomorrow":   "03-13 00:00",
		"On Friday: book the flight for 3 April":            "03-14 00:00",
		"Remind me on Friday at 4pm to renew it by 3 April": "03-14 16:00",
		"I need to send the report by Friday":               "03-14 00:00",
		"Prepare for the 3 April audit":                     "04-03 00:00",
		"Call Ana at 5pm":                                   "03-12 17:00",
		"Tomorrow, chase the invoice that I sent yesterday": "03-13 00:00",
	} {
		if due, _ := Due(text, aWednesday("UTC")); due.From.Format("01-02 15:04") != want {
			t.Errorf("%q is due at %v, want %s", text, due.From, want)
		}
	}
}

func TestAnHourIsInTheZoneThatFollowsIt(t *testing.T) {
	for _, c := range []struct{ text, speaker, want string }{
		{"Call at 5pm CET", "UTC", "03-12 16:00"},
		{"Call on 3 July at 5pm CET", "UTC", "07-03 15:00"},
		{"Call at 5pm CET on Friday", "America/New_York", "03-14 12:00"},
		{"Tomorrow I call Ana at 9am PST", "Europe/London", "03-13 16:00"},
		{"Call tomorrow at 9am Tokyo time", "UTC", "03-13 00:00"},
		{"Call tomorrow at 9am New York time", "UTC", "03-13 13:00"},
		{"Call tomorrow 14:30 (UTC+5:30)", "UTC", "03-13 09:00"},
		{"Call tomorrow at 3pm Eastern", "UTC", "03-13 19:00"},
		{"Call tomorrow at 3pm CST", "Asia/Shanghai", "03-13 15:00"},
		{"Call tomorrow at 3pm CST", "UTC", "03-13 20:00"},
		{"Tomorrow at 1pm eat with Ana", "UTC", "03-13 13:00"},
		{"Meet tomorrow at 3pm Central Station", "UTC", "03-13 15:00"},
	} {
		if due, _ := Due(c.text, aWednesday(c.speaker)); due.From.Format("01-02 15:04") != c.want {
			t.Errorf("%q, said in %s, is at %v, want %s", c.text, c.speaker, due.From, c.want)
		}
	}
	if r, _ := Repeats("every Friday at 5pm CET"); r.Zone == nil || r.Zone.String() != "Europe/Paris" {
		t.Errorf("got %+v", r)
	}
}

func TestATextSaysWhenItHolds(t *testing.T) {
	day := func(t time.Time) string {
		if t.IsZero() {
			return ""
		}
		return t.Format(time.DateOnly)
	}
	for text, want := range map[string]string{
		"I worked at Initech from 2019 to 2023":          "2019-01-01/2024-01-01",
		"Lived in Oslo between 2010 and 2012":            "2010-01-01/2013-01-01",
		"I was at Borel 2015-2018":                       "2015-01-01/2019-01-01",
		"At Globex since March 2024":                     "2024-03-01/",
		"At Globex from 2021 to now":                     "2021-01-01/",
		"From Monday I work at Globex":                   "2025-03-17/",
		"Rent is 900 starting 1 April":                   "2025-04-01/",
		"As of last Friday we use arq":                   "2025-03-07/",
		"My passport is valid until 2031":                "/",
		"My contract runs from 2024 to 2027":             "/",
		"The shop is open from 9am":                      "/",
		"I drive a Civic from 2015":                      "/",
		"The review moved from Tuesday to Thursday":      "/",
		"I moved in 2019, and have rowed since 2021":     "/",
		"The notes from yesterday are in the top drawer": "/",
	} {
		if from, to := Validity(text, aWednesday("UTC")); day(from)+"/"+day(to) != want {
			t.Errorf("%q holds %s/%s, want %s", text, day(from), day(to), want)
		}
	}
}
