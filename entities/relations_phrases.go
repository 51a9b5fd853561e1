package entities

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
	"github.com/hyphel-memory/hyphel/entities/times"
)

// A statement is what the words between two names say of them.
type statement struct {
	label     string
	from, to  string // the types that each end may have, separated by spaces
	backwards bool   // the relation runs from the second name to the first
}

func (s statement) fits(from, to string) bool {
	return slices.Contains(strings.Fields(s.from), from) && slices.Contains(strings.Fields(s.to), to)
}

// A company's name is often listed as its product.
const (
	employer = "org service app"
	tool     = "app service thing"
	work     = "project app service"
)

// wordings lists how each relation is said, without articles and adverbs. Only the
// present counts, but for what cannot be undone.
var wordings = []struct {
	statement
	forwards, passive string
}{
	{statement{label: "works_at", from: person, to: employer},
		"works at|works for|is working at|is working for|is employed by|is employed at|joined|has joined", "employs|hired"},
	{statement{label: "lives_in", from: person, to: place},
		"lives in|is living in|resides in|is based in|moved to|has moved to|relocated to", ""},
	{statement{label: "born_in", from: person, to: place},
		"was born in", ""},
	{statement{label: "comes_from", from: person, to: place},
		"is from|comes from|is originally from|grew up in", ""},
	{statement{label: "studies_at", from: person, to: org},
		"studies at|is studying at|attends", ""},
	{statement{label: "manages", from: person, to: "person org project"},
		"manages|is managing|supervises", "is managed by"},
	{statement{label: "leads", from: person, to: "org project"},
		"leads|is leading|runs|heads", "is led by|is run by"},
	{statement{label: "reports_to", from: person, to: person},
		"reports to|is reporting to|reports directly to", ""},
	{statement{label: "works_with", from: person, to: person},
		"works with|is working with", ""},
	{statement{label: "married_to", from: person, to: person},
		"is married to|married|got married to", ""},
	{statement{label: "founded", from: person, to: employer + " project"},
		"founded|co-founded|cofounded|is founder of|is co-founder of|founder of|co-founder of", "was founded by|founded by"},
	{statement{label: "works_on", from: "person org", to: work},
		"works on|is working on|maintains|contributes to", "is maintained by"},
	{statement{label: "uses", from: "person org " + work, to: tool},
		"uses|is using|is built with|is built on|is written in|runs on|is hosted on|depends on", "is used by"},
	{statement{label: "owns", from: "person org", to: employer + " project thing"},
		"owns|acquired|has acquired", "is owned by|was acquired by"},
	{statement{label: "located_in", from: employer + " place", to: place},
		"is in|is located in|is based in|is headquartered in|based in|located in|is city in|is town in|is village in|is capital of", ""},
}

var (
	jobs = token.NewSet(`ceo cto cfo coo vp president director manager engineer developer designer analyst scientist
		researcher lead intern recruiter lawyer accountant nurse doctor teacher professor architect consultant head`)
	kin = token.NewSet(`sister brother mother father son daughter aunt uncle niece nephew cousin grandmother grandfather
		friend partner girlfriend boyfriend colleague mentor assistant neighbour neighbor roommate`)
	kinAdjectives = token.NewSet(`older younger elder little big twin best close eldest youngest new`)
)

// statementOf returns what the words between two names say, if they are a wording.
// Where a wording has two meanings, the first name's type chooses.
func statementOf(gap, subject string) statement {
	if gap == "" {
		return statement{}
	}
	for _, w := range wordings {
		s := w.statement
		if slices.Contains(strings.Split(w.forwards, "|"), gap) && slices.Contains(strings.Fields(s.from), subject) {
			return s
		}
		if s.backwards = slices.Contains(strings.Split(w.passive, "|"), gap); s.backwards {
			return s
		}
	}
	words := strings.Fields(strings.TrimPrefix(strings.TrimPrefix(gap, "works as "), "is "))
	n := len(words)
	if n < 2 || n > 4 || !slices.Contains([]string{"of", "at"}, words[n-1]) {
		return statement{}
	}
	former := slices.ContainsFunc(words[:n-1], func(w string) bool {
		return token.FunctionWords[w] || times.PastVerbs[w] || token.HasSuffix(w, "ed") || token.HasPrefix(w, "ex-", "former", "previous", "future", "'")
	})
	if jobs[words[n-2]] && !former { // "is the CTO of", "a staff engineer at"
		return wordings[0].statement
	}
	return kinship(strings.Join(words[:n-1], " "))
}

// kinship returns the relation from a "younger sister" to whose sister she is.
func kinship(role string) statement {
	if adjective, rest, ok := strings.Cut(role, " "); ok && kinAdjectives[adjective] {
		role = rest
	}
	s := statement{from: person, to: person}
	switch {
	case role == "wife", role == "husband", role == "spouse":
		s.label = "married_to"
	case role == "manager", role == "boss":
		s.label = "manages"
	case role == "mom", role == "mum":
		s.label = "mother_of"
	case role == "dad":
		s.label = "father_of"
	case kin[role]:
		s.label = role + "_of"
	case jobs[role]: // "Acme's CTO"
		return wordings[0].statement
	default:
		return statement{}
	}
	return s
}
