package language

import "testing"

func TestWantOf(t *testing.T) {
	for want, questions := range map[Want][]string{
		WantsValue:     {"who's my boss", "What is my address?", "what glass do I drink from", "do I prefer tea or coffee", "where do I go when it rains", "name of my vet", "what are we saving for"},
		WantsList:      {"what are my hobbies?", "which languages do I speak", "remind me, who are my kids"},
		WantsCount:     {"how many pets do I have?", "I've got how many bikes"},
		WantsTime:      {"when did we get the dog?", "hey, what month did I move"},
		WantsTimeSince: {"how long ago was that?", "how long have I lived here", "how many weeks since I quit"},
		WantsYesOrNo:   {"do I eat meat?", "Isn't Leila a nurse", "do you know if I like figs"},
	} {
		for _, question := range questions {
			if got := WantOf(question); got != want {
				t.Errorf("%q wants %v, not %v", question, got, want)
			}
		}
	}
}
