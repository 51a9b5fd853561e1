package reader

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

var (
	pronoun   = lazy.Compile(`(?i)^(?:(he|she|hes|shes|his|her|him|who)|it|its|they|theyre|their|them|that|thats|those|which)\b`)
	ownPerson = lazy.Compile(`(?i)^(?:my|our) `)
)

// resolve makes a fact stand alone if its subject or its value is a pronoun. It puts a name in
// the place of "he" or "she" if the words before have one person. Otherwise it takes those words in.
func (m *reading) resolve(f *fact, i int) {
	p := m.tags.Parts[i]
	if opening := pronoun.FindString(joint.ReplaceAllString(p.Of(m.text), "")); p.Subject.End == 0 && opening != "" { // which the model did not mark
		p.Subject.Start = p.Start + strings.Index(p.Of(m.text), opening)
		p.Subject.End = p.Subject.Start + len(opening)
	}
	f.Subject = p.Subject.Of(m.text)
	match := pronoun.FindStringSubmatch(f.Subject)
	isSubject := match != nil
	if value := p.Value.Of(m.text); !isSubject {
		if match = pronoun.FindStringSubmatch(value); match == nil || match[0] != value {
			return
		}
	}
	// In "Sami said he's moving", the part says who.
	if isSubject && len(m.peopleIn(sentence.Span{Start: p.Start, End: p.Subject.Start})) > 0 {
		return
	}
	before, found := m.antecedent(i)
	switch {
	case !found && m.question() != "":
		m.asAnswer(f)
		return
	case !found:
		if isSubject && !f.Requested && !language.FirstPerson(f.Text) { // it is about nobody that is known
			f.Text = ""
		}
		return
	}
	f.DrawsOnEarlier, f.Sensitive = before.DrawsOnEarlier || before.from != m, before.Sensitive
	if people := before.people(); isSubject && match[1] != "" && len(people) == 1 && !m.namesSubject(p) {
		who := people[0]
		if lower := strings.ToLower(match[0]); lower == "his" || lower == "her" || strings.HasSuffix(lower, "s") {
			who += "'s"
		}
		f.Text = tidy(m.text[p.Start:p.Subject.Start] + who + m.text[p.Subject.Start+len(match[0]):p.End])
		f.Subject = who + f.Subject[len(match[0]):]
		return
	}
	separator := ". "
	if strings.ContainsAny(before.Text[len(before.Text)-1:], ".!?") {
		separator = " "
	}
	f.Text = before.Text + separator + f.Text
	if last := len(m.facts) - 1; last >= 0 && before.from == m && m.facts[last].Span == before.Span { // one fact, and not two
		f.Start, f.parts, f.Requested, f.Subject = before.Start, append(slices.Clone(before.parts), p), f.Requested || before.Requested, before.Subject
		f.Revises, m.facts = before.Revises, m.facts[:last]
	} else if before.from != m && len(before.parts) > 0 && isKept(before.parts[0]) {
		f.Revises = before.Text
	}
}

// namesSubject reports whether a part gives its subject's name, which then cannot stand for it.
func (m *reading) namesSubject(p tagger.Part) bool {
	return p.Relation.Best() == "named" || strings.Contains(strings.ToLower(p.Attribute.Of(m.text)+p.Subject.Of(m.text)), "name")
}

// antecedent returns the words that a pronoun of part i points at: the fact or the sentence
// just before it, in this turn or else in the speaker's last.
func (m *reading) antecedent(i int) (fact, bool) {
	const filler = 4 // words, as in "oh and by the way"
	for j := i - 1; j >= 0; j-- {
		p := m.tags.Parts[j]
		if n := len(m.facts); n > 0 && m.facts[n-1].End >= p.End {
			return m.facts[n-1], m.facts[n-1].Text != ""
		}
		text := tidy(p.Of(m.text))
		if act := p.Act.Best(); act == tagger.Paste || act == tagger.Unreal || len(text) > maxBorrowed {
			return fact{}, false
		} else if act != tagger.Keep && act != tagger.Private && (len(strings.Fields(text)) > filler || len(m.peopleIn(p.Span)) > 0) {
			return fact{Statement: language.Statement{Span: p.Span, Text: text}, from: m}, text != ""
		}
	}
	if m.earlier == nil {
		return fact{}, false
	}
	before := m.earlier()
	if n := len(before.facts); n > 0 {
		return before.facts[n-1], before.facts[n-1].Text != ""
	}
	return before.antecedent(len(before.tags.Parts))
}

// people returns whom a fact's words are about: its subject if that is someone, or else the
// people and pets that it names.
func (f fact) people() []string {
	m := f.from
	named := m.peopleIn(f.Span)
	if len(f.parts) == 0 {
		return named
	}
	p := f.parts[0]
	switch inSubject := m.peopleIn(p.Subject); {
	case f.Subject != p.Subject.Of(m.text): // it was resolved, or is that of the fact before
		if !language.FirstPerson(f.Subject) || ownPerson.MatchString(f.Subject) {
			return append(named, strings.TrimSuffix(f.Subject, "'s"))
		}
	case len(named) == 1 && len(inSubject) == 0 && hasOtherPerson(m.text[max(p.Start, p.Subject.End):p.End], named[0]):
		return nil // "I visited my mum with Tom"
	case len(named) == 1 && len(inSubject) == 1:
		return []string{f.Subject} // "my sister Dana", which says more than the name
	case len(named) == 0 && ownPerson.MatchString(f.Subject) && p.Topic.Best() == "people":
		return []string{f.Subject}
	case len(named) == 1 && ownPerson.MatchString(f.Subject) && p.Relation.Best() != "named" && p.Attribute.End > 0 && !strings.Contains(p.Attribute.Of(m.text), "name") && !strings.Contains(p.Attribute.Of(m.text), "called"):
		return append(named, f.Subject) // "my sister married Tom"
	}
	return named
}

// hasOtherPerson reports whether a text has a "my …" that does not lead straight to a name.
func hasOtherPerson(text, name string) bool {
	words := strings.Fields(text)
	for i, w := range words {
		if ownPerson.MatchString(w+" ") && (i+2 >= len(words) || !strings.HasPrefix(words[i+2], strings.Fields(name)[0])) {
			return true
		}
	}
	return false
}

func (m *reading) peopleIn(span sentence.Span) (names []string) {
	for _, n := range m.tags.Names {
		if name := n.Of(m.text); (n.Type == "person" || n.Type == "pet") && span.Start <= n.Start && n.End <= span.End && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}
