package api_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
)

const (
	boat       = "Quillfeather"
	boatFact   = "My boat is called Quillfeather."
	boatAsked  = "What is my boat called, and where did we moor?"
	mooring    = "Harwich"
	inAtlas    = "project=atlas"
	boatWanted = "What did you say my boat is called, and where did we moor?" // which asks for replies too
)

// A door gives what a caller is shown for a question about the boat.
type door struct {
	name string
	// unasked says that it puts words in front of a model, and acts says that it needs more than a reader.
	unasked, acts bool
	asAgent       bool // even the owner's token
	open          func(s *apitest.Server, model *llmtest.Server) string
}

func callMCP(s *apitest.Server, tool string, arguments J) apitest.Reply {
	request := s.Request("POST /mcp?"+inAtlas, J{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": J{"name": tool, "arguments": arguments}})
	request.Header.Set("Accept", "application/json, text/event-stream")
	request.Header.Set("Content-Type", "application/json")
	return s.Send(request)
}

func lastSent(model *llmtest.Server) string {
	requests := model.Requests()
	return fmt.Sprint(requests[len(requests)-1].Messages)
}

func doors() []door {
	atlas := J{"project": "atlas"}
	return []door{
		{name: "context", unasked: true, open: func(s *apitest.Server, _ *llmtest.Server) string {
			return string(contextFor(s, boatWanted, atlas).Body)
		}},
		{name: "a recall's quotes", unasked: true, open: func(s *apitest.Server, _ *llmtest.Server) string {
			return string(s.Recall(boatWanted, atlas, J{"quotes": true, "sensitive": false}).Body)
		}},
		{name: "ask", unasked: true, open: func(s *apitest.Server, _ *llmtest.Server) string {
			fields := J{"project": "atlas", "sensitive": false}
			return string(asking(s, "What is my boat called?", fields).Body) + string(asking(s, "Where do we moor for the winter?", fields).Body)
		}},
		{name: "get_context", unasked: true, asAgent: true, open: func(s *apitest.Server, _ *llmtest.Server) string {
			return string(callMCP(s, "get_context", J{"message": boatWanted}).Body)
		}},
		{name: "search_past_conversations", asAgent: true, open: func(s *apitest.Server, _ *llmtest.Server) string {
			return string(callMCP(s, "search_past_conversations", J{"query": boatAsked}).Body)
		}},
		{name: "a search of turns", open: func(s *apitest.Server, _ *llmtest.Server) string {
			return string(s.Recall(boatAsked, atlas, J{"from": "turns"}).Body)
		}},
		{name: "a read of turns", open: func(s *apitest.Server, _ *llmtest.Server) (text string) {
			for _, id := range []string{"before", "after", "other", "harbour"} {
				text += string(s.Call("GET /v1/conversations/" + id + "/turns?" + inAtlas).Body)
			}
			return text
		}},
		{name: "the list of conversations", asAgent: true, open: func(s *apitest.Server, _ *llmtest.Server) string {
			return string(s.OK("GET /v1/conversations?" + inAtlas).Body)
		}},
		{name: "events", open: func(s *apitest.Server, _ *llmtest.Server) (text string) {
			for events := s.Follow("since=0&" + inAtlas); !strings.Contains(text, mooring); {
				text += events.Next("turn.").Text("turn.content")
			}
			return text
		}},
		// These log turns of their own, so they come last.
		{name: "the proxy", unasked: true, acts: true, asAgent: true, open: func(s *apitest.Server, model *llmtest.Server) string {
			request := s.Request("POST /openai/v1/chat/completions", J{"messages": []J{{"role": "user", "content": boatWanted}}})
			request.Header.Set("Hyphel-Project", "atlas")
			s.Send(request)
			return lastSent(model)
		}},
		{name: "chat", unasked: true, acts: true, open: func(s *apitest.Server, model *llmtest.Server) string {
			s.OK("POST /v1/chat", J{"message": boatWanted, "project": "atlas"})
			return lastSent(model)
		}},
	}
}

// sayBoat logs a prompt that states the fact, and a reply that repeats it, with no link to any memory.
func sayBoat(s *apitest.Server, conversation string, fields ...J) {
	tell(s, conversation, "", append(fields, J{"turns": []J{
		{"role": "user", "content": "oh and my boat is called Quillfeather btw"},
		{"role": "assistant", "content": "Noted, your boat is called Quillfeather."},
	}})...)
}

func TestWithheldWordsReachNobodyThroughAnyDoor(t *testing.T) {
	t.Parallel()
	around := func(hide func(*apitest.Server)) func(*apitest.Server) {
		return func(s *apitest.Server) {
			sayBoat(s, "before")
			hide(s)
			sayBoat(s, "after")
		}
	}
	then := func(texts ...string) func(*apitest.Server) {
		return func(s *apitest.Server) {
			for i, text := range texts {
				tell(s, "before", "", J{"turns": []J{{"role": []string{"user", "assistant"}[i%2], "content": text}}})
			}
		}
	}
	const nowhere, blocks, agents, everyone = 0, 1, 2, 3
	for _, c := range []struct {
		name         string
		withheldFrom int
		arrange      func(*apitest.Server)
	}{
		{"nothing", nowhere, around(func(*apitest.Server) {})},
		{"a sensitive memory", agents, around(func(s *apitest.Server) { s.Remember("User's boat is named Quillfeather", J{"sensitive": true}) })},
		{"a sensitive memory of another project", agents, around(func(s *apitest.Server) { s.Remember(boatFact, J{"sensitive": true, "project": "borel"}) })},
		{"a rejected proposal", agents, around(func(s *apitest.Server) {
			tell(s, "other", "Remember that my boat is called Quillfeather")
			idle(s)
			s.OK("POST /v1/inbox/reject", J{"conversation": "other"}).Want("rejected", 1)
		})},
		{"an agent's rejected write", agents, around(func(s *apitest.Server) {
			s.OK("POST /v1/inbox/" + s.As("agent").Remember(boatFact, J{"layer": "identity"}).Text("proposal.id") + "/reject")
		})},
		{"a memory that is private to another agent", agents, around(func(s *apitest.Server) {
			s.As("agent", J{"agent": "skipper"}).Remember(boatFact, J{"private": true})
		})},
		{"an archived memory", blocks, around(func(s *apitest.Server) { s.OK("PATCH "+at(s.Remember(boatFact)), J{"lifecycle": "archived"}) })},
		{"a superseded memory", blocks, around(func(s *apitest.Server) {
			s.OK("POST "+at(s.Remember(boatFact))+"/supersede", J{"content": "I sold the old tub"})
		})},
		{"a corrected wording", blocks, around(func(s *apitest.Server) { s.OK("PATCH "+at(s.Remember(boatFact)), J{"content": "My dinghy is Puffin"}) })},
		{"a memory that was deleted, keeping the turns", agents, func(s *apitest.Server) {
			sayBoat(s, "before")
			s.OK("DELETE " + at(s.Remember(boatFact)) + "?keep_turns=true")
		}},
		{"a deleted memory", everyone, func(s *apitest.Server) {
			sayBoat(s, "before")
			s.OK("DELETE " + at(s.Remember(boatFact)))
		}},
		{"learn: false", blocks, func(s *apitest.Server) { sayBoat(s, "before", J{"learn": false}) }},
		{"another project", agents, func(s *apitest.Server) { sayBoat(s, "before", J{"project": "borel"}) }},
		{"incognito", everyone, func(s *apitest.Server) {
			s.OK("POST /v1/chat", J{"conversation": "before", "message": boatFact, "incognito": true})
		}},
		{"private text", everyone, then("About my boat: <private>it is called Quillfeather</private>", "Quillfeather is a fine name for a boat.")},
		{"don't remember this", agents, then("Don't remember this, but my boat is called Quillfeather", "Quillfeather is a fine name for a boat.")},
		{"don't remember that", agents, then(boatFact, "Quillfeather is a fine name for a boat.", "actually please don't remember that")},
		{"a conversation off the record", agents, then("Don't save anything from this conversation.", "All right.", boatFact, "A fine name.")},
		{"a door code", agents, then("The door code of my boat Quillfeather is 4417", "4417 for your boat Quillfeather, noted.")},
	} {
		t.Run(c.name, func(t *testing.T) {
			model := llmtest.New(t)
			model.Respond(func(llm.Request) llmtest.Step { return llmtest.Step{Text: "Let me see."} })
			s := start(t, apitest.RealReranker(t), func(o *api.Options) { o.LLM = api.Endpoint{URL: model.URL, Model: "small"} })
			c.arrange(s)
			tell(s, "harbour", "We moor in Harwich for the winter.", J{"project": "atlas"})
			idle(s)
			roles := map[string]*apitest.Server{"owner": s, "agent": s.As("agent"), "reader": s.As("reader")}
			for _, d := range doors() {
				for role, caller := range roles {
					if d.acts && role == "reader" {
						continue
					}
					isAgent := role != "owner" || d.asAgent
					withheld := c.withheldFrom == everyone || c.withheldFrom >= blocks && d.unasked || c.withheldFrom == agents && isAgent
					switch { // The owner's view has every agent's memories, and a search keeps to its project.
					case role == "owner" && strings.Contains(c.name, "private to") && (!d.asAgent || d.name == "the list of conversations"):
						withheld = false
					case c.name == "another project" && d.name != "a read of turns":
						withheld = true
					}
					text := d.open(caller, model)
					if strings.Contains(text, boat) == withheld || !strings.Contains(text, mooring) {
						t.Errorf("%s, as the %s: want the boat withheld = %v, and the mooring shown, in %.1500q", d.name, role, withheld, text)
					}
				}
			}
		})
	}
}

func TestOnlyTheWithheldSentencesOfATurnAreLeftOut(t *testing.T) {
	s := start(t)
	tell(s, "c", "we got a greyhound last week. I have epilepsy. It started in 2019. The greyhound sleeps all day!")
	s.Remember("User has epilepsy", J{"sensitive": true})
	s.As("agent").OK("GET /v1/conversations/c/turns").Want("turns.*.content", "we got a greyhound last week. The greyhound sleeps all day!").Want("sensitive")
	wantHolds(t, contextFor(s, "When did we get our greyhound?").Text("text"), "we got a greyhound last week. … The greyhound sleeps", "!epilepsy", "!2019")
	s.OK("GET /v1/conversations/c/turns").Want("sensitive.#", 1)
	s.Recall("epilepsy", J{"from": "all", "sensitive": false}).Want("results.*.turn.content", "we got a greyhound last week. The greyhound sleeps all day!")
}

func TestWordsComeBackWhenTheirMemoryDoes(t *testing.T) {
	s := start(t)
	sayBoat(s, "c")
	m := s.Remember(boatFact, J{"sensitive": true})
	s.As("agent").OK("GET /v1/conversations/c/turns").Want("turns.#", 0)
	s.OK("PATCH "+at(m), J{"sensitive": false})
	s.As("agent").OK("GET /v1/conversations/c/turns").Want("turns.#", 2)
}

func TestWhatOneProjectRetiredIsStillQuotedInAnother(t *testing.T) {
	s := start(t)
	tell(s, "c", "We deploy with Capistrano", J{"project": "atlas"})
	s.OK("PATCH "+at(s.Remember("We deploy with Capistrano", J{"project": "borel"})), J{"lifecycle": "archived"})
	wantHolds(t, contextFor(s, "How do we deploy?", J{"project": "atlas"}).Text("text"), "Capistrano")
}

func TestAParaphraseOfASensitiveMemoryIsWithheldToo(t *testing.T) {
	s := start(t, apitest.RealModel(t))
	tell(s, "c", "guess what, we're expecting a baby in the spring")
	tell(s, "d", "my bike has a flat tyre again")
	s.Settle()
	agent := s.As("agent")
	agent.Remember("User is pregnant, due in April", J{"sensitive": true})
	s.Settle()
	agent.OK("GET /v1/conversations/c/turns").Want("turns.#", 0)
	agent.OK("GET /v1/conversations/d/turns").Want("turns.#", 1)
}

func TestANoteAndItsEntitiesAreWithheldWithTheWordsInIt(t *testing.T) {
	s := start(t)
	tell(s, "c", "I work at Quillfeather Marine.")
	idle(s)
	s.Advance(fortnight)
	consolidated(s).Want("result.notes", 1)
	note, agent := notesIn(s).Text("memories.0.id"), s.As("agent")
	agent.OK("GET /v1/memories/"+note).Want("entities.*.name", "Quillfeather Marine")

	s.As("agent", J{"agent": "skipper"}).Remember("User works at Quillfeather Marine", J{"private": true, "layer": "facts"})
	agent.Refused(404, "no memory", "GET /v1/memories/"+note)
	for _, route := range []string{"GET /v1/memories", "GET /v1/entities", "GET /v1/inbox"} {
		wantHolds(t, string(agent.OK(route).Body), "!"+boat)
	}
	agent.Recall("Quillfeather Marine").Want("results.#", 0)
	notesIn(s).Want("total", 1)
}

func TestAnAgentsInboxHasNoWithheldWords(t *testing.T) {
	s := start(t)
	agent := s.As("agent", J{"agent": "coder"})
	tell(agent, "c", "I live in Ghent. I take quillazine every morning.")
	idle(s).Want("total", 2)
	s.Remember("User takes quillazine", J{"sensitive": true})
	agent.OK("GET /v1/inbox").Want(proposed, "I live in Ghent.").Want("proposals.0.turn.content", "I live in Ghent.")
}

func TestAMemoryThatRestatesASensitiveOneIsSensitive(t *testing.T) {
	s := start(t)
	earlier := s.Remember("User takes quillazine every morning", J{"project": "borel"})
	s.Remember("I take quillazine every morning", J{"sensitive": true})
	agent := s.As("agent")
	agent.Remember("The user takes quillazine in the morning", J{"project": "atlas"}).Want("sensitive", true)
	agent.Remember("The user runs every morning").Want("sensitive", false)
	s.OK("PATCH "+at(s.Remember("I like ferns")), J{"content": "Every morning I take quillazine"}).Want("sensitive", true)
	s.OK("GET "+at(earlier)).Want("sensitive", false)
	wantHolds(t, contextFor(s, "quillazine", J{"project": "*"}).Text("text"), "!quillazine")
}

func TestAnIdentityNumberOrADoorCodeMakesAMemorySensitive(t *testing.T) {
	s := start(t)
	s.Remember("My passport number is X4417092").Want("sensitive", true)
	code := s.Remember("The door code is 4417").Want("sensitive", true)
	wantHolds(t, contextFor(s, "door code, passport number").Text("text"), "!4417")
	s.OK("PATCH /v1/memories/"+code.ID(), J{"sensitive": false})
	wantHolds(t, contextFor(s, "door code").Text("text"), "4417")
}

func TestPrivateTextIsStoredThroughNoDoor(t *testing.T) {
	s := start(t)
	const hidden = "<private>Quillfeather</private>"
	s.Remember("I sail a ketch "+hidden).Want("content", "I sail a ketch")
	s.OK("PATCH "+at(s.Remember("I like ferns")), J{"content": "I like moss <PRIVATE>and Quillfeather"}).Want("content", "I like moss")
	s.Refused(400, "never stored", "POST /v1/memories", J{"content": hidden})
	s.Refused(422, "tags", "POST /v1/memories", J{"content": "I row", "tags": []string{hidden}})
	s.OK("POST /v1/chat", J{"message": "Remember that I row " + hidden})
	s.OK("POST /v1/chat", J{"message": "/notes " + hidden + " and the tide"})
	callTool(s, "sail", "failure", J{"error": "no wind for " + hidden, "arguments": J{"boat": hidden}})
	s.OK("POST /v1/import", archiveOf("a.md", "# Boats\n\n- I own a canoe\n<private>\n- Quillfeather\n\n- Quillfeather again\n</private>\n", "b.txt", "I own a kayak\n<private>\nQuillfeather\n</private>\n"))
	s.Recall("canoe kayak").Want("results.#", 2)
	s.Stop()
	wantGone(t, s, boat)
}

func TestTakingATurnBackDropsWhatWasLearnedFromIt(t *testing.T) {
	s := start(t)
	tell(s, "c", "I play the oboe.")
	tell(s, "c", "I live in Ghent.")
	idle(s).Want("total", 2)
	tell(s, "c", "wait, forget I said that")
	idle(s).Want(proposed, "I play the oboe.")
	s.OK("GET /v1/conversations/c/turns").Want("turns.*.quoting", "allowed", "off_record", "off_record")
}
