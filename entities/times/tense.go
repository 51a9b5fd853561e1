package times

import (
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A tense says which way a clause looks from the moment it was said.
type tense int

const (
	unknown tense = iota
	past
	present // a timetable or a general truth: "the lease ends in June"
	future
)

// sentenceCues are what a whole sentence says about the times in it.
type sentenceCues struct {
	habit    bool // it tells what happens as a rule
	schedule bool // it speaks of an appointment or a plan
	moves    bool // it changes a date
	reminds  bool
	able     bool // it tells what can be done, or how long that takes
}

var (
	// PastVerbs show the past tense without ending in -ed.
	PastVerbs = token.NewSet(`was were wasn weren did didn had hadn been went came got gave took made met saw said told left
		began bought brought built broke caught chose drank drove ate fell felt flew forgot found grew heard held kept
		knew lost paid ran rang rode sang sat sent slept sold spent spoke stood swam taught thought threw won woke wore
		wrote became born done gone seen taken given written quit tore hurt led lent drew stole ago`)
	notPast = token.NewSet(`need feed speed seed indeed proceed exceed succeed hundred shed weed breed embed tired excited
		interested worried red bed wed ted fred ahmed jared mohammed`)
	aheadVerbs = token.NewSet(`is are am isn aren has have starts begins ends expires opens closes arrives leaves lands ships
		launches renews runs goes comes flies moves turns start begin expire`)
	futureWords = token.NewSet(`will ll shall gonna remind reminder due upcoming coming tomorrow plan plans planning going
		want wants need needs must should hope hopes hoping intend intends aim aims promised let todo`)
	// After one of these, a word in -ed is a state or an adjective.
	stateMarkers = token.NewSet(`is are am m re be being get gets getting a an the my our your their so really very`)
	habitWords   = token.NewSet(`usually always often normally typically generally never sometimes regularly
		tends tend prefer prefers love loves likes hate hates enjoy enjoys favourite favorite`)
	scheduleWords = token.NewSet(`remind reminder meet meeting call appointment interview lunch dinner flight train pick
		schedule scheduled planned plan plans booked book set due deadline slated reserved ready launch release goal
		goals target budget rent trip wedding party tickets`)
	moveWords = token.NewSet(`rescheduled reschedule postponed postpone pushed push moved move changed shifted slipped bumped delayed`)
)

// InThePast reports whether a text has a verb in a past tense.
func InThePast(text string) bool {
	r := timeReader{timeWords: splitTimeWords(text)}
	for i := range r.words {
		// "Adopted a dog" opens with a verb, and "Shared drives are read-only" does not.
		adjective := i == 0 && !PastVerbs[r.word(0).text] && !r.word(1).capital &&
			!r.is(1, "a", "an", "the", "my", "our", "his", "her", "their", "to", "from", "in", "at", "with", "for", "up", "out")
		if r.tenseShown(i) == past && !adjective {
			return true
		}
	}
	return false
}

// markTenses gives each word the tense of the last verb before it in its
// sentence, or else of the first one after it.
func (r *timeReader) markTenses() {
	r.cues = make([]sentenceCues, r.word(len(r.words)-1).sentence+1)
	current, start := unknown, 0
	for i := range r.words {
		w := &r.words[i]
		if w.sentence != r.words[start].sentence {
			current, start = unknown, i
		}
		cues := &r.cues[w.sentence]
		cues.habit = cues.habit || habitWords[w.text] && !r.is(i+1, "to") && !r.is(i-1, "would", "d")
		cues.schedule = cues.schedule || scheduleWords[w.text]
		cues.moves = cues.moves || moveWords[w.text]
		cues.reminds = cues.reminds || r.is(i, "remind", "reminder")
		cues.able = cues.able || r.is(i, "can", "could", "takes", "runs", "finishes", "completes", "loads", "builds")

		shown := r.tenseShown(i)
		if current == unknown && shown != unknown {
			for j := start; j < i; j++ {
				r.words[j].tense = shown
			}
		}
		// "will have" is still the future, and "did we have" the past.
		if shown != unknown && (shown != present || current == unknown || !r.is(i, "have", "start", "begin", "expire")) {
			current = shown
		}
		w.tense = current
	}
}

// tenseShown returns the tense that word i is a sign of.
func (r *timeReader) tenseShown(i int) tense {
	w, before := r.word(i), r.word(i-1)
	participle := len(w.text) > 3 && strings.HasSuffix(w.text, "ed") && !notPast[w.text] &&
		(!w.capital || before.sentence != w.sentence)
	switch {
	case r.is(i, "won") && r.is(i+1, "'"), r.is(i, "agreed", "offered", "supposed", "arranged", "volunteered") && r.is(i+1, "to"):
		return future
	case r.is(i, "would", "d") && r.promised(i):
		return future
	case r.is(i, "got") && r.is(i-1, "ve", "have", "has", "s") && r.is(i+1, "a", "an", "to"):
		return present
	case futureWords[w.text]:
		// In "did we plan" and "was going", the auxiliary decides.
		if before.sentence == w.sentence && before.tense == past && (r.is(i-2, "did") || r.is(i-1, "was", "were", "the")) ||
			w.text == "due" && r.is(i+1, "to") {
			return unknown
		}
		return future
	case PastVerbs[w.text] || participle:
		if stateMarkers[before.text] || w.text == "sat" && w.capital {
			return unknown
		}
		return past
	case aheadVerbs[w.text], before.text == "'" && r.is(i, "m", "re"):
		return present
	}
	return unknown
}

// promised reports whether the "would" at word i is reported speech, as in "I told
// Jo I'd send it".
func (r *timeReader) promised(i int) bool {
	for j := max(0, i-6); j < i; j++ {
		if r.is(j, "told", "said", "promised") && r.words[j].sentence == r.words[i].sentence {
			return !r.is(i+1, "have", "been", "already") && !PastVerbs[r.word(i+1).text] && !strings.HasSuffix(r.word(i+1).text, "ed")
		}
	}
	return false
}

func (r *timeReader) sentence(i int) sentenceCues { return r.cues[r.words[i].sentence] }

// happensOnce reports whether the clause of word i tells of one event, so that an
// hour or a season in it is a particular one.
func (r *timeReader) happensOnce(i int) bool {
	cues, t := r.sentence(i), r.words[i].tense
	return !cues.habit && (cues.reminds || t == past || t == future)
}

// viewpointAt returns the viewpoint for a phrase that word i leads or begins.
func (r *timeReader) viewpointAt(i int) viewpoint {
	cues, t := r.sentence(i), r.words[i].tense
	switch {
	case r.is(i, "since", "back"):
		t = past
	case r.is(i, "for") && cues.schedule && r.usual != past, r.is(i, "to", "from", "until") && cues.moves && r.usual != past,
		cues.reminds && t != past, r.is(i, "due") && t != past:
		t = future
	case t == unknown:
		t = r.usual
	}
	return viewpoint{at: r.now, tense: t}
}
