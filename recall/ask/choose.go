package ask

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/language"
)

// The thresholds on the answerer's probabilities. docs/ask.md says how they were chosen.
const (
	// enough makes a statement an answer, and sure makes it a further item, or a rival that is judged by its date.
	enough, sure = 0.5, 0.8
	// ofGraph is added for a statement of the relation that the question asks for.
	ofGraph   = 0.4
	mostItems = 20
	// rivalDoubt is how many times as doubtful as the best a later statement may be, and still replace it.
	rivalDoubt = 7
)

// A choice is an answer with its evidence, or neither.
type choice struct {
	text     string
	evidence []*statement
}

// A candidate is a statement, with the words in which it answers.
type candidate struct {
	*statement
	words string
	score float32
}

func choose(q question, found []*statement, now time.Time) choice {
	ranked := candidatesOf(q, found)
	if len(ranked) == 0 {
		return choice{}
	}
	var c choice
	switch best := latest(q, ranked); {
	case q.want == language.WantsTime || q.want == language.WantsTimeSince:
		c = choice{timeOf(best, q.want, now), []*statement{best.statement}}
	case q.want == language.WantsCount && !number.MatchString(best.words):
		c = listOf(ranked)
		c.text = strconv.Itoa(strings.Count(c.text, ", ")+1) + ": " + c.text
	case q.want == language.WantsList || q.want == language.WantsValue && asksForSeveral(q):
		c = listOf(ranked)
	default:
		c = choice{best.words, []*statement{best.statement}}
	}
	return withSteps(c, q, found)
}

var number = lazy.Compile(`(?i)\b(?:\d+|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty|dozen|twice|twins|couple)\b`)

// asksForSeveral reports whether a question asks for a relation of which one has many as a rule.
func asksForSeveral(q question) bool {
	return slices.ContainsFunc(q.Claims, func(c language.Claim) bool {
		return c.To.Kind == language.AskedFor && slices.Contains([]string{"allergic_to", "speaks", "has_condition", "takes"}, c.Label)
	})
}

// candidatesOf returns the statements that answer, best first.
func candidatesOf(q question, found []*statement) (ranked []candidate) {
	for _, s := range found {
		c, b := candidate{statement: s, words: s.bearing.Words.Of(s.Text)}, s.bearing
		switch c.score = b.Answers; {
		case q.want == language.WantsYesOrNo && b.Yes+b.No > b.Answers:
			c.score, c.words = b.Yes+b.No, map[bool]string{true: "Yes", false: "No"}[b.Yes > b.No]
		case q.want == language.WantsTime || q.want == language.WantsTimeSince:
			if c.score += b.Event; b.Event > b.Answers || q.ofThat {
				c.words = ""
			}
		}
		if b.Formerly > b.Answers && isFormer(s, found) {
			c.score = b.Answers + b.Formerly
		} else if s.outdated && !q.OfPast && q.want != language.WantsTime && q.want != language.WantsTimeSince {
			continue
		}
		if name := q.Trail.ValueOf(s.source); name != "" && q.want <= language.WantsCount {
			if c.score < enough {
				c.words = name
			}
			if c.score += ofGraph; len(q.Trail.Steps) > 0 || s.bearing == (language.Bearing{}) { // which no one statement shows
				c.score = max(c.score, enough)
			}
			if q.want != language.WantsValue { // the graph knows the items of a list better than the model
				c.score = max(c.score, sure)
			}
		}
		if c.score >= enough {
			ranked = append(ranked, c)
		}
	}
	slices.SortStableFunc(ranked, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	return ranked
}

// isFormer reports whether a statement of a present value has been replaced, or a later one gives another.
func isFormer(s *statement, found []*statement) bool {
	return s.outdated || slices.ContainsFunc(found, func(later *statement) bool {
		return later.SaidAt.After(s.SaidAt) && later.bearing.Formerly > enough && !agree(later.bearing.Words.Of(later.Text), s.bearing.Words.Of(s.Text))
	})
}

func agree(a, b string) bool {
	a, b = " "+graph.NameKey(a)+" ", " "+graph.NameKey(b)+" "
	return strings.Contains(a, b) || strings.Contains(b, a)
}

// latest returns the best candidate, or a later one that surely gives another answer. Of those that
// agree, a memory goes before what was only said.
func latest(q question, ranked []candidate) candidate {
	best := ranked[0]
	for _, c := range ranked[1:] {
		switch same := agree(c.words, best.words); {
		case c.score < sure:
		case same && c.Memory != nil && best.Memory == nil, !same && c.SaidAt.After(best.SaidAt) && 1-c.score < rivalDoubt*max(1-ranked[0].score, 0.01) && !q.ofThat:
			best = c
		}
	}
	return best
}

func listOf(ranked []candidate) (c choice) {
	var items []string
	for i, one := range ranked {
		if i > 0 && one.score < sure || len(items) == mostItems || slices.ContainsFunc(items, func(item string) bool { return agree(item, one.words) }) {
			continue
		}
		if items = append(items, one.words); !slices.ContainsFunc(c.evidence, func(s *statement) bool { return s.id() == one.id() }) {
			c.evidence = append(c.evidence, one.statement)
		}
	}
	c.text = strings.Join(items, ", ")
	return c
}

// withSteps adds the statements that lead to an answer which is about someone whom the question does not name.
func withSteps(c choice, q question, found []*statement) choice {
	first := c.evidence[0]
	if q.Trail.ValueOf(first.source) == "" && reworded(q.Text, q.Trail.Aliases, first.Text) == reworded(q.Text, nil, "") {
		return c
	}
	for _, s := range found {
		if slices.Contains(q.Trail.Steps, s.source) && !slices.ContainsFunc(c.evidence, func(other *statement) bool { return other.id() == s.id() }) {
			c.evidence = append(c.evidence, s)
		}
	}
	return c
}
