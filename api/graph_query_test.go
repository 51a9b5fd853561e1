package api_test

import (
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

// pattern reads steps such as "?s sister_of me", in which _ stands for a space in an end.
func pattern(steps string, fields ...J) J {
	var match []J
	for step := range strings.SplitSeq(steps, ", ") {
		words := strings.Fields(step)
		match = append(match, J{"from": strings.ReplaceAll(words[0], "_", " "), "label": words[1], "to": strings.ReplaceAll(words[2], "_", " "), "past": len(words) > 3})
	}
	body := J{"match": match}
	for _, more := range fields {
		maps.Copy(body, more)
	}
	return body
}

func matching(s *apitest.Server, steps string, fields ...J) apitest.Reply {
	return s.OK("POST /v1/graph/query", pattern(steps, fields...))
}

const (
	whereHeWorks = "?s sister_of me, ?s married_to ?h, ?h works_at ?x"
	xNames       = "rows.*.bindings.x.name"
)

func TestAQueryGoesThroughSeveralRelations(t *testing.T) {
	s := start(t)
	matching(s, whereHeWorks).Want("rows")
	sister, husband, job := s.Remember("My sister is Leila"), s.Remember("Leila's husband is Tom"), s.Remember("Tom works at Siemens")
	s.Remember("Omar is a nurse at St Anne's")
	matching(s, whereHeWorks).Want("rows.*.bindings.x.id", "org:siemens").Want("rows.0.bindings.x.type", "org").Want("rows.0.memories", sister, husband, job)
	matching(s, "my_sister's_husband works_at ?x").Want(xNames, "Siemens")
	matching(s, "?x works_at ?y").Want(xNames, "Omar", "Tom")
	matching(s, "Omar works_as ?x").Want(xNames, "nurse")
	matching(s, "Tom works_at Siemens").Want("total", 1)
	matching(s, "Omar works_at Siemens").Want("total", 0)
	matching(s, "?x works_at ?y", J{"types": J{"y": "place"}}).Want("rows")

	first := matching(s, "?x works_at ?y", J{"limit": 1}).Want(xNames, "Omar").Want("total", 2)
	matching(s, "?x works_at ?y", J{"limit": 1, "cursor": first.Text("next_cursor")}).Want(xNames, "Tom").Want("next_cursor", "")
	s.Restart()
	matching(s, whereHeWorks).Want(xNames, "Siemens")
}

func TestALabelMatchesItsInversesAndNarrowerLabels(t *testing.T) {
	s := start(t)
	for _, text := range []string{"My manager, Greg, is away", "Rosa is my mother", "We have a dog called Pepper", "Atlas depends on Redis"} {
		s.Remember(text)
	}
	for steps, want := range map[string]string{
		"me reports_to ?x": "Greg", "?x parent_of me": "Rosa", "me child_of ?x": "Rosa", "me relative_of ?x": "Rosa", "?x pet_of me": "Pepper", "?x uses Redis": "Atlas",
	} {
		matching(s, steps).Want(xNames, want)
	}
	matching(s, "me mother_of ?x").Want("rows")
	matching(s, "me has_pet ?x").Want("rows.*.bindings.x.type", "pet")
}

func TestARelationHoldsForItsMemorysTime(t *testing.T) {
	s := start(t)
	s.Remember("I work at Acme", saidAt(january))
	s.Advance(time.Hour)
	between := s.Now()
	s.Advance(time.Hour)
	s.Remember("I now work at Borel", saidAt(may))
	s.Remember("I used to live in Hull")
	s.Settle()
	matching(s, "me works_at ?x").Want(xNames, "Borel")
	matching(s, "me works_at ?x past").Want(xNames, "Acme")
	matching(s, "me works_at ?x", J{"as_of": march}).Want(xNames, "Acme")
	matching(s, "me works_at ?x", J{"known_at": between}).Want(xNames, "Acme")
	matching(s, "me lives_in ?x").Want("rows")
	s.OK("GET /v1/entities/me").Want("relations.*.to", "org:borel").Want("history.*.to", "org:acme", "place:hull")
}

func TestATieOutlastsTheFactThatItCameWith(t *testing.T) {
	s := start(t)
	graz := s.Remember("My sister Leila lives in Graz", saidAt(january))
	linz := s.Remember("Leila moved to Linz", saidAt(march))
	s.Settle()
	s.Call("POST /v1/links", J{"from": linz.ID(), "type": "supersedes", "to": graz.ID()})
	s.OK("GET "+at(graz)).Want("lifecycle", "superseded")
	matching(s, "?s sister_of me, ?s lives_in ?x").Want(xNames, "Linz")

	s.OK("POST "+at(linz)+"/supersede", J{"content": "Leila lives in Wels"})
	matching(s, "my_sister lives_in ?x").Want(xNames, "Wels")
	boss := s.Remember("My boss is Greg")
	s.OK("POST "+at(boss)+"/supersede", J{"content": "Greg has retired"})
	matching(s, "?x manages me").Want("rows")
}

func TestNoAgentIsShownASensitiveRelation(t *testing.T) {
	s := start(t)
	agent := s.As("agent", J{"agent": "coder"})
	secret := s.Remember("My brother is Sami", J{"sensitive": true})
	s.Remember("My brother lives in Lyon")
	s.Remember("Sami likes chess")
	s.Remember("Omar works at Acme", J{"project": "elsewhere"})
	s.Remember("Sami visits Lyon", J{"entities": []string{"Sami", "Lyon"}, "relation": "hides_in", "sensitive": true})

	matching(s, "?x brother_of me, ?x lives_in Lyon").Want(xNames, "Sami").Want("rows.0.relations.*.sensitive", true, true)
	matching(agent, "?x brother_of me").Want(xNames, "my brother")
	matching(agent, "Sami lives_in ?x").Want("rows")
	matching(agent, "?x works_at ?y").Want("rows")
	agent.OK("GET /v1/entities/my%20brother").Want("entity.name", "my brother")
	agent.OK("GET /v1/entities/Sami").Want("relations.*.label", "likes")
	agent.OK("GET /v1/entities/me").Want("relations.*.from", "person:my_brother")
	agent.OK("GET /v1/relations").WantSet("relations.*.from", "person:my_brother", "person:my_brother", "person:sami")
	wantHolds(t, string(agent.OK("GET /v1/graph/labels").Body), "!hides_in")
	matching(s, "Sami hides_in ?x").Want(xNames, "Lyon")
	agent.Refused(400, "must be one of", "POST /v1/graph/query", pattern("Sami hides_in ?x"))
	wantHolds(t, contextFor(s, "What does my brother like?").Text("text"), "!My brother is Sami")

	s.OK("DELETE " + at(secret))
	matching(s, "?x brother_of me").Want(xNames, "my brother")
}

func TestWaitingRelationsAreAskedForSeparately(t *testing.T) {
	s := start(t, apitest.RealModel(t))
	sayAt(s, january, "my sister Leila is coming over later, what should I cook")
	sayAt(s, march, "Leila's husband is Tom.").Want("proposals.#", 2)
	job := s.Remember("Tom works at Siemens")
	matching(s, whereHeWorks).Want("rows")
	s.Refused(404, "waiting proposal", "GET /v1/entities/my%20sister")
	matching(s, whereHeWorks, J{"proposed": true}).Want(xNames, "Siemens").Want("rows.0.memories", job).Want("rows.0.proposals.#", 2)
	s.OK("GET /v1/entities/my%20sister?proposed=true").Want("entity.name", "Leila").Want("entity.proposed", true)
	wantHolds(t, contextFor(s, "where does my sister's husband work?").Text("text"), "my sister Leila", "Leila's husband is Tom", "Tom works at Siemens")

	for _, id := range s.OK("GET /v1/inbox").All("proposals.*.id") {
		s.OK("POST /v1/inbox/" + id + "/reject")
	}
	matching(s, whereHeWorks, J{"proposed": true}).Want("rows")
}

func TestRecallAndTheBlockBringEachStep(t *testing.T) {
	s := start(t, apitest.RealModel(t))
	sister, husband, job := s.Remember("My sister is Leila"), s.Remember("Tom is married to Leila"), s.Remember("Tom is an engineer at Siemens")
	birthday := s.Remember("Leila's birthday is on 4 March")
	for _, text := range []string{"My friend Dana works at Borel", "Omar works at Acme", "Omar's birthday is on 9 May", "Dana's husband works at Quillon"} {
		s.Remember(text)
	}
	s.Settle()
	const question = "where does my sister's husband work?"
	s.Recall(question, J{"limit": 1}).Want(recalled, job)
	if got := s.Recall(question, J{"limit": 5}).All(recalled); !slices.Contains(got, sister.ID()) || !slices.Contains(got, husband.ID()) {
		t.Errorf("a step is missing from %v", got)
	}
	wantHolds(t, contextFor(s, question).Text("text"), "My sister is Leila", "Tom is married to Leila", "Siemens")
	s.Recall("when is my sister's birthday?", J{"limit": 1}).Want(recalled, birthday)
}

func TestABadPatternIsRefusedWithItsCause(t *testing.T) {
	s := start(t)
	s.Refused(400, "sister_of", "POST /v1/graph/query", pattern("?x sistr_of me"))
	s.Refused(400, "from 1 to 8", "POST /v1/graph/query", J{"match": []J{}})
	s.Refused(400, "from 1 to 8", "POST /v1/graph/query", pattern(strings.Repeat("?a likes ?b, ", 8)+"?a likes ?b"))
	s.Refused(400, "must differ", "POST /v1/graph/query", pattern("?x likes ?x"))
	s.Refused(400, "no variable ?y", "POST /v1/graph/query", pattern("me likes ?x", J{"types": J{"y": "org"}}))
	s.Refused(404, "match[0].to", "POST /v1/graph/query", pattern("?x likes Nobody"))
	for i := range 12 {
		s.OK("POST /v1/entities", J{"name": fmt.Sprint("Thing ", i)})
		s.OK("POST /v1/relations", J{"from": "me", "label": "likes", "to": fmt.Sprint("Thing ", i)})
	}
	s.Refused(413, "more than the limit", "POST /v1/graph/query", pattern("?a likes ?b, ?c likes ?d, ?e likes ?f, ?g likes ?h, ?i likes ?j, ?k likes ?l"))
}

func TestARelationIsCorrectedAndRemoved(t *testing.T) {
	s := start(t)
	m := s.Remember("Omar works at Acme")
	id := s.OK("GET /v1/entities/Omar").Text("relations.0.id")
	s.OK("PATCH /v1/relations/"+id, J{"label": "founded"}).Want("id", id).Want("memory", m).Want("to", "org:acme")
	s.OK("PATCH /v1/relations/"+id, J{"from": "me", "past": true}).Want("from", "person:me").Want("past", true)
	matching(s, "me founded ?x past").Want(xNames, "Acme")
	s.Refused(400, "itself", "PATCH /v1/relations/"+id, J{"to": "me"})
	s.OK("DELETE " + at(m))
	s.Refused(404, "", "PATCH /v1/relations/"+id, J{"past": false})
}

func TestThePictureStartsFromTheOwnerAndStaysSmall(t *testing.T) {
	s := start(t)
	s.Remember("My sister Leila lives in Graz")
	s.Remember("Omar works at Acme")
	s.OK("GET /v1/relations").Want("entities.*.name", "me", "Leila", "Graz", "Acme", "Omar").Want("entities.*.via", "person:me", "person:leila", "org:acme")
	for i := range 50 {
		s.OK("POST /v1/entities", J{"name": fmt.Sprint("Thing ", i)})
		s.OK("POST /v1/relations", J{"from": "me", "label": "likes", "to": fmt.Sprint("Thing ", i)})
	}
	s.OK("GET /v1/relations").Want("entities.1.name", "Leila").Want("entities.0.more.likes", 31)
	s.OK("GET /v1/relations?label=likes&skip=40").Want("entities.#", 11)
}

func TestTheGraphIsExportedAsGraphML(t *testing.T) {
	s := start(t)
	s.Remember("My sister Leila used to work at Acme")
	s.OK("POST /v1/entities", J{"name": `<R&D "lab">`})
	var doc struct {
		Nodes []struct {
			ID   string   `xml:"id,attr"`
			Data []string `xml:"data"`
		} `xml:"graph>node"`
		Edges []struct {
			Source string   `xml:"source,attr"`
			Target string   `xml:"target,attr"`
			Data   []string `xml:"data"`
		} `xml:"graph>edge"`
	}
	if err := xml.Unmarshal(s.OK("GET /v1/export/graphml").Body, &doc); err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, n := range doc.Nodes {
		got = append(got, n.Data[0])
	}
	for _, e := range doc.Edges {
		got = append(got, fmt.Sprint(e.Source, " ", e.Data[0], " ", e.Target, " ", slices.Contains(e.Data, "true")))
	}
	want := []string{"Acme", "Leila", "me", `<R&D "lab">`, "person:leila sister_of person:me false", "person:leila works_at org:acme true"}
	if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		t.Errorf("got %q", got)
	}
}
