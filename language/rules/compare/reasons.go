package compare

import "github.com/hyphel-memory/hyphel/language"

// The reasons of verdicts. "This" is the newer statement.
const (
	saysTheSame = "it says the same"
	saysMore    = "this says the same and more"
	saysLess    = "the earlier one says the same and more"

	oneHome       = "a person has one home, and this names another"
	oneEmployer   = "this names another employer"
	oneOccupation = "this names another occupation"
	onePartner    = "this says that the relationship has changed"
	oneHolder     = "this gives the role to someone else"
	oneValue      = "it has one value at a time, and this gives another"

	newNumber   = "this gives a new number for the same thing"
	newTime     = "this gives a new time for the same thing"
	newState    = "the two cannot both hold"
	newChoice   = "this makes another choice of the same kind"
	opposite    = "this says the opposite"
	hasEnded    = "this says that it has ended"
	leftBehind  = "this says that it was given up for something else"
	someChange  = "this tells of a change in the same matter"
	partlyTrue  = "this changes a part of it, and the rest may still hold"
	nearlyAlike = "the two are nearly alike, but differ in a detail"
)

func newVerdict(relation language.Relation, reason string) language.Verdict {
	return language.Verdict{Relation: relation, Reason: reason}
}

// replacesIf is Replaces when the evidence is clear, and otherwise Doubtful.
func replacesIf(sure bool, reason string) language.Verdict {
	if sure {
		return newVerdict(language.Replaces, reason)
	}
	return newVerdict(language.Doubtful, reason)
}

// onlyIf lowers Replaces to Doubtful unless sure.
func onlyIf(v language.Verdict, sure bool) language.Verdict {
	if v.Relation == language.Replaces && !sure {
		v.Relation = language.Doubtful
	}
	return v
}

// stronger returns the stronger of two conflicts, and v if they are equal.
func stronger(v, w language.Verdict) language.Verdict {
	if v.Relation == language.Unrelated || v.Relation == language.Doubtful && w.Relation == language.Replaces {
		return w
	}
	return v
}
