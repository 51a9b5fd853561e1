package reader

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/lang"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

const (
	// maxMemory is how many bytes of a memory the model reads, while a caller waits.
	maxMemory = 4 << 10
	// Identity is in every context block, so only a short fact gets in.
	maxIdentity = 200
)

var (
	noteLabel = lazy.Compile(`(?i)^\s*(?:(?:notes?|idea|fyi|minutes|summary|meeting notes?|stand-?up)\b[^.]{0,40}[:\n]|note that)`)
	// The model takes some of these for plans, as they are on a day. What they begin lasts.
	lifeEvent = lazy.Compile(`(?i)\b(?:mov(?:e|es|ing) (?:to|in|into)|join(?:s|ing)?|start(?:s|ing)? (?:at \pL|as)|retir(?:e|es|ing)|marr(?:y|ies|ying|ied)|turn(?:s|ing)? \d+|baby)`)
	// Being somewhere is only a plan, and no promise.
	promise = lazy.Compile(`(?i)^(?:[\w ]{0,20},? )?i(?:['’]ll| will|(?:['’]m| am) going to| promise to| commit to|['’]ve committed to) (\w+)`)
)

// memory reads a text as one statement.
func (r *Reader) memory(ctx context.Context, text string, around language.Context) (language.Statement, error) {
	tags, tagged, err := r.tagStart(ctx, text, maxMemory, nil)
	if err != nil {
		return language.Statement{}, err
	}
	marks := marksOf(tags)
	if !tagged {
		marks = entities.Guess(text)
	}
	s := language.Statement{Span: allOf(text), Text: text, Said: around.Said, Provisional: !tagged}
	s.Sensitive = asksPrivacy(text, tags, sure)
	if tagged && lang.Of(text) != lang.English { // in which the model would take any noun for a name
		marks, tags = entities.Guess(text), tagger.Tags{}
	}
	s.Names = entities.Names(text, marks, around.Known)
	s.Relations = relationsOf(text, tags, s.Names, stated)
	parts := slices.DeleteFunc(slices.Clone(tags.Parts), func(p tagger.Part) bool { return !isKept(p) })
	if len(parts) == 0 && len(tags.Parts) > 0 { // it is stored all the same
		parts = append(parts, slices.MaxFunc(tags.Parts, func(a, b tagger.Part) int { return (a.End - a.Start) - (b.End - b.Start) }))
	}
	describe(&s, text, parts)
	if noteLabel.MatchString(text[:min(len(text), 100)]) && s.Category != "reminder" || strings.Count(strings.TrimSpace(text), "\n") > 2 {
		s.Category, s.Lasting = "note", true
	}
	if s.Topic == "identity" && (s.Category != "fact" || len(text) >= maxIdentity || !isIdentity(parts[0])) {
		s.Topic = "facts"
	}
	return s, nil
}

func isIdentity(p tagger.Part) bool {
	return isKept(p) && p.Topic.Of("identity") > fairlySure && p.Duration.Of("plan") < 1-sure
}

func marksOf(tags tagger.Tags) entities.Marks {
	marks := entities.Marks{MayBeName: func(start, end int) bool { return tags.NameOdds(sentence.Span{Start: start, End: end}) >= mayBeName }}
	for _, n := range tags.Names {
		marks.Names = append(marks.Names, entities.Mention{Type: n.Type, Start: n.Start, End: n.End, Sure: n.Odds >= sureOfType})
	}
	return marks
}

// describe fills in a statement's kind and times from its Text, and from the parts of source that
// state it. The first of them gives the kind.
func describe(s *language.Statement, source string, parts []tagger.Part) {
	s.Act, s.Category, s.Topic, s.Lasting = language.Assertion, "fact", "facts", true
	if len(parts) > 0 {
		classify(s, source, parts[0])
		// Expiring is a loss if wrong, so all of it must surely be a plan, and state no relation.
		s.Lasting = lifeEvent.MatchString(s.Text[:min(len(s.Text), maxMemory)]) ||
			slices.ContainsFunc(parts, func(p tagger.Part) bool { return p.Duration.Of("plan") < sure || p.Relation.Of("none") < fairlySure })
	}
	if language.OrdersReminder(s.Text) {
		s.Category = "reminder"
	}
	if repeat, ok := times.Repeats(s.Text); ok {
		s.Repeat, s.RepeatZone = repeat.Rule, repeat.Zone
	}
	if s.Time, _ = times.About(s.Text, s.Said); s.Category == "reminder" {
		s.Time, _ = times.Due(s.Text, s.Said)
	}
	if isCommitment(*s) {
		s.Act, s.Category, s.Topic = language.Commitment, "reminder", "goals"
	}
	if s.Category != "reminder" && s.Lasting && len(parts) == 1 && s.Repeat == "" {
		s.ValidFrom, s.ValidTo = times.Validity(s.Text, s.Said)
	}
}

func classify(s *language.Statement, source string, p tagger.Part) {
	s.Subject, s.Attribute, s.Value, s.Negated = p.Subject.Of(source), p.Attribute.Of(source), p.Value.Of(source), p.Negated.Best() == "yes"
	s.Category, s.Topic = p.Category.Best(), p.Topic.Best()
	switch p.Act.Best() {
	case tagger.Change:
		s.Act = language.Change
	case tagger.Fix:
		s.Act = language.Correction
	case tagger.Rule:
		s.Act = language.Rule
	}
	// The model has two categories more than memories do.
	switch s.Category {
	case "decision":
		s.Category = "fact"
	case "rule":
		s.Category = "preference"
	}
	s.Relational = s.Topic == "people" && language.FirstPerson(p.Of(source))
}

// isCommitment reports whether the speaker undertakes to do something within a time to come.
func isCommitment(s language.Statement) bool {
	match := promise.FindStringSubmatch(s.Text[:min(len(s.Text), 100)])
	return match != nil && s.Time.To.After(s.Said) && !slices.Contains([]string{"be", "the", "a", "my", "probably", "maybe", "turn"}, match[1]) &&
		match[1] == strings.ToLower(match[1]) // and not "going to Rome"
}
