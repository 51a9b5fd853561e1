package api_test

import "testing"

var ofAtlas, ofBorel = J{"project": "atlas"}, J{"project": "borel"}

func TestAPersonalFactChangesEverywhere(t *testing.T) {
	for name, first := range map[string]J{"a global one": {}, "another project's": ofBorel} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			s.Remember("I moved to Lisbon", saidAt(january), first)
			s.Remember("I moved to Berlin", saidAt(may), ofAtlas)
			for _, where := range []J{{}, ofAtlas, ofBorel} {
				wantHolds(t, contextFor(s, "Where have I moved to?", where).Text("text"), "Berlin", "!Lisbon")
			}
		})
	}
}

func TestAProjectsConventionOverridesAGlobalOneOnlyThere(t *testing.T) {
	const global, own, question = "Indent code with tabs", "Indent code with four spaces, not tabs", "How do I indent code?"
	s := start(t)
	tabs := s.Remember(global, saidAt(january))
	spaces := s.Remember(own, saidAt(may), ofAtlas)
	link := wantLink(s, spaces, "overrides", tabs)
	wantHolds(t, contextFor(s, question, ofAtlas).Text("text"), own, "!"+global)
	s.Recall(question, ofAtlas).Want("results.*.memory.content", own)
	s.OK("GET /v1/memories?project=atlas").WantSet(remembered, global, own)
	for _, where := range []J{{}, ofBorel} {
		wantHolds(t, contextFor(s, question, where).Text("text"), global, "!"+own)
	}
	s.OK("DELETE /v1/links/" + link)
	wantHolds(t, contextFor(s, question, ofAtlas).Text("text"), own, global)
	s.Refused(400, "only a project's memory overrides", "POST /v1/links", J{"from": tabs.ID(), "type": "overrides", "to": spaces.ID()})
}

func TestOnlyTheOwnerOverridesAPinnedConvention(t *testing.T) {
	s := start(t)
	tabs := s.Remember("Indent code with tabs", J{"pinned": true}, saidAt(january))
	spaces := s.Remember("Indent code with four spaces, not tabs", saidAt(may), ofAtlas)
	s.OK("POST /v1/conflicts/"+wantLink(s, spaces, "contradicts", tabs)+"/resolve", J{"keep": spaces.ID()})
	wantHolds(t, contextFor(s, "", ofAtlas).Text("text"), "!with tabs")
	wantHolds(t, contextFor(s, "", ofBorel).Text("text"), "with tabs")
}

func TestAnAgentNeitherPublishesNorRetiresAnotherProjectsMemory(t *testing.T) {
	for name, said := range map[string]string{"backdated": january, "later": may} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			own := s.Remember("My sister lives in Graz", J{"layer": "people"}, saidAt(march), ofAtlas)
			s.Remember("My sister lives in Turin", J{"layer": "people"}, fromSource("agent"), saidAt(said), ofBorel)
			s.Settle()
			s.OK("GET "+at(own)).Want("project", "atlas").Want("lifecycle", "active").Want("links")
		})
	}
}

func TestWhatOverridesASensitiveMemoryIsSensitive(t *testing.T) {
	s := start(t)
	global, own := s.Remember("Ferns like shade", J{"sensitive": true}), s.Remember("The ferry is blue", ofAtlas)
	s.Link(own, "overrides", global)
	s.OK("GET "+at(own)).Want("sensitive", true)
}
