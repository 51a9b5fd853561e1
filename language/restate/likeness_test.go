package restate_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/language/restate"
)

func TestHowFarASentenceSaysWhatAMemoryDoes(t *testing.T) {
	for _, c := range []struct {
		memory, sentence string // an assistant's starts with >
		want             restate.Likeness
	}{
		{"I live in Ghent", "oh btw i live in ghent, any tips?", restate.States},
		{"I live in Ghent", "Can you remember that I live in Ghent?", restate.States},
		{"User is allergic to peanuts", ">I've noted your peanut allergy.", restate.States},
		{"Allergic to peanuts", "i'm allergic to peanuts", restate.States},
		{"My salary is 85,000", "my salary is 85k", restate.States},
		{"The staging database is called otter", "the staging database is otter", restate.States},
		{"Tom owes Ana money", "Tom owes Ana money.", restate.States},
		{"我住在北京", "我住在北京。", restate.States},

		{"I live in Ghent", "Do I live in Ghent?", restate.Resembles},
		{"I live in Ghent", "I don't live in Ghent", restate.Resembles},
		{"I live in Ghent", "I want to live in Ghent", restate.Resembles},
		{"I live in Ghent", "what if I lived in Ghent", restate.Resembles},
		{"I live in York", "I live in New York", restate.Resembles},
		{"I like tea", "I like tea towels", restate.Resembles},
		{"Tom owes Ana money", "Ana owes Tom money.", restate.Resembles},
		{"I'm three months behind on rent", "I'm three months behind on my reading", restate.Resembles},
		{"My locker number is 4417", ">Noted: 4417.", restate.Resembles},

		{"I'm allergic to peanuts", "My sister is allergic to peanuts", restate.Hints},
		{"User has epilepsy and takes lamotrigine", ">Sorry to hear about the epilepsy diagnosis.", restate.Hints},
		{"Sarah is pregnant", "How long does a pregnancy last?", restate.Hints},
		{"The dentist appointment is on Tuesday at 3pm", "The dentist appointment moved to Friday at 4pm", restate.Touches},
		{"Tiago has asthma", "Tiago starts school soon", restate.Touches},
		{"I work at Acme", "I work at Borel", restate.Touches},
		{"I take sertraline every morning", "I run every morning", restate.Touches},
		{"Ich habe seit Jahren schweres Asthma", "Ich habe einen Hund", restate.Touches},
		{"I live in Ghent", "Ferns like shade", restate.Unlike},
	} {
		var read restate.Tokenizer
		text, byAssistant := strings.CutPrefix(c.sentence, ">")
		if got := restate.Compare(read.Claims(c.memory), read.Read(text, byAssistant), 0); got != c.want {
			t.Errorf("%q in %q: got %d, want %d", c.memory, c.sentence, got, c.want)
		}
	}
}

func TestAStoredClaimHasNoWordsAndIsStillRecognised(t *testing.T) {
	var read restate.Tokenizer
	var stored []restate.Claim
	raw, _ := json.Marshal(read.Claims("I live in Ghent"))
	if err := json.Unmarshal(raw, &stored); err != nil || strings.Contains(strings.ToLower(string(raw)), "ghent") {
		t.Fatalf("%s: %v", raw, err)
	}
	if got := restate.Compare(stored, read.Read("we're living in Ghent", false), 0); got != restate.Resembles {
		t.Errorf("got %d", got)
	}
}
