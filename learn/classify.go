package learn

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// These read the start of a text, in lower case.
const (
	speaker = `^(?:(?:i|the user|user) (?:now |still |also |currently )?)?`
	amOrIs  = `^(?:i'm|i am|(?:the )?user is) `
	kin     = `wife|husband|partner|spouse|girlfriend|boyfriend|fianc[eé]e?|mother|father|mom|mum|dad|parents?|sister|brother|son|daughter|kids?|children|` +
		`aunt|uncle|cousin|niece|nephew|grand\w+|friend|boss|manager|colleague|coworker|teammate|neighbou?r|mentor|doctor|dentist|landlord|roommate|flatmate`
)

var (
	reminderCue   = regexp.MustCompile(`^(?:please )?(?:remind (?:me|us)|reminder\b|remember to|don't forget|do not forget|to-?do\b)`)
	commitmentCue = regexp.MustCompile(`^(?:(?:this|next) \w+,? |today,? |tomorrow,? )?(?:i'll|i will|i'm going to|i am going to|i promise to|i commit to|i've committed to) (\w+)`)
	obligationCue = regexp.MustCompile(`\b(?:needs? to|ha(?:ve|s) to|must|got to|is due|are due|due (?:on|by)|deadline)\b`)
	errorCue      = regexp.MustCompile(`^(?:error|bug|gotcha|known issue)\b|\b(?:fail(?:s|ed|ing)? (?:with|when|because|if|on|unless)|crash(?:es|ed) (?:when|with|on|if)|` +
		`(?:throws?|threw|raises?|returns?|returned|gives?|causes?) (?:an? )?(?:\w+ )?(?:\w*error|\w*exception|5\d\d)|timed out|times out|segfaults?|permission denied)\b`)
	preferenceCue = regexp.MustCompile(`\b(?:prefer(?:s|red|ence)?|dislikes?|hates?|loves?|enjoys?|adores?|likes|favou?rite|can't stand|would rather|'d rather|a fan of|` +
		`(?:i|we) (?:really |also |don't |do not |no longer )?like)\b|^(?:please )?(?:always|never) \w+`)
	skillCue = regexp.MustCompile(`^(?:how to|steps to|to \w+[^,.]{0,60}[,:] )|\b(?:knows? how to|(?:good|great|skilled|experienced) (?:at|in|with)|` +
		`fluent in|proficient (?:in|with)|expert (?:in|at|on)|years of experience)\b`)
	// lastingCue marks a time to come at which something begins to hold, or that comes round again.
	lastingCue = regexp.MustCompile(`\b(?:birthday|anniversary|name day|as of|starting|effective|onwards?|new (?:job|role|address|home|flat|apartment)|` +
		`(?:starts?|starting|begins?) (?:at [a-z]|as |work|school|university|college)|mov(?:e|es|ing) (?:to|into|in)\b|join(?:s|ing)?|retir(?:e|es|ing)|marr(?:y|ies|ying|ied)|turns? \d|baby|quit(?:s|ting)?)`)
	noteCue = regexp.MustCompile(`^(?:notes?|idea|fyi|minutes|summary|meeting notes?|stand-?up)\b[^.]{0,40}[:\n]|^note that`)

	identityCue = regexp.MustCompile(`^(?:my|(?:the )?user's) (?:full |first |last |preferred )?(?:name|pronouns|birthday|native language|mother tongue|job|job title|time ?zone) (?:is|are)\b|` +
		`^(?:please )?call me\b|` + speaker + `(?:lives? in|works? (?:as|at|for)|was born|grew up in|goe?s? by the name)\b|` +
		amOrIs + `(?:\d+ years old|from |based in |an? (?:[\w-]+ ){0,3}(?:\w+(?:er|or|ist|ian|ant)|student|nurse|chef|architect|analyst)\b(?: (?:at|in|for|from|by|with|who)\b|[.,]|$))`)
	goalCue = regexp.MustCompile(`^goal\b|\b(?:my|our|the user's) (?:\w+ ){0,2}(?:goals?|aim|ambition|dream|resolution|objective)\b|` +
		speaker + `(?:wants?|aims?|hopes?|plans?|intends?|would like) to\b|` + amOrIs + `(?:trying|planning|hoping|aiming|training|saving) (?:to|for)\b`)
	peopleCue  = regexp.MustCompile(`^(?:my|our) (?:\w+ )?(?:` + kin + `)\b|\bis (?:my|our) (?:\w+ )?(?:` + kin + `)\b`)
	projectCue = regexp.MustCompile(`^we (?:now |still |also )?(?:use|used|chose|decided|deploy|ship|switched|migrated|moved to)\b|` +
		`\b(?:(?:our|the|this) (?:project|codebase|repo|repository|backend|frontend|api|app|build|pipeline|sprint|roadmap|stack)|working on)\b`)
)

// opening is enough of a text to tell its kind.
func opening(text string) string {
	text = strings.TrimSpace(text)
	return strings.ReplaceAll(strings.ToLower(text[:min(len(text), 400)]), "’", "'")
}

// classify fills in the category, layer and trace that were not given.
func classify(m *graph.Memory, reading graph.Reading) {
	text := opening(m.Content)
	m.Category = cmp.Or(m.Category, categoryOf(*m, text))
	m.Layer = cmp.Or(m.Layer, layerOf(*m, text, reading.Names))
	m.Trace = cmp.Or(m.Trace, traceOf(*m, text, reading))
}

// isCommitment reports whether the owner undertakes to do something within a
// time to come. Being somewhere, or going to the dentist, is only a plan.
func isCommitment(m graph.Memory) bool {
	match := commitmentCue.FindStringSubmatch(opening(m.Content))
	return match != nil && m.About.To.After(m.SaidAt) && !slices.Contains([]string{"be", "the", "a", "my", "probably", "maybe", "turn"}, match[1]) &&
		!strings.Contains(m.Content, " to "+strings.ToUpper(match[1][:1])+match[1][1:])
}

func categoryOf(m graph.Memory, text string) graph.Category {
	switch {
	case !m.DueAt.IsZero() || m.Repeat != "" || reminderCue.MatchString(text),
		m.About.To.After(m.SaidAt) && obligationCue.MatchString(text), isCommitment(m):
		return graph.CategoryReminder
	case noteCue.MatchString(text) || strings.Count(strings.TrimSpace(m.Content), "\n") > 2:
		return graph.CategoryNote
	case errorCue.MatchString(text):
		return graph.CategoryError
	case preferenceCue.MatchString(text):
		return graph.CategoryPreference
	case skillCue.MatchString(text):
		return graph.CategorySkill
	}
	return graph.CategoryFact
}

func layerOf(m graph.Memory, text string, names []graph.Name) graph.Layer {
	isSubject := func(n graph.Name) bool { return n.Type == "person" && strings.HasPrefix(text, strings.ToLower(n.Name)) }
	switch {
	// Identity is in every context, so only a short, lasting statement gets in.
	case identityCue.MatchString(text) && m.Category == graph.CategoryFact && len(m.Content) < 200 && m.Project == "":
		return graph.LayerIdentity
	case goalCue.MatchString(text) || isCommitment(m):
		return graph.LayerGoals
	case peopleCue.MatchString(text) || slices.ContainsFunc(names, isSubject):
		return graph.LayerPeople
	case projectCue.MatchString(text) || slices.ContainsFunc(names, func(n graph.Name) bool { return n.Type == "project" }):
		return graph.LayerProjects
	}
	return graph.LayerFacts
}

func traceOf(m graph.Memory, text string, reading graph.Reading) graph.Trace {
	switch {
	case m.Category == graph.CategoryReminder || m.Layer == graph.LayerGoals || m.About.From.After(m.SaidAt):
		return graph.Prospective
	case m.Category == graph.CategorySkill || m.Category == graph.CategoryError:
		return graph.Procedural
	case !m.About.IsZero() && m.Layer != graph.LayerIdentity || m.Layer == graph.LayerConversations:
		return graph.Episodic
	case len(reading.Claims) > 0 && m.Layer == graph.LayerPeople || peopleCue.MatchString(text):
		return graph.Relational
	}
	return graph.Semantic
}
