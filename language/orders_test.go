package language_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/language"
)

func TestOffTheRecord(t *testing.T) {
	this, previous := language.OffRecord{This: true}, language.OffRecord{This: true, Previous: true}
	for text, want := range map[string]language.OffRecord{
		"Don't remember this, but I failed my driving test again": this,
		"I'm interviewing at Borel next week dont save this":      this,
		"off the record: my boss is leaving the firm in spring":   this,
		"I owe my brother money for rent. Keep this between us.":  this,
		"Off the record: the kayak leaks.":                        this,
		"The kayak leaks, but keep that off the record.":          this,
		"the party is on the 6th, dont put that in memory":        this,
		"no notes on this one ok? i failed the exam":              this,
		"scratch that from your memory pls":                       previous,
		"please don’t remember that":                              previous,
		"wait, forget I said that":                                previous,
		"forget what I just told you":                             previous,
		"Don't store what I'm about to say.":                      {This: true, Next: true},
		"Please don't save anything from this conversation":       {This: true, Previous: true, Conversation: true},

		"I don't remember this API":                                   {},
		"I really don't remember that.":                               {},
		"don't save this file yet":                                    {},
		"don't keep the whole table in memory":                        {},
		"I don't remember.":                                           {},
		"Don't log the request body":                                  {},
		"forget what I said, we use Postgres for the billing service": {},
		"what does off the record mean":                               {},
		"Don't forget this: the bins go out on Tuesday":               {},
	} {
		if got := language.ReadOffRecord(text); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestStances(t *testing.T) {
	for text, want := range map[string]language.Stance{
		"whats my boss called":           language.Recalling,
		"Where did I put the passports?": language.Recalling,
		"book us a table for friday":     language.Personal,
		"my knee hurts again":            language.Personal,
		"how do I boil an egg":           language.Impersonal,
		"What is the weather today?":     language.Impersonal,
	} {
		if got := language.StanceOf(text); got != want {
			t.Errorf("%q: got %d, want %d", text, got, want)
		}
	}
}
