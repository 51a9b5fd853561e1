package chat

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
	"github.com/hyphel-memory/hyphel/settings"
)

const listLength = 20

func memoryCommands() []Command {
	return []Command{
		{"/memory remember", "TEXT", "store it as your word", (*exchange).rememberText},
		{"/memory search", "WORDS", "find memories, sensitive ones too", (*exchange).search},
		{"/memory list", "[KIND]", "the newest, or a layer, a category, pinned or archived", (*exchange).browse},
		{"/memory show", "M", "one in full", on((*exchange).show)},
		{"/memory history", "M", "how a fact changed", on((*exchange).history)},
		{"/memory edit", "M TEXT", "reword it", (*exchange).reword},
		{"/memory pin", "M", "keep it in every context", patching("Pinned", learn.Patch{Pinned: new(true)})},
		{"/memory unpin", "M", "undo that", patching("Unpinned", learn.Patch{Pinned: new(false)})},
		{"/memory sensitive", "M [off]", "keep it out of every context", (*exchange).markSensitive},
		{"/memory archive", "M", "put it away", patching("Archived", learn.Patch{Lifecycle: graph.Archived})},
		{"/memory restore", "M", "bring it back", patching("Restored", learn.Patch{Lifecycle: graph.Active})},
		{"/memory link", "M TYPE M", strings.Join(graph.Supports.Values(), ", "), (*exchange).link},
		{"/memory unlink", "M M", "undo the links between two", (*exchange).unlink},
		{"/memory conflicts", "", "memories that contradict each other", (*exchange).conflicts},
		{"/memory keep", "M [both]", "settle its conflicts", (*exchange).keep},
		{"/memory done", "M", "tick off a reminder", on((*exchange).done)},
		{"/memory snooze", "M [TIME]", "put it off, by default for a day", (*exchange).snooze},
		{"/memory forget", "M", "delete it for good, once you confirm", on((*exchange).askToForget)},
	}
}

func (x *exchange) memoryHelp() {
	x.say("%s", table(memoryCommands()))
	x.say("M is a number from the last list, an id, a slug, or words that find one memory.")
}

func (x *exchange) memory(ctx context.Context, args string) error {
	word, rest := cutWord(args)
	name := map[string]string{"find": "search", "recall": "search", "delete": "forget", "ls": "list", "add": "remember"}[word]
	if name == "" {
		name = word
	}
	said, err := x.read(ctx, args)
	if err != nil {
		return err
	}
	if ordersToStore(said) {
		return x.remember(ctx, said)
	}
	if c, ok := find(memoryCommands(), "/memory "+name); ok {
		x.reply.Trace[len(x.reply.Trace)-1].Detail = c.Name
		return c.run(x, ctx, rest)
	}
	// Only a word in lower case may be a typo: "Lisa" is not "list".
	switch c, mistyped := nearest(word, memoryCommands(), 1); {
	case word == "" || word == "help":
		x.unsaid = true
		x.memoryHelp()
		return nil
	case mistyped && strings.HasPrefix(args, word) && len(strings.Fields(rest)) < 4:
		x.unsaid = true
		x.say("Did you mean %s? To store those words as they are, start with /memory remember.", c.Name)
		return nil
	case said.Asks || rest == "" && len(word) < 20 && len(terms.Of(word)) < 2:
		return x.search(ctx, args)
	}
	return x.rememberText(ctx, args)
}

func (x *exchange) recall(ctx context.Context, q recall.Query) ([]recall.Memory, error) {
	memories, _, err := x.recallAs(ctx, x.frame, q)
	return memories, err
}

// recallAs also returns quotes, if the query asks for them.
func (x *exchange) recallAs(ctx context.Context, f settings.Frame, q recall.Query) (memories []recall.Memory, _ []recall.Quote, err error) {
	q.Conversation = x.conversation
	found, err := x.Searcher.Recall(ctx, f, q)
	var chosen []recall.Choice
	for _, result := range found.Results {
		memories, chosen = append(memories, *result.Memory), append(chosen, choices(*result.Memory)...)
		chosen[len(chosen)-1].Score = result.Score
	}
	x.notice(found.Notices...)
	x.step("recall", count(len(memories), "memory", "memories")+" found", chosen...)
	if len(found.Quotes) > 0 {
		var quoted []recall.Choice
		for _, quote := range found.Quotes {
			quoted = append(quoted, quote.Choice())
		}
		x.step("conversations", count(len(quoted), "passage", "passages")+" quoted", quoted...)
	}
	return memories, found.Quotes, err
}

func (x *exchange) search(ctx context.Context, words string) error {
	if words == "" {
		return graph.Invalid("say what to search for, as in /memory search dentist")
	}
	found, err := x.recall(ctx, recall.Query{Query: words, Browse: true})
	if x.list("Found:", found); len(found) == 0 && err == nil {
		x.say("No memory matches that.")
	}
	return err
}

func (x *exchange) browse(ctx context.Context, kinds string) error {
	l := browse.Listing{Page: paging.Page{Limit: listLength}}
	for kind := range strings.FieldsSeq(strings.ToLower(kinds)) {
		switch {
		case kind == "pinned" || kind == "pins":
			l.Pinned = new(true)
		case kind == "sensitive":
			l.Sensitive = new(true)
		case slices.Contains(index.AnyLifecycle.Values(), kind):
			l.Lifecycle = index.Lifecycle(kind)
		case slices.Contains(graph.LayerFacts.Values(), kind):
			l.Layer = graph.Layer(kind)
		case slices.Contains(graph.CategoryFact.Values(), strings.TrimSuffix(kind, "s")):
			l.Category = graph.Category(strings.TrimSuffix(kind, "s"))
		default:
			kinds := slices.Concat(graph.LayerFacts.Values(), graph.CategoryFact.Values(), index.AnyLifecycle.Values())
			return graph.Invalid("a list is of pinned, sensitive, %s; for words, use /memory search", strings.Join(kinds, ", "))
		}
	}
	page, err := x.Browser.List(ctx, x.frame, l)
	switch {
	case err != nil:
	case page.Total == 0:
		x.say("There are none.")
	case page.Next != "":
		x.list(fmt.Sprintf("The newest %d of %d:", len(page.Memories), page.Total), page.Memories)
	default:
		x.list(count(page.Total, "memory", "memories")+", newest first:", page.Memories)
	}
	return err
}

// on adapts a command that takes one memory.
func on(run func(*exchange, context.Context, recall.Memory) error) func(*exchange, context.Context, string) error {
	return func(x *exchange, ctx context.Context, ref string) error {
		m, found, err := x.resolve(ctx, ref)
		if !found {
			return err
		}
		return run(x, ctx, m)
	}
}

// resolve finds the one memory that the user means. If it is not sure, the
// reply says so and found is false.
func (x *exchange) resolve(ctx context.Context, ref string) (m recall.Memory, found bool, err error) {
	ref = strings.Trim(ref, `"'#. `)
	if n, notNumber := strconv.Atoi(ref); notNumber == nil {
		if n < 1 || n > len(x.stored.Listed) {
			return m, false, graph.Invalid("the last list has no number %d; try /memory list", n)
		}
		return x.fetch(ctx, x.stored.Listed[n-1])
	}
	if slices.Contains([]string{"", "that", "this", "it"}, strings.ToLower(ref)) {
		if x.stored.Subject == "" {
			return m, false, graph.Invalid("say which memory, by its number or by some of its words")
		}
		return x.fetch(ctx, x.stored.Subject)
	}
	if m, found, err = graph.Lookup(x.Browser.Memory(ctx, x.frame, ref)); found || err != nil {
		return m, found, err
	}
	near, err := x.recall(ctx, recall.Query{Query: ref, Limit: 8, Browse: true, Filter: index.Filter{Lifecycle: index.AnyLifecycle}})
	sure := slices.DeleteFunc(slices.Clone(near), func(m recall.Memory) bool { return shared(ref, m.Content) < 1 })
	if active := slices.DeleteFunc(slices.Clone(sure), func(m recall.Memory) bool { return m.Lifecycle != graph.Active }); len(active) == 1 {
		sure = active
	}
	switch {
	case err != nil:
	case len(sure) == 1:
		return sure[0], true, nil
	case len(near) == 0:
		x.say("No memory matches that.")
	default:
		x.list("Which one? Give the command again with its number, as in /memory forget 1.", near)
	}
	return m, false, err
}

func (x *exchange) fetch(ctx context.Context, id string) (recall.Memory, bool, error) {
	m, found, err := graph.Lookup(x.Browser.Memory(ctx, x.frame, id))
	if !found && err == nil {
		x.say("That memory has been deleted.")
	}
	return m, found, err
}

// shared is the share of a text's terms that another text has.
func shared(text, other string) float64 {
	own, theirs, n := terms.Asked(text), terms.Of(other), 0
	for _, term := range own {
		if slices.Contains(theirs, term) {
			n++
		}
	}
	return float64(n) / float64(max(1, len(own)))
}

func (x *exchange) show(ctx context.Context, m recall.Memory) error {
	standing := string(m.Lifecycle)
	if m.Pinned {
		standing += ", pinned"
	}
	if m.Sensitive {
		standing += ", sensitive"
	}
	source := fmt.Sprintf("%s, on %s, with confidence %.2f", m.Source.Kind, m.SaidAt.In(x.frame.Now.Location()).Format(dayLayout), m.Confidence)
	return x.card(ctx, "", m, "state", standing, "tags", strings.Join(m.Tags, ", "), "source", source, "id", m.ID)
}

func (x *exchange) history(ctx context.Context, m recall.Memory) error {
	lineage, err := x.Browser.History(ctx, x.frame, m.ID)
	lines := []string{"Oldest first:"}
	for _, m := range lineage {
		lines = append(lines, fmt.Sprintf("%3d. %s: %s", x.number(m), m.SaidAt.In(x.frame.Now.Location()).Format(dayLayout), x.line(m)))
		versions, versionsErr := x.Browser.Versions(ctx, x.frame, m.ID)
		if versionsErr != nil {
			return versionsErr
		}
		for i, v := range versions[:len(versions)-1] {
			if v.Content != versions[i+1].Content {
				lines = append(lines, "     before an edit: "+shorten(v.Content, lineLength))
			}
		}
	}
	if err == nil {
		x.say("%s", strings.Join(lines, "\n"))
	}
	return err
}
