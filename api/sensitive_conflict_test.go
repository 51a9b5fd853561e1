package api_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

// concealedConflict has a caller store a sensitive memory and a later one, and link the two as a conflict.
func concealedConflict(s *apitest.Server) (earlier, later apitest.Reply, link string) {
	earlier, later = s.Remember("The shed is damp", J{"sensitive": true}), s.Remember("The ferry runs at dawn")
	link = s.Link(later, "contradicts", earlier).ID()
	s.OK("GET "+at(later)).Want("sensitive", true)
	return earlier, later, link
}

func TestAConcealedMemoryStaysSensitiveOnceItIsSaidToBe(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		write func(s *apitest.Server, m apitest.Reply)
		want  bool
	}{
		"repeated as sensitive": {func(s *apitest.Server, m apitest.Reply) { s.Remember(m.Text("content"), J{"sensitive": true}) }, true},
		"marked":                {func(s *apitest.Server, m apitest.Reply) { s.OK("PATCH "+at(m), J{"sensitive": true}) }, true},
		"given a door code":     {func(s *apitest.Server, m apitest.Reply) { s.OK("PATCH "+at(m), J{"content": "The door code is 4821"}) }, true},
		"only repeated":         {func(s *apitest.Server, m apitest.Reply) { s.Remember(m.Text("content")) }, false},
		"tagged":                {func(s *apitest.Server, m apitest.Reply) { s.OK("PATCH "+at(m), J{"tags": []string{"boats"}}) }, false},
		"marked by an agent":    {func(s *apitest.Server, m apitest.Reply) { s.As("agent").Call("PATCH "+at(m), J{"sensitive": true}) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			_, later, link := concealedConflict(s)
			c.write(s, later)
			s.OK("POST /v1/conflicts/"+link+"/resolve", J{"keep": "both"})
			s.OK("GET "+at(later)).Want("sensitive", c.want)
		})
	}
}

func TestAnAgentCannotRevealAConcealedMemoryByALink(t *testing.T) {
	s := start(t)
	agent := s.As("agent")
	_, later, link := concealedConflict(agent)
	agent.OK("DELETE /v1/links/"+link).Want("status", "proposed")
	s.OK("GET "+at(later)).Want("sensitive", true)

	earlier := agent.Remember(okafor, J{"sensitive": true})
	s.Advance(fortnight)
	later = agent.Remember(lindqvist, J{"expires_at": s.Now().Add(fortnight)})
	s.OK("GET "+at(later)).Want("sensitive", true).Want("links.*.type", "contradicts")
	agent.Link(later, "supports", earlier).Want("status", "proposed")
	s.OK("GET "+at(later)).Want("sensitive", true)
}

func TestConcealmentFollowsTheEarlierSidesFlag(t *testing.T) {
	s := start(t)
	agent := s.As("agent")
	earlier := agent.Remember("The shed is damp")
	s.Advance(fortnight)
	later := s.Remember("The ferry runs at dawn")
	s.Link(later, "contradicts", earlier)
	for _, sensitive := range []bool{true, false} {
		s.Advance(fortnight)
		s.OK("PATCH "+at(earlier), J{"sensitive": sensitive})
		s.OK("GET "+at(later)).Want("sensitive", sensitive)
	}
	s.Advance(fortnight)
	agent.OK("PATCH "+at(earlier), J{"sensitive": true}).Want("sensitive", true)
	s.OK("GET "+at(later)).Want("sensitive", false)
}

func TestTheEarlierSideOfAConflictIsTheOneThatWasTrueFirst(t *testing.T) {
	s := start(t)
	later := s.Remember("The ferry runs at dawn")
	s.Link(later, "contradicts", s.Remember("The shed is damp", J{"sensitive": true, "said_at": "2015-01-01T00:00:00Z"}))
	s.OK("GET "+at(later)).Want("sensitive", true)
}

func TestDeletingTheSensitiveSideOfAConflictRevealsNothing(t *testing.T) {
	s := start(t)
	earlier, later, _ := concealedConflict(s)
	s.OK("DELETE " + at(earlier))
	s.OK("GET "+at(later)).Want("sensitive", true)
}
