package compare

import (
	"strings"

	"github.com/hyphel-memory/hyphel/data"
)

// The small words of English, by their text.
var (
	copulas     = texts(`am is are was were be been being`)
	auxiliaries = texts(`am is are was were be been being has have had do does did will shall can must should may might could would`)
	pronouns    = texts(`i we you he she it they there this that these those someone somebody everyone nobody`)
	determiners = texts(`a an the my our your his her its their 's some any every each per this that these those another both all own`)
	negations   = texts(`not never no neither nor`)
	// The words that join or lead a clause count as prepositions when they lead a part of one.
	prepositions = texts(`in at on to for from with without by of as about into onto over under near behind inside outside
		above below beside between through via during after before until till since when whenever while if unless except
		around than insteadof named within across`)
	adverbs = texts(`now just recently currently still also too again anymore always usually often sometimes really very
		actually finally already mostly mainly only officially absolutely definitely generally normally typically quite
		so pretty please back instead formerly usedto lately almost maybe probably even ever yet then completely totally truly
		permanently successfully temporarily occasionally fully strongly much up approximately roughly exclusively alltime absolute`)  //nolint:misspell // scan drops hyphens

	changeWords   = texts(`now anymore again instead recently lately finally actually`)
	additiveWords = texts(`also too another other additional additionally extra secondary sometimes occasionally second side`)
	// unrealWords mark what is only hoped for, guessed or reported, wherever they stand.
	unrealWords = texts(`might could would maybe perhaps probably possibly almost hopefully someday supposedly allegedly
		apparently suppose imagine pretend hypothetically whether rumour rumor`)
	// briefWords tie a clause to one occasion.
	briefWords = texts(`today tonight yesterday tomorrow temporarily`)
	pastWords  = texts(`formerly usedto former previous previously originally`)
	// openers may lead a sentence without being part of it.
	openers = texts(`actually update correction fyi btw oh ok okay well so and but yes note remember anyway sorry news`)

	foreignWords = texts(`ich und ist nicht der das ein eine mein meine wir sie bei auf jetzt wohne wohnt je nous est les
		une mon pas dans avec chez suis à j'habite yo es una mi ahora vivo vive en el por que muy eu não em um uma meu
		minha moro sono il di che non ik het een niet mijn jag och är jeg og er på nie jest się w na`)

	givenNames = setOf(data.Words("given-names"))
	roles      = setOf(data.Words("roles"))
	places     = setOf(data.Words("places"))
)

var clitics = map[string]string{"s": "'s", "m": "am", "re": "are", "ve": "have", "ll": "will", "d": "would"}

var contractions = wordings(`can not: can't, cannot; will not: won't; it is: it's; he is: he's; she is: she's;
	that is: that's; there is: there's; oclock: o'clock; i am: im; do not: dont; does not: doesnt; is not: isnt; are not: arent; did not: didnt;
	have not: havent; has not: hasnt; i have: ive; can not: cant`)

// idioms maps a wording of up to four words to the one that the rules know. An
// underscore is no words at all.
var idioms = wordings(`
	not anymore: no longer, no more; anymore: any more, any longer; never: no way;
	now: these days, nowadays, from now on, going forward, as of now, as of today, as of this morning, as of this week, starting today, from here on, in future, from today, henceforth, effective immediately;
	currently: right now, at the moment, at present; temporarily: for now, for a few days, for a while, for the week, for the weekend, for the time being;
	also: as well, in addition, on the side, one of; and: as well as, &; insteadof: instead of, rather than, in place of;
	usedto: used to; formerly: as a child, as a kid, when i was, in the past, back then, years ago, growing up;
	someday: one day; _: a lot, at all, by profession, for a living, for good, a bit, of course, dr ., dr, mr ., mr, mrs ., mrs, ms ., turns out, in full;
	actually: change of plan, change of plans, scratch that; manager: line manager, direct manager; contact: point of contact;
	netherlands: holland; alone: on my own, on his own, on her own, on their own, by myself, by himself, by herself;
	will: am going to, is going to, are going to, about to; must: have to, has to; prefer: would rather, would prefer;
	quit: gave up, given up, give up, dropped out of, dropped out, cut out, came off, walked away from, gave up on, given up on,
		pulled out of, backed out of, stepped back from, withdrew from, am done with, is done with, are done with;
	submitted: handed in, turned in, sent off; abandoned: decided against, shelved; closed: shut down, wound down, wound up; joined: signed up at, signed up with;
	resigned: stepped down, stood down, handed in my notice; fired: laid off, let go, made redundant;
	sold: got rid of, gave away, given away, traded in, threw out, threw away;
	separated: broke up, broken up, split up, got divorced, divorced; died: passed away; cancelled: called off, canceled, did not renew;
	started: took up, taken up, picked up, began, begun; settled: paid off, paid back, repaid; recovered: got over, gotten over;
	increased: went up, gone up, put up, bumped up, scaled up, upped, turned up; increased to: rose to; is: takes place;
	enabled: turned on; disabled: turned off; reduced: went down, gone down, scaled down, scaled back, brought down, turned down, came down, cut down, cut back;
	moved: pushed back, put back, brought forward, moved up, moved down, moved back, moved over, moved house, switched over, went over, gone over; left: moved out of, moved away from;
	now leads: took over, has taken over, have taken over; is now: took over as, has taken over as; leads: is in charge of, is responsible for, heads up;
	is now: has become, have become, became, just turned, has turned; hate: can not stand, can not bear;
	likes: is a fan of, am a fan of, is a big fan of, am a big fan of, is into, am into, is fond of, am fond of;
	not like: am not a fan of, is not a fan of; dating: going out with, in a relationship with;
	fulltime: full time; parttime: part time; timezone: time zone; surname: last name, family name; name: first name;
	email: email address; phone number: mobile number, cell number, telephone number; occupation: job title; birthday: date of birth;
	paused: on hold; ongoing: in progress, under way; nightowl: night owl; earlybird: morning person, early bird, early riser;
	remotely: from home; onsite: on site, in person; unemployed: out of work, between jobs; oncall: on call;
	online: back up, up and running; offline: out of service; broken: out of order; soldout: sold out, out of stock; available: in stock;
	near: next to, close to; from: out of; 1 time: once; 2 times: twice; 12:00: noon, midday; 24:00: midnight; 30 minutes: half an hour;
	daily: every day, each day, every single day; nightly: every night; weekly: every week; monthly: every month; hourly: every hour;
	yearly: every year, annually; fortnightly: every other week, biweekly, every two weeks; quarterly: every quarter;
	gcp: google cloud, google cloud platform; aws: amazon web services; personal best: pb, personal record;
	uk: united kingdom, britain, great britain; usa: united states; nyc: new york city, new york`)

// wordings reads "usual: other, other; usual: other" into a map from each other
// wording to the words of the usual one.
func wordings(table string) map[string][]string {
	m := map[string][]string{}
	for row := range strings.SplitSeq(table, ";") {
		usual, others, _ := strings.Cut(row, ": ")
		for other := range strings.SplitSeq(others, ",") {
			m[strings.TrimSpace(other)] = strings.Fields(strings.ReplaceAll(usual, "_", ""))
		}
	}
	return m
}

// isContent reports whether a word says something of its own.
func isContent(w word) bool {
	t := w.text
	return w.kind != mark && t != "and" && t != "or" && t != "but" &&
		!auxiliaries[t] && !determiners[t] && !prepositions[t] && !adverbs[t] && !negations[t] || w.kind == day
}
