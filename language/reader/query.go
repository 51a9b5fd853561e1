package reader

import (
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
)

// maxQuery is how many bytes of a long message are searched for: its start and its
// end, where the question usually is.
const maxQuery = 4000

var (
	latestWords  = language.NewTermSet("latest newest recent lately")
	fillerWords  = language.NewTermSet("latest newest recent lately happen discuss talk say tell mention chat go thing remember plan schedule")
	talkingWords = language.NewTermSet("ask discuss talk mention chat conversation")
)

func readQuery(text string, now time.Time) language.Statement {
	s := language.Statement{Span: allOf(text), Said: now, Act: language.Question}
	text = language.Ends(text, maxQuery)
	span, dated := times.Asked(text, now)
	if s.Text = text; dated {
		s.Time, s.Text = span, text[:span.Start]+text[span.End:]
	}
	q, words := &s.Query, wordsOf(s.Text)
	q.Terms = terms.Asked(s.Text)
	q.AsksWhen = len(words) > 0 && words[0] == "when"
	q.AsksWhenPast = q.AsksWhen && len(words) > 1 && slices.Contains([]string{"was", "were", "did"}, words[1])
	q.OfPast = asksOfPast(words)
	q.OfAssistant = asksOfAssistant(words)
	q.Recollects = q.OfAssistant || talkingWords.Any(q.Terms)
	q.Latest = latestWords.Any(q.Terms)
	q.Stance = language.StanceOf(text)
	switch {
	case !q.Latest && !dated && language.OnlyPleasantries(q.Terms):
		s.Act = language.SmallTalk
	case (q.Latest || dated) && fillerWords.All(q.Terms): // in "what happened recently", the verb is no topic
		q.Terms = nil
	}
	return s
}

// wordsOf returns a text's words in lower case, without a closing "'s".
func wordsOf(text string) []string {
	text = strings.ReplaceAll(strings.ToLower(text), "’", "'")
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '\'' })
	for i, word := range words {
		words[i] = strings.Trim(strings.TrimSuffix(word, "'s"), "'")
	}
	return words
}

// asksOfAssistant looks for "you" with a verb in the past, as "can you suggest" has not.
func asksOfAssistant(words []string) bool {
	for i, w := range words {
		switch {
		case w == "assistant", w == "you" && i > 0 && words[i-1] == "did":
			return true
		case w == "your" && slices.ContainsFunc(words[i+1:min(i+3, len(words))], isAssistantsWork):
			return true
		case i > 0 && words[i-1] == "you" && (strings.HasSuffix(w, "ed") || slices.Contains(strings.Fields("said told gave wrote made had were sent"), w)):
			return true
		}
	}
	return false
}

func isAssistantsWork(word string) bool {
	return slices.Contains([]string{"advice", "answer", "reply", "suggestion", "recommendation", "tip", "explanation", "idea"}, strings.TrimSuffix(word, "s"))
}

func asksOfPast(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.Contains([]string{"did", "was", "were", "used", "before", "previous", "previously", "former", "formerly", "earlier", "originally", "initially", "ever", "changed"}, word)
	})
}
