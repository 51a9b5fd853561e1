package api_test

import (
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

type J = apitest.J

const (
	january = "2026-01-10T09:00:00Z"
	march   = "2026-03-10T09:00:00Z"
	may     = "2026-05-10T09:00:00Z"
	july    = "2026-07-10T09:00:00Z"

	listed   = "memories.*.id"
	recalled = "results.*.memory.id"
)

func start(t *testing.T, options ...apitest.Option) *apitest.Server {
	t.Helper()
	t.Parallel()
	return apitest.New(t, options...)
}

func at(memory apitest.Reply) string { return "/v1/memories/" + memory.ID() }

func TestEveryGivenFieldIsKept(t *testing.T) {
	s := start(t)
	plain := J{
		"title": "Ferns", "slug": "ferns", "layer": "goals", "category": "note", "trace": "procedural", "project": "garden", "user": "ana",
		"pinned": true, "sensitive": true, "importance": 0, "timezone": "UTC", "repeat": "FREQ=WEEKLY;BYDAY=FR",
		"said_at": march, "valid_from": january, "valid_to": july, "expires_at": july, "due_at": july,
	}
	m := s.Remember("the ferns need water", plain, J{
		"tags": []string{"home", " green ", "home"}, "entities": []any{"thing:hose", J{"name": "Kew", "type": "place"}},
		"about": J{"from": january, "to": march}, "agent": "gardener", "private": true,
		"source": J{"kind": "agent", "link": "https://example.com/ferns", "conversation": "c1"},
	})
	s.Restart()
	for _, m := range []apitest.Reply{m, s.OK("GET /v1/memories/ferns?user=ana")} {
		for field, value := range plain {
			m.Want(field, value)
		}
		m.Want("tags", "home", "green").WantSet("entities.*.id", "thing:hose", "place:kew").Want("about.from", january).Want("about.to", march)
		m.Want("private_to", "gardener").Want("source.agent", "gardener").Want("source.link", "https://example.com/ferns").Want("source.conversation", "c1")
		m.Want("confidence", 0.5).Want("version", 1).Want("created_at", apitest.Start)
	}
}

func TestWhatIsNotGivenIsInferred(t *testing.T) {
	s := start(t)
	for text, want := range map[string][2]string{
		"My name is Ines":                            {"identity", "fact"},
		"I want to run a marathon":                   {"goals", "fact"},
		"We use React 19":                            {"projects", "fact"},
		"Sarah Chen prefers email":                   {"people", "preference"},
		"Remind me to pay the rent by Friday":        {"facts", "reminder"},
		"The printer fails with a jam on thick card": {"facts", "error"},
		"How to descale a kettle: boil vinegar":      {"facts", "skill"},
	} {
		s.Remember(text).Want("layer", want[0]).Want("category", want[1])
	}
	s.Remember("The lichen is slow", J{"tags": nil, "said_at": nil}).Want("slug", "the-lichen-is-slow").Want("user", "me").
		Want("source.kind", "user").Want("confidence", 0.8).Want("valid_from", apitest.Start).Want("about")
}

func TestACallerCannotClaimMoreTrust(t *testing.T) {
	start(t).Remember("The lichen is slow", J{"source": J{"kind": "interview"}}).Want("source.kind", "user")
}

func TestARepeatIsOneMemory(t *testing.T) {
	s := start(t)
	replies := make([]apitest.Reply, 8)
	var all sync.WaitGroup
	for i := range replies {
		all.Go(func() { replies[i] = s.Call("POST /v1/memories", J{"content": "I took my pills today"}) })
	}
	all.Wait()
	var statuses []int
	for _, reply := range append(replies, s.Remember("i took  my pills today.")) {
		reply.Want("id", replies[0])
		statuses = append(statuses, reply.Status)
	}
	if slices.Sort(statuses); statuses[7] != http.StatusOK || statuses[8] != http.StatusCreated {
		t.Errorf("statuses = %v, want one 201 and the rest 200", statuses)
	}
	s.OK("GET /v1/memories").Want(listed, replies[0])

	elsewhere := s.Remember("I took my pills today", J{"project": "trip"})
	s.Advance(24 * time.Hour)
	if nextDay := s.Remember("I took my pills today"); nextDay.Status != http.StatusCreated || elsewhere.Status != http.StatusCreated {
		t.Errorf("another day gave %d and another project %d, want 201", nextDay.Status, elsewhere.Status)
	}
}

func TestDatesAreReadFromWhenTheyWereSaid(t *testing.T) {
	start(t).Remember("I was in Porto yesterday", J{"said_at": "2023-05-24T10:00:00Z"}).
		Want("about.from", "2023-05-23T00:00:00Z").Want("about.to", "2023-05-24T00:00:00Z")
}

func TestTodayIsTheOwnersDay(t *testing.T) {
	s := start(t)
	s.OK("PUT /v1/settings", J{"timezone": "Asia/Tokyo"})
	s.SetClock("2026-06-15T00:30:00+09:00")
	m := s.Remember("The kettle broke")
	s.Advance(10 * time.Hour)
	s.Recall("today").Want(recalled, m)
	s.Recall("yesterday").Want(recalled)
	s.Recall("yesterday", J{"timezone": "UTC"}).Want(recalled, m)
}
