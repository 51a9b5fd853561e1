package reader

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

// sureOfTie is the logit that it takes to propose a tie from words that are not worth keeping.
const sureOfTie = 2

// ties returns who is who in the parts that are not kept: "Ernesto is my dad", of "my dad Ernesto wants to
// give a toast". A message with an order to forget, or with words that are not the speaker's, gives none.
func (m *reading) ties(notOwn []language.Statement) (found []language.Statement) {
	if len(notOwn) > 0 || slices.ContainsFunc(m.tags.Parts, func(p tagger.Part) bool { return p.Act.Of(tagger.Forget, tagger.Paste, tagger.Unreal) > mayBePrivate }) {
		return nil
	}
	names := entities.Names(m.text, marksOf(m.tags), nil)
	if len(names) == 0 {
		return nil
	}
	for _, c := range relationsOf(m.text, m.tags, names, purpose{least: sureOfTie}) {
		label, holder, anchor := labels.Of(c.Label), c.To, c.From
		if label.HolderIsFrom() {
			holder, anchor = anchor, holder
		}
		role := c.Role
		if own, _, several := strings.Cut(role, " "); several && label.Circle == labels.Pets && !strings.Contains(strings.ToLower(m.text), role) {
			role = own // without the kind of pet that was added
		}
		isPlural := strings.HasSuffix(role, "s") && labels.OfNoun(strings.TrimSuffix(role, "s")) != ""
		if role == "" || label.Circle == "" || c.Past || isPlural || holder.Kind != language.ByName {
			continue
		}
		whose := anchor.Name + "'s "
		if anchor.Kind == language.Speaker {
			whose = "my "
		}
		bare := whose + role + " " + holder.Name // "my dad Ernesto" is no sentence
		if m.facts = slices.DeleteFunc(m.facts, func(f fact) bool { return !f.Requested && strings.EqualFold(strings.TrimRight(f.Text, ".,"), bare) }); m.isStated(holder.Name, role) {
			continue
		}
		name := names[max(0, slices.IndexFunc(names, func(n entities.Mention) bool { return n.Name == holder.Name }))]
		found = append(found, language.Statement{
			Span: m.sentenceAt(name.Start), Text: holder.Name + " is " + whose + role, Said: m.Said, Act: language.Assertion,
			Category: "fact", Topic: "people", Lasting: true, Relational: true, Sensitive: asksPrivacy(m.text, m.tags, mayBePrivate),
		})
	}
	return found
}

// isStated reports whether a fact that is kept has both a name and its role.
func (m *reading) isStated(name, role string) bool {
	return slices.ContainsFunc(m.facts, func(f fact) bool {
		text := strings.ToLower(f.Text)
		return strings.Contains(text, strings.ToLower(name)) && strings.Contains(text, role)
	})
}
