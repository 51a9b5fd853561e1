package language_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/language"
)

func TestHowFarASentenceSaysWhatAMemoryDoes(t *testing.T) {
	for _, c := range []struct {
		memory, sentence string // an assistant's starts with >
		want             language.Likeness
	}{
		{"I live in Ghent", "oh btw i live in ghent, any tips?", language.States},
		{"I live in Ghent", "Can you remember that I live in Ghent?", language.States},
		{"User is allergic to peanuts", ">I've noted your peanut allergy.", language.States},
		{"Allergic to peanuts", "i'm allergic to peanuts", language.States},
		{"My salary is 85,000", "my salary is 85k", language.States},
		{"The staging database is called otter", "the staging database is otter", language.States},
		{"Tom owes Ana money", "Tom owes Ana money.", language.States},
		{"我住在北京", "我住在北京。", language.States},

		{"I live in Ghent", "Do I live in Ghent?", language.Resembles},
		{"I live in Ghent", "I don't live in Ghent", language.Resembles},
		{"I live in Ghent", "I want to live in Ghent", language.Resembles},
		{"I live in Ghent", "what if I lived in Ghent", language.Resembles},
		{"I live in York", "I live in New York", language.Resembles},
		{"I like tea", "I like tea towels", language.Resembles},
		{"Tom owes Ana money", "Ana owes Tom money.", language.Resembles},
		{"I'm three months behind on rent", "I'm three months behind on my reading", language.Resembles},
		{"My locker number is 4417", ">Noted: 4417.", language.Resembles},

		{"I'm allergic to peanuts", "My sister is allergic to peanuts", language.Hints},
		{"User has epilepsy and takes lamotrigine", ">Sorry to hear about the epilepsy diagnosis.", language.Hints},
		{"Sarah is pregnant", "How long does a pregnancy last?", language.Hints},
		{"The dentist appointment is on Tuesday at 3pm", "The dentist appointment moved to Friday at 4pm", language.Touches},
		{"Tiago has asthma", "Tiago starts school soon", language.Touches},
		{"I work at Acme", "I work at Borel", language.Touches},
		{"I take sertraline every morning", "I run every morning", language.Touches},
		{"Ich habe seit Jahren schweres Asthma", "Ich habe einen Hund", language.Touches},
		{"I live in Ghent", "Ferns like shade", language.Unlike},
	} {
		var read language.Reader
		text, byAssistant := strings.CutPrefix(c.sentence, ">")
		if got := language.Compare(read.Claims(c.memory), read.Read(text, byAssistant), 0); got != c.want {
			t.Errorf("%q in %q: got %d, want %d", c.memory, c.sentence, got, c.want)
		}
	}
}

func TestAStoredClaimHasNoWordsAndIsStillRecognised(t *testing.T) {
	var read language.Reader
	var stored []language.Claim
	raw, _ := json.Marshal(read.Claims("I live in Ghent"))
	if err := json.Unmarshal(raw, &stored); err != nil || strings.Contains(strings.ToLower(string(raw)), "ghent") {
		t.Fatalf("%s: %v", raw, err)
	}
	if got := language.Compare(stored, read.Read("we're living in Ghent", false), 0); got != language.Resembles {
		t.Errorf("got %d", got)
	}
}
