package compare

import (
	"strings"

	"github.com/hyphel-memory/hyphel/internal/terms"
)

// The verbs that tell of a change, which count in the past tense too.
const (
	// movingList takes "to": the subject or the object has a new value.
	movingList = `move relocate switch change migrate upgrade downgrade rename reschedule postpone delay push extend shorten
		increase raise reduce decrease cut lower drop grow shrink rise fall bump update set promote demote transfer shift
		convert reassign rebrand swap trade replace revise adjust double halve
		scale port slip defer expand trim boost climb reset redirect rewrite relicense`
	// endingList ends the subject's tie to the object.
	endingList = `stop quit leave sell cancel drop abandon ditch resign retire fire finish complete graduate outgrow recover
		uninstall unsubscribe discontinue decommission remove delete close lose return settle separate end die scrap
		deprecate donate rehome revoke expire lapse heal terminate dissolve`
	// startingList begins such a tie.
	startingList = `start join buy adopt get take accept land find hire marry enrol enroll turn go learn resume`
)

var verbWords = texts(movingList + " " + endingList + " " + startingList + ` live reside stay work study teach like love hate
	dislike enjoy adore detest prefer want need use own have drive ride play speak know eat drink smoke wear read write run
	lead manage head maintain report meet open begin leave arrive depart cost weigh earn pay owe charge make keep give
	call send ask answer reply respond avoid allow forbid ban require support depend listen serve host store deploy ship
	build test commit merge review wake sleep walk cycle commute travel fly swim train practise practice attend belong
	volunteer rent bank shop cook watch follow hold contain include last happen occur sit park date see visit think hope
	plan wish consider believe say tell remind help handle feel look seem spend save come put show format sign share
	accept retry log point connect back subscribe coach mentor supervise employ fail pass break base locate`)

var (
	verbs         = stems(strings.Join(keys(verbWords), " "))
	movingVerbs   = stems(movingList)
	endingVerbs   = stems(endingList)
	irregularPast = texts(`was were had did went gone got gotten took taken left sold bought found lost quit cut set fell
		grew grown rose risen outgrew outgrown ran ate eaten drank drove driven rode met made gave given kept paid sent
		spent slept woke wore wrote written rewrote rewritten built held led said told thought felt came saw seen flew
		flown swam spoke knew taught broke won born done shut`)

	// likeVerbs say "not like", and banVerbs "not allow".
	hateVerbs = stems(`hate dislike detest loathe despise`)
	banVerbs  = stems(`ban forbid forbidden prohibit disallow`)
	// unrealVerbs take a hope, a plan or someone's words.
	unrealVerbs = stems(`hope wish plan consider think dream wonder intend aim say claim tell suggest propose ask try apply interview expect`)
	// measureVerbs are followed by an amount, not by an identifier.
	measureVerbs = stems(`weigh earn cost pay owe charge make turn take score last spend have`)
	// lastingVerbs stay true when the subject gives the object up, and hold of many objects at once.
	lastingVerbs = stems(`like know speak born want remember understand miss recommend admire visit`)
	// manyVerbs hold of many objects at once, so that another object is no change.
	manyVerbs = stems(`like know speak want have own play learn read watch support depend eat need include contain follow
		collect volunteer teach visit see meet remind offer accept manage mentor make write cook sell allow give handle ship deliver
		integrate export import cover serve grow stock operate`)
	// holdingVerbs end when the object is sold, left or given up.
	holdingVerbs = stems(`be have own drive ride use work live play take attend go study learn read watch subscribe belong rent
		host run deploy bank pay owe drink eat smoke wear do practise volunteer lead manage train see keep write store
		build commute teach coach sing shop track base prefer`)
	// soleVerbs have one object at a time, and mostlySoleVerbs usually do.
	soleVerbs       = stems(`call name host locate assign park major title schedule hold headquarter`)
	mostlySoleVerbs = stems(`drive bank commute store keep write build run deploy study attend go meet sit point power lead
		manage own maintain ride insure`)
	leadingVerbs = stems(`lead head manage run own maintain chair handle`)
	// lightWords may be there or not when a number or a time is given for a thing.
	lightWords = stems(`i be become have do due date deadline time start begin schedule set plan happen hold take place run
		cost price pay go get make total size number count amount limit use need new current currently expect`)
)

// synonyms maps a stem to the stem that stands for all of its group. A group
// holds only words that can take each other's place in a remembered fact.
var synonyms = func() map[string]string {
	usual := map[string]string{}
	for group := range strings.FieldsSeq(`like/love/enjoy/adore leave/left live/reside have/has/had be/is/am/are/was/were/been
		do/does/did/done rewrite/rewrote/rewritten outgrow/outgrew/outgrown rise/rose/risen allow/permit i/me/we/us/myself
		boss/supervisor doctor/physician/gp lawyer/attorney/solicitor flat/apartment film/movie phone/mobile/cellphone/smartphone
		child/kid/kids bike/bicycle car/vehicle answer/reply/response/respond short/brief/concise/terse/succinct
		long/lengthy/verbose/detailed big/large small/little postgres/postgresql kubernetes/k8s javascript/js repo/repository
		database/db production/prod config/configuration app/application mode/theme afraid/scared/frightened
		salary/wage/earn kg/kilo/kilogram km/kilometre/kilometer pound/lb/lbs/gbp dollar/usd euro/eur
		occupation/profession/job/role/position soccer/football grey/gray color/colour holiday/vacation autumn/fall maximum/max minimum/min
		collect/collection subscribe/subscription grandmother/grandma grandfather/grandpa fiance/fiancee/fiancé/fiancée`) {
		words := strings.Split(group, "/")
		for _, w := range words {
			usual[terms.Stem(w)] = terms.Stem(words[0])
		}
	}
	return usual
}()

func keys(s set) []string {
	list := make([]string, 0, len(s))
	for key := range s {
		list = append(list, key)
	}
	return list
}

func isVerb(w word) bool { return w.kind == plain && verbs[w.term] && !derived(w.text) }

// derived reports whether a word is a noun that shares its stem with a verb, as "manager" does.
func derived(text string) bool {
	if verbWords[text] || verbWords[strings.TrimSuffix(text, "s")] {
		return false
	}
	for _, suffix := range []string{"er", "or", "ment", "ion", "ence", "ance", "al", "ee", "ly", "ful", "able"} {
		if strings.HasSuffix(strings.TrimSuffix(text, "s"), suffix) {
			return true
		}
	}
	return false
}

func isPast(w word) bool {
	return irregularPast[w.text] || len(w.text) > 3 && strings.HasSuffix(w.text, "ed") && !strings.HasSuffix(w.text, "eed")
}

func isGerund(w word) bool { return len(w.text) > 4 && strings.HasSuffix(w.text, "ing") }

func endsInS(text string) bool { return strings.HasSuffix(text, "s") && !strings.HasSuffix(text, "ss") }

func inflected(w word) bool { return endsInS(w.text) || isPast(w) }
