package api_test

import (
	"maps"
	"testing"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/language/judge/judgetest"
)

// sayAt logs one turn in a conversation of its own, and has it read.
func sayAt(s *apitest.Server, when, text string, fields ...J) apitest.Reply {
	body := J{"turns": []J{{"role": "user", "content": text, "said_at": when}}}
	for _, more := range fields {
		maps.Copy(body, more)
	}
	s.OK("POST /v1/conversations/on-"+when[:10]+"/turns", body)
	s.Settle()
	return s.OK("GET /v1/inbox?project=*")
}

func TestLaterWordsHideTheOnesThatTheyReplace(t *testing.T) {
	s := start(t, apitest.RealModel(t))
	sayAt(s, january, "I drive a Civic. My sister keeps bees.")
	inbox := sayAt(s, may, "I sold the Civic and bought a Tesla")
	inbox.Want("proposals.0.outdated", true)
	wantHolds(t, contextFor(s, "What car do I drive?").Text("text"), "Tesla", "!I drive a Civic")
	wantHolds(t, contextFor(s, "Who keeps bees?").Text("text"), "My sister keeps bees")
	wantHolds(t, contextFor(s, "What car did I drive before?").Text("text"), "I drive a Civic")
	s.Restart()
	wantHolds(t, contextFor(s, "What car do I drive?").Text("text"), "Tesla", "!I drive a Civic")

	for _, id := range inbox.All("proposals.*.id")[2:] {
		s.OK("POST /v1/inbox/" + id + "/reject")
	}
	wantHolds(t, contextFor(s, "What car do I drive?").Text("text"), "!Tesla", "I drive a Civic")
}

func TestAMemoryHidesTheWaitingWordsThatItReplaces(t *testing.T) {
	s := start(t, apitest.RealModel(t))
	sayAt(s, january, inPorto)
	oslo := s.Remember("I moved to Oslo", saidAt(may))
	wantHolds(t, contextFor(s, "Where do I live?").Text("text"), "Oslo", "!Porto")
	s.OK("PATCH "+at(oslo), J{"content": "My sister moved to Oslo"})
	wantHolds(t, contextFor(s, "Where do I live?").Text("text"), "Porto")
}

func TestUnconfirmedWordsStandBesideTheMemoryThatTheyChange(t *testing.T) {
	s := start(t, apitest.RealModel(t))
	job := s.Remember("I work at Acme", saidAt(january))
	job.Want("layer", "identity")
	sayAt(s, "2026-05-04T09:00:00Z", "I left Acme").Want("proposals.0.changes.*", "I work at Acme")
	s.OK("GET "+at(job)).Want("lifecycle", "active")
	for _, message := range []string{"", "Write a haiku about rain", "Where do I work?"} {
		block := contextFor(s, message).Want("trace.*.reason", "identity", "change")
		wantHolds(t, block.Text("text"), "- [said Sat 10 Jan 2026] I work at Acme\n  - May have changed since (unconfirmed): [Mon 4 May 2026] user: I left Acme\nNow")
	}
	wantHolds(t, contextFor(s, "", J{"max_chars": 210}).Text("text"), "I work at Acme\n  - May have changed since (unconfirmed)\n")
	s.Recall("Where do I work?", J{"quotes": true}).Want("quotes.*.text", "I left Acme")

	s.OK("PUT /v1/settings", J{"quotes": false})
	wantHolds(t, contextFor(s, "Where do I work?").Text("text"), "!left")
	s.OK("POST /v1/inbox/accept", J{"all": true})
	s.OK("GET "+at(job)).Want("lifecycle", "superseded")
}

func TestWordsThatChangeASensitiveMemoryAreAsSensitive(t *testing.T) {
	s := start(t, apitest.RealModel(t))
	s.Remember("My doctor is Dr Okafor", J{"sensitive": true}, saidAt(january))
	sayAt(s, may, "My doctor is Dr Lindqvist now").Want("proposals.0.sensitive", true)
	wantHolds(t, contextFor(s, "Who is my doctor?").Text("text"), "!Lindqvist", "!Okafor")
}

func TestWordsOfOneProjectAreNotShownInAnother(t *testing.T) {
	s := start(t, apitest.RealModel(t))
	s.Remember(inPorto, saidAt(january))
	sayAt(s, may, "I moved to Oslo", J{"project": "atlas"})
	wantHolds(t, contextFor(s, "", J{"project": "atlas"}).Text("text"), "Porto", "Oslo")
	wantHolds(t, contextFor(s, "", J{"project": "borel"}).Text("text"), "Porto", "!Oslo")
}

func TestAFactThatComesBackIsCurrent(t *testing.T) {
	for name, acceptFirst := range map[string]bool{"all waiting": false, "the first accepted": true} {
		t.Run(name, func(t *testing.T) {
			s := start(t, apitest.RealModel(t))
			if sayAt(s, "2020-03-01T09:00:00Z", inPorto); acceptFirst {
				s.OK("POST /v1/inbox/accept", J{"all": true})
			}
			sayAt(s, "2022-03-01T09:00:00Z", "I live in Berlin")
			sayAt(s, "2024-03-01T09:00:00Z", inPorto)
			wantHolds(t, contextFor(s, "Where do I live?").Text("text"), "2024] user: "+inPorto, "!Berlin")
			s.OK("POST /v1/inbox/accept", J{"all": true})
			s.Settle()
			s.OK("GET /v1/memories").Want(remembered, inPorto)
			s.OK("GET /v1/conflicts").Want("conflicts")
		})
	}
}

func TestComparisonsWaitForTheJudgesModel(t *testing.T) {
	s := start(t, func(o *api.Options) { o.Judge = nil })
	porto := s.Remember(inPorto, saidAt(january))
	s.Remember(inOslo, saidAt(march))
	sayAt(s, may, "I live in Berlin")
	if status := s.OK("GET /v1/status").Want("judge.state", "unavailable").Want("pending", 0); status.Number("uncompared") < 2 {
		t.Errorf("the status does not say what waits: %v", status.Data)
	}
	s.OK("GET "+at(porto)).Want("lifecycle", "active")

	s.Restart(func(o *api.Options) { o.Judge = judgetest.Shared(t) })
	s.Settle()
	s.OK("GET /v1/status").Want("uncompared", 0)
	wantHolds(t, contextFor(s, "").Text("text"), "!Porto", "Oslo", "(unconfirmed)", "Berlin")
}

func TestARemarkIsProposedOnlyIfItChangesSomething(t *testing.T) {
	const remark = "Cleared the jam, the pantry printer is printing"
	s := start(t, apitest.RealModel(t))
	sayAt(s, january, remark).Want(proposed)
	s.Remember("The printer by the pantry is jammed", saidAt(march))
	sayAt(s, may, remark).Want("proposals.0.changes.*", "The printer by the pantry is jammed")
}

func TestAShortMessageOnItsOwnIsNotTakenForAPaste(t *testing.T) {
	s := start(t, apitest.RealModel(t))
	s.Remember("I owe Sam 50", saidAt(january))
	sayAt(s, may, "paid Sam back")
	wantHolds(t, contextFor(s, "Do I owe anyone money?").Text("text"), "May have changed since", "user: paid Sam back", "!pasted")
}

func TestAFactComesBackUnderTheAutoPolicy(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"store_policy": "auto"})
	tell(s, "c", "", J{"turns": []J{
		{"role": "user", "content": inPorto, "said_at": january}, {"role": "user", "content": "I live in Berlin", "said_at": march}, {"role": "user", "content": inPorto, "said_at": may},
	}})
	idle(s)
	s.OK("GET /v1/memories").Want(remembered, inPorto)
}
