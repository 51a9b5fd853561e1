package interview

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/learn"
)

var (
	nonAnswer = regexp.MustCompile(`^(?:(?:um+|uh+|hm+|well|honestly|sorry|oh) )*(?:skip(?: (?:it|this|this one|please))?|pass|next|n ?a|not applicable|none|nil|no|nope|nah|` +
		`nothing(?: (?:really|much|special|yet|comes to mind|in particular))?|nobody|no one|not really|not yet|no thanks|no comment|(?:i have |i've )?no (?:idea|clue)|idk|dunno|` +
		`(?:i )?(?:really )?(?:don't|dont|do not) know|(?:i'm |i am )?(?:not sure|unsure)|(?:i'd |i would |i )?(?:rather|prefer) not(?: to)?(?: say| answer)?|(?:i )?can't think of any(?:thing)?)?(?: sorry| really)?$`)
	filler = regexp.MustCompile(`(?i)^(?:(?:um+|uh+|hm+|well|oh|so|ok|okay|yes|yeah|sure|honestly|actually|currently|right now|these days|at the moment)[,:!.] |` +
		`(?:probably|definitely|mostly|mainly|currently|just|also|and|plus|i guess|i'd say|it's|it is|that would be) )+`)
	trailer = regexp.MustCompile(`(?i),? (?:i guess|i think|i suppose|these days|at the moment|right now|currently|please|of course|etc)$`)
	// ownWords begins a sentence that stands alone.
	ownWords = regexp.MustCompile(`(?i)^(?:i|i['’]\w+|we|we['’]\w+) |^(?:my|our) (?:\S+ ){1,3}(?:is|are|was|were|has|have) `)
	// notAPhrase marks what cannot end a sentence such as "Lives in …".
	notAPhrase = regexp.MustCompile(`(?i)[:;!?]|\b(?:i|we|it|is|are|was|were|am|have|has|not|but|because|depends)\b|n['’]t\b|` +
		`^(?:no|never|nowhere|between|near|on|by|from|all over|alone|me|myself|retired|unemployed|student|self-employed|freelance$|remote|remotely|vegan|vegetarian|pescatarian|still|only)\b`)
	article = regexp.MustCompile(`(?i)^(?:an?|the|my|our) `)
)

func isNonAnswer(text string) bool {
	words := strings.FieldsFunc(strings.ToLower(strings.ReplaceAll(text, "’", "'")), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '\'' })
	return nonAnswer.MatchString(strings.Join(words, " "))
}

// statements turns an answer into memories that stand alone. One that says
// nothing gives none.
func (q Question) statements(answer string) (list []learn.Statement) {
	if isNonAnswer(answer) {
		return nil
	}
	for i, part := range q.parts(answer) {
		phrase, hadLead := q.bare(part)
		// The first sentence is the answer. What follows it may be about anything.
		if ownWords.MatchString(phrase) && !hadLead && (i > 0 && !q.List || q.Label != "") {
			list = append(list, q.statement(phrase))
			continue
		}
		items := []string{phrase}
		if q.List && len(lines(answer)) == 1 {
			items = listItems(phrase)
		}
		for _, item := range items {
			if item, _ = q.bare(item); !isNonAnswer(item) {
				list = append(list, q.word(item))
			}
		}
	}
	return list
}

// parts cuts an answer at each sentence that can do without the one before.
func (q Question) parts(answer string) (parts []string) {
	for _, line := range lines(answer) {
		for i, sentence := range sentences(line) {
			if last := len(parts) - 1; last >= 0 && !ownWords.MatchString(sentence) && (!q.List || i > 0 && leansBack.MatchString(sentence)) {
				parts[last] += " " + sentence
			} else {
				parts = append(parts, sentence)
			}
		}
	}
	return parts
}

// bare strips what only leads up to an answer, or trails after it.
func (q Question) bare(text string) (phrase string, hadLead bool) {
	text = filler.ReplaceAllString(strings.Trim(text, " .,;!。"), "")
	for _, lead := range q.Lead {
		for _, lead := range []string{lead + " ", strings.ReplaceAll(lead, "'", "’") + " ", strings.ReplaceAll(lead, "'", "") + " "} {
			if !hadLead && len(text) > len(lead) && strings.EqualFold(text[:len(lead)], lead) {
				text, hadLead = text[len(lead):], true
			}
		}
	}
	return trailer.ReplaceAllString(text, ""), hadLead
}

func (q Question) statement(content string) learn.Statement {
	return learn.Statement{Content: content, Layer: q.Layer, Category: q.Category, Sensitive: q.Sensitive}
}

func (q Question) word(phrase string) learn.Statement {
	words := strings.Fields(phrase)
	if q.Label != "" && ownWords.MatchString(phrase) {
		return q.statement(phrase)
	}
	takesArticle := strings.Contains(q.Memory, articleMark)
	if q.Label != "" && (len(words) > 12 || notAPhrase.MatchString(article.ReplaceAllString(phrase, "")) || takesArticle && strings.HasSuffix(words[0], "ing")) {
		return q.statement(q.Label + ": " + phrase)
	}
	s := q.statement(strings.NewReplacer(articleMark, articleFor(phrase), answerMark, phrase).Replace(q.Memory))
	if q.Entity != "" && len(words) <= 3 && !strings.ContainsAny(phrase, ",(") && !slices.ContainsFunc(words, func(w string) bool { return !startsUpper(w) }) && !article.MatchString(phrase) {
		s.Entities = []learn.Name{{Name: phrase, Type: q.Entity}}
	}
	return s
}

func startsUpper(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}

var vowelSound = regexp.MustCompile(`^(?:[aeioAEIO]|[uU](?:[^ns]|n[^i])[a-z]|[FHLMNRSX][A-Z]+\b)`)

func articleFor(phrase string) string {
	switch {
	case article.MatchString(phrase):
		return ""
	case vowelSound.MatchString(phrase):
		return "an "
	}
	return "a "
}
