package salient

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

var (
	// standupTitle is a line, or the start of one, that announces a meeting's notes.
	standupTitle = lazy.Compile(`(?i)^\**(?:(?:notes?|updates?|recap) (?:from|of) )?(?:(?:today['’]s|this morning['’]s|the|our|daily|weekly|team|morning|\w+day['’]?s?) ){0,3}` +
		`(?:stand[- ]?up|scrum|sync|meeting notes)(?: (?:notes?|updates?|recap|summary|today|(?:for |from |on )?(?:today|\w+day|\(?\d[\d/.-]*\)?(?: \w+)?|[a-z]{3,9} \d{1,2})))*\**(?::\**| [-—–] |$)`)
	itemBreak = lazy.Compile(`[,;] (?:and |but |while )?| (?:and|but|while) `)
	// labelled is an item such as "Alice: finished the migration".
	labelled = lazy.Compile(`^@?(\pL+(?: \p{Lu}\pL+)?)(?::| [-—–]) +(.+)`)
	// report is the verb that follows a person's name in an item.
	report     = lazy.Compile(`^@?(\pL+)(?: \p{Lu}\pL+)?(?: and \p{Lu}\pL+)?(?:['’](?:s|m|ll|ve)| (?:still |just |also )?(?:is|are|am|was|has|have|had|will|can|must|should|needs?|wants|owns|\w{2,}ed|did|got|took|wrote|built|made|found|sent|ran|met|began|starts|works)) `)
	obligation = lazy.Compile(`\b(?:needs? to|ha(?:ve|s) to|must|will|should|due|deadline|by) `)
	nobody     = oneOf(`(?i:it|that|this|they|he|she|there|which|who|then|also|yesterday|today|tomorrow|blockers?|next|done|todo|notes?|everyone|nobody|everything|nothing)`)
	self       = oneOf(`(?i:i|me|we)`)
)

// standup reads a stand-up's notes: the whole as a note, a fact for each person and
// a reminder for each of the user's deadlines. It reports whether lines were such notes.
func (r *reading) standup(lines []string) bool {
	if len(lines) == 0 {
		return false
	}
	lines = slices.Concat([]string{WithoutLeadIn(lines[0])}, lines[1:])
	title := standupTitle.FindString(lines[0])
	if title == "" {
		return false
	}
	all := strings.Join(lines, "\n")
	lines[0] = strings.TrimSpace(lines[0][len(title):])
	var items []string
	for _, sentence := range sentences(lines) {
		if text := statement(sentence); text != "" {
			items = append(items, r.items(strings.TrimRight(text, ". "))...)
		} else if rest, ok := strings.CutSuffix(all, sentence); ok {
			all = strings.TrimSpace(rest)
		}
	}
	if len(items) == 0 {
		return false
	}
	if len(all) <= maxNote {
		r.keep(Fact{all, note, true})
	}
	for _, item := range items {
		r.item(item)
	}
	return true
}

// items splits a sentence wherever a new subject starts to report.
func (r *reading) items(sentence string) (items []string) {
	start := 0
	for _, at := range itemBreak.FindAllStringIndex(sentence, 2*maxFacts) {
		rest := sentence[at[1]:]
		// One word alone is the first of several names: "Alice and Bob paired".
		if strings.Contains(sentence[start:at[0]], " ") && (r.reporter(rest) != "" || strings.HasPrefix(rest, "the ") && r.isDeadline(rest)) {
			items, start = append(items, sentence[start:at[0]]), at[1]
		}
	}
	return append(items, sentence[start:])
}

// reporter returns whom an item is about, if it starts with them.
func (r *reading) reporter(item string) string {
	m := labelled.FindStringSubmatch(item)
	if m == nil {
		m = report.FindStringSubmatch(item)
	}
	if m == nil || nobody.MatchString(m[1]) {
		return ""
	}
	// In lower case, only the word lists tell a name from any other word.
	if name := m[1]; name[0] >= 'a' && name[0] <= 'z' && !self.MatchString(name) {
		names := r.names(strings.ToUpper(name[:1]) + name[1:] + " said so")
		if len(names) == 0 || names[0].Type != "person" {
			return ""
		}
	}
	return m[1]
}

func (r *reading) isDeadline(item string) bool {
	return obligation.MatchString(normalise(item)) && r.evidence(item, upcoming) != 0
}

func (r *reading) item(item string) {
	who := r.reporter(item)
	// A label is dropped where what is left reads as a sentence, or is the user's.
	if m := labelled.FindStringSubmatch(item); m != nil {
		if who == "" || self.MatchString(who) {
			item = m[2]
		} else if joined := who + " " + m[2]; report.MatchString(joined) {
			item = joined
		}
	}
	switch item = strings.TrimSpace(item); {
	case who != "" && !self.MatchString(who):
		r.keep(Fact{item, plain, true})
	case r.isDeadline(item):
		r.keep(Fact{item, reminder, true})
	default:
		if category, ok := r.classify(item, true); ok {
			r.keep(Fact{Content: item, Category: category})
		}
	}
}
