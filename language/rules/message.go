package rules

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/restate"
	"github.com/hyphel-memory/hyphel/language/rules/salient"
)

// message returns what a turn asks to have remembered, and the other facts in it.
func (r reading) message(text string) (found []language.Statement) {
	add := func(content, category string, requested bool) {
		s := r.memory(content, category)
		s.Span, s.Requested = spanOf(text, content), requested
		found = append(found, s)
	}
	var orders []string
	if !r.Group { // among several people, "remember to rest" is said to one of them
		orders = language.Orders(text)
	}
	var words restate.Tokenizer
	share := func(of, in string) float32 { return restate.Share(words.Claims(of), words.Read(in, false)) }
	for _, fact := range salient.Find(text, r.Said, r.names) {
		// A fact that is also an order is kept once. Its own wording has its pronouns
		// resolved, so that wins unless it leaves out some of the order.
		i := slices.IndexFunc(orders, func(order string) bool { return share(fact.Content, order) > 0.5 })
		if i >= 0 {
			if share(orders[i], fact.Content) < 1 {
				continue
			}
			orders = slices.Delete(orders, i, i+1)
		}
		if !fact.FromContext {
			fact.Category = ""
		}
		add(fact.Content, fact.Category, i >= 0)
	}
	for _, order := range orders {
		add(order, "", true)
	}
	return found
}

// spanOf returns where a part stands in a text, or all of the text if it was reworded.
func spanOf(text, part string) sentence.Span {
	if at := strings.Index(text, part); at >= 0 {
		return sentence.Span{Start: at, End: at + len(part)}
	}
	return allOf(text)
}
