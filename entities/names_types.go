package entities

import "strings"

var (
	personVerbs = setOf(`said says told tells asked asks thinks thought wants wanted likes liked loves hates prefers
		lives lived works worked called calls mentioned suggested recommended agreed replied wrote married believes feels
		knows met manages leads reports joined moved studies teaches speaks eats drinks plays visited promised owes turns`)
	personBefore = setOf(`ask asked tell told met meet call email emailed text texted ping thank thanks dear hi hey hello
		married marry invite invited remind dating cc`)
	pets = setOf(`cat dog puppy kitten rabbit parrot horse hamster pet`)

	// kinds are the nouns that say what a name beside them is: "the Atlas project",
	// "a startup called Borel".
	kinds = map[string]set{
		project: setOf(`project initiative codename codenamed migration repo repository codebase rollout redesign rewrite milestone roadmap`),
		org:     setOf(`company startup firm agency client employer customer vendor charity bank band university school nonprofit supplier`),
		place:   setOf(`city town village restaurant cafe island lake river neighbourhood neighborhood district region hotel gym bar park`),
		app:     setOf(`app editor tool framework library language browser plugin ide database software terminal game`),
		service: setOf(`service platform api account subscription provider`),
		thing:   setOf(`book novel film movie album song car bike laptop phone camera guitar boat series podcast watch keyboard`),
	}

	// leads give the type of the name after a verb, or after a verb and its preposition.
	leads = map[string]set{
		place: pairs(`live lives lived living born based located grew stay stayed staying holiday vacation arrived landed office house flat apartment`, `in near`,
			`moved move moves moving went go going flew fly flying flight flights trip travel travelled traveled travelling traveling drove drive relocated relocating train back`, `to from`,
			`visit visited visiting near`, ``),
		org: pairs(`work works worked working job intern interned interning employed interview interviewed interviewing contract studied studies teaches`, `at for`,
			`joined joins joining founded cofounded co-founded acquired`, ``, `hired employed acquired`, `by`, `offer`, `from`, `bank banks insured`, `with`),
		project: pairs(`work works worked working lead progress`, `on`, `launch launched launching ship shipped shipping building maintains maintain`, ``),
		app: pairs(`use uses used using install installed uninstalled`, ``, `written built code codes coded notes`, `in with`,
			`switched switch switching migrated migrating upgraded upgrade`, `to from`),
		service: pairs(`hosted host hosts deployed deploy deploys runs`, `on to`, `subscribed subscribe subscribes`, `to`, `via`, ``),
		thing:   pairs(`read reading reads watched watching rewatching playing drives drive rides ride wears wear bought owns own`, ``),
	}
)

// pairs takes lists of verbs, each followed by a list of their prepositions, and
// returns every "verb preposition". With no prepositions it returns the verbs.
func pairs(lists ...string) set {
	s := set{}
	for i := 0; i < len(lists); i += 2 {
		for verb := range setOf(lists[i]) {
			if lists[i+1] == "" {
				s[verb] = true
			}
			for preposition := range setOf(lists[i+1]) {
				s[verb+" "+preposition] = true
			}
		}
	}
	return s
}

// typeHaving returns the type whose set has key. No key is in two sets.
func typeHaving(sets map[string]set, key string) string {
	for typ, keys := range sets {
		if keys[key] {
			return typ
		}
	}
	return ""
}

// typeOf returns the type of c from the firmest evidence there is: the user's
// graph, the words that introduce it, the lists, its own words, then its context.
func (r *nameReader) typeOf(c candidate) (typ string, guessed bool) {
	if typ, ok := r.known(c.Name); ok && typ != "" {
		return typ, false
	}
	i, next := c.first, c.next
	first, last := r.key(i), r.key(next-1)
	listed, context := r.types[r.phrase(i, next)], r.typeByContext(i, next)
	switch {
	case r.is(i-1, "project", "codename", "codenamed") || r.is(next, "project") && (listed == "" || listed == place || r.isOrdinary(first)):
		return project, false
	case r.introducesPerson(i) && (listed == "" || r.given[first] || !r.is(i-1, ",", "is")):
		return person, false
	case listed != "" && r.given[first] && next == i+1 && (context == person || context == "" && r.is(next, "'s", "is", "and") && listed != place):
		return person, false
	case listed == service && context == org:
		return org, false
	case listed == org && context == thing && r.is(i-1, "a", "an"):
		return thing, false
	case listed != "":
		return listed, false
	}
	if typ := r.typeByHead(i, next); typ != "" {
		return typ, false
	}
	maker := r.types[first]
	switch {
	case r.given[first] && (next > i+1 || context != place && context != org && context != project || !r.isOrdinary(first) && !r.is(i-1, "in", "at")):
		return person, false
	case next > i+1 && maker == org && (r.types[last] == app || r.types[last] == service):
		return r.types[last], false
	case next > i+1 && maker == org && (context == app || context == service):
		return context, false
	case next > i+1 && maker == org && r.types[last] == place:
		return org, false
	case next > i+1 && maker == org:
		return thing, false
	case next > i+1 && maker != "" && maker != place:
		return maker, false
	case context != "":
		return context, false
	case r.surnames[last]:
		return person, false
	}
	return r.guessType(i, next), true
}

// introducesPerson reports whether a title or a role comes before word i: "Dr
// Okafor", "my sister, Ines", "our cat is called Miso".
func (r *nameReader) introducesPerson(i int) bool {
	if honorifics[r.key(i-1)] || titles[r.key(i-1)] && r.at(i-1).capital {
		return true
	}
	j := i - 1
	for j > i-4 && r.is(j, ",", "is", "named", "called", "name", "'s") {
		j--
	}
	return r.roles[r.key(j)] && !r.is(j, "editor", "agent", "assistant") && !r.is(j-1, "password", "package") || pets[r.key(j)]
}

// typeByHead returns the type that a word within the name gives it.
func (r *nameReader) typeByHead(i, next int) string {
	if next == i+1 {
		return ""
	}
	for j := i + 1; j < next; j++ {
		if r.is(j, "of", "for") {
			return r.heads[r.key(j-1)]
		}
	}
	last := r.key(next - 1)
	if r.surnames[last] && r.given[r.key(i)] && next == i+2 { // Linda Park
		return person
	}
	if typ := r.heads[last]; typ != "" {
		return typ
	}
	return r.heads[r.key(i)]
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
	case r.roles[r.key(j-1)] && r.is(j, "at", "of"):
		return org
	case personVerbs[r.key(next)], personBefore[r.key(i-1)], r.is(next, "'s") && (r.roles[r.key(next+1)] || r.is(next+1, "birthday", "wedding")):
		return person
	}
	return ""
}

// typeByPredicate reads "is my dentist" or ", a small town" after a name.
func (r *nameReader) typeByPredicate(next int) string {
	if !r.is(next, "is", "was", ",") || !r.is(next+1, "a", "an", "the", "my", "our", "his", "her") {
		return ""
	}
	typ := ""
	for j := next + 2; j < next+6 && r.at(j).lettered && !functionWords[r.key(j)]; j++ {
		if kind := typeHaving(kinds, r.key(j)); kind != "" {
			typ = kind
		} else if r.roles[r.key(j)] || pets[r.key(j)] {
			typ = person
		}
	}
	return typ
}

// guessType goes by the shape of a name and the small word before it.
func (r *nameReader) guessType(i, next int) string {
	w, last := r.at(i), r.key(next-1)
	ordinary := r.isOrdinary(last) || r.isOrdinary(w.key)
	switch {
	case hasSuffix(last, ".com", ".io", ".ai", ".org", ".net"):
		return service
	case hasSuffix(last, ".js", "db", "sql") || hasInnerCapital(w.text) && !strings.HasPrefix(w.key, "mc") && !strings.Contains(w.key, "'"):
		return app
	case isAcronym(w.text) && !strings.Contains(w.text, "."):
		return org
	case anyByte(r.phrase(i, next), isDigit), r.is(i-1, "a", "an", "my"):
		return thing
	case r.is(i-1, "in", "near", "around"), hasSuffix(last, "ville", "burg", "shire", "stan", "polis", "mouth", "chester"):
		return place
	case r.is(i-1, "at", "from") && !r.is(next, "'s"), r.is(i-1, "the"), ordinary && next > i+1:
		return org
	case ordinary:
		return thing
	}
	return person
}
