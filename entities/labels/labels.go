// Package labels is the vocabulary of relations: what each label implies, and the roles, such as
// "sister", that stand for one. Finding relations in a text is left to package language.
package labels

import (
	"slices"
	"strings"
	"sync"
)

// A Label is a kind of relation whose meaning Hyphel knows. A relation may also have any other
// word as its label, which then matches only itself.
type Label struct {
	Name string `json:"name"`
	// Inverse is the most exact label that holds the other way. A symmetric label is its own.
	Inverse string `json:"inverse,omitempty" jsonschema_description:"What holds the other way."`
	Broader string `json:"broader,omitempty" jsonschema_description:"What also holds the same way."`

	// Circle is set if the label ties a person or a pet to someone.
	Circle Circle `json:"-"`
	// Holder is the type of the end that holds its role, if the label settles that.
	Holder string `json:"-"`
	// nouns name that end, where the word says no more than the label does.
	nouns string
}

// A Circle is a part of a life. Two people of one name in different circles are namesakes.
type Circle string

// The circles.
const (
	Kin     Circle = "kin"
	Couple  Circle = "couple"
	Social  Circle = "social"
	Work    Circle = "work"
	Service Circle = "service"
	Pets    Circle = "pets"
	Self    Circle = "self"
)

// Owner is the name of the owner, as an entity.
const Owner = "me"

// Named relates someone to another name of theirs, such as the owner to their own.
const Named = "named"

// All lists the labels that Hyphel knows.
var All = sync.OnceValue(func() []Label {
	kin := func(name, inverse, broader, nouns string) Label {
		return Label{name, inverse, broader, Kin, "person", nouns}
	}
	tie := func(c Circle, name, inverse, broader, nouns string) Label {
		return Label{name, inverse, broader, c, "person", nouns}
	}
	return []Label{
		kin("mother_of", "child_of", "parent_of", "mother mum mom mam mama mummy mommy"),
		kin("father_of", "child_of", "parent_of", "father dad papa daddy"),
		kin("parent_of", "child_of", "relative_of", "parent"),
		kin("son_of", "parent_of", "child_of", "son boy"),
		kin("daughter_of", "parent_of", "child_of", "daughter girl"),
		kin("child_of", "parent_of", "relative_of", "child children kid"),
		kin("sister_of", "sibling_of", "sibling_of", "sister sis"),
		kin("brother_of", "sibling_of", "sibling_of", "brother bro"),
		kin("sibling_of", "sibling_of", "relative_of", "sibling"),
		kin("grandmother_of", "grandchild_of", "grandparent_of", "grandmother grandma granny gran nan nana"),
		kin("grandfather_of", "grandchild_of", "grandparent_of", "grandfather grandpa grandad granddad"),
		kin("grandparent_of", "grandchild_of", "relative_of", "grandparent"),
		kin("grandchild_of", "grandparent_of", "relative_of", "grandchild grandchildren grandkid"),
		kin("aunt_of", "relative_of", "relative_of", "aunt auntie aunty"),
		kin("uncle_of", "relative_of", "relative_of", "uncle"),
		kin("niece_of", "relative_of", "relative_of", "niece"),
		kin("nephew_of", "relative_of", "relative_of", "nephew"),
		kin("cousin_of", "cousin_of", "relative_of", "cousin"),
		kin("relative_of", "relative_of", "", "relative"),
		tie(Couple, "married_to", "married_to", "partner_of", "husband wife spouse hubby"),
		tie(Couple, "girlfriend_of", "partner_of", "partner_of", "girlfriend gf"),
		tie(Couple, "boyfriend_of", "partner_of", "partner_of", "boyfriend bf"),
		tie(Couple, "partner_of", "partner_of", "", "partner"),
		tie(Social, "friend_of", "friend_of", "", "friend mate pal buddy"),
		tie(Social, "neighbour_of", "neighbour_of", "neighbor_of", "neighbour neighbor"),
		tie(Social, "neighbor_of", "neighbor_of", "neighbour_of", ""),
		tie(Social, "roommate_of", "roommate_of", "", "roommate flatmate housemate"),
		tie(Work, "colleague_of", "colleague_of", "works_with", "colleague coworker teammate"),
		tie(Work, "works_with", "works_with", "colleague_of", ""),
		tie(Work, "manages", "reports_to", "", "boss manager supervisor"),
		tie(Work, "reports_to", "manages", "", "report"),
		tie(Work, "mentor_of", "", "", "mentor"),
		tie(Work, "assistant_of", "", "", "assistant"),
		{Name: "serves", Inverse: "client_of", Circle: Service},
		{Name: "client_of", Inverse: "serves", Circle: Service, nouns: "client customer"},
		{Name: "has_pet", Inverse: "pet_of", Circle: Pets, Holder: "pet", nouns: "pet"},
		{Name: "pet_of", Inverse: "has_pet"},
		{Name: Named, Circle: Self},
		{Name: "lives_in", Holder: "place", nouns: "city town"},
		{Name: "born_in", Holder: "place", nouns: "birthplace"},
		{Name: "comes_from", Holder: "place", nouns: "hometown"},
		{Name: "located_in", Holder: "place"},
		{Name: "works_at", Inverse: "employs", Holder: "org", nouns: "employer company firm workplace"},
		{Name: "employs", Inverse: "works_at"},
		{Name: "studies_at", Holder: "org", nouns: "school university uni college"},
		{Name: "works_as"}, {Name: "works_on"}, {Name: "leads"}, {Name: "founded"}, {Name: "member_of"}, {Name: "part_of"},
		{Name: "owns", Inverse: "owned_by"}, {Name: "owned_by", Inverse: "owns"},
		{Name: "uses", Inverse: "used_by"}, {Name: "used_by", Inverse: "uses"},
		{Name: "depends_on", Inverse: "needed_by", Broader: "uses"}, {Name: "needed_by", Inverse: "depends_on", Broader: "used_by"},
		{Name: "likes"}, {Name: "dislikes"}, {Name: "allergic_to"}, {Name: "has_condition"}, {Name: "takes"}, {Name: "speaks"}, {Name: "practises"},
	}
})

var labelsByName = sync.OnceValue(func() map[string]Label {
	all := map[string]Label{}
	for _, l := range All() {
		all[l.Name] = l
	}
	return all
})

var labelsByNoun = sync.OnceValue(func() map[string]string {
	all := map[string]string{}
	for _, l := range All() {
		for noun := range strings.FieldsSeq(l.nouns) {
			all[noun], all[noun+"s"] = l.Name, l.Name
		}
	}
	return all
})

// Of returns what is known of a label. Its Name is empty if that is nothing.
func Of(name string) Label { return labelsByName()[name] }

// OfNoun returns the label that a word such as "boss" stands for, or nothing.
func OfNoun(word string) string { return labelsByNoun()[word] }

// HolderIsFrom reports whether a role belongs to a relation's first end, as "boss" does in manages.
// Otherwise it belongs to the second, as "dog" does in has_pet.
func (l Label) HolderIsFrom() bool { return l.Circle != "" && l.Circle != Pets && l.Circle != Self }

// TiesByRole reports whether a relation with this label and these words for its role says who someone is to
// another. "My colleague Anna" does, and "I work with Anna" does not.
func (l Label) TiesByRole(role string) bool {
	return l.Circle != "" && (role != "" || l.Circle == Self)
}

// Implies reports whether "a label b" means "a wanted b", and whether it means "b wanted a".
func Implies(label, wanted string) (forwards, backwards bool) {
	return isKindOf(label, wanted), isKindOf(Of(label).Inverse, wanted)
}

func isKindOf(label, wanted string) bool {
	const deepest = 3 // which also ends the loop between two synonyms
	for i := 0; i < deepest && label != ""; i, label = i+1, Of(label).Broader {
		if label == wanted {
			return true
		}
	}
	return false
}

// AreRivals reports whether two labels give one attribute, of which a subject has one value at a time as a rule.
func AreRivals(label, other string) bool {
	if Of(label).Circle == Couple {
		return Of(other).Circle == Couple
	}
	if label == "manages" || label == "reports_to" {
		return other == "manages" || other == "reports_to"
	}
	return label == other && slices.Contains([]string{"lives_in", "located_in", "works_at", "works_as", "studies_at", Named}, label)
}

// AreNamesakes reports whether two ties to the owner are unlikely to be one person's, as a sister's
// and a colleague's are.
func AreNamesakes(label, other string) bool {
	if a, b := Of(label).Circle, Of(other).Circle; a != Kin || b != Kin {
		return a != b
	}
	return !isKindOf(label, other) && !isKindOf(other, label)
}
