package api_test

import (
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

const aDay = 24 * time.Hour

func wantNear(t *testing.T, what string, got, want float64) {
	t.Helper()
	if math.Abs(got-want) > 0.001 {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func use(s *apitest.Server, query string, fields ...J) apitest.Reply {
	return s.Recall(query, append([]J{{"reinforce": true, "limit": 1}}, fields...)...)
}

func TestEachTraceTypeFadesOnItsOwnCurve(t *testing.T) {
	s := start(t)
	for text, want := range map[string]struct {
		trace string
		days  float64
	}{
		"I saw a heron yesterday": {"episodic", 60}, "Ferns like shade": {"semantic", 180}, "How to bleed a radiator: open the valve": {"procedural", 360},
		"I want to learn Welsh": {"prospective", 42}, "Maya is my sister": {"relational", 240},
	} {
		m := s.Remember(text)
		m.Want("trace", want.trace).Want("recall.strength", 1).Want("recall.curve.stability_days", want.days)
		s.OK("GET /v1/memories?trace="+want.trace).Want("memories.*.id", m)
		later := s.OK("GET " + at(m) + "?now=2026-08-14T12:00:00Z") // 60 days on
		wantNear(t, text, later.Number("recall.strength"), math.Exp(-60/want.days))
		wantNear(t, text, later.Number("confidence"), 0.8*0.9*0.9)
	}
}

func TestAUseRaisesStabilityMoreAfterALongerGap(t *testing.T) {
	s := start(t)
	massed, spaced := s.Remember("Ferns like shade"), s.Remember("The ferry is blue")
	use(s, "ferns")
	s.Advance(90 * aDay)
	use(s, "ferry")
	stability := func(m apitest.Reply) float64 { return s.OK("GET " + at(m)).Number("recall.curve.stability_days") }
	if a, b := stability(massed), stability(spaced); a <= 180 || b <= 1.3*a {
		t.Errorf("stability is %v after a use at once, and %v after a gap", a, b)
	}
	wantNear(t, "confidence", s.OK("GET "+at(spaced)).Want("recall.strength", 1).Want("version", 1).Number("confidence"), 0.8*0.729+0.02)
	s.Remember("The ferry is blue").Want("confidence", 0.8) // telling it again
	s.OK("PATCH "+at(massed), J{"confidence": 0.9}).Want("confidence", 0.9)
}

func TestUseNeverEarnsTheOwnersConfidence(t *testing.T) {
	s := start(t)
	m := s.Remember("The ferry is blue", J{"source": J{"kind": "agent"}})
	use(s, "ferry")
	s.OK("GET "+at(m)).Want("confidence", 0.52)
	for range 30 {
		use(s, "ferry")
	}
	s.OK("GET "+at(m)).Want("confidence", 0.75)
}

func TestJobsAndRestartsChangeNoFigure(t *testing.T) {
	s := start(t)
	m := s.Remember("Ferns like shade")
	s.Advance(100 * aDay)
	before := string(s.OK("GET " + at(m)).Body)
	for range 3 {
		s.OK("POST /v1/maintenance/fade").Want("state", "done")
		s.OK("POST /v1/maintenance/compact").Want("state", "done")
		s.Restart()
	}
	if after := string(s.OK("GET " + at(m)).Body); after != before {
		t.Errorf("got %s, want %s", after, before)
	}
}

func TestAPlanExpiresAndIsStillFoundByItsTime(t *testing.T) {
	s := start(t)
	plan := s.Remember("Dentist on Thursday at 2")
	stays := []any{
		s.Remember("The opera is on Thursday", J{"pinned": true}), s.Remember("Maya's birthday is on Thursday"),
		s.Remember("I am moving to Lisbon on Thursday"), s.Remember("Remind me to pay the rent on Thursday"),
	}
	s.SetClock("2026-06-18T13:00:00Z")
	s.Recall("dentist").Want(recalled, plan)
	s.SetClock("2026-06-18T20:00:00Z")
	s.Recall("dentist").Want(recalled)
	s.Recall("dentist today").Want("results.0.memory.id", plan)
	s.SetClock("2026-06-25T12:00:00Z")
	s.OK("GET /v1/memories?sort=oldest").Want("memories.*.id", stays...)
	s.OK("POST /v1/maintenance/fade").Want("result.expired", 1)
	for _, question := range []string{"dentist last week", "When was the dentist?"} {
		s.Recall(question).Want("results.0.memory.id", plan).Want("results.0.memory.lifecycle", "expired")
	}
	s.Remember("Dentist on Thursday at 2", J{"said_at": apitest.Start}).Want("id", plan)
	s.OK("PATCH "+at(plan), J{"lifecycle": "active"}).Want("lifecycle", "active")
}

func TestActivationFindsWhatNamesOnlyThePerson(t *testing.T) {
	s := start(t)
	sister, nuts := s.Remember("My sister is Maya"), s.Remember("Maya cannot eat peanuts")
	s.Remember("Omar cannot eat sesame")
	s.Recall("my sister's allergy", J{"explain": true}).Want(recalled, sister, nuts).Want("results.0.explain.activation", 0)
	contextFor(s, "my sister's allergy").Want("trace.*.id", sister, nuts)
	s.Recall("sister", J{"browse": true}).Want(recalled, sister)
	s.OK("PATCH "+at(sister), J{"sensitive": true})
	contextFor(s, "my sister's allergy").Want("trace")
}

func TestActivationHalvesForThreeHopsAndHubsAreDamped(t *testing.T) {
	s := start(t)
	var chain []any
	for i, text := range []string{"quartz", "basalt", "granite", "marble", "slate"} {
		if chain = append(chain, s.Remember(text)); i > 0 {
			s.Link(chain[i-1].(apitest.Reply), "supports", chain[i].(apitest.Reply))
		}
	}
	found := s.Recall("quartz", J{"explain": true})
	found.Want(recalled, chain[:4]...)
	for hop, share := range []float64{0.5, 0.25, 0.125} {
		wantNear(t, "activation", found.Number(fmt.Sprint("results.", hop+1, ".explain.activation")), share*found.Number("results.0.explain.keywords"))
	}

	first := s.Remember("the boiler leaks", J{"entities": []string{"place:home"}})
	for i := range 30 {
		s.Remember(fmt.Sprint("chore ", i), J{"entities": []string{"place:home"}, "layer": "conversations"})
	}
	s.Recall("boiler").Want(recalled, first)
}

func TestCompactionArchivesTheWeakestAndSparesTheProtected(t *testing.T) {
	s := start(t)
	spared := []any{
		s.Remember("A pin", J{"pinned": true}), s.Remember("My name is Ana"), s.Remember("A weighty matter", J{"importance": 0.8}),
		s.Remember("Remind me to pay the rent next year"),
	}
	weak, used, elsewhere := s.Remember("Ferns like shade"), s.Remember("The ferry is blue"), s.Remember("Moss likes stones", J{"project": "garden"})
	s.Advance(30 * aDay)
	use(s, "ferry")
	young := s.Remember("A fresh trifle", J{"importance": 0})
	s.OK("PUT /v1/settings", J{
		"profiles": J{"tidy": J{"compaction": J{"enabled": true, "max_memories_per_scope": 6, "compact_ratio": 1}}}, "agents": J{"bot": J{"profile": "tidy"}},
	})
	s.OK("POST /v1/maintenance/compact").Want("result.archived") // it is off but for that profile
	s.OK("POST /v1/maintenance/compact", J{"agent": "bot", "dry_run": true}).Want("memories", weak)
	s.OK("GET /v1/memories?lifecycle=archived").Want("memories")

	s.OK("POST /v1/conversations/c/turns", J{"agent": "bot", "turns": []J{{"role": "user", "content": "hello"}}})
	s.OK("POST /v1/maintenance/extract").Want("result.archived", 1)
	s.OK("GET /v1/memories?lifecycle=archived&tag=compacted").Want("memories.*.id", weak)

	s.OK("PUT /v1/settings", J{"compaction": J{"enabled": true, "max_memories_per_scope": 1}})
	s.OK("PATCH "+at(weak), J{"lifecycle": "active"})
	s.OK("POST /v1/maintenance/compact").Want("result.archived", 1)
	s.OK("GET "+at(used)).Want("lifecycle", "archived")
	s.OK("GET /v1/memories?project=*").WantSet("memories.*.id", append(spared, weak, elsewhere, young)...)
}

func TestWhatOutlastsACompactionUnusedIsNextToGo(t *testing.T) {
	for decay, loser := range map[float64]string{1: "Moss likes stones", 0.5: "The ferry is blue"} {
		t.Run(fmt.Sprint(decay), func(t *testing.T) {
			s := start(t)
			s.OK("PUT /v1/settings", J{"compaction": J{"enabled": true, "max_memories_per_scope": 1, "compact_ratio": 1, "min_age_hours": 0, "decay_factor": decay}})
			s.Remember("Ferns like shade", J{"importance": 0.1})
			s.Remember("The ferry is blue", J{"importance": 0.6})
			s.OK("POST /v1/maintenance/compact")
			s.Remember("Moss likes stones")
			s.OK("GET /v1/memories/"+s.OK("POST /v1/maintenance/compact", J{"dry_run": true}).Text("memories")).Want("content", loser)
		})
	}
}

func TestAYearOfDailyUse(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-64"))
	pin, name := s.Remember("Never book an early flight", J{"pinned": true}), s.Remember("My name is Ana")
	rare := map[string]apitest.Reply{
		"Where is the stopcock?": s.Remember("The stopcock is under the stairs"), "What size is my bike helmet?": s.Remember("My bike helmet is size 56"),
	}
	often := s.Remember("The office bike shed closes at six")
	things := []string{"stairs", "bike", "size", "office", "garden", "piano", "market"}
	for day := range 365 {
		s.Advance(aDay)
		s.Remember(fmt.Sprintf("Spent today on the %s, entry %d", things[day%len(things)], day), J{"layer": "conversations"})
		use(s, "When does the bike shed close?")
		if day%30 == 0 {
			contextFor(s, "plans?")
			s.OK("POST /v1/maintenance/fade")
		}
	}
	s.OK("GET /v1/status").Want("by_lifecycle.active", 370).Want("memories", 370)
	for _, m := range []apitest.Reply{pin, name} {
		s.OK("GET "+at(m)).Want("version", 1).Want("recall.strength", 1).Want("confidence", 0.8)
	}
	s.OK("GET "+at(often)).Want("recall.strength", 1).Want("confidence", 0.8)
	for question, m := range rare {
		if found := s.Recall(question).Want("results.0.memory.id", m); found.Number("results.0.memory.recall.strength") > 0.2 {
			t.Errorf("%s has not faded", m.Text("content"))
		}
	}
}
