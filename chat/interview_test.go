package chat_test

import (
	"testing"
	"time"
)

func TestTheInterviewIsSteeredAndResumed(t *testing.T) {
	c := start(t)
	c.say("/interview", "1. background", "9. interests").Want("awaiting", "topic")
	c.say("astrology", "no such topic")
	c.say("1", "[1/6]").Want("awaiting", "answer")
	c.say("back", "[1/6]")
	c.say("Call me Priya", "Likes to be called Priya", "[2/6]")
	c.say("/memory list", "Priya").Want("awaiting", "answer")
	c.say("my password is hunter2hunter2", "secret").Want("awaiting", "answer")
	c.Restart()
	c.say("Berlin", "Remembered: Lives in Berlin", "[3/6]")
	c.say("/skip", "[4/6]")
	c.say("stop").Want("awaiting")
	c.say("Lisbon", "!Remembered")

	c.Restart()
	c = c.in("second")
	c.say("/interview", "2 of 6 answered; goes on at question 4")
	c.say("About you", "[4/6]")
	c.say("n/a", "Nothing stored", "[5/6]")
	c.say("no idea", "Nothing stored")
	c.say("skip", "last question", "2 of 6").Want("awaiting")
	c.memories().Want("memories.*.content", "Likes to be called Priya", "Lives in Berlin").Want("memories.1.layer", "identity").
		Want("memories.1.confidence", 0.95).Want("memories.1.source.question", "Where do you live these days?")
}

func TestAnsweringAgainShowsAndSupersedes(t *testing.T) {
	c := start(t)
	c.OK("POST /v1/interviews/background/answers", J{"question": "home", "answer": "Berlin"})
	c.Advance(time.Hour)
	c.say("/interview background", "[3/6]")
	c.say("back", "Your earlier answer", "Lives in Berlin")
	c.say("Lisbon", "That replaces:\n  - Lives in Berlin")
	c.in("later").say("What do you know about me?", "Lives in Lisbon", "!Berlin")
}

func TestTheTopicListDoesNotTrapTheUser(t *testing.T) {
	c := start(t)
	c.say("/interview")
	c.say("Remember that I own a kayak", "Remembered").Want("awaiting")
}
