package corpus

import "math"

// Meaning is on a scale where unrelated texts have 0 and the same text has 1.
const (
	// related makes a text relevant by its meaning alone. In testdata/facts.txt the
	// weakest answers have 0.22, and unrelated pairs reach 0.21.
	related = 0.2
	// A text that shares only a small part of the query's keywords needs this
	// much, since the shared word may be used in another sense.
	FaintlyRelated = 0.12
	EnoughKeywords = 0.55
)

// Relevant says whether a text bears on a question's topic at all.
func (p *Query) Relevant(d Doc, meaning, keywords float32) bool {
	return meaning >= related || keywords >= EnoughKeywords || keywords > 0 && (meaning >= FaintlyRelated || p.Vector == nil || !p.Docs[d].Embedded)
}

// Convincing says whether a relevant memory is more so than the nearest would be by chance,
// which rises with their number. If none is, a question has no answer. Past the top of
// this, facts.txt in cmd/bench loses answers faster than noise.
func (p *Query) Convincing(d Doc, meaning, keywords float32) bool {
	beyond := min(0.09, 0.04*float32(math.Log(max(1, float64(p.Live)/30))))
	return beyond == 0 || meaning >= related+beyond || keywords >= EnoughKeywords || p.Vector == nil || !p.Docs[d].Embedded ||
		keywords > 0 && meaning >= FaintlyRelated+2*beyond
}
