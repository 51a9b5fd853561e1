package quote

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall/rank"
)

// Where relations do not answer a question, its first hits lead on by the names in them: for so many
// rounds, from so many hits, by so many names, each to so many turns.
const (
	rounds, mostLeading, mostNames, turnsOfName = 2, 2, 3, 3
	// roundShare of the best score is left after each round.
	roundShare = 0.88
)

// followed returns the proposals that state the relations which a question goes through, and the turns
// about those whom it means and does not name. found is best first.
func (qt *quoter) followed(found []candidate) (more []candidate, err error) {
	t := qt.question.Trail
	var best candidate
	if len(t.Answers) > 0 {
		best.Score, best.topical = rank.TrailEvidence, fullyTopical
	} else if len(t.Reached) > 0 {
		best.Score, best.topical = rank.TrailEvidence, convincing
	}
	for _, cand := range found {
		best.Score, best.topical = max(best.Score, cand.Score), max(best.topical, cand.topical)
	}
	for i, source := range slices.Concat(t.Answers, t.Steps) {
		share := float32(rank.StepShare)
		if i < len(t.Answers) {
			share = rank.AnswerShare
		}
		if d, waits := qt.Proposals[source.Proposal]; waits && qt.admitsProposal(d) {
			more = append(more, candidate{Hit: rank.Hit{Doc: d, Score: share * best.Score}, proposal: source.Proposal, topical: best.topical})
		}
	}
	goesThroughSomeone := slices.ContainsFunc(qt.question.Claims, func(c language.Claim) bool { return c.Role != "" })
	if len(t.Answers) > 0 && len(t.Steps) > 0 || !goesThroughSomeone || !sentence.IsQuestion(qt.question.Text) {
		return more, nil
	}
	named, err := qt.byNames(found, best)
	return append(more, named...), err
}

// byNames returns the turns that are nearest to the question among those with a name that the search has come upon.
func (qt *quoter) byNames(found []candidate, best candidate) (more []candidate, err error) {
	var names []string
	for _, e := range qt.question.Trail.Reached {
		if first, _, _ := strings.Cut(graph.NameKey(e.Name), " "); !e.Unnamed {
			names = append(names, first)
		}
	}
	leading, seen := slices.DeleteFunc(slices.Clone(found), func(c candidate) bool { return c.proposal != "" }), slices.Clone(qt.question.Words)
	for range rounds {
		for _, cand := range leading[:min(len(leading), mostLeading)] {
			own, err := qt.namesIn(cand.Doc)
			if err != nil {
				return nil, err
			}
			names = append(names, own...)
		}
		leading, best.Score = nil, roundShare*best.Score
		left := mostNames
		for _, name := range names {
			if left == 0 || slices.Contains(seen, name) {
				continue
			}
			seen, left = append(seen, name), left-1
			naming := qt.TurnTexts.Query(nil, 0, terms.Asked(name))
			for i, d := range rank.Nearest(&qt.TurnTexts, qt.question, slices.Concat(qt.question.SpokenTerms, terms.Asked(name)), turnsOfName, func(d corpus.Doc) bool {
				return naming.BM25(d) > 0 && qt.matcher.Admits(d)
			}) {
				leading = append(leading, candidate{Hit: rank.Hit{Doc: d, Score: best.Score * (1 - float32(i)/20)}, topical: best.topical})
			}
		}
		more, names = append(more, leading...), nil
		leading = slices.DeleteFunc(leading, func(c candidate) bool {
			return slices.ContainsFunc(found[:min(len(found), mostLeading)], func(old candidate) bool { return old.proposal == "" && old.Doc == c.Doc })
		})
	}
	return more, nil
}

// namesIn returns the first word of each name in what may be shown of a turn: those of related
// entities, and the words with a capital inside a sentence.
func (qt *quoter) namesIn(d corpus.Doc) (names []string, err error) {
	quote, _, err := qt.quote(d, "", passageSize, "")
	words, inName := strings.Fields(quote.Text), false
	for i, word := range words {
		key := graph.NameKey(strings.TrimRight(word, `.,;:!?"')`))
		known, _ := qt.LeadsIn([]string{key})
		capital := i > 0 && word != strings.ToLower(word) && len(key) > 2 && !strings.ContainsAny(words[i-1][len(words[i-1])-1:], ".!?")
		isName := (capital || known[key] != "" && known[key] != "thing") && times.MonthNumber(key)+times.WeekdayNumber(key) == 0 && len(terms.Asked(key)) > 0
		if isName && !inName {
			names = append(names, key)
		}
		inName = isName && !strings.ContainsAny(word, ",.'’")
	}
	return names, err
}
