package api_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api/apitest"
)

// three stores memories that differ in all that can be filtered or sorted on.
func three(s *apitest.Server) (a, b, c apitest.Reply) {
	a = s.Remember("The ferry runs at dawn", J{
		"layer": "goals", "category": "note", "trace": "episodic", "tags": []string{"Sea"}, "pinned": true, "said_at": may, "importance": 0.9, "due_at": july,
	})
	s.Advance(time.Minute)
	b = s.Remember("A violin has four strings", J{
		"entities": []string{"person:ana"}, "sensitive": true, "said_at": january, "importance": 0.1, "source": J{"kind": "inferred"},
	})
	s.Advance(time.Minute)
	return a, b, s.Remember("The lichen is slow", J{"said_at": march, "source": J{"kind": "agent"}})
}

func TestFiltersNarrowListsAndRecallsAlike(t *testing.T) {
	s := start(t)
	a, b, c := three(s)
	for _, filter := range []struct {
		field string
		value any
		want  []any
	}{
		{"layer", "goals", []any{a}}, {"category", "note", []any{a}}, {"trace", "episodic", []any{a}}, {"tag", "sea", []any{a}},
		{"pinned", false, []any{b, c}}, {"sensitive", true, []any{b}}, {"source", "agent", []any{c}},
		{"entity", "Ana", []any{b}}, {"entity", "person:ana", []any{b}}, {"entity", "Nobody", nil},
		{"time_from", march, []any{a, c}}, {"time_to", march, []any{b}}, {"lifecycle", "archived", nil}, {"lifecycle", "all", []any{a, b, c}},
	} {
		s.OK(fmt.Sprintf("GET /v1/memories?%s=%v", filter.field, filter.value)).WantSet(listed, filter.want...)
		s.Recall("", J{filter.field: filter.value}).WantSet(recalled, filter.want...)
	}
	s.Refused(400, "time_to", "GET /v1/memories?time_from="+may+"&time_to="+march)
	s.Refused(400, "layer: must be one of identity", "GET /v1/memories?layer=nope")
}

func TestListsAreSorted(t *testing.T) {
	s := start(t)
	a, b, c := three(s)
	s.Advance(time.Minute)
	s.OK("PATCH "+at(b), J{"title": "Violins"})
	for sort, want := range map[string][]any{
		"": {c, b, a}, "oldest": {a, b, c}, "created_at&order=asc": {a, b, c}, "updated_at": {b, c, a},
		"said_at": {a, c, b}, "importance": {a, c, b}, "confidence": {a, c, b},
	} {
		s.OK("GET /v1/memories?sort="+sort).Want(listed, want...)
	}
	s.OK("GET /v1/memories?sort=due_at&limit=1").Want(listed, a)
}

func TestPagingSurvivesWritesBetweenPages(t *testing.T) {
	s := start(t)
	var want, got []string
	for i := range 7 {
		want = append(want, s.Remember(fmt.Sprint("item", i)).ID())
	}
	for cursor := ""; ; {
		page := s.OK("GET /v1/memories?limit=3&cursor=" + cursor)
		got = append(got, page.All(listed)...)
		if cursor = page.Text("next_cursor"); cursor == "" {
			break
		}
		s.OK("DELETE /v1/memories/" + got[len(got)-1])
		s.Advance(time.Minute)
		s.Remember(fmt.Sprint("later", len(got)))
	}
	if slices.Reverse(want); !slices.Equal(got, want) {
		t.Errorf("pages gave %v, want %v", got, want)
	}
	s.Refused(400, "cursor", "GET /v1/memories?cursor=nonsense")
}

func TestABulkDeleteTakesOnlyWhatItNames(t *testing.T) {
	s := start(t)
	a, b, c := three(s)
	s.Remember("Her soup needs salt", J{"project": "atlas"})
	for _, query := range []string{
		"", "all=false", "project=*", "lifecycle=all", "tag=", "tags=sea", "tag=a&tag=b", "layer=facts&tag=%zz", "layer=facts&limit=1",
		"layer=facts&tag=", "all=true&entity=", "all=true&user=", "all=true&project=",
	} {
		s.Refused(400, "", "DELETE /v1/memories?"+query)
	}
	s.Refused(400, "tag", "DELETE /v1/memories", J{"all": true, "tag": ""})
	s.Refused(400, "tag", "DELETE /v1/memories", J{"all": true, "tag": nil})
	s.OK("DELETE /v1/memories?all=true&dry_run=true").Want("deleted", 4)
	s.OK("DELETE /v1/memories?entity=Nobody").Want("deleted", 0)
	s.OK("DELETE /v1/memories?project=atlas").Want("deleted", 1)
	s.OK("GET /v1/memories?project=*").WantSet(listed, a, b, c)
	s.OK("PATCH "+at(a), J{"lifecycle": "archived"})
	s.OK("DELETE /v1/memories?tag=sea").Want("deleted", 1)
	s.OK("GET /v1/memories?lifecycle=all").WantSet(listed, b, c)
}
