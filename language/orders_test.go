package language_test

import (
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/language"
)

func TestOrdersToRemember(t *testing.T) {
	for text, want := range map[string]string{
		"Remember that we deploy with make":                      "We deploy with make",
		"thanks. oh and pls remember: staging resets on sundays": "staging resets on sundays",
		"can you remember that my locker is 12?":                 "My locker is 12",
		"fix the test, and keep in mind that CI has no network":  "CI has no network",
		"we use pnpm here, remember that":                        "We use pnpm here",
		"My son is called Otto. Please remember this.":           "My son is called Otto.",
		"Remember this for later:\nthe bins go out on Tuesday":   "The bins go out on Tuesday",
		"for future reference, I take my coffee black":           "I take my coffee black",
		"Remember that we have a dog. Her name is Pepper.":       "We have a dog. Her name is Pepper.",
		"add to memory: invoices go to accounts":                 "invoices go to accounts",
		"the kids swim on thursdays, file that away":             "The kids swim on thursdays",
		"rmember im left handed":                                 "im left handed",
		"can you remember things between chats":                  "",
		"Remember when we went to Porto?":                        "",
		"I can't remember that":                                  "",
		"Do you remember that I had a cat?":                      "",
		"I remember buying a red bag":                            "",
		"how do I make the browser remember the scroll position": "",
	} {
		if got := strings.Join(language.Orders(text), "|"); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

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
