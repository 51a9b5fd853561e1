package chat

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

// answerFromMemory is the reply that needs no model.
func (x *exchange) answerFromMemory(ctx context.Context) error {
	if x.lessons.any() && !x.said.Asks {
		return nil // asking about them is the reply
	}
	short := strings.ToValidUTF8(x.text[:min(len(x.text), 1000)], "")
	switch x.said.Act {
	case language.Greeting:
		x.step("answer", "a greeting")
		x.say("Hello. Ask me what I know, or tell me something to remember. /interview gets us acquainted, and /help lists the rest.")
		return nil
	case language.SmallTalk, language.Yes, language.No:
		x.step("answer", "small talk")
		x.say("All right.")
		return nil
	case language.AsksAboutSelf:
		return x.aboutUser(ctx)
	case language.AsksDiscussed:
		return x.discussed(ctx, x.said.Text)
	case language.AsksUpcoming:
		return x.upcoming(ctx, short)
	case language.AsksAbout:
		return x.about(ctx, x.said.Text)
	case language.Question:
		return x.answerQuestion(ctx)
	}
	if span, dated := times.Asked(short, x.frame.Now); dated && span.End-span.Start < len(short) {
		short = short[:span.Start] + short[span.End:] // or all that was said then would be related
	}
	return x.acknowledge(ctx, short)
}

// acknowledge answers a message that asks nothing. Unasked, only what shares a
// word with it is worth showing.
func (x *exchange) acknowledge(ctx context.Context, text string) error {
	found, err := x.recall(ctx, recall.Query{Query: text, Limit: 3, Filter: index.Filter{Sensitive: new(false)}})
	x.say(`Noted in this conversation. To make it a memory, start with "Remember that".`)
	x.list("Related memories:", slices.DeleteFunc(found, func(m recall.Memory) bool { return shared(text, m.Content) == 0 }))
	return err
}

func (x *exchange) mentionSensitive(n int) {
	if n > 0 {
		x.say("I left out %s. /memory list sensitive shows them.", count(n, "sensitive memory", "sensitive memories"))
	}
}

// listOpenly lists memories, but only counts the sensitive ones.
func (x *exchange) listOpenly(heading string, memories []recall.Memory) {
	open := slices.DeleteFunc(slices.Clone(memories), func(m recall.Memory) bool { return m.Sensitive })
	x.list(heading, open)
	x.mentionSensitive(len(memories) - len(open))
}

func (x *exchange) lookUp(ctx context.Context, query string) error {
	return x.lookUpUnder(ctx, "From memory:", query)
}

func (x *exchange) lookUpUnder(ctx context.Context, heading, query string) error {
	found, quotes, err := x.recallAs(ctx, x.frame, recall.Query{Query: query, Limit: 5, Quotes: true})
	if err != nil {
		return err
	}
	// A faint association is no answer.
	if i := slices.IndexFunc(x.lastScores(), func(c recall.Choice) bool { return c.Score < x.lastScores()[0].Score/3 }); i >= 0 {
		found = found[:i]
	}
	x.listOpenly(heading, found)
	if x.showQuotes(quotes); len(found)+len(quotes) == 0 {
		x.say("I have nothing on that.")
	}
	return nil
}

// lastScores returns the memories of the latest recall, with their scores.
func (x *exchange) lastScores() []recall.Choice {
	for _, step := range slices.Backward(x.reply.Trace) {
		if step.Step == "recall" {
			return step.Memories
		}
	}
	return nil
}

// showQuotes shows quotes without logging them, since a copy would outlive their conversations.
func (x *exchange) showQuotes(quotes []recall.Quote) {
	if len(quotes) == 0 {
		return
	}
	lines := []string{"From past conversations, unconfirmed:"}
	for _, q := range quotes {
		lines = append(lines, "  "+q.Line(x.frame.Now.Location()))
	}
	x.aside("%s", strings.Join(lines, "\n"))
}

func (x *exchange) about(ctx context.Context, name string) error {
	p, err := x.Explorer.Profile(ctx, x.frame, browse.ProfileQuery{ID: name, Page: paging.Page{Limit: listLength}})
	if errors.Is(err, graph.ErrConflict) {
		if err := x.listMeant(ctx, name); err != nil {
			return err
		}
	}
	if isRefusal(err) || err == nil && p.Total == 0 { // no entity, or several of that name
		return x.lookUp(ctx, name)
	}
	x.step("entity", count(p.Total, "memory mentions it", "memories mention it"), choices(p.Memories...)...)
	heading := fmt.Sprintf("About %s (%s):", p.Entity.Name, p.Entity.Type)
	if p.Next != "" {
		heading = fmt.Sprintf("%s the newest %d of %d:", heading, len(p.Memories), p.Total)
	}
	x.listOpenly(heading, p.Memories)
	return err
}

// listMeant names those whom a name or a role may mean.
func (x *exchange) listMeant(ctx context.Context, name string) error {
	meant, err := x.Explorer.Meant(ctx, x.frame, name)
	var names []string
	for _, e := range meant {
		names = append(names, e.Name+" ("+e.ID+")")
	}
	if len(names) > 1 {
		x.say("That fits several: %s.", strings.Join(names, ", "))
	}
	return err
}

func (x *exchange) aboutUser(ctx context.Context) error {
	total := 0
	for _, part := range []struct {
		heading string
		filter  index.Filter
		most    int
	}{
		{"Who you are:", index.Filter{Layer: graph.LayerIdentity}, listLength}, {"Pinned:", index.Filter{Pinned: new(true)}, 10},
		{"Your goals:", index.Filter{Layer: graph.LayerGoals}, 8}, {"Your projects:", index.Filter{Layer: graph.LayerProjects}, 5},
		{"Your preferences:", index.Filter{Layer: graph.LayerFacts, Category: graph.CategoryPreference}, 8}, {"People:", index.Filter{Layer: graph.LayerPeople}, 5},
		{"Also:", index.Filter{Layer: graph.LayerFacts, Category: graph.CategoryFact}, 8},
	} {
		part.filter.Sensitive = new(false)
		page, err := x.Browser.List(ctx, x.frame, browse.Listing{Filter: part.filter, Page: paging.Page{Limit: part.most + len(x.quotes)}})
		if err != nil {
			return err
		}
		fresh := slices.DeleteFunc(page.Memories, func(m recall.Memory) bool { return slices.Contains(x.quotes, m.ID) })
		fresh = fresh[:min(len(fresh), part.most)]
		slices.Reverse(fresh) // as they were told
		x.list(part.heading, fresh)
		total += len(fresh)
	}
	all, err := x.Browser.List(ctx, x.frame, browse.Listing{Page: paging.Page{Limit: 1}})
	x.step("profile", fmt.Sprintf("%d of %s", total, count(all.Total, "memory", "memories")), choices(x.reply.Memories...)...)
	if all.Total == 0 {
		x.say("Nothing yet. /interview is a quick way to change that.")
	} else if all.Total > total {
		x.say("I also hold %s: /memory list shows the newest.", count(all.Total-total, "other memory", "other memories"))
	}
	return err
}
