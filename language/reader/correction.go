package reader

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

var (
	number      = lazy.Compile(`\d+(?:[.,]\d+)*`)
	preposition = lazy.Compile(`(?i)^(?:on|in|at|by|from|since|until|for|due|before|after) `)
	// The kinds of word within a time, of which a correction may give one: "Tuesday" for "Monday at 3".
	timeWords = []lazy.Regexp{
		lazy.Compile(`(?i)\b(?:(?:mon|tues?|wed(?:nes)?|thur?s?|fri|sat(?:ur)?|sun)(?:day)?|today|tomorrow|yesterday)\b`),
		lazy.Compile(`(?i)\b\d{1,2}(?:st|nd|rd|th)\b`),
		lazy.Compile(`(?i)\b\d{1,2}(?:[:.]\d\d(?: ?[ap]m)?| ?[ap]m)\b`),
		lazy.Compile(`(?i)\b(?:jan(?:uary)?|feb(?:ruary)?|march|apr(?:il)?|may|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b`),
	}
)

// correct mends the last fact, in this turn or the one before, with a part that corrects it. It
// reports whether that deals with the part. A whole statement about something else is a fact of its own.
func (m *reading) correct(p tagger.Part) bool {
	facts := m.facts
	if len(facts) == 0 && m.earlier != nil {
		facts = m.earlier().facts
	}
	subject := p.Subject.Of(m.text)
	standsAlone := subject != "" && !pronoun.MatchString(subject) && (p.Attribute.End > 0 || strings.Contains(subject, " "))
	if len(facts) == 0 || facts[len(facts)-1].Text == "" {
		return !standsAlone // it corrects a request, and says nothing by itself
	}
	last := facts[len(facts)-1]
	if said := strings.ToLower(last.Text); standsAlone && (!strings.Contains(said, strings.ToLower(subject)) || !strings.Contains(said, strings.ToLower(p.Attribute.Of(m.text)))) {
		return false
	}
	if len(m.facts) > 0 {
		m.facts = m.facts[:len(m.facts)-1]
	} else {
		last = revisionOf(last)
		last.Start = p.Start
	}
	if text, ok := m.withValue(last, p); ok {
		last.Text = text
	} else {
		last.Text = strings.TrimRight(last.Text, ".") + " (corrected: " + strings.TrimRight(tidy(p.Of(m.text)), ".") + ")"
	}
	last.End = p.End
	m.facts = append(m.facts, last)
	return true
}

// withValue returns a fact's text with a correction's value in the place of the one thing of its
// kind: a word of a time, a time, a name of the same type, a number, or else the fact's value.
func (m *reading) withValue(f fact, p tagger.Part) (string, bool) {
	value := strings.Trim(p.Value.Of(m.text), "*")
	swap := func(olds ...string) (string, bool) {
		if len(olds) != 1 || olds[0] == "" || strings.Count(f.Text, olds[0]) != 1 {
			return "", false
		}
		return strings.Replace(f.Text, olds[0], value, 1), true
	}
	if value == "" {
		return "", false
	}
	for _, kind := range timeWords {
		if bare := strings.TrimPrefix(preposition.ReplaceAllString(value, ""), "the "); kind.FindString(bare) == bare && kind.MatchString(f.Text) {
			value = bare
			return swap(kind.FindAllString(f.Text, 2)...)
		}
	}
	if given := times.Find(value, m.Said); len(given) > 0 {
		var phrases []string
		value = preposition.ReplaceAllString(value, "")
		for _, t := range times.Find(f.Text, m.Said) {
			if t.Clock == given[0].Clock {
				phrases = append(phrases, preposition.ReplaceAllString(f.Text[t.Start:t.End], ""))
			}
		}
		return swap(phrases...)
	}
	if i := slices.IndexFunc(m.tags.Names, func(n tagger.Name) bool { return n.Span == p.Value }); i >= 0 {
		return swap(f.namesOfType(m.tags.Names[i].Type)...)
	}
	if number.FindString(value) == value {
		return swap(number.FindAllString(f.Text, 2)...)
	}
	if old := f.parts[0].Value.Of(f.from.text); len(f.parts) == 1 && len(strings.Fields(old)) <= len(strings.Fields(value))+1 {
		return swap(old)
	}
	return "", false
}

func (f fact) namesOfType(typ string) (names []string) {
	for _, n := range f.from.tags.Names {
		if n.Type == typ && f.parts[0].Start <= n.Start && n.End <= f.parts[len(f.parts)-1].End {
			names = append(names, n.Of(f.from.text))
		}
	}
	return names
}
