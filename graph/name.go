package graph

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/hyphel-memory/hyphel/internal/fold"
)

// A Name refers to an entity, which need not exist yet.
type Name struct {
	// Name is a name, or for a given one also a handle.
	Name string
	// Type may be empty if the name is given.
	Type string
	// Given says that a caller stated it. Otherwise it was found in a text, and
	// its type is a guess.
	Given bool
	// Sure says that the text leaves no doubt of its type.
	Sure bool
	// Implied says that it is no proper name, and counts only as an end of a claim. It is the
	// owner, a common noun such as "peanuts", or if it is Unnamed, a role such as "my sister".
	Implied, Unnamed bool
}

// OwnerEnd is the owner, as an end of a claim.
func OwnerEnd() Name { return Name{Name: OwnerName, Type: "person", Implied: true} }

// IsOwner reports whether the name is the owner's.
func (n Name) IsOwner() bool {
	return n.Name == OwnerHandle || strings.EqualFold(n.Name, OwnerName) && (n.Type == "" || n.Type == "person")
}

// Handle reports whether the name is a handle, as in person:sarah_chen.
func (n Name) Handle() bool { return n.Given && handlePattern.MatchString(n.Name) }

var (
	typePattern   = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}$`)
	handlePattern = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,39}:[^\s:/]+$`)
)

// tidy trims a name. "McDonald's" is a company's, but no person's ends so.
func (n Name) tidy() Name {
	if n.Name = strings.TrimSpace(n.Name); n.Type == "person" || n.Type == "pet" {
		n.Name = withoutPossessive(n.Name)
	}
	return n
}

func withoutPossessive(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, "'s"), "’s")
}

func (n Name) validate() error {
	if err := checkName("entity name", n.Name); err != nil {
		return err
	}
	if NameKey(n.Name) == "" {
		return Invalid("entity name: must hold a letter or a digit")
	}
	if n.Type != "" && !typePattern.MatchString(n.Type) {
		return Invalid("entity type: must be one lower-case word of at most 40 characters, such as person, pet, org, place, project, app, service or thing")
	}
	return nil
}

// NameKey is what two spellings of one name have in common: its words, folded as search
// terms are, without punctuation or a possessive.
func NameKey(name string) string { return norm.NFC.String(fold.Text(HandleKey(name))) }

// HandleKey spells a name as its entity's handle does. It keeps letters such as ł and й.
func HandleKey(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return r > unicode.MaxASCII }) {
		name = norm.NFKD.String(cases.Fold().String(name))
	} else {
		name = strings.ToLower(name) // which is the same, and far quicker
	}
	name = withoutPossessive(strings.TrimSpace(name))
	var key strings.Builder
	key.Grow(len(name))
	last := ' '
	for i, r := range name {
		switch {
		case unicode.IsMark(r) && unicode.Is(unicode.Latin, last), r == '\'', r == '’':
			continue
		case unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r):
			key.WriteRune(unicode.ToLower(r))
		case r == '+' && last != ' ': // C, C++ and C# are three things
			key.WriteString(" plus ")
		case r == '#' && last != ' ' && (i+1 == len(name) || name[i+1] == ' '):
			key.WriteString(" sharp ")
		default:
			key.WriteByte(' ')
		}
		last = r
	}
	return norm.NFC.String(strings.Join(strings.Fields(key.String()), " "))
}

// shortNames returns the keys of the shorter names that an entity also goes by:
// a person's first and last name, or a company without its legal form. The
// first is the one that a full name may grow from.
func shortNames(typ, name string) []string {
	words := strings.Fields(NameKey(name))
	if len(words) < 2 {
		return nil
	}
	first, last := words[0], words[len(words)-1]
	switch typ {
	case "person":
		if slices.Contains([]string{"dr", "mr", "mrs", "ms", "miss", "prof", "professor", "doctor", "sir", "aunt", "uncle"}, first) {
			return []string{strings.Join(words[1:], " ")}
		}
		return []string{first, last}
	case "org":
		if slices.Contains([]string{"inc", "corp", "corporation", "ltd", "llc", "gmbh", "plc", "co"}, last) {
			return []string{strings.Join(words[:len(words)-1], " ")}
		}
	}
	return nil
}

// TypeWord makes an entity's type from any text, such as a field of another program's file.
func TypeWord(text string) string {
	word := strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }), "_")
	return cmp.Or(map[string]string{"organization": "org", "organisation": "org", "company": "org", "location": "place"}[word], word[:min(len(word), 40)])
}
