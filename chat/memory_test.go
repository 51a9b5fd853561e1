package chat_test

import (
	"fmt"
	"testing"
	"time"
)

func TestOrdersToRememberStoreOnlyTheFact(t *testing.T) {
	c := start(t)
	c.say("/memory Remember that Alice prefers email over Slack", "Alice (person)", "Slack (app)").
		Want("memories.0.content", "Alice prefers email over Slack").Want("memories.0.source.kind", "user")
	c.say("remember that Alice prefers email over Slack", "Already known")
	c.say("Remember that I was in Porto yesterday", "about: Sun 14 Jun 2026")
	for message, want := range map[string]string{
		"Please remember: my locker is number 12":       "My locker is number 12",
		"Can you remember that npm needs a proxy?":      "npm needs a proxy",
		"Don’t forget that the gate sticks, thanks":     "The gate sticks",
		"Remember that when it rains the roof leaks":    "when it rains the roof leaks",
		"/memory Lisa owns a kayak":                     "Lisa owns a kayak",
		"/remember the oven runs hot":                   "The oven runs hot",
		"/memory remember list prices exclude tax":      "list prices exclude tax",
		"/memory 我下周去北京出差":                              "我下周去北京出差",
		"/memory Remember that 100%s of <b>this</b> is": "100%s of <b>this</b> is",
	} {
		c.say(message, "Remembered: "+want+"\n")
	}
	for _, message := range []string{
		"Remember when we went sailing?", "Can you remember what I said?", "Remember Alice?", "Remind me what Alice prefers", "Remind me about Alice",
		"Remind me how to get to the office", "I remember that well", "/memory Alice", "/memory remember",
	} {
		c.say(message, "!Remembered")
	}
}

func TestRemindersGetTheirTimes(t *testing.T) {
	c := start(t) // on Monday 15 June
	for message, want := range map[string][2]string{
		"Remind me to submit the expense report by Friday": {"Submit the expense report by Friday", "2026-06-19T23:59:00Z"},
		"remind me tomorrow at 9am to call the bank":       {"Call the bank tomorrow at 9am", "2026-06-16T09:00:00Z"},
		"Remind me in two hours that the oven is on":       {"The oven is on in two hours", "2026-06-15T14:00:00Z"},
		"Remind me about the ferry on Sunday":              {"The ferry on Sunday", "2026-06-21T23:59:00Z"},
		"Remind me every Friday at 5pm to send the update": {"Send the update every Friday at 5pm", "2026-06-19T17:00:00Z"},
		"Don't forget to water the ferns on Thursday":      {"Water the ferns on Thursday", "2026-06-18T23:59:00Z"},
	} {
		c.say(message).Want("memories.0.content", want[0]).Want("memories.0.due_at", want[1]).Want("memories.0.category", "reminder")
	}
	c.say("Remind me to buy milk", "names no time")
}

func TestMemoriesAreManagedByNumberOrByWords(t *testing.T) {
	c := start(t)
	tea, jazz := c.Remember("Ana drinks green tea"), c.Remember("Ana plays jazz piano")
	c.say("/memory list").Want("memories.*.id", jazz, tea)
	c.say("/memory pin 2", "Pinned: Ana drinks")
	c.say("/memory archive 1", "Archived: Ana plays")
	c.say("/memory list pinned").Want("memories.*.id", tea)
	c.say("/memory restore jazz piano").Want("memories.0.lifecycle", "active")
	c.say("/memory unpin Ana", "Which one?")
	c.say("/memory unpin "+tea.Text("slug")).Want("memories.0.pinned", false)
	c.say("/memory sensitive that").Want("memories.0.id", tea).Want("memories.0.sensitive", true)
	c.say("What does Ana drink?", "!green", "1 sensitive memory")
	c.say("/memory search tea", "green tea (sensitive)")
	c.say("/memory sensitive 1 off").Want("memories.0.sensitive", false)
	c.say("/memory edit 1 Ana drinks oolong", "Edited: Ana drinks oolong")
	c.say("/memory link jazz piano supersedes oolong", "Linked")
	c.say("/memory history jazz", "oolong (superseded)", "before an edit: Ana drinks green tea").Want("memories.*.id", tea, jazz)
	c.say("/memory unlink 1 2", "!superseded")
	c.say("/memory link 1 2 contradicts")
	c.say("/memory conflicts", "oolong", "jazz")
	c.say("/memory keep jazz both")
	c.say("/memory conflicts", "No memories")
	c.say("/memory pin 9", "no number 9")
	c.say("/memory list nonsense", "/memory search")
	c.memories().Want("memories.*.lifecycle", "active", "active").Want("memories.*.recall.count", 0, 0)
}

func TestAChangedFactIsShownWhenItIsStored(t *testing.T) {
	c := start(t)
	c.say("Remember that I work at Acme")
	c.Advance(time.Hour)
	c.say("Remember that I now work at Borel", "replaces: I work at Acme")
	c.say("/memory unlink 1 2")
	c.memories().Want("total", 2)
}

func TestForgettingNeedsAYesAndTakesEveryCopy(t *testing.T) {
	c := start(t)
	c.say("hello")
	c.say("/memory Remember that my cat is called Quillfeather")
	c.say("What is my cat called?", "Quillfeather")
	c.in("second").say("/memory search cat", "Quillfeather")
	c.say("/memory forget Quillfeather", "for good?").Want("awaiting", "confirmation")
	c.say("no", "Kept")
	c.say("forget that", "for good?")
	c.say("hello", "deleted nothing")
	c.say("yes", "!Deleted")
	c.wantOnDisk("Quillfeather", true)

	c.say("Forget that my cat is called Quillfeather", "for good?")
	c.Restart()
	c.say("Yes.", "Deleted for good")
	c.memories().Want("total", 0)
	c.turns().Want("turns.0.content", "hello")
	c.wantOnDisk("Quillfeather", false)
}

func TestForgettingOffersToTakeTheTurn(t *testing.T) {
	c := start(t)
	for _, fact := range []string{"I live in Ghent.", "I play the oboe."} {
		c.say(fact, "Should I remember")
		c.say("yes", "Remembered")
	}
	c.say("/memory forget oboe", `Answer "both"`, `"keep turns"`, "user: I play the oboe.")
	c.say("keep turns", "Still stored, and withheld")
	c.say("/memory forget Ghent", `Answer "both"`)
	c.say("Both.", "with the turn")
	c.wantOnDisk("oboe", true)
	c.wantOnDisk("Ghent", false)
}

func TestQuestionsAreAnsweredFromMemory(t *testing.T) {
	c := start(t)
	c.say("What do you know about me?", "Nothing yet")
	c.Remember("I live in Ghent")
	c.Remember("Sarah Chen runs the design team")
	c.Remember("I take sertraline", J{"sensitive": true})
	c.Remember("The ferry to Hull leaves on Thursday")
	c.Remember("Remind me to pay the rent on 1 July")
	c.say("What do you know about me?", "Who you are:\n  1. I live in Ghent", "!sertraline")
	c.say("What do you know about Sarah?", "About Sarah Chen (person)", "design team", "!Ghent")
	c.say("who is sarah chen", "design team")
	c.say("Tell me about the ferry", "Hull")
	c.say("What do you know about Zbigniew?", "nothing on that")
	c.say("What's coming up?", "pay the rent", "Hull", "!Ghent")
	c.say("What's coming up this week?", "!pay the rent", "Hull")
	c.say("Who runs the design team?", "Sarah Chen")
	c.say("zxqv plorb?", "nothing on that")
}

func TestPastConversationsAreFoundByTimeAndTopic(t *testing.T) {
	c := start(t)
	for conversation, turn := range map[string]J{
		"old":  {"content": "The boiler makes a Quillfeather noise", "said_at": "2026-06-10T09:00:00Z"},
		"aged": {"content": "Which tent suits a wet summer?", "said_at": "2026-04-02T09:00:00Z"},
	} {
		turn["role"] = "user"
		c.OK(fmt.Sprintf("POST /v1/conversations/%s/turns", conversation), J{"learn": false, "turns": []J{turn}})
	}
	c.say("What did we discuss last week?", "Wed 10 Jun 2026", "boiler", "!tent")
	c.say("When did we talk about tents?", "Thu 2 Apr 2026", "!boiler")
	c.say("What did we discuss yesterday?", "no conversation")
	c.OK("DELETE /v1/conversations/old")
	c.wantOnDisk("Quillfeather", false)
}

func TestRemindersComeUpWithoutNagging(t *testing.T) {
	c := start(t)
	c.say("Remind me to renew the permit by Friday")
	c.say("hello", "!permit")
	for _, day := range []string{"17", "19", "20"} { // as it nears, on the day, overdue
		c.SetClock("2026-06-" + day + "T12:00:00Z")
		c.say("hello", "permit")
		c.say("hello", "!permit")
	}
	c = c.in("second")
	c.say("hello", "overdue since Fri 19 Jun 2026")
	c.say("/memory snooze 1 until Tuesday", "snoozed until Tue 23 Jun")
	c.in("third").say("hello", "!permit")
	c.say("/memory snooze 1 whenever", "a time to come")
	c.say("/memory done 1", "Done")
	c.say("/upcoming", "Nothing is coming up")
}

func TestChatAsksBeforeItStores(t *testing.T) {
	c := start(t)
	c.say("I live in Ghent.", "Should I remember this?").Want("awaiting", "proposals").Want("proposals.#", 1)
	c.memories().Want("total", 0)
	c.say("yes", "Remembered: I live in Ghent").Want("awaiting").Want("memories.0.source.confirmed", true)

	c.say("I am allergic to shellfish.", "Should I remember this?")
	c.say("no", "won't ask again")
	c.say("I am allergic to shellfish.", "!Should I remember")

	c.say("I prefer window seats. My sister Maya lives in Oslo. I work at Borel.").Want("proposals.#", 3)
	c.say("yes 4", "from 1 to 3").Want("awaiting", "proposals")
	c.say("edit My words", "say which")
	c.say("edit 2 Maya lives in Bergen", "Remembered: Maya lives in Bergen", "1, 3").Want("memories.0.source.kind", "user")
	c.say("no 1")
	c.say("What do you know about Maya?", "Bergen").Want("awaiting")
	c.in("second").say("/inbox", "Borel", "!window")
	c.in("second").say("/inbox accept all", "Remembered: I work at Borel")
	c.say("/inbox", "Nothing waits")
}

func TestTheOtherStorePolicies(t *testing.T) {
	c := start(t)
	c.OK("PUT /v1/settings", J{"store_policy": "auto"})
	c.say("I live in Ghent.", "Remembered: I live in Ghent", "!Should I")
	c.OK("PUT /v1/settings", J{"store_policy": "off"})
	c.say("I work at Borel.", "!Remembered", "!Should I")
	c.say("Remember that I own a kayak", "Remembered")
	c.memories().Want("total", 2)
}
