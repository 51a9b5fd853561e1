package mcptools

import (
	"encoding/json"
	"sync"

	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/ask"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

var tools = sync.OnceValue(func() []*tool {
	text := &jsonschema.Schema{Type: "string"}
	var (
		id       = param{"id", "A memory's id or slug.", text}
		cursor   = param{"cursor", "The next_cursor of the last answer, to go on. Keep the other arguments the same.", text}
		limit    = param{"limit", "The most results. The default is 10.", &jsonschema.Schema{Type: "integer", Minimum: "1", Maximum: json.Number("100")}}
		from, to = param{"time_from", "Only from this time on.", nil}, param{"time_to", "Only before this time.", nil}
		due      = param{"due_at", "Makes it a reminder for this time.", nil}
		entities = param{"entities", "Names of the people, places and things that it is about, beyond those in the text.", &jsonschema.Schema{Type: "array", Items: text}}
		mode     = param{"mode", "The default is deep, which ranks better. fast takes milliseconds.", nil}
		category = param{"category", "Inferred if left out.", nil}
		proposed = param{"proposed", "Also use what the user has said and nobody has confirmed yet.", nil}
		weight   = param{"importance", "From 0 to 1. The default is 0.5.", nil}
	)
	return []*tool{
		newTool("remember", adds, "Store one lasting fact, preference, decision or reminder. Storing the same twice is harmless. "+
			"Give who the user is (name, home, job) the scope global; it then waits for their approval. Passwords and keys are refused.",
			params[learn.Statement](1, param{"content", "One statement that makes sense on its own, with names in place of pronouns.", nil}, weight, category, entities, due,
				param{"layer", "Inferred if left out.", nil}, param{"tags", "Labels to file it under.", nil}, param{"sensitive", "Keep it out of automatic context.", nil},
				param{"scope", "project, the default, keeps it to this workspace. global is for what holds everywhere, such as the user's preferences.",
					&jsonschema.Schema{Type: "string", Enum: []any{"project", "global"}}}),
			remember),
		newTool("recall", reads, "Search the memories of this workspace and the global ones, by meaning, words, entities and time. Best first; none if nothing is relevant. "+
			"It also quotes what the user has said on the matter, which nobody has confirmed.",
			params[recall.Query](1, param{"query", "A question or some words, in plain language.", nil}, param{"entity", "Only memories about this name, or a role such as my sister.", nil},
				from, to, param{"as_of", "What was true at this time, even if it has changed since.", nil}, mode, limit, cursor),
			search),
		newTool("ask", reads, "Answer one question about the user, their people or their work in a few words, with the evidence, or say that nothing on record answers it. "+
			"Word it as the user would, as in: where does my sister work?",
			params[ask.Question](1, param{"question", "One question, in English.", nil}, param{"as_of", "What was true at this time.", nil}),
			answerQuestion),
		newTool("read_memory", reads, "Read one memory in full, with its links and the lineage of what it replaced or was replaced by.",
			params[struct{}](1, id, cursor), readMemory),
		newTool("update_memory", retires, "Replace a memory that is wrong or out of date. The old one is kept as history. "+
			"A change to what the user said waits for their approval.",
			params[learn.Replacement](2, id, param{"content", "The whole new statement.", nil}, param{"importance", "From 0 to 1. The default is the old one's.", nil}, category, entities, due),
			updateMemory),
		newTool("forget", retires, "Archive a memory, so that it is no longer recalled. The user can restore it, and only the user can erase it for good. "+
			"Archiving what the user said waits for their approval.",
			params[struct{}](1, id), forget),
		newTool("link_memories", retires, "Link two memories, read as: from type to. supersedes retires the one in to, contradicts flags a conflict for the user, "+
			"supports adds confidence, elaborates adds detail, and overrides puts a project's memory in place of a global one.",
			params[learn.Connection](3, param{"from", "A memory's id or slug.", nil}, param{"type", "How from bears on to.", nil}, param{"to", "A memory's id or slug.", nil}),
			linkMemories),
		newTool("explore_entity", reads, "List what is known about a person, place, organisation or project: its memories, newest first, its relations and related entities.",
			params[browse.ProfileQuery](1, param{"name", "A name, a handle such as person:sarah_chen, me for the user, or a role such as my sister's husband.", text}, param{name: "depth"},
				proposed, param{"as_of", "What was true at this time.", nil}, cursor),
			exploreEntity),
		newTool("query_graph", reads, "Match a pattern of relations among the user (me), people, pets, places, organisations and software, for a question of several steps or a full list. "+
			"Labels include sister_of, parent_of, married_to, friend_of, manages, works_at, works_as, lives_in, has_pet, likes, allergic_to, member_of, uses and depends_on.",
			params[browse.GraphQuery](1, param{name: "match"}, proposed, param{"as_of", "What was true at this time.", nil}, cursor),
			queryGraph),
		newTool("search_past_conversations", reads, "Search what was said in earlier conversations, for details that were not stored as memories. It may be out of date.",
			params[recall.Query](1, param{"query", "A question or some words, in plain language.", nil}, from, to, mode, limit, cursor),
			searchConversations),
		newTool("get_context", reads, "Get what to keep in mind now: who the user is, pinned rules, due reminders, known errors, and the memories and past words relevant to a message.",
			params[recall.Prompt](0, param{"message", "What the user said, or the task in hand.", nil},
				param{"max_chars", "The default is the user's setting, 4,000 unless changed.", &jsonschema.Schema{Type: "integer", Minimum: "1", Maximum: "12000"}}),
			getContext),
	}
})
