package api_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
)

// withMechanisms turns on a cognitive profile with only some mechanisms.
func withMechanisms(s *apitest.Server, on ...string) {
	switches := J{}
	for _, name := range []string{
		"reconsolidation", "retrieval_induced_forgetting", "involuntary_recall", "feeling_of_knowing", "temporal_gist", "schema_encoding",
		"source_confidence_decay", "emotion_regulation",
	} {
		switches[name] = slices.Contains(on, name)
	}
	s.OK("PUT /v1/settings", J{"cognitive": J{"enabled": true, "mechanisms": switches}})
}

func inMood(s *apitest.Server, valence, arousal float64) J {
	id := fmt.Sprint("mood", valence, arousal)
	s.OK("PUT /v1/conversations/"+id+"/working-memory", J{"mood": J{"valence": valence, "arousal": arousal}})
	return J{"conversation": id}
}

func felt(valence, intensity float64) J {
	return J{"emotion": J{"valence": valence, "intensity": intensity}}
}

const effects = "mechanisms.*.mechanism"

func TestWithTheProfileOffResultsAreAsWithoutIt(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-64"))
	for _, colour := range []string{"blue", "red"} {
		s.Remember("The old harbour ferry to the island has a "+colour+" funnel", J{"layer": "conversations"}, felt(1, 1))
	}
	s.Settle()
	mood := inMood(s, -1, 1)
	answers := func() string {
		return string(s.Recall("ferry", mood, J{"explain": true}).Body) + string(contextFor(s, "ferry", mood, J{"preview": true}).Body)
	}
	before := answers()
	s.OK("PUT /v1/settings", J{"cognitive": J{"enabled": true, "mechanisms": J{}}})
	if answers() == before {
		t.Error("the profile changes nothing")
	}
	s.OK("PUT /v1/settings", J{"cognitive": J{"enabled": false, "mechanisms": J{}}})
	if after := answers(); after != before {
		t.Errorf("got %s, want %s", after, before)
	}
}

func TestEncodingFollowsArousalEmotionAttentionAndMood(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"cognitive": J{"enabled": true}, "agents": J{"sociable": J{"traits": J{"extraversion": 1}}}})
	s.OK("PUT /v1/conversations/busy/working-memory", J{"task_context": "planning the wedding menu"})
	for i, row := range []struct {
		text                string
		fields              J
		strength, stability float64
	}{
		{"a plain thing", nil, 0.5, 180},
		{"a plain thing", J{"source": inMood(s, 0, 1)}, 0.25, 90},
		{"a plain thing", felt(0, 0.8), 0.7, 252},
		{"a plain thing", felt(0, 0.9), 1, 180 * 1.45 * 5},
		{"a plain thing", J{"source": inMood(s, 1, 0.5), "emotion": J{"valence": 1, "intensity": 0}}, 0.65, 234},
		{"a plain thing", J{"source": inMood(s, 1, 0.5), "emotion": J{"valence": -1, "intensity": 0}}, 0.35, 126},
		{"Sarah Chen has a kite", J{"agent": "sociable"}, 0.65, 234},
		{"the menu is long", J{"source": J{"conversation": "busy"}}, 0.6, 216},
		{"a happy thing", nil, 0.625, 225},
	} {
		m := s.Remember(row.text, row.fields, J{"project": fmt.Sprint(i), "trace": "semantic"})
		wantNear(t, fmt.Sprint(i, " strength"), m.Number("recall.strength"), row.strength)
		wantNear(t, fmt.Sprint(i, " stability"), m.Number("recall.curve.stability_days"), row.stability)
	}
	wantHolds(t, contextFor(s, "hello", J{"conversation": "busy"}).Text("text"), "The task: planning the wedding menu")
	s.Call("DELETE /v1/conversations/busy")
	s.Stop()
	wantGone(t, s, "wedding menu")
}

func TestMoodRanksByAdjustableWeights(t *testing.T) {
	s := start(t)
	withMechanisms(s)
	glad, sad := s.Remember("the lake trip with Ana", felt(1, 0)), s.Remember("the lake walk with Tom", felt(-1, 0))
	s.Recall("lake", inMood(s, -1, 0.5)).Want(recalled, sad, glad)
	s.Recall("lake", inMood(s, 1, 0.5), J{"explain": true}).Want(recalled, glad, sad).Want("results.*.explain.cognitive.congruence", 0.15, 0).
		Want("results.0.explain.cognitive.strength", 0.125).Want("results.0.explain.cognitive.recency", 0.1).Want("results.0.explain.cognitive.importance", 0.025)
	s.OK("PUT /v1/settings", J{"cognitive": J{"enabled": true, "weights": J{"congruence": 0}}})
	s.Recall("lake", inMood(s, 1, 0.5)).Want(recalled, sad, glad) // the newer, in a tie
}

func TestReconsolidationDriftsTheToneSoFarAndNoFurther(t *testing.T) {
	s := start(t)
	withMechanisms(s, "reconsolidation")
	m, pin, gloom := s.Remember("the lake trip", felt(0.5, 0)), s.Remember("the pinned kite", J{"pinned": true}), inMood(s, -1, 0.5)
	s.Recall("lake", gloom) // browsing changes nothing
	use(s, "lake", gloom).Want(effects, "reconsolidation")
	s.OK("GET "+at(m)).Want("recall.affect.valence", 0.45)
	for range 10 {
		contextFor(s, "lake kite", gloom)
	}
	s.OK("GET "+at(m)).Want("recall.affect.valence", 0.1).Want("version", 1).Want("content", "the lake trip")
	s.OK("GET " + at(pin)).Want("recall.affect")
}

func TestCloseRivalsThatLoseAreWeakened(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-768"))
	withMechanisms(s, "retrieval_induced_forgetting")
	rival := func(word string, pinned bool) apitest.Reply {
		return s.Remember("the old harbour ferry to the far island carries "+word, J{"layer": "conversations", "pinned": pinned})
	}
	winner, pin, far := rival("sheep", false), rival("mail", true), s.Remember("a ferry timetable hangs in our kitchen")
	for _, word := range []string{"cars", "coal", "fish", "hay", "logs", "milk", "oats"} {
		rival(word, false)
	}
	s.OK("PUT /v1/settings", J{"cognitive": J{"enabled": true, "weights": J{"strength": 0}, "mechanisms": J{"involuntary_recall": false, "feeling_of_knowing": false}}})
	s.Settle()
	weakened := use(s, "ferry sheep").Want(recalled, winner).Want("mechanisms.#", 5).All("mechanisms.*.memory")
	if slices.Contains(weakened, pin.ID()) || slices.Contains(weakened, far.ID()) {
		t.Error("a pin, or a memory that is no rival, was weakened")
	}
	s.OK("GET /v1/memories/"+weakened[0]).Want("recall.strength", 0.44).Want("version", 1)
}

func TestAnOldMemorySometimesComesUnasked(t *testing.T) {
	s := start(t, func(o *api.Options) { o.Chance = rand.New(rand.NewPCG(1, 2)).Float64 })
	withMechanisms(s, "involuntary_recall")
	old := s.Remember("a lake in a poem", J{"said_at": "2026-05-01T00:00:00Z"})
	s.Remember("a lake on a stamp")
	s.Remember("the blue canoe trip on the frozen lake")
	came := 0
	for range 200 {
		if found := s.Recall("blue canoe trip frozen lake"); found.Text("results.*.involuntary") != "" {
			found.Want("results.1.memory.id", old).Want(effects, "involuntary_recall")
			came++
		}
	}
	if came < 10 || came > 24 {
		t.Errorf("it came %d times in 200, want about 16", came)
	}
	s.Restart(func(o *api.Options) { o.Chance = func() float64 { return 0 } })
	wantHolds(t, contextFor(s, "blue canoe trip frozen lake").Want("trace.*.reason", "relevant", "involuntary").Text("text"), "Came to mind unasked:\n- a lake in a poem")
}

func TestNearMissesComeBackAsHints(t *testing.T) {
	s := start(t)
	withMechanisms(s, "feeling_of_knowing")
	hit, miss := s.Remember("the blue canoe trip on the frozen lake"), s.Remember("a lake in a poem")
	s.Remember("a lake in my dreams", J{"sensitive": true})
	s.Recall("blue canoe trip frozen lake").Want(recalled, hit).Want("hints.*.id", miss).Want(effects, "feeling_of_knowing")
	withMechanisms(s)
	s.Recall("blue canoe trip frozen lake").Want("hints")
}

func TestAnOldEpisodeIsInjectedAsAGist(t *testing.T) {
	s := start(t)
	withMechanisms(s, "temporal_gist")
	const text = "Yesterday we walked the long cliff path in heavy rain and then had soup with Sarah Chen"
	m := s.Remember(text)
	wantHolds(t, contextFor(s, "cliff", J{"preview": true}).Text("text"), text)
	s.Advance(61 * aDay)
	for range 3 {
		wantHolds(t, contextFor(s, "cliff").Want(effects, "temporal_gist").Text("text"), "Gist: Yesterday we walked the long cliff path in… (Sarah Chen)")
	}
	wantHolds(t, contextFor(s, "cliff").Text("text"), text) // no longer seldom recalled
	s.OK("GET "+at(m)).Want("content", text).Want("version", 1)
}

func TestNovelMemoriesEncodeMoreStronglyThanExpectedOnes(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-768"))
	s.Settle()
	withMechanisms(s, "schema_encoding")
	s.Remember("the old harbour ferry to the far island carries sheep on deck").Want("recall.strength", 0.65)
	s.Remember("the old harbour ferry to the far island carries coal on deck").Want("recall.strength", 0.425)
	s.Recall("coal", J{"limit": 1}).Want("mechanisms.*.detail", "it was encoded at ×0.85")
}

func TestStabilityIsScaledBySource(t *testing.T) {
	s := start(t)
	withMechanisms(s, "source_confidence_decay")
	for kind, days := range map[string]float64{"user": 180, "agent": 162, "inferred": 144, "consolidation": 135} {
		s.Remember("a thing from "+kind, J{"source": J{"kind": kind}, "project": kind}).Want("recall.curve.stability_days", days)
	}
	s.Recall("thing", J{"project": "inferred"}).Want(effects, "source_confidence_decay")
}

func TestRegulationSoftensTenMemoriesACycle(t *testing.T) {
	s := start(t)
	withMechanisms(s, "emotion_regulation")
	worst, mild := s.Remember("the worst day", felt(-1, 1)), s.Remember("a mild day", felt(-1, 0.8))
	for i := range 11 {
		s.Remember(fmt.Sprint("shock ", i), felt(-1, 0.9), J{"layer": "conversations"})
	}
	s.OK("POST /v1/maintenance/fade").Want("result.softened", 10)
	s.Recall("worst").Want("results.0.memory.recall.affect.intensity", 0.85).Want(effects, "emotion_regulation")
	s.OK("POST /v1/maintenance/fade").Want("result.softened", 3)
	s.OK("GET "+at(worst)).Want("recall.affect.intensity", 0.7).Want("version", 1)
	s.OK("GET "+at(mild)).Want("recall.affect.intensity", 0.8)
}
