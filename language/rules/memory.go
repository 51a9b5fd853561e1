package rules

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/rules/salient"
)

// These read the start of a text, in lower case.
const (
	speaker = `^(?:(?:i|the user|user) (?:now |still |also |currently )?)?`
	amOrIs  = `^(?:i'm|i am|(?:the )?user is) `
)

var (
	reminderCue   = lazy.Compile(`^(?:please )?(?:remind (?:me|us)|reminder\b|remember to|don't forget|do not forget|to-?do\b)`)
	commitmentCue = lazy.Compile(`^(?:(?:this|next) \w+,? |today,? |tomorrow,? )?(?:i'll|i will|i'm going to|i am going to|i promise to|i commit to|i've committed to) (\w+)`)
	obligationCue = lazy.Compile(`\b(?:needs? to|ha(?:ve|s) to|must|got to|is due|are due|due (?:on|by)|deadline)\b`)
	errorCue      = lazy.Compile(`^(?:error|bug|gotcha|known issue)\b|\b(?:fail(?:s|ed|ing)? (?:with|when|because|if|on|unless)|crash(?:es|ed) (?:when|with|on|if)|` +
		`(?:throws?|threw|raises?|returns?|returned|gives?|causes?) (?:an? )?(?:\w+ )?(?:\w*error|\w*exception|5\d\d)|timed out|times out|segfaults?|permission denied)\b`)
	preferenceCue = lazy.Compile(`\b(?:prefer(?:s|red|ence)?|dislikes?|hates?|loves?|enjoys?|adores?|likes|favou?rite|can't stand|would rather|'d rather|a fan of|` +
		`(?:i|we) (?:really |also |don't |do not |no longer )?like)\b|^(?:please )?(?:always|never) \w+`)
	skillCue = lazy.Compile(`^(?:how to|steps to|to \w+[^,.]{0,60}[,:] )|\b(?:knows? how to|(?:good|great|skilled|experienced) (?:at|in|with)|` +
		`fluent in|proficient (?:in|with)|expert (?:in|at|on)|years of experience)\b`)
	// lastingCue marks a time to come at which something begins to hold, or that comes round again.
	lastingCue = lazy.Compile(`\b(?:birthday|anniversary|name day|as of|starting|effective|onwards?|new (?:job|role|address|home|flat|apartment)|` +
		`(?:starts?|starting|begins?) (?:at [a-z]|as |work|school|university|college)|mov(?:e|es|ing) (?:to|into|in)\b|join(?:s|ing)?|retir(?:e|es|ing)|marr(?:y|ies|ying|ied)|turns? \d|baby|quit(?:s|ting)?)`)
	noteCue = lazy.Compile(`^(?:notes?|idea|fyi|minutes|summary|meeting notes?|stand-?up)\b[^.]{0,40}[:\n]|^note that`)

	identityCue = lazy.Compile(`^(?:my|(?:the )?user's) (?:full |first |last |preferred )?(?:name|pronouns|birthday|native language|mother tongue|job|job title|time ?zone) (?:is|are)\b|` +
		`^(?:please )?call me\b|` + speaker + `(?:lives? in|works? (?:as|at|for)|was born|grew up in|goe?s? by the name)\b|` +
		amOrIs + `(?:\d+ years old|from |based in |an? (?:[\w-]+ ){0,3}(?:\w+(?:er|or|ist|ian|ant)|student|nurse|chef|architect|analyst)\b(?: (?:at|in|for|from|by|with|who)\b|[.,]|$))`)
	goalCue = lazy.Compile(`^goal\b|\b(?:my|our|the user's) (?:\w+ ){0,2}(?:goals?|aim|ambition|dream|resolution|objective)\b|` +
		speaker + `(?:wants?|aims?|hopes?|plans?|intends?|would like) to\b|` + amOrIs + `(?:trying|planning|hoping|aiming|training|saving) (?:to|for)\b`)
	peopleCue  = lazy.Compile(`^(?:my|our) (?:\w+ )?(?:` + salient.Kin + `)\b|\bis (?:my|our) (?:\w+ )?(?:` + salient.Kin + `)\b`)
	projectCue = lazy.Compile(`^we (?:now |still |also )?(?:use|used|chose|decided|deploy|ship|switched|migrated|moved to)\b|` +
		`\b(?:(?:our|the|this) (?:project|codebase|repo|repository|backend|frontend|api|app|build|pipeline|sprint|roadmap|stack)|working on)\b`)
)

// opening returns enough of a text to tell its kind, in lower case.
func opening(text string) string {
	text = strings.TrimSpace(text)
	return strings.ReplaceAll(strings.ToLower(text[:min(len(text), 400)]), "’", "'")
}

// memory reads a text as one statement. category is empty unless the text's context gives one.
func (r reading) memory(text, category string) language.Statement {
	s := language.Statement{Span: allOf(text), Text: text, Said: r.Said, Act: language.Assertion, Names: r.names(text)}
	s.Relations = entities.Relations(text, s.Names)
	s.Time, _ = times.About(text, r.Said)
	if repeat, ok := times.Repeats(text); ok {
		s.Repeat = repeat.Rule
	}
	body := salient.WithoutLeadIn(strings.TrimSpace(text))
	start := opening(body)
	if isCommitment(s, start) {
		s.Act = language.Commitment
	}
	s.Lasting, s.Relational = lastingCue.MatchString(start), peopleCue.MatchString(start)
	if category == "" && !isLong(text) {
		category = salient.Category(body, r.Said, r.names)
	}
	s.Category = cmp.Or(category, categoryOf(s, start))
	s.Topic = topicOf(s, start)
	return s
}

// isLong reports whether a text has too many lines to be one statement.
func isLong(text string) bool { return strings.Count(strings.TrimSpace(text), "\n") > 2 }

// isCommitment reports whether the speaker undertakes to do something within a
// time to come. Being somewhere, or going to the dentist, is only a plan.
func isCommitment(s language.Statement, start string) bool {
	match := commitmentCue.FindStringSubmatch(start)
	if match == nil || !s.Time.To.After(s.Said) {
		return false
	}
	verb := match[1]
	isPlace := strings.Contains(s.Text, " to "+language.Capitalised(verb))
	return !isPlace && !slices.Contains([]string{"be", "the", "a", "my", "probably", "maybe", "turn"}, verb)
}

// categoryOf classifies a statement to which package salient gives no category.
func categoryOf(s language.Statement, start string) string {
	switch {
	case reminderCue.MatchString(start), s.Time.To.After(s.Said) && obligationCue.MatchString(start), s.Act == language.Commitment:
		return "reminder"
	case noteCue.MatchString(opening(s.Text)) || isLong(s.Text):
		return "note"
	case errorCue.MatchString(start):
		return "error"
	case preferenceCue.MatchString(start):
		return "preference"
	case skillCue.MatchString(start):
		return "skill"
	}
	return "fact"
}

func topicOf(s language.Statement, start string) string {
	isSubject := func(n entities.Mention) bool {
		return n.Type == "person" && strings.HasPrefix(start, strings.ToLower(n.Name))
	}
	isProject := func(n entities.Mention) bool { return n.Type == "project" }
	switch {
	// Identity is in every context block, so only a short fact gets in.
	case s.Category == "fact" && len(s.Text) < 200 && identityCue.MatchString(start):
		return "identity"
	case s.Act == language.Commitment || goalCue.MatchString(start):
		return "goals"
	case s.Relational || slices.ContainsFunc(s.Names, isSubject):
		return "people"
	case slices.ContainsFunc(s.Names, isProject) || projectCue.MatchString(start):
		return "projects"
	}
	return "facts"
}
