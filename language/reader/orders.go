package reader

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

// orderedParts returns the parts that the user asks to have remembered: those that follow the
// order in its sentence, or else the nearest. Among several people, an order may be to one of them.
func (m *reading) orderedParts() map[int]bool {
	parts, ordered := m.tags.Parts, map[int]bool{}
	mayBeMeant := func(i int) bool {
		return i >= 0 && i < len(parts) && (isKept(parts[i]) || slices.Contains([]string{tagger.Chat, tagger.Request}, parts[i].Act.Best()) &&
			parts[i].Worth() > 0.05 && len(strings.Fields(parts[i].Of(m.text))) > 2)
	}
	for i, p := range parts {
		if m.Group || p.Act.Best() != tagger.Keep {
			continue
		}
		step := 1
		leadsIn := mayBeMeant(i+1) && (m.inOneSentence(p, parts[i+1]) || strings.HasSuffix(p.Of(m.text), ":"))
		if !leadsIn && mayBeMeant(i-1) {
			step = -1
		}
		for j := i + step; mayBeMeant(j); j += step {
			if j != i+step && (!isKept(parts[j]) || !m.inOneSentence(parts[j], parts[j-step]) && !language.PointsBack(parts[max(j, j-step)].Of(m.text))) {
				break
			}
			ordered[j] = true
		}
	}
	return ordered
}

// amendAll changes the message's facts, or if it has none, those of the turn before.
func (m *reading) amendAll(amend func(*fact)) {
	if len(m.facts) == 0 && m.earlier != nil {
		for _, f := range m.earlier().facts {
			m.facts = append(m.facts, revisionOf(f))
		}
	}
	for i := range m.facts {
		amend(&m.facts[i])
	}
}

// obeyOrders marks the facts that the user asks to have remembered, or kept private.
func (m *reading) obeyOrders() {
	if !m.Group {
		for _, s := range m.sentences {
			m.keepOrdered(s)
		}
		bare := slices.Contains([]string{"remember that", "remember this"}, language.Plain(m.text)) && !strings.Contains(m.text, "?")
		if len(m.facts) == 0 && (bare || slices.ContainsFunc(m.tags.Parts, func(p tagger.Part) bool { return p.Act.Best() == tagger.Keep })) {
			m.amendAll(func(f *fact) { f.Requested = true })
		}
	}
	if asksPrivacy(m.text, m.tags, mayBePrivate) {
		m.amendAll(func(f *fact) { f.Text, f.Sensitive = language.WithoutPrivacyOrder(f.Text), true })
	}
}

// keepOrdered makes sure that a sentence which opens with a plain "Remember that" is kept, whatever
// the model makes of the rest. That wording is documented, so it may not fail.
func (m *reading) keepOrdered(s sentence.Span) {
	if s.End-s.Start > maxNote || !language.MayOrder(s.Of(m.text)) {
		return
	}
	inside := func(span sentence.Span) bool { return span.Start < s.End && s.Start < span.End }
	order, ok := language.ReadOrder(s.Of(m.text), m.Said)
	at := slices.IndexFunc(m.tags.Parts, func(p tagger.Part) bool { return inside(p.Span) })
	if !ok || at < 0 || order.Reminder || slices.ContainsFunc(m.facts, func(f fact) bool { return inside(f.Span) && f.Requested }) {
		return
	}
	if act := m.tags.Parts[at].Act; act.Of(tagger.Ask, tagger.Paste, tagger.Unreal) > likely {
		return
	}
	parts := slices.DeleteFunc(slices.Clone(m.tags.Parts), func(p tagger.Part) bool { return !inside(p.Span) })
	m.facts = append(slices.DeleteFunc(m.facts, func(f fact) bool { return inside(f.Span) }), fact{
		Statement: language.Statement{Span: s, Text: order.Content, Requested: true}, parts: parts[len(parts)-1:], from: m,
	})
	slices.SortStableFunc(m.facts, func(a, b fact) int { return a.Start - b.Start })
}

// asksPrivacy reports whether a text plainly asks to be kept private, or does with some probability.
func asksPrivacy(text string, tags tagger.Tags, least float32) bool {
	text = language.Ends(text, maxNote)
	return language.WithoutPrivacyOrder(text) != text || slices.ContainsFunc(tags.Parts, func(p tagger.Part) bool { return p.Act.Of(tagger.Private) > least })
}
