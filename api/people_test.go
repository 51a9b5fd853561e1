package api_test

import (
	"net/url"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

func entityAt(ref string) string { return "/v1/entities/" + url.PathEscape(ref) }

func TestTheOwnerIsAnEntityWithTheirName(t *testing.T) {
	s := start(t)
	s.OK("GET /v1/entities/person:me").Want("entity.id", "person:me").Want("relations")
	name := s.Remember("My name is Ada Okafor")
	s.Remember("I work at Leeds General").Want("entities.*.name", "Leeds General")
	s.Remember("Ada lives in York")
	for _, ref := range []string{"me", "person:me", "Ada", "ada okafor"} {
		s.OK("GET "+entityAt(ref)).Want("entity.id", "person:me").Want("entity.aliases", "Ada Okafor").Want("relations.*.label", "named", "works_at", "lives_in").Want("total", 3)
	}
	s.OK("GET /v1/entities?type=person").Want("entities.*.id", "person:me")
	s.Refused(400, "always a person", "PATCH /v1/entities/me", J{"type": "org"})

	s.OK("DELETE " + at(name))
	s.OK("GET /v1/entities/me").Want("entity.aliases").Want("relations.*.label", "works_at")
	s.OK("POST /v1/entities/me/merge", J{"into": "Ada"}).Want("id", "person:me").Want("aliases", "Ada")
}

func TestRolesFindPeople(t *testing.T) {
	s := start(t)
	graz := s.Remember("My sister lives in Graz")
	s.OK("GET "+entityAt("my sister")).Want("entity.unnamed", true)
	sister := s.Remember("My sister is Leila")
	for _, text := range []string{"Tom is married to Leila", "I report to Greg", "My dentist is Anil Patel", "We adopted a greyhound called Pepper", "My old boss was Ingrid"} {
		s.Remember(text)
	}
	for ref, want := range map[string]string{
		"my sister": "Leila", "My Sister?": "Leila", "my sibling": "Leila", "Leila’s husband": "Tom", "my sisters husband": "Tom", "the husband of my sister": "Tom",
		"my boss": "Greg", "my manager": "Greg", "my former boss": "Ingrid", "my dentist": "Anil Patel", "our dog": "Pepper", "my greyhound": "Pepper",
	} {
		s.OK("GET "+entityAt(ref)).Want("entity.name", want)
	}
	for _, ref := range []string{"my brother", "my cat", "my doctor", "Tom's boss"} {
		s.Refused(404, "", "GET "+entityAt(ref))
	}
	s.OK("GET /v1/memories?entity=my+sister").Want("total", 3)
	s.OK("GET /v1/entities?q=my+sister").Want("entities.*.name", "Leila")
	matching(s, "Leila lives_in ?x").Want(xNames, "Graz").Want("rows.0.memories", graz, sister)
	s.Remember("Prefers window seats", J{"entities": []string{"my boss"}}).Want("entities.*.name", "Greg")
	s.OK("POST /v1/relations", J{"from": "my boss", "label": "friend_of", "to": "my dentist"}).Want("from", "person:greg").Want("to", "person:anil_patel")
	wantHolds(t, s.OK("POST /v1/chat", J{"message": "what do you know about my sister?"}).Text("reply"), "About Leila", "Graz")

	s.Remember("Nadia is my younger sister")
	s.Refused(409, "person:leila, person:nadia", "GET "+entityAt("my sister"))
	s.OK("GET "+entityAt("my younger sister")).Want("entity.name", "Nadia")
	wantHolds(t, s.OK("POST /v1/chat", J{"message": "what do you know about my sister?"}).Text("reply"), "That fits several: Leila (person:leila), Nadia")
}

func TestARoleMeansWhoeverHadItThen(t *testing.T) {
	s := start(t)
	greg := s.Remember("My boss is Greg", saidAt(january))
	s.Remember("My boss speaks Welsh", saidAt(march))
	s.OK("POST "+at(greg)+"/supersede", J{"content": "My boss is Lena"})
	matching(s, "?x speaks ?y").Want(xNames, "Greg")
	s.OK("GET "+entityAt("my boss")).Want("entity.name", "Lena")
}

func TestNamesakesStayApart(t *testing.T) {
	s := start(t)
	graz, turin := s.Remember("My sister Anna lives in Graz"), s.Remember("My colleague Anna lives in Turin")
	graz.Want("entities.*.id", "person:anna", "place:graz")
	turin.Want("entities.*.id", "person:anna.2", "place:turin")
	s.Remember("My colleague Anna plays the oboe").Want("entities.*.id", "person:anna.2")
	s.Remember("Anna is flying in from Graz").Want("entities.0.id", "person:anna")
	s.Remember("Anna called about the keys").Want("entities.*.id", "person:anna.3")
	s.Settle()
	matching(s, "my_sister lives_in ?x").Want(xNames, "Graz")
	matching(s, "my_colleague lives_in ?x").Want(xNames, "Turin")
	s.Refused(409, "person:anna, person:anna.2, person:anna.3", "GET /v1/entities/Anna")
	s.OK("GET /v1/merge-suggestions").Want("suggestions.*.entity.id", "person:anna.3", "person:anna.3")
	s.OK("POST /v1/entities/person:anna.3/keep-apart", J{"from": "my sister"})
	s.OK("GET /v1/merge-suggestions").Want("suggestions.*.into.id", "person:anna.2")

	s.Remember("My friend Jordan keeps bees").Want("entities.*.id", "person:jordan")
	s.Remember("We spent a week travelling in Jordan").Want("entities.*.id", "place:jordan")
	s.Remember("Jordan lent me a ladder").Want("entities.*.id", "person:jordan")
	s.Remember("Pepper is ill", J{"entities": []string{"Pepper"}})
	s.Remember("Our dog Pepper hates the rain").Want("entities.*.type", "pet")
	s.OK("GET /v1/entities/Pepper").Want("total", 2)
}

func TestASplitIsUndoneExactly(t *testing.T) { wantSplitIsUndone(t, start(t)) }

func wantSplitIsUndone(t *testing.T, s *apitest.Server) {
	oboe, job, other := s.Remember("Anna plays the oboe"), s.Remember("Anna works at Acme"), s.Remember("Omar keeps bees")
	s.OK("PATCH "+at(job), J{"tags": []string{"work"}})
	s.Settle()
	state := func() string {
		return string(s.OK("GET /v1/entities/person:anna").Body) + string(s.OK("GET /v1/entities").Body) + string(s.OK("GET "+at(job)+"/versions").Body)
	}
	before := state()
	s.Refused(400, "does not name", "POST /v1/entities/Anna/split", J{"memories": []string{other.ID()}})
	s.Refused(400, "all that mention", "POST /v1/entities/Anna/split", J{"memories": []string{oboe.ID(), job.ID()}})
	s.Refused(409, "was not split", "POST /v1/entities/Anna/unsplit")

	s.OK("POST /v1/entities/Anna/split", J{"memories": []string{job.ID()}}).Want("id", "person:anna.2").Want("split_from", "person:anna")
	s.OK("GET /v1/entities/person:anna").Want(listed, oboe).Want("relations.*.label", "practises")
	s.OK("GET /v1/entities/person:anna.2").Want(listed, job).Want("relations.*.label", "works_at")
	s.OK("GET /v1/merge-suggestions").Want("suggestions")
	s.OK("POST /v1/entities/person:anna.2/unsplit").Want("id", "person:anna")
	if after := state(); after != before {
		t.Errorf("after the undo: %s\nbefore the split: %s", after, before)
	}

	s.OK("POST /v1/entities/Anna/split", J{"memories": []string{job.ID()}})
	s.OK("PATCH "+at(job), J{"content": "Anna works at Borel"}).Want("entities.*.id", "person:anna.2", "org:borel")
}

func TestARemovedAliasNoLongerFindsItsEntity(t *testing.T) {
	s := start(t)
	s.Remember("Sarah Chen plays the oboe")
	s.OK("PATCH /v1/entities/Sarah", J{"name": "Mira Lund"})
	s.OK("PATCH /v1/entities/Mira", J{"remove_aliases": []string{"sarah chen"}}).Want("aliases")
	s.Refused(404, "", "GET /v1/entities/person:sarah_chen")
	s.Remember("Sarah Chen keeps bees").Want("entities.*.id", "person:sarah_chen")
	s.Refused(400, "no alias of its own", "PATCH /v1/entities/Mira", J{"remove_aliases": []string{"Mimi"}})
}

func TestAnEditOfEntitiesKeepsTheRelationsThatItCan(t *testing.T) {
	s := start(t)
	m := s.Remember("My sister Leila lives in Graz")
	s.OK("PATCH "+at(m), J{"entities": []string{"person:leila"}}).Want("entities.*.name", "Leila")
	s.OK("GET /v1/entities/Leila").Want("relations.*.label", "sister_of")
}

func TestAnotherSpeakersWordsAreNotTheOwners(t *testing.T) {
	s := start(t)
	s.Remember("Caroline said: I live in Boston")
	s.Remember("Caroline said: My brother lives in Lyon")
	matching(s, "?x lives_in ?y").WantSet(xNames, "Caroline", "Caroline's brother")
	s.OK("GET /v1/entities/me").Want("relations")
}

func TestACommonNounIsNoNamesake(t *testing.T) {
	s := start(t)
	s.Remember("Our dog Pepper hates the rain")
	s.Remember("I'm allergic to sesame and pepper")
	matching(s, "me allergic_to ?x").WantSet("rows.*.bindings.x.id", "thing:pepper", "thing:sesame")
}

func TestNamesakesDoNotShareTheirUnnamedRelatives(t *testing.T) {
	s := start(t)
	s.Remember("My sister Anna's husband lives in Graz")
	s.Remember("My colleague Anna's husband lives in Turin")
	matching(s, "my_sister married_to ?h, ?h lives_in ?x").Want(xNames, "Graz")
}

func TestATieThatOutlastedItsMemoryStillEnds(t *testing.T) {
	s := start(t)
	old := s.Remember("My boss Greg lives in Leeds", saidAt(january))
	s.OK("POST "+at(old)+"/supersede", J{"content": "Greg lives in York"})
	s.OK("GET "+entityAt("my boss")).Want("entity.name", "Greg")
	s.Remember("My new boss is Lena")
	s.OK("GET "+entityAt("my boss")).Want("entity.name", "Lena")
}

func TestWhatIsAddedToTheOwnerOutlastsTheirMemories(t *testing.T) {
	s := start(t)
	m := s.Remember("I live in Graz")
	s.OK("POST /v1/entities", J{"name": "Rosa", "type": "person"})
	s.OK("POST /v1/relations", J{"from": "Rosa", "label": "mother_of", "to": "me"})
	s.OK("DELETE " + at(m))
	s.OK("GET "+entityAt("my mum")).Want("entity.name", "Rosa")
}

func TestADeletedSurnameLeavesBothHalvesOfASplit(t *testing.T) {
	s := start(t)
	full, bees := s.Remember("Anna Quillfeather rows on Sundays"), s.Remember("Anna keeps bees")
	s.Remember("Anna plays the oboe")
	s.OK("POST /v1/entities/Anna/split", J{"memories": []string{bees.ID()}})
	s.OK("DELETE " + at(full))
	s.OK("GET /v1/entities?type=person").Want("entities.*.name", "Anna", "Anna")
}
