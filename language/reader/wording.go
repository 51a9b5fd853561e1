package reader

import (
	"fmt"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

// maxBorrowed is the longest question or sentence, in bytes, that a fact takes in to stand alone.
const maxBorrowed = 240

var (
	// joint is what ties a part to the one before it: a bullet, a mark or a conjunction.
	joint      = lazy.Compile(`(?i)^(?:[\s,;:*•–—(-]+|\d{1,2}[.)] |\[ \] |(?:and|but|so|also|plus|because|cos|cause|though|oh|btw),? )+`)
	looseEnd   = lazy.Compile(`(?i)(?:[\s,;:–—-]+| (?:and|but|so))+$`)
	possessive = lazy.Compile(`(?i)^(?:my|our|his|her|their|its)$`)
)

func tidy(text string) string {
	text = looseEnd.ReplaceAllString(joint.ReplaceAllString(text, ""), "")
	if !strings.Contains(text, "(") {
		text = strings.Replace(text, ")", "", 1)
	}
	return strings.ToValidUTF8(text, "")
}

// add makes a fact of part i, in words that stand alone. Where it cannot tell what the part leaves
// out, it keeps the words beside it too, which loses nothing.
func (m *reading) add(i int, requested bool) {
	p := m.tags.Parts[i]
	f := fact{Statement: language.Statement{Span: p.Span, Text: tidy(p.Of(m.text)), Requested: requested}, parts: []tagger.Part{p}, from: m}
	if requested { // as in Hyphel's own chat
		f.Text = language.AsSentence(f.Text)
	}
	hasSubject, hasAttribute := p.Subject.End > 0 || pronoun.MatchString(f.Text), p.Attribute.End > 0
	// The fact that the part goes on from in the same sentence, if there is one.
	var last *fact
	if n := len(m.facts); n > 0 && i > 0 && m.facts[n-1].End == m.tags.Parts[i-1].End && m.inOneSentence(m.tags.Parts[i-1], p) {
		last = &m.facts[n-1]
	}
	if last != nil && last.Text == "" {
		last = nil
	}
	switch whole := m.sentenceAt(p.Start); {
	case p.KeptAs() == tagger.Rule || p.KeptAs() == tagger.Remind:
		m.resolve(&f, i)
	case !hasSubject && last != nil && m.continues(&f, *last):
	case !hasSubject && last != nil:
		said := m.text[last.Start:last.End]
		last.Text += said[len(looseEnd.ReplaceAllString(said, "")):] + m.text[last.End:p.Start] + looseEnd.ReplaceAllString(p.Of(m.text), "")
		last.End, last.parts = p.End, append(last.parts, p)
		return
	case !hasSubject && !hasAttribute && m.question() != "":
		m.asAnswer(&f)
	case last == nil && p.Value.End == 0 && len(strings.Fields(f.Text)) <= 3 && whole.End-whole.Start <= maxBorrowed && !sentence.IsQuestion(whole.Of(m.text)):
		f.Span, f.Text = whole, tidy(whole.Of(m.text)) // "Nothing with peanuts, I'm allergic."
	default:
		m.resolve(&f, i)
	}
	m.facts = append(m.facts, f)
}

// continues gives a part with no subject the start of the fact before it: all but the value for
// one more item of a list, and else the subject. It reports whether it could.
func (m *reading) continues(f *fact, last fact) bool {
	p, before := f.parts[0], last.parts[0]
	opensWith := func(s sentence.Span) bool { return s.End > 0 && strings.HasPrefix(f.Text, s.Of(m.text)) }
	switch value := strings.LastIndex(last.Text, before.Value.Of(m.text)); {
	case len(last.parts) > 1 || p.KeptAs() != before.KeptAs():
		return false
	case p.Attribute.End == 0 && opensWith(p.Value) && before.Value.End > 0 && value > 0 && before.Attribute.End <= before.Value.Start && before.Subject.End <= before.Value.Start:
		f.Text = last.Text[:value] + f.Text
	case opensWith(p.Attribute) && last.Subject != "" && !possessive.MatchString(last.Subject) && isVerbFor(p.Attribute.Of(m.text), before.Attribute.Of(m.text), last.Text):
		f.Text = last.Subject + " " + f.Text
	default:
		return false
	}
	f.Subject, f.DrawsOnEarlier, f.Sensitive = last.Subject, last.DrawsOnEarlier, last.Sensitive
	return true
}

var auxiliary = lazy.Compile(`(?i)(?:\b(?:am|is|are|was|were|im|been|ive|have|has|will|can|not|dont|never)|['’](?:m|s|re|ve|ll|d|t)) `)

// isVerbFor reports whether an attribute can follow the subject of an earlier clause directly. It
// cannot if the two share a verb, as in "I'm vegan and allergic to nuts".
func isVerbFor(attribute, earlierAttribute, earlier string) bool {
	return earlierAttribute != "" && (auxiliary.MatchString(attribute+" ") || !auxiliary.MatchString(earlier))
}

// asAnswer words a fact with the question that it answers. That may repeat what was to be kept private.
func (m *reading) asAnswer(f *fact) {
	f.Text, f.DrawsOnEarlier = fmt.Sprintf("Asked “%s”, answered: %s", m.question(), f.Text), true
	f.Sensitive = m.earlier != nil && asksPrivacy(m.earlier().text, m.earlier().tags, mayBePrivate)
}

// question returns the assistant's question that the message answers, if there is one.
func (m *reading) question() string {
	if n := len(m.Earlier); n > 0 && !m.Earlier[n-1].Own {
		text := language.Ends(m.Earlier[n-1].Text, 8*maxBorrowed)
		sentences := sentence.Whole(text)
		for i := len(sentences) - 1; i >= max(0, len(sentences)-2); i-- {
			if s := sentences[i].Of(text); strings.HasSuffix(s, "?") && len(s) <= maxBorrowed {
				return s
			}
		}
	}
	return ""
}
