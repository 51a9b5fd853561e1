package mcptools_test

import "testing"

func node(name, typ string, observations ...string) J {
	return J{"name": name, "entityType": typ, "observations": append([]string{}, observations...)}
}

func edge(from, label, to string) J { return J{"from": from, "relationType": label, "to": to} }

func (a answer) is(t *testing.T, want J) {
	t.Helper()
	if asJSON(a.Data) != asJSON(want) {
		t.Errorf("got  %s\nwant %s", asJSON(a.Data), asJSON(want))
	}
}

func TestReferenceToolsGiveBackExactlyWhatTheyWereGiven(t *testing.T) {
	c := connect(t, start(t), "compat=reference")
	c.call("read_graph", nil).is(t, J{"entities": []J{}, "relations": []J{}})
	nodes := []J{
		node("Ada_Park", "Person", "Lives in Porto", "Lives in Oslo", "lives in Oslo."), node("ada_park", "Person", "Lives in Porto"),
		node("project:atlas", "Software Project 2"), node("東京", "都市", "Note: two\nlines"),
	}
	edges := []J{edge("Ada_Park", "works on", "project:atlas"), edge("Ada_Park", "knows", "Missing One"), edge("東京", "is", "東京")}
	c.call("create_entities", J{"entities": nodes}).says(t, "[\n  {\n    \"name\": \"Ada_Park\"").is(t, J{"entities": nodes})
	c.call("create_entities", J{"entities": []J{node("Ada_Park", "robot", "Beeps")}}).is(t, J{"entities": []J{}})
	c.call("create_relations", J{"relations": edges}).is(t, J{"relations": edges})
	c.call("create_relations", J{"relations": edges}).is(t, J{"relations": []J{}})
	c.call("read_graph", nil).is(t, J{"entities": nodes, "relations": edges})
	c.call("search_nodes", J{"query": "SOFTWARE"}).is(t, J{"entities": nodes[2:3], "relations": edges[:1]})
	c.call("open_nodes", J{"names": []string{"ada_park", "Nobody"}}).is(t, J{"entities": nodes[1:2], "relations": []J{}})

	c.refused("space", "create_entities", J{"entities": []J{node(" Ada", "person")}})
	c.refused("Entity with name Nobody not found", "add_observations", J{"observations": []J{{"entityName": "東京", "contents": []string{"x"}}, {"entityName": "Nobody", "contents": []string{"x"}}}})
	c.call("add_observations", J{"observations": []J{{"entityName": "ada_park", "contents": []string{"Lives in Porto", "Rows"}}}}).Want("results.*.addedObservations", "Rows")
	c.call("delete_observations", J{"deletions": []J{{"entityName": "ada_park", "observations": []string{"Lives in Porto"}}}}).Want("success", true)
	c.call("delete_relations", J{"relations": edges[2:]}).Want("message", "Relations deleted successfully")
	c.call("delete_entities", J{"entityNames": []string{"Ada_Park", "Nobody"}}).Want("success", true)
	c.call("read_graph", nil).is(t, J{"entities": []J{node("ada_park", "Person", "Rows"), nodes[2], nodes[3]}, "relations": []J{}})
}

func TestReferenceToolsShareTheGraphAndItsRules(t *testing.T) {
	s := start(t)
	c := connect(t, s, "compat=reference")
	s.Remember("Sarah Chen plays the oboe")
	c.call("create_entities", J{"entities": []J{node("Sarah Chen", "person", "Speaks Dutch"), node("Acme", "organization")}})
	c.call("create_relations", J{"relations": []J{edge("Sarah Chen", "advises", "Acme")}})
	s.Recall("Dutch").Want("results.0.memory.content", "Sarah Chen: Speaks Dutch").Want("results.0.memory.source.kind", "agent")
	s.OK("GET /v1/entities/person:sarah_chen").Want("relations.*.label", "practises", "advises").Want("relations.1.to", "org:acme")

	c.call("delete_entities", J{"entityNames": []string{"Sarah Chen"}}).says(t, "inbox").Want("success", false)
	c.call("open_nodes", J{"names": []string{"Sarah Chen"}}).Want("entities.*.observations", "Sarah Chen plays the oboe").Want("relations.#", 0)
	s.OK("GET /v1/memories?lifecycle=archived").Want("total", 3)
}
