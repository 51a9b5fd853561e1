package api_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/graph"
)

// writePaths are the ways in which a text becomes a memory. None checks its answer, since
// a rule may refuse the text.
var writePaths = map[string]func(t *testing.T, s *apitest.Server, text string){
	"remember": func(_ *testing.T, s *apitest.Server, text string) { s.Call("POST /v1/memories", J{"content": text}) },
	"an agent, accepted": func(_ *testing.T, s *apitest.Server, text string) {
		s.OK("PUT /v1/settings", J{"agent_writes": "inbox"})
		s.As("agent").Call("POST /v1/memories", J{"content": text})
		s.OK("POST /v1/inbox/accept", J{"all": true})
	},
	"chat": func(_ *testing.T, s *apitest.Server, text string) {
		s.OK("POST /v1/chat", J{"message": "Remember that " + text})
	},
	"a conversation, accepted": func(_ *testing.T, s *apitest.Server, text string) {
		tell(s, graph.NewID(), "Remember that "+text)
		idle(s)
		s.OK("POST /v1/inbox/accept", J{"all": true})
	},
	"a conversation, stored unasked": func(_ *testing.T, s *apitest.Server, text string) {
		s.OK("PUT /v1/settings", J{"store_policy": "auto"})
		tell(s, graph.NewID(), "Remember that "+text)
		idle(s)
	},
	"a reworded proposal": func(_ *testing.T, s *apitest.Server, text string) {
		tell(s, graph.NewID(), "Remember that the code word is "+graph.NewID()[18:]+" plum")
		s.OK("POST /v1/maintenance/extract")
		proposal := firstIn(s.OK("GET /v1/inbox"))
		if s.Call("POST "+proposal+"/accept", J{"content": text}).Status != 200 {
			s.OK("POST " + proposal + "/reject")
		}
	},
	"the interview": func(_ *testing.T, s *apitest.Server, text string) {
		id := graph.NewID()
		s.OK("POST /v1/interviews", J{"id": id, "title": "Own", "questions": []J{{"text": "What else, " + id + "?", "memory": "{answer}"}}})
		s.Call("POST /v1/interviews/"+id+"/answers", J{"answer": text})
	},
	"a discovery": func(_ *testing.T, s *apitest.Server, text string) {
		s.Call("POST /v1/discoveries", J{"discoveries": []J{{"key": graph.NewID(), "content": text}}})
	},
	"an import": func(_ *testing.T, s *apitest.Server, text string) {
		s.OK("POST /v1/import?name=facts.txt", []byte(text+"\n"))
	},
	"a synced file": func(t *testing.T, s *apitest.Server, text string) {
		folder := t.TempDir()
		if err := os.WriteFile(filepath.Join(folder, "MEMORY.md"), []byte("- "+text+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		s.OK("POST /v1/sync", J{"dir": folder})
	},
}

// holdingWords returns the memories, in any state, whose content has some words.
func holdingWords(t *testing.T, s *apitest.Server, words string) (found []apitest.Value) {
	for _, m := range s.OK("GET /v1/memories?project=*&lifecycle=all&sort=oldest").Data.(map[string]any)["memories"].([]any) {
		if v := apitest.ValueOf(t, m); strings.Contains(v.Text("content"), words) {
			found = append(found, v)
		}
	}
	return found
}

func TestEveryWritePathKeepsEveryRule(t *testing.T) {
	t.Parallel()
	for name, path := range writePaths {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			write := func(words string, want int, texts ...string) []apitest.Value {
				t.Helper()
				for _, text := range texts {
					s.Advance(1e9)
					path(t, s, text)
				}
				found := holdingWords(t, s, words)
				if len(found) != want {
					t.Fatalf("%q gave %d memories, want %d", texts, len(found), want)
				}
				return found
			}
			write("hunter2plum", 0, "My password is hunter2plum!")
			write("oboe", 1, "I play the oboe", "i play  the oboe.")
			write("freezer", 2, "I prefer -5 degrees for the freezer", "I prefer 5 degrees for the freezer")
			write("Copy folders", 2, "Copy folders with cp -r", "Copy folders with cp -R")
			write("Nakamura", 1, "I met Capt. Nakamura at the marina")
			write("plumber", 1, "I need to call the plumber")[0].Want("category", "reminder").Want("layer", "facts")
			write("coriander", 1, "I am not into coriander")[0].Want("category", "preference").Want("layer", "facts")

			s.Remember("I take sertraline every morning", J{"sensitive": true, "project": "health"})
			write("sertraline", 2, "I take sertraline every morning")[1].Want("sensitive", true)

			car := s.Remember("My car is a red Volvo", J{"source": J{"kind": "inferred"}})
			write("Skoda", 1, "My car is a blue Skoda")
			if types := s.OK("GET " + at(car)).All("links.*.type"); !slices.Contains(types, "supersedes") && !slices.Contains(types, "contradicts") {
				t.Errorf("the two cars were not compared: %v", types)
			}
		})
	}
}

const (
	okafor    = "My doctor is Dr Okafor"
	lindqvist = "My doctor is Dr Lindqvist"
)

func TestEverySuccessorInherits(t *testing.T) {
	t.Parallel()
	conflict := func(s *apitest.Server) string {
		return "/v1/conflicts/" + s.OK("GET /v1/conflicts").Text("conflicts.0.id")
	}
	for name, replace := range map[string]func(s *apitest.Server, old apitest.Reply){
		"a settled conflict": func(s *apitest.Server, _ apitest.Reply) {
			next := s.Remember(lindqvist)
			s.OK("POST "+conflict(s)+"/resolve", J{"keep": next.ID()})
		},
		"a link by hand": func(s *apitest.Server, old apitest.Reply) { s.Link(s.Remember(lindqvist), "supersedes", old) },
		"supersede": func(s *apitest.Server, old apitest.Reply) {
			s.OK("POST "+at(old)+"/supersede", J{"content": lindqvist})
		},
		"another answer": func(s *apitest.Server, _ apitest.Reply) {
			s.OK("POST /v1/interviews/own/answers", J{"question": "1", "answer": "Dr Lindqvist"})
		},
		"automatic": func(s *apitest.Server, old apitest.Reply) {
			s.OK("PATCH "+at(old), J{"pinned": false})
			s.Remember(lindqvist, J{"pinned": true})
		},
		"an agent's link, accepted": func(s *apitest.Server, old apitest.Reply) {
			s.OK("PATCH "+at(old), J{"pinned": false})
			agent := s.As("agent")
			next := agent.Remember(lindqvist)
			agent.Link(next, "supersedes", old)
			s.OK("POST /v1/inbox/accept", J{"all": true})
			s.OK("PATCH "+at(next), J{"pinned": true})
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			s.OK("POST /v1/interviews", J{"id": "own", "title": "Own", "questions": []J{{"text": "Who is your doctor?", "memory": "My doctor is {answer}"}}})
			first := s.OK("POST /v1/interviews/own/answers", J{"answer": "Dr Okafor"}).Want("memories.0.content", okafor)
			old := s.OK("PATCH /v1/memories/"+first.Text("memories.0.id"), J{"sensitive": true, "pinned": true, "layer": "identity", "tags": []string{"health"}})
			s.Advance(fortnight)
			replace(s, old)
			s.OK("GET "+at(old)).Want("lifecycle", "superseded")
			holdingWords(t, s, "Lindqvist")[0].Want("lifecycle", "active").Want("sensitive", true).Want("pinned", true).Want("layer", "identity").Want("tags", "health")
			wantHolds(t, contextFor(s, "Who is my doctor?").Text("text"), "!Lindqvist", "!Okafor")
		})
	}
}

func TestTheOtherSideOfASensitiveConflictIsWithheldUntilItEnds(t *testing.T) {
	t.Parallel()
	for name, end := range map[string]func(s *apitest.Server, link string){
		"both are kept": func(s *apitest.Server, link string) { s.OK("POST /v1/conflicts/"+link+"/resolve", J{"keep": "both"}) },
		"unlinked":      func(s *apitest.Server, link string) { s.OK("DELETE /v1/links/" + link) },
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			s.Remember(okafor, J{"sensitive": true, "pinned": true})
			s.Advance(fortnight)
			tell(s, "c", lindqvist)
			next := s.Remember(lindqvist)
			open := s.OK("GET /v1/conflicts").Want("conflicts.0.concealed", next)
			wantHolds(t, contextFor(s, "Who is my doctor?").Text("text"), "!Lindqvist")
			end(s, open.Text("conflicts.0.id"))
			s.OK("GET "+at(next)).Want("sensitive", false)
			wantHolds(t, contextFor(s, "Who is my doctor?").Text("text"), "Lindqvist", "!Okafor")
		})
	}
}

func TestAnAgentCannotHideTheOwnersMemoryByALink(t *testing.T) {
	s := start(t)
	agent := s.As("agent")
	hidden, owners := agent.Remember("The shed is damp", J{"sensitive": true}), s.Remember("The ferry runs at dawn")
	for _, linkType := range []string{"supersedes", "contradicts"} {
		agent.Link(owners, linkType, hidden).Want("status", "proposed")
	}
	s.OK("GET "+at(owners)).Want("sensitive", false)
}

func TestAnAgentCannotMoveTheOwnersMemoryByRepeatingItAsASuccessor(t *testing.T) {
	s := start(t)
	agent := s.As("agent")
	name := s.Remember("My name is Ana", J{"layer": "identity", "pinned": true})
	agent.Call("POST "+at(agent.Remember("The shed is damp"))+"/supersede", J{"content": "My name is Ana", "layer": "facts"})
	s.OK("GET "+at(name)).Want("layer", "identity").Want("version", 1)
	tagged := agent.Remember("The tap drips", J{"tags": []string{"house"}})
	agent.Refused(403, "pinned", "POST "+at(tagged)+"/supersede", J{"content": "My name is Ana"})
}

func TestTheOwnersMemoryInheritsNothingFromAnAgentsLaterWrite(t *testing.T) {
	t.Parallel()
	const porto, longAgo = "I live in Porto", "2015-01-01T00:00:00Z"
	for name, write := range map[string]func(agent *apitest.Server, earlier apitest.Reply){
		"a new memory": func(agent *apitest.Server, _ apitest.Reply) {
			agent.Remember(porto, J{"sensitive": true, "said_at": longAgo, "layer": "people", "tags": []string{"old"}})
		},
		"an edit": func(agent *apitest.Server, earlier apitest.Reply) {
			agent.OK("PATCH "+at(earlier), J{"content": porto})
		},
		"a conflict": func(agent *apitest.Server, _ apitest.Reply) {
			agent.Remember(porto, J{"sensitive": true, "said_at": longAgo, "layer": "facts"})
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			earlier := s.As("agent").Remember("The shed is damp", J{"sensitive": true, "said_at": longAgo})
			fields, linkType := J{"layer": "facts"}, "supersedes"
			if name == "a conflict" {
				fields["expires_at"], linkType = s.Now().Add(fortnight), "contradicts"
			}
			oslo := s.Remember("I live in Oslo", fields)
			write(s.As("agent"), earlier)
			s.OK("GET "+at(oslo)).Want("links.*.type", linkType).Want("sensitive", false).Want("version", 1)
		})
	}
}

func TestTheOwnersMemoryInheritsFromAnAgentsEarlierOne(t *testing.T) {
	s := start(t)
	s.As("agent").Remember(okafor, J{"sensitive": true})
	s.Advance(fortnight)
	s.OK("GET "+at(s.Remember(lindqvist))).Want("links.*.type", "supersedes").Want("sensitive", true)
}

func TestAnAcceptedSuccessorIsInTheLayerThatWasChosen(t *testing.T) {
	s := start(t)
	for _, c := range []struct {
		old, next       string
		asked, accepted J
		want            string
	}{
		{"I live in Porto", "I live in Oslo", J{"layer": "facts"}, J{}, "facts"},
		{okafor, lindqvist, J{}, J{"layer": "facts"}, "facts"},
		{"The shed is damp", "The shed is dry", J{}, J{"content": "The shed has dried"}, "identity"},
	} {
		c.asked["content"] = c.next
		s.As("agent").OK("POST "+at(s.Remember(c.old, J{"layer": "identity"}))+"/supersede", c.asked)
		s.OK("POST "+firstIn(s.OK("GET /v1/inbox"))+"/accept", c.accepted).Want("layer", c.want)
	}
}

func TestSignsTellWaitingAndRejectedProposalsApart(t *testing.T) {
	s := start(t)
	tell(s, "a", "I prefer -5 degrees for the freezer")
	idle(s).Want("total", 1)
	tell(s, "b", "I prefer 5 degrees for the freezer")
	idle(s).Want("total", 2)
	tell(s, "c", "i prefer 5 degrees for the freezer.")
	s.OK("POST " + firstIn(idle(s)) + "/reject")
	s.OK("GET /v1/inbox").Want(proposed, "I prefer 5 degrees for the freezer")
}

func TestARewordedProposalKeepsItsKindAndItsTime(t *testing.T) {
	s := start(t)
	for words, days := range map[string]int{"Ring Joe about the boiler": 1, "Ring Ann about the gutter in three days": 3} {
		tell(s, words, "I need to call the "+graph.NewID()[20:]+" plumber by tomorrow")
		m := s.OK("POST "+firstIn(idle(s))+"/accept", J{"content": words, "tags": []string{"house"}})
		m.Want("category", "reminder").Want("tags", "house")
		wantHolds(t, m.Text("due_at"), s.Now().AddDate(0, 0, days).Format("2006-01-02"))
	}
	s.OK("PUT /v1/settings", J{"agent_writes": "inbox"})
	s.As("agent").Remember("The tap drips", J{"tags": []string{"house"}, "category": "error"})
	s.OK("POST "+firstIn(s.OK("GET /v1/inbox"))+"/accept", J{"content": "The kitchen tap drips"}).Want("tags", "house").Want("category", "error")
}

func TestAskingForNothingSensitiveLeavesOutSensitiveTurns(t *testing.T) {
	s := start(t)
	tell(s, "c", "I take sertraline every morning.")
	s.Remember("I take sertraline every morning", J{"sensitive": true})
	s.Recall("sertraline", J{"from": "all"}).Want("results.#", 2)
	s.Recall("sertraline", J{"from": "all", "sensitive": false}).Want("results.#", 0)
}

func TestOneTextWithTwoSlugsIsTwoMemories(t *testing.T) {
	s := start(t)
	first := s.Remember("The ferry runs at dawn", J{"slug": "summer"})
	s.Remember("The ferry runs at dawn", J{"slug": "winter"}).Want("slug", "winter")
	s.Remember("The ferry runs at dawn", J{"slug": "summer"}).Want("id", first)
	s.Remember("The ferry runs at dawn").Want("id", first)
}

func TestNamesAndWordsAreFoundWithoutTheirMarks(t *testing.T) {
	s := start(t)
	for plain, name := range map[string]string{"lukasz wojcik": "Łukasz Wójcik", "bjorn dahl": "Bjørn Dahl", "dorde petrovic": "Đorđe Petrović"} {
		m := s.Remember(name+" keeps bees", J{"entities": []J{{"name": name, "type": "person"}}})
		s.OK("GET /v1/entities/"+strings.ReplaceAll(plain, " ", "%20")).Want("entity.name", name)
		s.Recall(strings.Fields(plain)[0]).Want("results.*.memory.id", m)
	}
	s.OK("GET /v1/entities/bjorn").Want("entity.id", "person:bjørn_dahl")
}

func TestEveryDeleteReachesTheSyncedFolders(t *testing.T) {
	t.Parallel()
	const text = "The boat is called " + boat
	for name, path := range map[string]struct{ write, remove string }{
		"one memory":       {"remember", "DELETE /v1/memories/the-boat-is-called-quillfeather"},
		"by a filter":      {"remember", "DELETE /v1/memories?category=fact"},
		"discoveries":      {"a discovery", "DELETE /v1/discoveries"},
		"an import undone": {"an import", "DELETE /v1/imports/"},
	} {
		t.Run(name, func(t *testing.T) {
			s, folder := start(t), t.TempDir()
			writePaths[path.write](t, s, text)
			if s.OK("POST /v1/sync", J{"dir": folder}); len(holding(t, os.DirFS(folder), boat)) == 0 {
				t.Fatal("the folder does not list it")
			}
			s.OK(path.remove + s.OK("GET /v1/imports").Text("imports.0.id"))
			if names := holding(t, os.DirFS(folder), boat); len(names) > 0 {
				t.Errorf("it is still in %v", names)
			}
			s.Stop()
			wantGone(t, s, boat)
		})
	}
}

func TestAGivenRelationHoldsWithItsMemory(t *testing.T) {
	s := start(t)
	s.Refused(400, "relation: give the two entities", "POST /v1/memories", J{"content": "Ana mentors", "relation": "mentors", "entities": []string{"Ana"}})
	m := s.Remember("She has taken him on", J{"relation": "mentors", "entities": []string{"Ana", "Rui"}})
	s.OK("GET /v1/entities/Ana").Want("relations.*.label", "mentors").Want("relations.0.memory", m)
}
