package reader

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/tagger"
)

// A purpose is what a text's relations are read for.
type purpose struct {
	least float32 // logit
	asks  bool
}

// A false relation is stored, while a false step of a question only finds nothing.
var stated, asked = purpose{least: 0.5}, purpose{least: -2, asks: true}

const (
	// is joins a role to its name, and a name to another name of the same one.
	is = "is"
	// sureOfAlias is the logit that it takes to make two names one person's.
	sureOfAlias = 2
)

// saidBy matches how a proposal names its speaker among several.
var saidBy = lazy.Compile(`^([^:\n]{1,60}) said: `)

// The model may take the past tense of a beginning, as in "we got a dog yesterday", for something that is over.
var (
	begins = lazy.Compile(`(?i)\b(?:got|bought|adopted|joined|started|moved to)\b.*\b(?:today|yesterday|this (?:morning|week|month)|last (?:night|week))\b`)
	mayEnd = lazy.Compile(`(?i)\b(?:used to|sold|died|left|quit|ex|former|old|was|were|had|until|from|after|before|rid|fired|sacked|laid|divorced|dumped|out|off|over|back|down|not?)\b|n['’]t\b`)
)

// pattern reads the relations that a question goes through.
func (r *Reader) pattern(ctx context.Context, text string, around language.Context) (language.Statement, error) {
	tags, _, err := r.tagStart(ctx, text, maxMemory, nil)
	s := language.Statement{Span: allOf(text), Text: text, Act: language.Question, Names: entities.Names(text, marksOf(tags), around.Known)}
	s.Relations = relationsOf(text, tags, s.Names, asked)
	return s, err
}

// A relator turns the model's links into relations between ends that stand alone.
type relator struct {
	ends    []placedEnd // in order
	speaker language.End
	links   []tagger.Link
	nameOf  map[int]int // for a role, the end that names it or asks for it
	tieOf   map[int]int // for a role, the link that says whose it is
}

type placedEnd struct {
	sentence.Span
	language.End
}

func relationsOf(text string, tags tagger.Tags, names []entities.Mention, p purpose) (relations []language.Claim) {
	rl := relator{speaker: language.End{Kind: language.Speaker, Name: labels.Owner, Type: "person"}, nameOf: map[int]int{}, tieOf: map[int]int{}}
	rl.ends = endsOf(text, tags, names)
	if by := saidBy.FindStringSubmatch(text); by != nil {
		rl.speaker = language.End{Kind: language.ByName, Name: by[1], Type: "person"}
	}
	spans := make([]sentence.Span, len(rl.ends))
	for i, e := range rl.ends {
		spans[i] = e.Span
	}
	rl.links = slices.DeleteFunc(tags.Links(text, spans, p.least), func(l tagger.Link) bool {
		return !p.asks && (l.Asked || rl.kindOf(l.From) == language.AskedFor || rl.kindOf(l.To) == language.AskedFor)
	})
	slices.SortStableFunc(rl.links, func(a, b tagger.Link) int { return cmp.Compare(b.Logit, a.Logit) })
	if !p.asks && begins.MatchString(text) && !mayEnd.MatchString(text) {
		for i := range rl.links {
			rl.links[i].Past = false
		}
	}
	rl.readRoles()
	for i := range rl.links {
		if rel, stands := rl.relation(i); stands && !slices.ContainsFunc(relations, func(other language.Claim) bool { return repeats(rel, other) }) {
			relations = append(relations, rel)
		}
	}
	return relations
}

// endsOf returns the names, and the other ends that are in no name.
func endsOf(text string, tags tagger.Tags, names []entities.Mention) (ends []placedEnd) {
	for _, n := range names {
		ends = append(ends, placedEnd{sentence.Span{Start: n.Start, End: n.End}, language.End{Name: n.Name, Type: n.Type, Sure: n.Sure}})
	}
	for _, n := range tags.Unnamed() {
		if slices.ContainsFunc(names, func(m entities.Mention) bool { return m.Start < n.End && n.Start < m.End }) || !strings.ContainsFunc(n.Of(text), unicode.IsLetter) {
			continue
		}
		e := language.End{Kind: language.ByNoun, Name: strings.ToLower(n.Of(text)), Type: "thing"}
		switch n.Type {
		case tagger.RoleEnd:
			e.Kind = language.ByRole
		case tagger.AskEnd:
			e.Kind = language.AskedFor
		case tagger.KindEnd:
			if before := strings.TrimSpace(text[:n.Start]); before != "" && !strings.ContainsAny(before[len(before)-1:], ".:!?") {
				e.Name = n.Of(text) // with a capital of its own, as Igbo has
			}
		case tagger.PartEnd:
			e.Name, e.Type = n.Of(text), "service"
		}
		ends = append(ends, placedEnd{n.Span, e})
	}
	slices.SortFunc(ends, func(a, b placedEnd) int { return a.Start - b.Start })
	return ends
}

func (rl *relator) kindOf(end int) language.EndKind {
	if end == tagger.Speaker {
		return language.Speaker
	}
	return rl.ends[end].Kind
}

// labelOf returns a link's label in the graph, and the kind of pet if it gives one.
func labelOf(l tagger.Link) (label labels.Label, pet string) {
	if l.Label == "has_dog" || l.Label == "has_cat" {
		return labels.Of("has_pet"), strings.TrimPrefix(l.Label, "has_")
	}
	return labels.Of(l.Label), ""
}

// holderOf returns the end that a link would describe as a role, and the other.
func holderOf(l tagger.Link) (holder, anchor int) {
	if label, _ := labelOf(l); label.HolderIsFrom() {
		return l.From, l.To
	}
	return l.To, l.From
}

// readRoles finds whose each role is, and who has it. A role that has several names, as "my kids" may,
// gives its links to each.
func (rl *relator) readRoles() {
	for _, l := range slices.Clone(rl.links) {
		if l.Label != is || rl.kindOf(l.From) != language.ByRole || l.To == tagger.Speaker || rl.kindOf(l.To) == language.ByRole {
			continue
		}
		role := l.From
		if _, named := rl.nameOf[role]; named {
			role = rl.copyRole(role)
		}
		rl.nameOf[role] = l.To
	}
	for i, l := range rl.links {
		holder, _ := holderOf(l)
		if _, tied := rl.tieOf[holder]; !tied && l.Label != is && rl.kindOf(holder) == language.ByRole && !rl.leadsTo(l, holder) {
			rl.tieOf[holder] = i
		}
	}
}

func (rl *relator) copyRole(role int) (twin int) {
	twin, rl.ends = len(rl.ends), append(rl.ends, rl.ends[role])
	for _, l := range slices.Clone(rl.links) {
		if l.Label != is && l.From == role {
			l.From = twin
		} else if l.Label != is && l.To == role {
			l.To = twin
		} else {
			continue
		}
		rl.links = append(rl.links, l)
	}
	return twin
}

// leadsTo reports whether a link's anchor is a role that is described by way of end.
func (rl *relator) leadsTo(l tagger.Link, end int) bool {
	_, anchor := holderOf(l)
	tie, tied := rl.tieOf[anchor]
	return anchor == end || tied && rl.leadsTo(rl.links[tie], end)
}

// end returns an end as it stands alone. A role that is nobody's does not.
func (rl *relator) end(at int) (_ language.End, stands bool) {
	if at == tagger.Speaker {
		return rl.speaker, true
	}
	if name, named := rl.nameOf[at]; named {
		return rl.ends[name].End, true
	}
	e := rl.ends[at].End
	tie, tied := rl.tieOf[at]
	if !tied {
		return e, e.Kind != language.ByRole
	}
	_, anchor := holderOf(rl.links[tie])
	label, _ := labelOf(rl.links[tie])
	whose, stands := rl.end(anchor)
	if rl.links[tie].Past && !labels.ReadRole("", e.Name).Past {
		e.Name = "former " + e.Name
	}
	if e.Type = cmp.Or(label.Holder, e.Type); label.Circle == labels.Service {
		e.Type = "person"
	}
	if whose.Kind == language.Speaker {
		e.Name = "my " + e.Name
	} else {
		e.Name = whose.Name + "'s " + e.Name
	}
	return e, stands
}

func (rl *relator) relation(i int) (rel language.Claim, stands bool) {
	l := rl.links[i]
	label, pet := labelOf(l)
	from, hasFrom := rl.end(l.From)
	to, hasTo := rl.end(l.To)
	rel = language.Claim{From: from, To: to, Label: label.Name, Past: l.Past}
	if l.Label == is {
		rel.Label, rel.Past = labels.Named, false
		isAlias := rl.kindOf(l.From) == language.Speaker || rl.kindOf(l.From) == language.ByName && l.Logit > sureOfAlias
		if !isAlias || to.Kind != language.ByName && to.Kind != language.AskedFor {
			return rel, false
		}
		rel.To.Type, rel.To.Sure = from.Type, from.Type == "person"
	}
	holder, _ := holderOf(l)
	if tie, tied := rl.tieOf[holder]; tied && tie == i {
		rel.Role = rl.ends[holder].Name
	}
	if pet != "" && !labels.ReadRole("", pet).Describes(rel.Role) {
		rel.Role = strings.TrimSpace(rel.Role + " " + pet)
	}
	held := &rel.To
	if label.HolderIsFrom() {
		held = &rel.From
	}
	return rel, hasFrom && hasTo && !strings.EqualFold(from.Name, to.Name) && fitHolder(held, label)
}

// fitHolder gives an end the type that its label calls for, and reports whether it can have that.
func fitHolder(e *language.End, label labels.Label) bool {
	switch want := label.Holder; {
	case want == "" || e.Kind == language.AskedFor || e.Kind == language.ByRole:
	case e.Kind == language.Speaker:
		return want == "person"
	case e.Kind == language.ByNoun:
		e.Type = want
		return want != "person"
	case want == "person" && e.Type == "org" && label.Circle != labels.Kin: // a firm can be a partner or a neighbour
	case want == "person" || want == "pet" || slices.Contains([]string{"person", "pet", "thing", want}, e.Type):
		e.Type, e.Sure = want, true
	}
	return true
}

// repeats reports whether a relation says no more than another.
func repeats(rel, other language.Claim) bool {
	forwards, backwards := labels.Implies(other.Label, rel.Label)
	return rel.Past == other.Past && (rel.Role == "" || rel.Role == other.Role) &&
		(forwards && rel.From.Name == other.From.Name && rel.To.Name == other.To.Name || backwards && rel.From.Name == other.To.Name && rel.To.Name == other.From.Name)
}
