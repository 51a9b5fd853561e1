package rules

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
)

var (
	nonAnswer = lazy.Compile(`^(?:(?:um+|uh+|hm+|well|honestly|sorry|oh) )*(?:skip(?: (?:it|this|this one|please))?|pass|next|n ?a|not applicable|none|nil|no|nope|nah|` +
		`nothing(?: (?:really|much|special|yet|comes to mind|in particular))?|nobody|no one|not really|not yet|no thanks|no comment|(?:i have |i've )?no (?:idea|clue)|idk|dunno|` +
		`(?:i )?(?:really )?(?:don't|dont|do not) know|(?:i'm |i am )?(?:not sure|unsure)|(?:i'd |i would |i )?(?:rather|prefer) not(?: to)?(?: say| answer)?|(?:i )?can't think of any(?:thing)?)?(?: sorry| really)?$`)
	filler = lazy.Compile(`(?i)^(?:(?:um+|uh+|hm+|well|oh|so|ok|okay|yes|yeah|sure|honestly|actually|currently|right now|these days|at the moment)[,:!.] |` +
		`(?:probably|definitely|mostly|mainly|currently|just|also|and|plus|i guess|i'd say|it's|it is|that would be) )+`)
	trailer = lazy.Compile(`(?i),? (?:i guess|i think|i suppose|these days|at the moment|right now|currently|please|of course|etc)$`)
	// ownWords begins a sentence that stands alone.
	ownWords = lazy.Compile(`(?i)^(?:i|i['’]\w+|we|we['’]\w+) |^(?:my|our) (?:\S+ ){1,3}(?:is|are|was|were|has|have) `)
	// notAPhrase marks what cannot end a sentence such as "Lives in …".
	notAPhrase = lazy.Compile(`(?i)[:;!?]|\b(?:i|we|it|is|are|was|were|am|have|has|not|but|because|depends)\b|n['’]t\b|` +
		`^(?:no|never|nowhere|between|near|on|by|from|all over|alone|me|myself|retired|unemployed|student|self-employed|freelance$|remote|remotely|vegan|vegetarian|pescatarian|still|only)\b`)
	article = lazy.Compile(`(?i)^(?:an?|the|my|our) `)
)

func isNonAnswer(text string) bool {
	words := strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "’", "'")), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '\'' })
	return nonAnswer.MatchString(strings.Join(words, " "))
}

// readAnswer returns the items of an answer. One that says nothing has none.
func readAnswer(answer string, around language.Context) (found []language.Statement) {
	if isNonAnswer(answer) {
		return nil
	}
	add := func(text string, shape language.Shape) {
		item := language.Item{Shape: shape, Article: articleFor(text)}
		found = append(found, language.Statement{Span: spanOf(answer, text), Text: text, Said: around.Said, Act: language.Assertion, Item: item})
	}
	p, lines := around.Prompt, lines(answer)
	for i, part := range parts(lines, p.List) {
		phrase, hadLead := bare(part, p.Leads)
		// The first sentence is the answer. What follows it may be about anything.
		if ownWords.MatchString(phrase) && !hadLead && (i > 0 && !p.List || p.WantsPhrase) {
			add(phrase, language.Sentence)
			continue
		}
		items := []string{phrase}
		if p.List && len(lines) == 1 {
			items = listItems(phrase)
		}
		for _, item := range items {
			if item, _ = bare(item, p.Leads); !isNonAnswer(item) {
				add(item, shapeOf(item, p))
			}
		}
	}
	return found
}

// parts cuts an answer at each sentence that can do without the one before.
func parts(lines []string, isList bool) (parts []string) {
	for _, line := range lines {
		for i, span := range sentence.Whole(line) {
			text := span.Of(line)
			if last := len(parts) - 1; last >= 0 && !ownWords.MatchString(text) && (!isList || i > 0 && continues.MatchString(text)) {
				parts[last] += " " + text
			} else {
				parts = append(parts, text)
			}
		}
	}
	return parts
}

// bare strips what only leads up to an answer, or trails after it.
func bare(text string, leads []string) (phrase string, hadLead bool) {
	text = filler.ReplaceAllString(strings.Trim(text, " .,;!。"), "")
	for _, lead := range leads {
		for _, lead := range []string{lead + " ", strings.ReplaceAll(lead, "'", "’") + " ", strings.ReplaceAll(lead, "'", "") + " "} {
			if !hadLead && len(text) > len(lead) && strings.EqualFold(text[:len(lead)], lead) {
				text, hadLead = text[len(lead):], true
			}
		}
	}
	return trailer.ReplaceAllString(text, ""), hadLead
}

func shapeOf(item string, p language.Prompt) language.Shape {
	words := strings.Fields(item)
	switch {
	case p.WantsPhrase && ownWords.MatchString(item):
		return language.Sentence
	case p.WantsPhrase && (len(words) > 12 || notAPhrase.MatchString(article.ReplaceAllString(item, "")) || p.WantsNoun && strings.HasSuffix(words[0], "ing")):
		return language.Fragment
	case isName(item) && !strings.ContainsAny(item, ",(") && !article.MatchString(item):
		return language.ProperName
	}
	return language.Phrase
}

func startsUpper(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

var vowelSound = lazy.Compile(`^(?:[aeioAEIO]|[uU](?:[^ns]|n[^i])[a-z]|[FHLMNRSX][A-Z]+\b)`)

func articleFor(phrase string) string {
	switch {
	case article.MatchString(phrase):
		return ""
	case vowelSound.MatchString(phrase):
		return "an "
	}
	return "a "
}
