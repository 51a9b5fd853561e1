package language

// A Claim is how a text relates two ends. It reads from one to the other: From works_at To.
type Claim struct {
	From, To End
	Label    string
	// Role is the text's own word for the end that the relation describes, such as "dentist", if it has one.
	Role string
	Past bool
}

// An End is someone or something that a text relates.
type End struct {
	Kind EndKind
	// Name is as the text has it. For a role it also says whose, as in "my sister's husband".
	Name string
	// Type is an entity's. Sure says that the text leaves no doubt of it.
	Type string
	Sure bool
}

// An EndKind says how a text refers to an end.
type EndKind int

// The kinds of ends.
const (
	ByName   EndKind = iota // it is one of the statement's Names
	Speaker                 // I, we, or a subject that is left out
	ByRole                  // "my sister"
	ByNoun                  // "peanuts", "the billing service"
	AskedFor                // "where", in a [Pattern]
)
