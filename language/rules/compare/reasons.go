package compare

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

// replacesIf is Replaces when the evidence is clear, and otherwise Doubtful.
func replacesIf(sure bool, reason string) Verdict {
	if sure {
		return Verdict{Replaces, reason}
	}
	return Verdict{Doubtful, reason}
}

// onlyIf lowers Replaces to Doubtful unless sure.
func (v Verdict) onlyIf(sure bool) Verdict {
	if v.Relation == Replaces && !sure {
		v.Relation = Doubtful
	}
	return v
}

// or returns the stronger of two conflicts, and v if they are equal.
func (v Verdict) or(w Verdict) Verdict {
	if v.Relation == Unrelated || v.Relation == Doubtful && w.Relation == Replaces {
		return w
	}
	return v
}
