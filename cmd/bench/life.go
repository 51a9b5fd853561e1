package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
)

// Each subject has things, what is done to them, and what can be the matter with them.
const subjects = `boiler,gutter,dishwasher,loft ladder,front door,radiator,skylight,fuse box,washing machine,garden fence,chimney,smoke alarm|repair,replace,inspect,paint,measure,insure|a slow leak,a loud rattle,rust,a missing part,damp,a cracked seal
billing service,search index,login page,nightly build,message queue,cache layer,staging cluster,schema migration,mobile app,load balancer,feature flag,audit log|deploy,roll back,refactor,profile,document,monitor|a memory leak,flaky tests,high latency,an expired certificate,a race condition,a broken dependency
blood test,knee scan,flu jab,inhaler,hearing aid,physio plan,allergy test,repeat prescription,eye exam,root canal,sleep study,blood pressure monitor|book,cancel,renew,postpone,pay for,ask about|a long waiting list,side effects,a lost referral,unclear results,a high fee,the wrong dose
night train,rental car,ferry ticket,hotel room,visa,window seat,travel insurance,campsite,walking tour,ski pass,airport transfer,city map|reserve,upgrade,refund,confirm,print,rebook|a strike,a double booking,bad weather,a missed connection,a hidden charge,an expired passport
tax return,pension fund,mortgage offer,credit card,savings bond,quarterly invoice,payroll run,expense claim,student loan,household budget,share option,standing order|file,review,approve,dispute,settle,forecast|a late fee,a rounding error,a missing receipt,rising interest,a duplicate payment,a fraud alert
sourdough loaf,lentil curry,birthday cake,tomato soup,wild salmon,mushroom risotto,plum jam,espresso blend,goat cheese,ramen broth,apple tart,olive oil|cook,freeze,order,taste,share,season|too much salt,a burnt crust,a nut allergy,a sour smell,small portions,a missing ingredient
cello,film camera,sketchbook,chess clock,pottery wheel,telescope,vinyl record,sewing machine,poetry collection,drum kit,board game,fountain pen|borrow,tune,sell,restore,practise with,lend|a snapped string,a scratch,dust,a worn strap,a stiff hinge,faded colours
road bike,tennis racket,climbing rope,kayak,running shoes,yoga mat,wetsuit,football kit,rowing machine,hiking boots,swim goggles,golf clubs|clean,try out,return,store,rent,donate|a puncture,a loose bolt,blisters,a torn seam,the wrong size,mould
lease,sales pitch,hiring plan,supplier contract,board report,brand guide,customer survey,patent filing,price list,press release,team offsite,training course|draft,sign,present,translate,negotiate,archive|a missed deadline,legal doubts,low morale,a tight budget,vague wording,a rival's offer
school play,maths homework,piano exam,science project,reading list,summer camp,nursery place,thesis chapter,field trip,language class,scholarship form,spelling test|prepare,rehearse,submit,mark,discuss,plan|stage fright,a timetable clash,a strict teacher,a lost notebook,too little time,a bad cold
rose bed,compost heap,apple tree,greenhouse,herb pots,beehive,lawn mower,bird feeder,water butt,tomato seedlings,hedge,fish pond|water,prune,move,cover,feed,photograph|slugs,late frost,drought,weeds,aphids,poor soil
greyhound's collar,cat flap,fish tank,rabbit hutch,horse blanket,parrot cage,dog food,vet bill,puppy class,flea treatment,litter tray,hamster wheel|buy,wash,check,swap,collect,fit|a bad smell,chew marks,a recall notice,a sharp edge,a price rise,a late delivery`

const (
	sayings = `WHO wants to VERB the THING in PLACE
WHO asked me to VERB the THING because of FAULT
Do not VERB the THING until MATE has dealt with FAULT
We agreed with FIRM to VERB the THING for SUM euros
The THING from FIRM had FAULT, so WHO will VERB it
I would rather VERB the THING in PLACE than put up with FAULT
WHO and MATE disagree on whether to VERB the THING
It costs about SUM euros to VERB a THING in PLACE, says WHO
WHO warned that FAULT is common when you VERB the THING
FIRM quoted SUM euros for the THING, reference CODE
Ask MATE before trying to VERB the THING; last time there was FAULT
WHO knows someone at FIRM who can VERB the THING`
	asides = `|||| on DATE| on DATE|, and the OTHER is next|, unlike the OTHER|. MATE is not convinced|. Ticket CODE has the details|, though the OTHER in PLACE matters more`
	asking = `What does WHO think about the THING?
Who can VERB the THING in PLACE?
Why did we have to VERB the THING for FIRST?
THING with FAULT
How much did FIRM want for the THING?
Was there a problem with the THING that WHO mentioned?
Is it worth trying to VERB the THING despite FAULT?
what happened with FIRST and the OTHER in PLACE
Did anyone VERB the THING in MONTH?`
)

// A life makes up memories and questions about them. A few people, places and firms come
// up all the time, and most seldom. Its first n memories are the same for any total.
type life struct {
	*rand.Rand
	given, surnames, places, firms []string
	subjects                       [][3][]string
	seen                           map[string]bool
	count                          int
}

func newLife(seed uint64) *life {
	title := func(list string) (names []string) {
		for _, name := range data.Words(list) {
			names = append(names, cases.Title(language.English).String(name))
		}
		rand.New(rand.NewPCG(1, 1)).Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
		return names
	}
	l := &life{Rand: rand.New(rand.NewPCG(seed, 1)), given: title("given-names"), surnames: title("surnames"), places: title("places"), firms: title("orgs"), seen: map[string]bool{}}
	for line := range strings.Lines(subjects) {
		parts := strings.Split(strings.TrimSpace(line), "|")
		l.subjects = append(l.subjects, [3][]string{strings.Split(parts[0], ","), strings.Split(parts[1], ","), strings.Split(parts[2], ",")})
	}
	return l
}

// rank draws from n by Zipf's law.
func (l *life) rank(n int) int { return min(n, int(math.Pow(float64(n+1), l.Float64()))) - 1 }

func (l *life) one(list []string) string { return list[l.IntN(len(list))] }

func (l *life) person(rank int) string {
	return l.given[rank%len(l.given)] + " " + l.surnames[(rank/len(l.given)+rank*7)%len(l.surnames)]
}

// saidAt is when the nth memory was said. One follows every five minutes.
func saidAt(n int) time.Time { return time.Date(2016, 1, 1, 0, 5*n, 0, 0, time.UTC) }

// fill returns a new text from one of some frames, and the names in it. size is how many
// memories there are by then.
func (l *life) fill(frames, tails string, size int) (string, []graph.Name) {
	for {
		frame := l.one(strings.Split(frames, "\n")) + l.one(strings.Split(tails, "|"))
		subject, day := l.subjects[l.IntN(len(l.subjects))], saidAt(l.IntN(size+1))
		who, people := l.person(l.rank(50+size/20)), 50+size/20
		var names []graph.Name
		for _, slot := range [][3]string{
			{"WHO", who, "person"}, {"MATE", l.person(l.rank(people)), "person"}, {"FIRST", strings.Fields(who)[0]},
			{"PLACE", l.places[l.rank(len(l.places))], "place"}, {"FIRM", l.firms[l.rank(len(l.firms))], "org"},
			{"THING", l.one(subject[0])}, {"OTHER", l.one(subject[0])}, {"VERB", l.one(subject[1])}, {"FAULT", l.one(subject[2])},
			{"SUM", fmt.Sprint(5 * (1 + l.rank(2000)))}, {"CODE", fmt.Sprint(1000 + l.IntN(90000))}, {"DATE", day.Format("2 January 2006")}, {"MONTH", day.Format("January 2006")},
		} {
			if strings.Contains(frame, slot[0]) && slot[2] != "" {
				names = append(names, graph.Name{Name: slot[1], Type: slot[2]})
			}
			frame = strings.ReplaceAll(frame, slot[0], slot[1])
		}
		if !l.seen[frame] {
			l.seen[frame] = true
			return frame, names
		}
	}
}

func (l *life) memory() (item, []graph.Name) {
	l.count++
	text, names := l.fill(sayings, asides, l.count)
	return item{ID: fmt.Sprint(l.count), Text: text, SaidAt: saidAt(l.count)}, names
}

// more returns n memories that might be told when there are size already.
func (l *life) more(n, size int) (items []item) {
	for l.count = size; len(items) < n; {
		it, _ := l.memory()
		it.ID = fmt.Sprint("more", len(l.seen))
		items = append(items, it)
	}
	return items
}

// questions are never the same twice.
func (l *life) questions(n, size int) (texts []string) {
	for range n {
		text, _ := l.fill(asking, "", size)
		texts = append(texts, text)
	}
	return texts
}
