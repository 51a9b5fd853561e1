package entities

import "github.com/hyphel-memory/hyphel/entities/internal/token"

var (
	personVerbs = token.NewSet(`said says told tells asked asks thinks thought wants wanted likes liked loves hates prefers
		lives lived works worked called calls mentioned suggested recommended agreed replied wrote married believes feels
		knows met manages leads reports joined moved studies teaches speaks eats drinks plays visited promised owes turns
		explained admitted argued insisted recalled laughed smiled died`)
	personBefore = token.NewSet(`ask asked tell told met meet call email emailed text texted ping thank thanks dear hi hey hello
		married marry invite invited remind dating cc`)
	directions = token.NewSet(`north south east west northern southern eastern western northeast northwest southeast southwest
		central greater downtown upper lower`)
	// stateCodes are those of the United States, less the ones that are as often a degree or an aside.
	stateCodes = token.NewSet(`ak al ar az ca co ct dc de fl ga hi ia il in ks ky la me mi mn mo mt nc nd ne nh nj nm nv ny oh or
		ri sc sd tn tx ut va vt wa wi wv wy`)

	// kinds are the nouns that say what a name beside them is: "the Atlas project",
	// "a startup called Borel".
	kinds = map[string]token.Set{
		project: token.NewSet(`project initiative codename codenamed migration repo repository codebase rollout redesign rewrite milestone roadmap`),
		org: token.NewSet(`company startup firm agency client employer customer vendor charity bank band university school nonprofit supplier
			corporation manufacturer retailer airline insurer newspaper magazine subsidiary organisation organization contractor`),
		place: token.NewSet(`city town village restaurant cafe island lake river neighbourhood neighborhood district region hotel gym bar park
			country province county suburb state capital township valley beach mountain airport cities towns villages islands`),
		app:     token.NewSet(`app editor tool framework library language browser plugin ide database software terminal game`),
		service: token.NewSet(`service platform api account subscription provider`),
		thing:   token.NewSet(`book novel film movie album song car bike laptop phone camera guitar boat series podcast watch keyboard`),
	}

	// leads give the type of the name after a verb, or after a verb and its preposition.
	leads = map[string]token.Set{
		place: pairs(
			`live lives lived living born based located grew stay stayed staying holiday vacation arrived landed office
			house flat apartment hotel restaurant raised`, `in near`,
			`moved move moves moving went go going flew fly flying flight flights trip travel travelled traveled
			travelling traveling drove drive relocated relocating train back bus ferry road route emigrated
			heading headed returning miles km`, `to from`,
			`north south east west northeast northwest southeast southwest outskirts coast streets suburbs mayor
			residents population map`, `of`, `originally`, `from`,
			`visit visited visiting near downtown`, ``),
		org: pairs(
			`work works worked working job intern interned interning employed interview interviewed interviewing
			contract studied studies teaches`, `at for`,
			`joined joins joining founded cofounded co-founded acquired`, ``,
			`hired employed acquired`, `by`, `offer`, `from`, `bank banks insured merger merged`, `with`,
			`employee employees shares subsidiary headquarters chairman`, `of`, `stake shares invest invested`, `in`),
		project: pairs(`work works worked working lead progress`, `on`,
			`launch launched launching ship shipped shipping building maintains maintain`, ``),
		app: pairs(`use uses used using install installed uninstalled`, ``, `written built code codes coded notes`, `in with`,
			`switched switch switching migrated migrating upgraded upgrade`, `to from`),
		service: pairs(`hosted host hosts deployed deploy deploys runs`, `on to`, `subscribed subscribe subscribes`, `to`, `via`, ``),
		thing:   pairs(`read reading reads watched watching rewatching playing drives drive rides ride wears wear bought owns own`, ``),
	}
)

// pairs takes lists of verbs, each followed by a list of their prepositions, and
// returns every "verb preposition". With no prepositions it returns the verbs.
func pairs(lists ...string) token.Set {
	s := token.Set{}
	for i := 0; i < len(lists); i += 2 {
		for verb := range token.NewSet(lists[i]) {
			if lists[i+1] == "" {
				s[verb] = true
			}
			for preposition := range token.NewSet(lists[i+1]) {
				s[verb+" "+preposition] = true
			}
		}
	}
	return s
}

// typeHaving returns the type whose set has key. No key is in two sets.
func typeHaving(sets map[string]token.Set, key string) string {
	for typ, keys := range sets {
		if keys[key] {
			return typ
		}
	}
	return ""
}

// typeByContext returns the type that the words around a name suggest, or "".
func (r *nameReader) typeByContext(i, next int) string {
	j := i - 1
	if r.is(j, "the", "a", "an", "my", "our") {
		j--
	}
	noun := i - 1
	for noun > i-3 && r.is(noun, "called", "named", "is", ",") {
		noun--
	}
	for _, typ := range []string{
		typeHaving(kinds, r.key(noun)), r.typeByPredicate(next), typeHaving(leads, r.key(j-1)+" "+r.key(j)),
		typeHaving(kinds, r.key(next)), typeHaving(leads, r.key(j)),
	} {
		if typ != "" {
			return typ
		}
	}
	switch {
	case r.inState(next):
		return place
	case r.is(j, "of") && kinds[place][r.key(j-1)], r.is(next, ",") && r.types[r.key(next+1)] == place && r.is(j, "in", "from", "to", "of"):
		return place
	case r.roles[r.key(j-1)] && r.is(j, "at", "of"):
		return org
	case next == i+1 && r.isOrdinary(r.key(i)) && !r.given[r.key(i)] && !r.surnames[r.key(i)]:
	case personVerbs[r.key(next)], personBefore[r.key(i-1)],
		r.is(next, "'s") && (r.roles[r.key(next+1)] || r.is(next+1, "birthday", "wedding")):
		return person
	}
	return ""
}

// inState reports whether a state's code follows a name, as in "Dover, NH".
func (r *nameReader) inState(next int) bool {
	return r.is(next, ",") && stateCodes[r.key(next+1)] && isAcronym(r.at(next+1).text) && !r.allCapitals
}

// typeByPredicate reads "is my dentist" or ", a small town" after a name.
func (r *nameReader) typeByPredicate(next int) string {
	if !r.is(next, "is", "was", ",") || !r.is(next+1, "a", "an", "the", "my", "our", "his", "her") {
		return ""
	}
	typ := ""
	for j := next + 2; j < next+6 && r.at(j).lettered && !token.FunctionWords[r.key(j)]; j++ {
		if kind := typeHaving(kinds, r.key(j)); kind != "" {
			typ = kind
		} else if r.roles[r.key(j)] || token.Pets[r.key(j)] {
			typ = person
		}
	}
	return typ
}
