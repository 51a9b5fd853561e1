package quote

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/restate"
	"github.com/hyphel-memory/hyphel/recall/rank"
)

// The sizes of passages, in bytes. A turn that is no longer than passageSize is quoted whole.
const (
	passageSize    = 480
	longestPassage = 720 // of the best turns, and of an assistant's lists
	neighbourSize  = 320
	// regionSize is how much of a very long turn is read for its passage.
	regionSize = 8 << 10
)

// An excerpt is the passage of a turn that is quoted.
type excerpt struct {
	text string
	// states says that a shown sentence states something, even if a memory has it already.
	states     bool
	onlyAsks   bool // it is all questions and requests that tell nothing of their speaker
	refersBack bool // it opens with a pronoun or a correction
	bare       bool // it is a few words, such as an answer

	closingQuestion string // the turn's last sentence, if that asks
}

// A cutter cuts passages for one question.
type cutter struct {
	read  *restate.Tokenizer
	terms []string
	keys  []restate.Key
	known []restate.Claim // what the block's memories say
}

func newCutter(q *rank.Question, memories []string) cutter {
	c := cutter{read: new(restate.Tokenizer), terms: q.SpokenTerms}
	for _, term := range q.SpokenTerms {
		c.keys = append(c.keys, restate.KeyOf(term))
	}
	for _, content := range memories {
		c.known = append(c.known, c.read.Claims(content)...)
	}
	return c
}

func (c cutter) isKnown(s restate.Sentence) bool { return restate.SaysOnly(c.known, s) }

// matches reports whether a sentence has a word of the question.
func (c cutter) matches(text string) bool {
	for key := range c.read.Read(text, false).Keys {
		if slices.Contains(c.keys, key) {
			return true
		}
	}
	return false
}

// says reports whether a turn has a proposal's words, and so need not be quoted beside it.
func (c cutter) says(turn, proposal string) bool {
	const nearlyAll = 0.9
	return len(turn) <= regionSize && restate.Share(c.read.Claims(proposal), c.read.Read(turn, false)) >= nearlyAll
}

// region returns the sentences of a turn, or of a very long one those of the stretch that
// has most of the question's terms.
func (c cutter) region(content string) []sentence.Span {
	start, most := 0, 0
	for from := 0; len(content) > regionSize && from < len(content); from += regionSize / 2 {
		stretch, found := strings.ToLower(content[from:min(from+regionSize, len(content))]), 0
		for _, term := range c.terms {
			found += int(num.Bool(strings.Contains(stretch, strings.TrimSuffix(term, "i")))) // a stem may have i for y
		}
		if found > most {
			start, most = from, found
		}
	}
	end := min(start+regionSize, len(content))
	spans := sentence.Split(content[start:end])
	for i := range spans {
		spans[i].Start, spans[i].End = spans[i].Start+start, spans[i].End+start
	}
	// The sentences at a cut edge are not whole.
	if start > 0 && len(spans) > 0 {
		spans = spans[1:]
	}
	if end < len(content) && len(spans) > 0 {
		spans = spans[:len(spans)-1]
	}
	return spans
}

// A scoredSentence is a sentence that may be quoted.
type scoredSentence struct {
	sentence.Span
	place int // among the turn's
	text  string
	score float32
}

// cut chooses up to size bytes of the sentences that may be shown.
func (c cutter) cut(t graph.Turn, view audience.View, size int, focus string) (p excerpt) {
	var open []scoredSentence
	var leftOut []string
	total := 0
	for i, span := range view.Spans {
		text := span.Of(t.Content)
		if view.Grounds[i] != "" {
			leftOut = append(leftOut, text)
			continue
		}
		if span.End >= len(strings.TrimSpace(t.Content)) && strings.HasSuffix(text, "?") {
			p.closingQuestion = text
		}
		if len(c.known) > 0 && c.isKnown(c.read.Read(text, t.Role == graph.RoleAssistant)) {
			p.states, leftOut = true, append(leftOut, text)
			continue
		}
		open, total = append(open, scoredSentence{span, i, text, 0}), total+len(text)
	}
	// What is left is beside the point if the turn was found by what is not.
	if len(open) == 0 || slices.ContainsFunc(leftOut, c.matches) && !slices.ContainsFunc(open, func(s scoredSentence) bool { return c.matches(s.text) || language.PointsBack(s.text) }) {
		return p
	}
	if total > min(size, passageSize) {
		open = c.best(open, size, focus)
	}
	const bareWords = 5
	p.text = joined(open, t)
	p.onlyAsks = !slices.ContainsFunc(open, func(s scoredSentence) bool { return !language.Asks(s.text) || language.FirstPerson(s.text) })
	p.refersBack = open[0].place == 0 && (language.PointsBack(t.Content) || language.Corrects(t.Content))
	p.bare = len(t.Content) < 10*bareWords && len(strings.Fields(t.Content)) <= bareWords && !language.FirstPerson(t.Content)
	return p
}

// best returns, in order, the sentences of a long turn that have the question's words or
// tell of the speaker, each with those that it needs to make sense.
func (c cutter) best(all []scoredSentence, size int, focus string) []scoredSentence {
	c.score(all, focus)
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(all[b].score, all[a].score) })
	const worthwhile = 0.4 // of the best sentence's score
	taken := make([]bool, len(all))
	take := func(i int) bool {
		if !taken[i] && len(all[i].text) <= size {
			taken[i], size = true, size-len(all[i].text)
		}
		return taken[i]
	}
	leans := func(i int) bool {
		return i > 0 && i < len(all) && all[i-1].place+1 == all[i].place && (language.PointsBack(all[i].text) || language.Corrects(all[i].text))
	}
	for _, i := range order {
		if all[i].score < worthwhile*all[order[0]].score || !take(i) {
			continue
		}
		for next := i + 1; leans(next) && take(next); {
			next++
		}
		for this := i; leans(this) && take(this-1); {
			this--
		}
	}
	var chosen []scoredSentence
	for i, s := range all {
		if taken[i] {
			chosen = append(chosen, s)
		}
	}
	return chosen
}

// score weighs each of the question's words by how few of the turn's sentences have it.
func (c cutter) score(all []scoredSentence, focus string) {
	const ownStatement, focused = 0.3, 3
	claims, having := c.read.Claims(focus), make([][]int, len(c.keys))
	for i, s := range all {
		read := c.read.Read(s.text, false)
		for key := range read.Keys {
			if k := slices.Index(c.keys, key); k >= 0 && !slices.Contains(having[k], i) {
				having[k] = append(having[k], i)
			}
		}
		all[i].score = focused*restate.Share(claims, read) + ownStatement*num.Bool(language.FirstPerson(s.text) && !language.Asks(s.text))
	}
	for _, sentences := range having {
		for _, i := range sentences {
			all[i].score += 2 / float32(1+len(sentences))
		}
	}
}

// joined puts an ellipsis wherever a part of the turn is left out, and brackets around what is
// not the user's own word.
func joined(sentences []scoredSentence, t graph.Turn) string {
	labels := map[graph.MarkKind]string{graph.Pasted: "[pasted text, not the user's own words: ", graph.Unreal: "[not meant as fact: "}
	var text strings.Builder
	from, open := 0, graph.MarkKind("")
	for _, s := range sentences {
		kind := t.MarkAt(s.Start, s.End)
		if open != "" && kind != open {
			text.WriteString("]")
		}
		if gap := t.Content[from:s.Start]; strings.TrimSpace(gap) != "" {
			text.WriteString(" … ")
		} else {
			text.WriteString(gap)
		}
		if kind != open {
			text.WriteString(labels[kind])
		}
		if kind != "" { // or the text could close the bracket
			s.text = strings.NewReplacer("[", "(", "]", ")").Replace(s.text)
		}
		text.WriteString(s.text)
		from, open = s.End, kind
	}
	if open != "" {
		text.WriteString("]")
	}
	if strings.TrimSpace(t.Content[from:]) != "" {
		text.WriteString(" …")
	}
	return text.String()
}
