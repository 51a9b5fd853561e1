package graph

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/labels"
)

// clues are what a text tells of whom it means by a name.
type clues struct {
	tie       string    // the label of that one's role to the owner, if it gives one
	mentioned []Mention // by the same memory, now or before an edit
	beside    []Name    // all of its names
	number    int       // of the namesake whose role it is
}

// How well an entity fits the clues, from worst to best.
const (
	namesake = iota
	hasOtherType
	hasSomeTie
	hasNoTie
	sharesRelation
	hasSameTie
	isMentioned
)

// choose returns the entity that a name means, of some that go by it. There is none if all are
// namesakes, or if nothing tells which of several people is meant.
func (c clues) choose(r Reader, n Name, found []Entity) (best Entity, chosen bool, err error) {
	if len(found) == 1 && (n.Given || c.tie == "" && (!n.Sure || n.Type == found[0].Type)) {
		return found[0], true, nil
	}
	most, rivals := namesake, 0
	for _, e := range found {
		fit, err := c.fit(r, n, e)
		if err != nil {
			return best, false, err
		}
		if fit > most {
			best, most, rivals = e, fit, 0
		} else if fit == most {
			rivals++
		}
	}
	return best, most > namesake && (rivals == 0 || most != hasSomeTie), nil
}

func (c clues) fit(r Reader, n Name, e Entity) (int, error) {
	relations, err := r.RelationsOf(e.ID)
	if err != nil {
		return namesake, err
	}
	ties, err := tiesOf(r, e, relations)
	if err != nil {
		return namesake, err
	}
	sameTie := c.hasTieAmong(ties)
	if clashes, err := typesClash(r, n, e); clashes || err != nil {
		return namesake, err
	}
	switch isFullName := len(strings.Fields(n.Name)) > 1; {
	case c.tie != "" && len(ties) > 0 && !sameTie && !isFullName && !e.Named:
		return namesake, nil
	case n.Type != "" && n.Type != e.Type:
		return hasOtherType, nil
	case placeOf(c.mentioned, e.ID) >= 0:
		return isMentioned, nil
	case sameTie:
		return hasSameTie, nil
	}
	if shares, err := c.sharesRelation(r, e, relations); shares || err != nil {
		return sharesRelation, err
	}
	if len(ties) > 0 {
		return hasSomeTie, nil
	}
	return hasNoTie, nil
}

func (c clues) hasTieAmong(ties []string) bool {
	return c.tie != "" && slices.ContainsFunc(ties, func(tie string) bool { return !labels.AreNamesakes(c.tie, tie) })
}

// withTie returns the entities that have the tie which the text gives.
func (c clues) withTie(r Reader, found []Entity) (tied []Entity, err error) {
	if c.tie == "" {
		return nil, nil
	}
	for _, e := range found {
		ties, err := TiesOf(r, e)
		if err != nil {
			return nil, err
		}
		if c.hasTieAmong(ties) {
			tied = append(tied, e)
		}
	}
	return tied, nil
}

// sharesRelation reports whether an entity is related to something else that the text names.
func (c clues) sharesRelation(r Reader, e Entity, relations []Relation) (bool, error) {
	for _, n := range c.beside {
		others, err := r.EntitiesWith("name:" + NameKey(n.Name))
		if err != nil {
			return false, err
		}
		for _, other := range others {
			if other.ID != e.ID && slices.ContainsFunc(relations, func(rel Relation) bool { return rel.From == other.ID || rel.To == other.ID }) {
				return true, nil
			}
		}
	}
	return false, nil
}

// TiesOf returns the labels of the roles in which an entity stands to the owner.
func TiesOf(r Reader, e Entity) ([]string, error) {
	relations, err := r.RelationsOf(e.ID)
	if err != nil {
		return nil, err
	}
	return tiesOf(r, e, relations)
}

func tiesOf(r Reader, e Entity, relations []Relation) (ties []string, err error) {
	owner, _, err := holder(r, OwnerHandle, "")
	for _, rel := range relations {
		l, own, anchor := labels.Of(rel.Label), rel.To, rel.From
		if l.HolderIsFrom() {
			own, anchor = anchor, own
		}
		if (l.TiesByRole(rel.Role) || l.Circle != "" && rel.Memory == "") && own == e.ID && anchor == owner.ID {
			ties = union(ties, rel.Label)
		}
	}
	return ties, err
}

func isBeing(typ string) bool { return typ == "person" || typ == "pet" }

// typesClash reports whether a name of a sure type cannot be an entity's, as the friend Jordan's is not the country's.
func typesClash(r Reader, n Name, e Entity) (bool, error) {
	switch {
	case !n.Sure || n.Type == e.Type || !isBeing(n.Type) && !isBeing(e.Type):
		return false, nil
	case n.Type == "place" || e.Type == "place":
		return true, nil
	case !slices.Contains([]string{"person", "pet", "org"}, e.Type): // the owner's own word, such as "dog"
		return false, nil
	}
	relations, err := r.RelationsOf(e.ID)
	return showsType(e, relations), err
}

// showsType reports whether one of an entity's relations needs it to have its type.
func showsType(e Entity, relations []Relation) bool {
	return slices.ContainsFunc(relations, func(rel Relation) bool {
		l := labels.Of(rel.Label)
		return l.Holder == e.Type && l.HolderIsFrom() == (rel.From == e.ID)
	})
}

// hasSettledType reports whether an entity's type is more than a guess from a text.
func hasSettledType(r Reader, e Entity) (bool, error) {
	if e.Named || e.Kept || !slices.Contains([]string{"person", "pet", "org", "project", "app", "thing"}, e.Type) {
		return true, nil
	}
	for id, err := range r.Mentioning(e.ID) {
		if err != nil {
			return false, err
		}
		m, err := r.Memory(id)
		if at := placeOf(m.Mentions, e.ID); err != nil || at >= 0 && m.Mentions[at].Given && e.Type != "thing" {
			return true, err
		}
	}
	return false, nil
}
