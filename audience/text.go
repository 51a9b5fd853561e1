package audience

import (
	"slices"

	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// A text is a turn, a proposal or a note, read sentence by sentence.
type text struct {
	spans      []sentence.Span
	sentences  []restate.Sentence
	pointsBack []bool // the sentence leans on the one before it
}

func readText(read *restate.Tokenizer, content string, byAssistant bool) text {
	return readSpans(read, content, sentence.Split(content), byAssistant)
}

func readSpans(read *restate.Tokenizer, content string, spans []sentence.Span, byAssistant bool) text {
	t := text{spans, make([]restate.Sentence, len(spans)), make([]bool, len(spans))}
	for i, span := range spans {
		t.sentences[i], t.pointsBack[i] = read.Read(span.Of(content), byAssistant), i > 0 && language.PointsBack(span.Of(content))
	}
	return t
}

// likenesses compares each sentence with some claims. similarity is the whole text's.
func (t text) likenesses(claims []restate.Claim, similarity float32) []restate.Likeness {
	found := make([]restate.Likeness, len(t.sentences))
	for i, s := range t.sentences {
		found[i] = restate.Compare(claims, s, similarity)
		// "I have a door code. It's 4417." says it in two.
		if t.pointsBack[i] && found[i] > restate.Unlike && found[i-1] > restate.Unlike && max(found[i], found[i-1]) < restate.States {
			both := restate.Compare(claims, t.sentences[i-1].Then(s), similarity)
			found[i-1], found[i] = max(found[i-1], both), max(found[i], both)
		}
	}
	return found
}

// A match is how a text bears on one memory or rejected proposal.
type match struct {
	claims     []restate.Claim
	similarity float32
	conceals   bool // a hint is enough
	source     bool // the memory came from this text
	reply      bool // the text answers one that states it
}

// find says of each sentence whether it surely states the claims ([restate.States]),
// is withheld with them ([restate.Resembles]), or neither.
func (t text) find(m match) []restate.Likeness {
	if len(t.sentences) == 0 {
		return nil
	}
	likenesses, least := t.likenesses(m.claims, m.similarity), restate.Resembles
	if m.conceals {
		least = restate.Hints
	}
	if m.source {
		t.promoteSource(likenesses, m.claims)
	}
	// Once the matter is known to be on the table, one shared word is enough.
	if m.reply || m.conceals && slices.Max(likenesses) >= least {
		least = min(least-1, restate.Hints)
	}
	if slices.Max(likenesses) < least && (m.source || m.conceals && m.similarity >= restate.NearInMeaning) {
		least = restate.Unlike // it is somewhere in the text, in other words
	}
	found := make([]restate.Likeness, len(likenesses))
	for i, l := range likenesses {
		switch {
		case l == restate.States, l == restate.Resembles && m.reply:
			found[i] = restate.States
		case l >= least, t.pointsBack[i] && found[i-1] > restate.Unlike:
			found[i] = restate.Resembles
		}
	}
	return found
}

func hasAny(found []restate.Likeness) bool {
	return slices.ContainsFunc(found, func(l restate.Likeness) bool { return l > restate.Unlike })
}

// promoteSource marks the sentences that a memory came from, which its wording may have
// changed too much to be sure of otherwise.
func (t text) promoteSource(likenesses []restate.Likeness, claims []restate.Claim) {
	const enough = 0.5
	if slices.Contains(likenesses, restate.States) {
		return
	}
	best, most := 0, float32(0)
	for i, s := range t.sentences {
		if share := restate.Share(claims, s); share > most {
			best, most = i, share
		}
	}
	if most >= enough {
		likenesses[best] = restate.States
	} else if most > 0 {
		likenesses[best] = max(likenesses[best], restate.Resembles)
	}
}
