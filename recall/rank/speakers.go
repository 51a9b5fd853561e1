package rank

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
)

// FindSpeakers finds the speakers that a question names, and what it asks apart from
// them. In a conversation it is the others who say a speaker's name, so as a keyword
// the name would find the wrong side.
func FindSpeakers(c *index.Catalog, q *Question) {
	q.Speakers, q.SpokenTerms, q.SpokenTopic = nil, slices.Clone(q.Terms), q.Topic
	var names []string
	for speaker := range c.Speakers {
		if name := strings.Fields(graph.NameKey(speaker)); len(name) > 0 && slices.Contains(q.Words, name[0]) {
			q.Speakers, names = append(q.Speakers, speaker), append(names, name...)
			nameTerms := terms.Asked(speaker)
			q.SpokenTerms = slices.DeleteFunc(q.SpokenTerms, func(term string) bool { return slices.Contains(nameTerms, term) })
		}
	}
	if q.OnlySpeakers = len(q.SpokenTerms) == 0 && len(q.Speakers) > 0; q.OnlySpeakers {
		q.SpokenTerms = q.Terms
	} else if len(names) > 0 {
		q.SpokenTopic = language.InFirstPerson(q.Topic, func(word string) bool { return slices.Contains(names, graph.NameKey(word)) })
	}
}
