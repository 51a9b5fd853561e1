package recall

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// shortestLine is about the length of a line with a date, a speaker and a few words.
const shortestLine = 60

// A quoting asks for the quotes that bear on a question.
type quoting struct {
	question *question
	filter   Filter
	// The model that asks has the last turns of its conversation, these texts, and these memories.
	conversation string
	texts        []string
	memories     []string

	room, most int // characters of lines, and quotes apart from their neighbours
	explain    bool
}

// A quoter chooses the quotes for one question.
type quoter struct {
	*catalog
	reader   graph.Reader
	frame    settings.Frame
	filter   *audience.Filter
	question *question
	cutter   cutter

	turns      *turnSieve
	narrowed   bool // by a filter, which only turns can pass
	asking     *thread
	recentFrom int             // the first position in it that the model has
	known      map[uint64]bool // digests of the texts that it has

	room   int
	chosen []Quote
	used   map[string]bool // turns and proposals
}

// quotes returns what was said on a question, oldest first.
func (c *catalog) quotes(r graph.Reader, f settings.Frame, q quoting) ([]Quote, error) {
	if !*f.Quotes || c.turnTexts.live+c.proposalTexts.live == 0 || q.filter.onlyMemories() {
		return nil, nil
	}
	s, err := c.sieve(r, f, q.filter)
	if err != nil {
		return nil, err
	}
	asked := *q.question
	asked.forQuotes, asked.stance = true, c.stanceOf(&asked)
	qt := &quoter{
		catalog: c, reader: r, frame: f, filter: c.filter(r, audience.Of(f).For(audience.Prompting)), question: &asked,
		cutter: newCutter(q.question, q.memories), narrowed: s.timed() || s.Entity != "",
		asking: c.threads[q.conversation], known: map[uint64]bool{}, room: q.room, used: map[string]bool{},
	}
	if qt.asking != nil {
		qt.recentFrom = c.turnOf[qt.asking.last].position + 1 - f.HistoryMessages
	}
	for _, text := range q.texts {
		qt.known[shortDigest(graph.Digest(AsLogged(text)))] = true
	}
	qt.turns = qt.quotable(c.turnSieve(&s, ""))
	if err := qt.choose(q.most, q.explain); err != nil {
		return nil, err
	}
	slices.SortFunc(qt.chosen, oldestFirst)
	return qt.chosen, nil
}

// choose takes leads in order while there is room. It takes none unless one that may be
// shown is topical enough, so an unrelated message gets no quotes.
func (qt *quoter) choose(most int, explain bool) error {
	bar, leads := qt.barFor(qt.question), qt.leads()
	first, err := qt.mostTopical(leads, bar.some)
	if first == nil {
		return err
	}
	if first.topical < bar.all {
		qt.room = min(qt.room, fewLines)
	}
	if first.topical < convincing && bar.some > 0 {
		most = min(most, mostGuesses)
	}
	least := bar.straggler * min(first.topical, fullyTopical)
	for _, lead := range leads {
		if most == 0 || qt.room < shortestLine {
			break
		}
		if lead.topical < least {
			continue
		}
		group, _, err := qt.group(lead)
		if err != nil {
			return err
		}
		if len(group) == 0 {
			continue
		}
		if group[0].score = lead.score; explain {
			group[0].explain = lead.explain()
		}
		if qt.add(group) {
			most--
		}
	}
	return nil
}

// mostTopical returns the most topical lead that states something which may be shown, even
// if a memory says the same, or nil if none reaches least.
func (qt *quoter) mostTopical(leads []quoteLead, least float32) (*quoteLead, error) {
	for _, lead := range slices.SortedStableFunc(slices.Values(leads), func(a, b quoteLead) int { return cmp.Compare(b.topical, a.topical) }) {
		if lead.topical < least {
			break
		}
		if _, said, err := qt.group(lead); err != nil {
			return nil, err
		} else if said {
			return &lead, nil
		}
	}
	return nil, nil
}

// group returns a lead's quote, and after it those that it needs to make sense. said is
// false if the lead is withheld, or states nothing.
func (qt *quoter) group(lead quoteLead) (group []Quote, said bool, err error) {
	if lead.proposal != "" {
		return qt.proposalGroup(lead.proposal)
	}
	return qt.turnGroup(lead, AsSaid, "")
}

// proposalGroup quotes a proposal's turn, if that has the same words, and else the proposal.
func (qt *quoter) proposalGroup(id string) (group []Quote, said bool, err error) {
	p, found, err := proposals.Get(qt.reader, id)
	if !found {
		return nil, false, err
	}
	if shown, err := qt.filter.Proposal(p.Proposal); !shown {
		return nil, false, err
	}
	reason := AsProposed
	if p.Requested {
		reason = AsRequested
	}
	quote := Quote{Text: AsData(p.Content), Role: graph.RoleAssistant, Speaker: p.Source.Agent, SaidAt: p.SaidAt, Reason: reason, Proposal: id}
	if d, stored := qt.catalog.turns[p.Source.Turn]; stored {
		t, _, err := graph.Lookup(qt.reader.Turn(p.Source.Turn))
		if err != nil {
			return nil, false, err
		}
		if qt.cutter.says(t.Content, p.Content) {
			return qt.turnGroup(quoteLead{hit: hit{doc: d}}, reason, p.Content)
		}
		quote.Role, quote.Speaker, quote.Conversation, quote.Turn, quote.position = t.Role, t.Speaker, t.Conversation, t.ID, t.Position
	}
	if len(quote.Text) > longestPassage || qt.cutter.isKnown(qt.cutter.read.Read(p.Content, false)) {
		return nil, true, nil
	}
	return []Quote{quote}, true, nil
}

// turnGroup quotes a turn. focus is a text that its passage must cover, or is empty.
func (qt *quoter) turnGroup(lead quoteLead, reason Reason, focus string) (group []Quote, said bool, err error) {
	d, size := lead.doc, passageSize
	if len(qt.chosen) < 2 || qt.turnOf[d].role == graph.RoleAssistant {
		size = longestPassage
	}
	if len(qt.chosen) == 0 { // the best quote is cut to the room, and not passed over
		size = max(neighbourSize, min(size, qt.room-shortestLine))
	}
	quote, p, err := qt.quote(d, reason, size, focus)
	if err != nil || p.text == "" || isSmallTalk(p.text) || lead.onlyByNeighbours && !p.leansBack && !p.bare || p.onlyAsks && qt.question.hasTopic() && !qt.question.recollects {
		return nil, p.states, err
	}
	before, err := qt.leadUp(d, p, lead.byNeighbours && len(p.text) < neighbourSize/2)
	if err != nil {
		return nil, false, err
	}
	after, err := qt.corrections(d)
	return slices.Concat([]Quote{quote}, before, after), true, err
}

// quote cuts a passage from what may be shown of a turn. Its text is empty if there is none.
func (qt *quoter) quote(d doc, reason Reason, size int, focus string) (Quote, excerpt, error) {
	t, found, err := graph.Lookup(qt.reader.Turn(qt.turnOf[d].id))
	if !found {
		return Quote{}, excerpt{}, err
	}
	view, err := qt.filter.Part(t, qt.cutter.region(t.Content))
	if err != nil {
		return Quote{}, excerpt{}, err
	}
	p := qt.cutter.cut(t, view, size, focus)
	return Quote{Text: AsData(p.text), Role: t.Role, Speaker: t.Speaker, SaidAt: t.SaidAt, Reason: reason, Conversation: t.Conversation, Turn: t.ID, position: t.Position}, p, nil
}

// add takes a group whole or not at all, less the quotes that are chosen already.
func (qt *quoter) add(group []Quote) bool {
	if i := slices.IndexFunc(qt.chosen, func(q Quote) bool { return q.Turn != "" && q.Turn == group[0].Turn }); i >= 0 && qt.chosen[i].Reason != AsRequested &&
		(group[0].Reason == AsRequested || group[0].Reason == AsProposed) {
		qt.chosen[i].Reason = group[0].Reason // which says more
	}
	group = slices.DeleteFunc(group, func(q Quote) bool { return qt.used[q.Turn+q.Proposal] })
	// Of the same words said twice, the later date is the one that a change is judged by.
	if len(group) == 1 {
		if i := slices.IndexFunc(qt.chosen, func(q Quote) bool { return q.Speaker == group[0].Speaker && strings.EqualFold(q.Text, group[0].Text) }); i >= 0 {
			if oldestFirst(qt.chosen[i], group[0]) > 0 {
				return false
			}
			qt.room += qt.size(qt.chosen[i])
			qt.chosen = slices.Delete(qt.chosen, i, i+1)
		}
	}
	size := 0
	for _, q := range group {
		size += qt.size(q)
	}
	if size == 0 || size > qt.room {
		return false
	}
	for _, q := range group {
		qt.used[q.Turn+q.Proposal] = true
	}
	qt.room, qt.chosen = qt.room-size, append(qt.chosen, group...)
	return true
}

func (qt *quoter) size(q Quote) int { return utf8.RuneCountInString(q.line(qt.frame.Now.Location())) }
