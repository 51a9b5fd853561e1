package language

import "context"

// A Judge says how a newer statement bears on an older one. It is safe for concurrent use.
type Judge interface {
	// Compare returns a verdict for each pair, or [ErrNoModel].
	Compare(ctx context.Context, pairs ...Pair) ([]Verdict, error)
	// Loaded reports whether Compare can start at once.
	Loaded() bool
	// Cues returns more words to search by for the statements that a text may change, such as
	// "live" for "I moved to Oslo".
	Cues(text string) string
}

// A Pair is two statements of one speaker. A [Judge] reads only their Text and Time.
type Pair struct {
	Older, Newer Statement
	// Among is how many statements one of the two was chosen from. The more, the likelier it is near by chance.
	Among int
}

// A Verdict is a relation between two statements.
type Verdict struct {
	Relation Relation
	// Reason is a short fixed phrase for the owner. It never holds the user's text.
	Reason string
	// Unread is set if a statement is too long to judge, or is not English.
	Unread bool
}

// A Relation is how a newer statement bears on an older one.
type Relation int

// The relations.
const (
	Unrelated Relation = iota // both stand, and neither says anything of the other
	Same                      // a paraphrase
	Detail                    // the newer says the older and more
	Gist                      // the older says the newer and more
	Replaces                  // the newer clearly ends the whole of the older
	Doubtful                  // the newer may replace or contradict: the owner decides
)

// Changes reports whether the older statement may no longer be true.
func (r Relation) Changes() bool { return r == Replaces || r == Doubtful }

// Agrees reports whether one statement says all of the other.
func (r Relation) Agrees() bool { return r == Same || r == Detail || r == Gist }
