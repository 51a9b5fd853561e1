package judge

import (
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lang"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
)

// withoutModel gives the verdict on a pair that needs no model, or that the model cannot read.
func withoutModel(p language.Pair) (_ language.Verdict, settled bool) {
	older, newer := strings.TrimSpace(p.Older.Text), strings.TrimSpace(p.Newer.Text)
	if older != "" && bare(older) == bare(newer) {
		return checked(p, language.Verdict{Relation: language.Same, Reason: reasons[same]}), true
	}
	unread := max(len(older), len(newer)) > maxBytes || lang.Of(older) != lang.English || lang.Of(newer) != lang.English
	return language.Verdict{Unread: unread}, unread || !states(older) || !states(newer)
}

// states reports whether a text may state something. A question does not, and many stored sentences are questions.
func states(text string) bool {
	return text != "" && (!strings.HasSuffix(text, "?") || len(sentence.Split(text)) > 1)
}

// bare returns a text in lower case, without the marks between its words and sentences.
func bare(text string) string {
	var words []string
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		if word = strings.TrimRight(word, ".,;!。"); word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// checked holds a verdict to what the model cannot see.
func checked(p language.Pair, v language.Verdict) language.Verdict {
	if v.Relation.Agrees() && onOtherDays(p) {
		return language.Verdict{}
	}
	return v
}

// onOtherDays reports whether two statements name times that do not meet, as "yesterday" on two days does.
func onOtherDays(p language.Pair) bool {
	a, b := p.Older.Time, p.Newer.Time
	return !a.To.IsZero() && !b.To.IsZero() && (!a.From.Before(b.To) || !b.From.Before(a.To))
}
