package api_test

import (
	"strings"
	"testing"
	"time"
)

func TestThePanelIsServedUnderItsPolicy(t *testing.T) {
	s := start(t)
	for _, path := range []string{"/", "/assets/panel.js", "/assets/panel.css"} {
		r := s.Request("GET " + path)
		r.Header.Del("Authorization")
		if got := s.Send(r); got.Status != 200 || !strings.HasPrefix(got.Header.Get("Content-Security-Policy"), "default-src 'self';") {
			t.Errorf("%s: got %d, %v", path, got.Status, got.Header)
		}
	}
	s.Refused(404, "", "GET /assets/..%2Fweb.go")
}

func TestATicketSignsInOnceWithinAMinute(t *testing.T) {
	s := start(t)
	first, second := J{"ticket": s.OK("POST /v1/tickets").Text("ticket")}, J{"ticket": s.OK("POST /v1/tickets").Text("ticket")}
	s.OK("POST /sign-in", first).Want("token", s.Token)
	s.Refused(401, "hyphel open", "POST /sign-in", first)
	s.Refused(401, "hyphel open", "POST /sign-in", "{")
	s.Advance(61 * time.Second)
	s.Refused(401, "hyphel open", "POST /sign-in", second)
}

func TestTheMapShowsWhatHeldAtATime(t *testing.T) {
	s := start(t)
	acme := s.Remember("Sarah Chen works at Acme", J{"said_at": "2026-01-10T00:00:00Z"})
	borel := s.Remember("Sarah Chen now works at Borel Labs")
	s.Remember("Sarah Chen owns a kayak", J{"project": "other"})
	around := J{"around": []string{"person:sarah_chen", "person:nobody"}}
	s.OK("POST /v1/graph", around).WantSet("nodes.*.id", "person:sarah_chen", "org:borel_labs", "org:acme", acme, borel).Want("nodes.*.retired", true).
		WantSet("edges.*.type", "mentions", "mentions", "mentions", "mentions", "supersedes", "relation").Want("since", "2026-01-10T00:00:00Z")
	around["as_of"] = "2026-03-01T00:00:00Z"
	s.OK("POST /v1/graph", around).WantSet("nodes.*.id", "person:sarah_chen", "org:acme", acme).Want("nodes.*.retired")
	s.OK("GET /v1/links?automatic=true").Want("links.*.memories.*.id", borel, acme)
	s.OK("GET /v1/links?automatic=false").Want("links")
}

func TestGrowthGoesByTheOwnersDays(t *testing.T) {
	s := start(t)
	s.Remember("Ferns like shade", J{"tags": []string{"a", "b"}})
	s.Advance(7 * time.Hour)
	s.Remember("Moss likes stones", J{"tags": []string{"b"}})
	s.OK("GET /v1/overview").Want("growth.*.total", 2).Want("tags", "b", "a")
	s.OK("GET /v1/overview?timezone=Asia/Kolkata").Want("growth.*.day", "2026-06-15", "2026-06-16").Want("growth.*.total", 1, 2)
}

func TestBrowsingFindsUnfinishedWordsAndWorksWhileMemoryIsOff(t *testing.T) {
	s := start(t)
	m := s.Remember("Quillfeather enjoys running")
	s.Recall("quillf").Want(recalled)
	s.OK("PUT /v1/settings", J{"memory_enabled": false})
	for _, typed := range []string{"quillf", "runni"} {
		s.Recall(typed, J{"browse": true}).Want(recalled, m)
	}
}
