package language

import "context"

// A Judge says how a newer statement bears on an older one. It is safe for concurrent use.
type Judge interface {
	// Compare takes statements of the form [Memory]. similarity is nil without an embedding model.
	Compare(ctx context.Context, older, newer Statement, similarity Similarity) (Verdict, error)
	// Cues returns more words to search by for the statements that s may replace, such as
	// "live home" for "I moved to Oslo".
	Cues(s Statement) string
}

// A Similarity says how alike two short texts are in meaning, from 0 for unrelated to 1.
type Similarity func(a, b string) float32

// A Verdict is a relation between two statements.
type Verdict struct {
	Relation Relation
	// Reason is a short fixed phrase for the owner. It never holds the user's text.
	Reason string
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
