package judge

import (
	"math"

	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

// The model's labels, which train/judge/LABELS.md defines.
const (
	replaces, ends, opposes = "replaces", "ends", "opposes"
	partly, doubts          = "partly", "doubts"
	same, more, less        = "same", "more", "less"
)

// A threshold on the model's probabilities rises from a store of a few statements to a full one.
type threshold struct{ few, full float64 }

// docs/judge.md says how these were chosen.
var sure, inDoubt = threshold{0.95, 0.97}, threshold{0.4, 0.85}

// agrees is high, since a proposal that agrees with a memory is not made.
const agrees = 0.95

func (t threshold) among(statements int) float32 {
	const few, full = 10, 10_000
	share := math.Log(max(1, float64(statements)/few)) / math.Log(full/few)
	return float32(t.few + min(share, 1)*(t.full-t.few))
}

// reasons are for the owner. "This" is the newer statement.
var reasons = map[string]string{
	replaces: "this gives another value for the same thing",
	ends:     "this says that it has ended",
	opposes:  "this says the opposite",
	partly:   "this changes a part of it, and the rest may still hold",
	doubts:   "this does not fit with it",
	same:     "it says the same",
	more:     "this says the same and more",
	less:     "the earlier one says the same and more",
}

func verdictOf(o tagger.Odds, among int) language.Verdict {
	switch {
	case o.Of(replaces, ends, opposes) >= sure.among(among):
		return language.Verdict{Relation: language.Replaces, Reason: reasons[o.Best(replaces, ends, opposes)]}
	case o.Of(replaces, ends, opposes, partly, doubts) >= inDoubt.among(among):
		return language.Verdict{Relation: language.Doubtful, Reason: reasons[o.Best(replaces, ends, opposes, partly, doubts)]}
	case o.Of(same, more, less) >= agrees:
		label := o.Best(same, more, less)
		relation := map[string]language.Relation{same: language.Same, more: language.Detail, less: language.Gist}[label]
		return language.Verdict{Relation: relation, Reason: reasons[label]}
	}
	return language.Verdict{}
}
