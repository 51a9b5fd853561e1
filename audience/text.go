package audience

import (
	"slices"

	"github.com/hyphel-memory/hyphel/language"
)

// A text is a turn, a proposal or a note, read sentence by sentence.
type text struct {
	spans      []language.Span
	sentences  []language.Sentence
	pointsBack []bool // the sentence leans on the one before it
}

func readText(read *language.Reader, content string, byAssistant bool) text {
	return readSpans(read, content, language.Sentences(content), byAssistant)
}

func readSpans(read *language.Reader, content string, spans []language.Span, byAssistant bool) text {
	t := text{spans, make([]language.Sentence, len(spans)), make([]bool, len(spans))}
	for i, span := range spans {
		t.sentences[i], t.pointsBack[i] = read.Read(span.Of(content), byAssistant), i > 0 && language.PointsBack(span.Of(content))
	}
	return t
}

// likenesses compares each sentence with some claims. similarity is the whole text's.
func (t text) likenesses(claims []language.Claim, similarity float32) []language.Likeness {
	found := make([]language.Likeness, len(t.sentences))
	for i, s := range t.sentences {
		found[i] = language.Compare(claims, s, similarity)
		// "I have a door code. It's 4417." says it in two.
		if t.pointsBack[i] && found[i] > language.Unlike && found[i-1] > language.Unlike && max(found[i], found[i-1]) < language.States {
			both := language.Compare(claims, t.sentences[i-1].Then(s), similarity)
			found[i-1], found[i] = max(found[i-1], both), max(found[i], both)
		}
	}
	return found
}

// A match is how a text bears on one memory or rejected proposal.
type match struct {
	claims     []language.Claim
	similarity float32
	conceals   bool // a hint is enough
	source     bool // the memory came from this text
	reply      bool // the text answers one that states it
}

// find says of each sentence whether it surely states the claims ([language.States]),
// is withheld with them ([language.Resembles]), or neither.
func (t text) find(m match) []language.Likeness {
	if len(t.sentences) == 0 {
		return nil
	}
	likenesses, least := t.likenesses(m.claims, m.similarity), language.Resembles
	if m.conceals {
		least = language.Hints
	}
	if m.source {
		t.promoteSource(likenesses, m.claims)
	}
	// Once the matter is known to be on the table, one shared word is enough.
	if m.reply || m.conceals && slices.Max(likenesses) >= least {
		least = min(least-1, language.Hints)
	}
	if slices.Max(likenesses) < least && (m.source || m.conceals && m.similarity >= language.NearInMeaning) {
		least = language.Unlike // it is somewhere in the text, in other words
	}
	found := make([]language.Likeness, len(likenesses))
	for i, l := range likenesses {
		switch {
		case l == language.States, l == language.Resembles && m.reply:
			found[i] = language.States
		case l >= least, t.pointsBack[i] && found[i-1] > language.Unlike:
			found[i] = language.Resembles
		}
	}
	return found
}

func hasAny(found []language.Likeness) bool {
	return slices.ContainsFunc(found, func(l language.Likeness) bool { return l > language.Unlike })
}

// promoteSource marks the sentences that a memory came from, which its wording may have
// changed too much to be sure of otherwise.
func (t text) promoteSource(likenesses []language.Likeness, claims []language.Claim) {
	const enough = 0.5
	if slices.Contains(likenesses, language.States) {
		return
	}
	best, most := 0, float32(0)
	for i, s := range t.sentences {
		if share := language.Share(claims, s); share > most {
			best, most = i, share
		}
	}
	if most >= enough {
		likenesses[best] = language.States
	} else if most > 0 {
		likenesses[best] = max(likenesses[best], language.Resembles)
	}
}
