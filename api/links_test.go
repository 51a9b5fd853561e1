package api_test

import "testing"

func TestSupersedingRetiresUntilItIsUnlinked(t *testing.T) {
	s := start(t)
	old, next := s.Remember("Plan A: Vue", J{"said_at": january}), s.Remember("The team picked React", J{"said_at": may})
	link := s.Link(next, "supersedes", old)
	if again := s.Link(next, "supersedes", old); again.Status != 200 || again.ID() != link.ID() {
		t.Errorf("linking again gave %d %s", again.Status, again.Body)
	}
	s.OK("GET "+at(old)).Want("lifecycle", "superseded").Want("valid_to", may).Want("links.*.id", link)
	s.OK("GET "+at(next)+"/history").Want(listed, old, next)
	s.Refused(409, "", "POST /v1/links", J{"from": old.ID(), "type": "supersedes", "to": next.ID()})
	s.Refused(400, "", "POST /v1/links", J{"from": old.ID(), "type": "supports", "to": old.ID()})
	s.Refused(404, "to", "POST /v1/links", J{"from": old.ID(), "type": "supports", "to": "nothing"})

	s.OK("DELETE /v1/links/" + link.ID())
	s.OK("GET "+at(old)).Want("lifecycle", "active").Want("valid_to")

	s.Link(next, "supersedes", old)
	s.OK("DELETE " + at(next))
	s.OK("GET "+at(old)).Want("lifecycle", "superseded").Want("links")
}

func TestAConflictIsOpenUntilItIsResolved(t *testing.T) {
	s := start(t)
	a, b, c := s.Remember("The ferry runs at dawn"), s.Remember("A violin has four strings"), s.Remember("The lichen is slow")
	first, second := s.Link(a, "contradicts", b), s.Link(a, "contradicts", c)
	s.OK("GET /v1/conflicts").WantSet("conflicts.*.id", first, second)
	s.Refused(400, "keep", "POST /v1/conflicts/"+first.ID()+"/resolve", J{"keep": c.ID()})
	s.OK("POST /v1/conflicts/"+first.ID()+"/resolve", J{"keep": "both"})
	s.OK("GET /v1/conflicts").Want("conflicts.*.memories.*.id", a, c)
	s.OK("POST /v1/conflicts/"+second.ID()+"/resolve", J{"keep": c.ID()})
	s.OK("GET /v1/conflicts").Want("conflicts")
	s.OK("GET /v1/memories").WantSet(listed, b, c)
}

func TestSupportRaisesConfidence(t *testing.T) {
	s := start(t)
	m := s.Remember("The ferry runs at dawn")
	s.Link(s.Remember("The lichen is slow"), "supports", m)
	if before, after := m.Number("confidence"), s.OK("GET "+at(m)).Number("confidence"); after <= before {
		t.Errorf("confidence went from %v to %v", before, after)
	}
}

func TestWhatWasTrueDiffersFromWhatWasKnown(t *testing.T) {
	s := start(t)
	s.SetClock(january)
	vue := s.Remember("Plan A: Vue", J{"tags": []string{"framework"}})
	s.SetClock(july)
	react := s.Remember("The team picked React", J{"tags": []string{"framework"}, "valid_from": march})
	s.Link(react, "supersedes", vue)

	s.Recall("framework").Want(recalled, react)
	s.Recall("framework", J{"as_of": "2026-02-01T00:00:00Z"}).Want(recalled, vue)
	s.Recall("framework", J{"as_of": may}).Want(recalled, react)
	s.Recall("framework", J{"known_at": may}).Want(recalled, vue).Want("results.0.memory.lifecycle", "active")
	s.Recall("which framework did we use in February?").Want("results.0.memory.id", vue)
	s.OK("GET /v1/memories?as_of=2026-02-01T00:00:00+09:00").Want(listed, vue)
	s.OK("GET /v1/memories?known_at=2025-01-01T00:00:00Z").Want(listed)
}
