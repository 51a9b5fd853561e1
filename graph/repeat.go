package graph

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// RepeatKey is equal for two texts that are one statement told twice. It ignores spacing, a
// closing full stop, and case, except in flags, paths and identifiers. Signs and symbols count.
func RepeatKey(text string) string {
	words := strings.Fields(norm.NFC.String(text))
	for i, word := range words {
		if !isCode(word) {
			words[i] = strings.ToLower(word)
		}
	}
	return strings.ReplaceAll(strings.TrimRight(strings.Join(words, " "), ".!。"), "’", "'")
}

// isCode reports whether a word is one whose case can change its meaning: -R, userID, MAX_SIZE, /tmp/A.
func isCode(word string) bool {
	word = strings.TrimLeft(word, `("'“‘`)
	first, _ := utf8.DecodeRuneInString(word)
	return first == '-' || unicode.IsLower(first) || strings.ContainsAny(word, "_/\\`=$")
}

// DifferInSigns reports whether two texts have a word that differs only by a sign, a symbol, or
// case in a flag or an identifier, as -5 and 5 or -r and -R do. Neither then repeats the other.
func DifferInSigns(a, b string) bool {
	spellings := func(text string) map[string][]string {
		found := map[string][]string{}
		for word := range strings.FieldsSeq(RepeatKey(text)) {
			word = strings.Trim(word, ".,;:!?()\"'“”`")
			letters := strings.ToLower(strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }))
			found[letters] = append(found[letters], word)
		}
		delete(found, "")
		return found
	}
	inB := spellings(b)
	for letters, words := range spellings(a) {
		if others := inB[letters]; others != nil && !slices.ContainsFunc(words, func(word string) bool { return slices.Contains(others, word) }) {
			return true
		}
	}
	return false
}

// repeatKey is what a store finds a memory's possible repeats by: the [RepeatKey] of its text in
// lower case, its scope and the time that it is about.
func (m Memory) repeatKey() string {
	words := strings.ToLower(RepeatKey(m.Content))
	if m.Source.Verbatim() {
		words = m.Source.Question + "\x00" + m.Content
	}
	about := m.About.From.UTC().Format(time.RFC3339) + m.About.To.UTC().Format(time.RFC3339)
	return "repeat:" + Digest(strings.Join([]string{words, m.Project, m.PrivateTo, about}, "\x00"))
}

// Repeated returns the active memory that m repeats, if there is one. A memory that is given
// a slug of its own repeats none that has another.
func Repeated(r Reader, m Memory, now time.Time) (Memory, bool, error) {
	candidates, err := r.MemoriesWith(m.repeatKey())
	for _, old := range candidates {
		active := old.LifecycleAt(now) == Active || old.Passes && old.LifecycleAt(m.SaidAt) == Active
		if active && RepeatKey(old.Content) == RepeatKey(m.Content) && (m.Slug == "" || m.Slug == old.Slug) {
			return old, true, err
		}
	}
	return Memory{}, false, err
}

// mergeRepeat keeps whatever the second telling adds to the first. It never takes
// anything away: a sensitive memory stays sensitive, and a less trusted source
// cannot make it expire.
func mergeRepeat(w Writer, old, again Memory, names []Name, now time.Time) (Memory, error) {
	next := old
	next.Pinned = old.Pinned || again.Pinned
	next.Sensitive = old.Sensitive || again.Sensitive
	next.Importance = max(old.Importance, again.Importance)
	next.Tags = slices.Concat(old.Tags, again.Tags)
	if again.Source.Confidence() >= old.Source.Confidence() {
		next.ExpiresAt = cmp.Or(again.ExpiresAt, old.ExpiresAt)
	}
	if old.Repeat == "" || again.Repeat != old.Repeat { // restating the same recurrence must not move the next due time
		next.DueAt = cmp.Or(again.DueAt, old.DueAt)
	}
	next.Repeat = cmp.Or(again.Repeat, old.Repeat)
	if again.Source.Confidence() > old.Source.Confidence() || again.Source.Kind == FromUser && old.Source.Confirmed {
		next.Source, next.Confidence = again.Source, max(old.Confidence, again.Confidence)
		next.Evidence = again.Evidence
	}
	if old.Source.independent(again.Source) {
		next.Confidence = max(next.Confidence, Supported(next.Source.Confidence(), 1))
	}
	given := slices.DeleteFunc(slices.Clone(names), func(n Name) bool { return !n.Given })
	var err error
	if next.Mentions, err = withGiven(w, old.Mentions, given, now); err != nil {
		return old, err
	}
	next, err = revise(w, old, next, now)
	if err == nil && again.SaidAt.After(later(old.SaidAt, old.RetoldAt)) && again.Source.Confidence() >= old.Source.Confidence() {
		next.RetoldAt, next.Recall.Credit = again.SaidAt, max(0, next.Recall.Credit) // which is no edit
		err = logged(w, w.PutMemory(next), MemoryAged, next.ID)
	}
	return next, err
}
