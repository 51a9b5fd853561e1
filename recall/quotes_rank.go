package recall

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
)

// How quotes are ranked and cut off. docs/benchmarks.md says what these were chosen on.
const (
	quotePool    = 40 // turns
	proposalPool = 5
	// borrowed is the share of its neighbours' topicality that a turn gets, up to mostBorrowed.
	// Without that, the turns around an earlier asking of the same question would lead.
	borrowed, mostBorrowed = 0.8, 0.38
	// timelyBonus is for a turn about the time that a question about the user names.
	timelyBonus  = 0.1
	mostRequests = 5
)

// A quoteLead is a turn or a proposal that may be worth quoting.
type quoteLead struct {
	hit
	proposal string // if it is not empty, the document is a proposal's
	// topical says how much its words, or those next to it, bear on the question.
	topical          float32
	byNeighbours     bool // it is those that do, as when it answers a question
	onlyByNeighbours bool // and it answers none, so unless it points back it is on another matter
}

// topicality blends meaning and keywords, each from 0 to 1.
func topicality(meaning, keywords float32) float32 { return meaning + 0.35*min(keywords, 1) }

// leads returns the turns and proposals that bear on the question, best first.
func (qt *quoter) leads() []quoteLead {
	q := qt.question
	if q.blank {
		return qt.requests()
	}
	var leads []quoteLead
	for _, h := range qt.rankTurns(q, qt.turns, quotePool) {
		s := h.signals
		meaning, keywords := s[ownMeaning]/ownMeaning.weight(q), s[ownKeywords]/ownKeywords.weight(q)
		lead := quoteLead{hit: h, topical: topicality(meaning, keywords)}
		around := topicality(meaning+s[betterNeighbour]/betterNeighbour.weight(q), keywords+s[nearbyKeywords]/nearbyKeywords.weight(q))
		if lead.byNeighbours = borrowed*around > lead.topical; lead.byNeighbours && q.stance != language.Impersonal {
			lead.topical = max(lead.topical, min(borrowed*around, mostBorrowed))
		}
		lead.onlyByNeighbours = lead.byNeighbours && keywords == 0 && meaning < faintlyRelated && !qt.answers(h.doc)
		if q.stance == language.Impersonal && keywords == 0 {
			lead.topical *= borrowed // short texts are often near by chance
		}
		if q.timely(h.said, qt.turnOf[h.doc].about) && q.stance == language.Recalling {
			lead.topical += timelyBonus
		}
		leads = append(leads, lead)
	}
	leads = append(leads, qt.proposalLeads()...)
	slices.SortStableFunc(leads, func(a, b quoteLead) int { return byScore(a.hit, b.hit) })
	return leads
}

// answers reports whether a turn follows another speaker's question.
func (c *catalog) answers(d doc) bool {
	t := &c.turnOf[d]
	if t.before == noDoc {
		return false
	}
	before := &c.turnOf[t.before]
	return before.asks && (before.role != t.role || before.speaker != t.speaker)
}

// proposalLeads scores proposals as turns with no neighbours are. One is a single fact,
// so it is found where its turn, which talks of other things too, is not.
func (qt *quoter) proposalLeads() (found []quoteLead) {
	q := qt.question
	if qt.proposalTexts.live == 0 || !q.hasTopic() {
		return nil
	}
	texts := qt.proposalTexts.probe(q.spokenVector, q.baseline, q.spokenTerms)
	leads, done := texts.newLeads()
	defer done()
	texts.leadByKeywords(leads, ownKeywords.weight(q))
	for d := range texts.best(search{leads, ownMeaning.weight(q), proposalPool, nil, qt.admitsProposal}) {
		meaning, keywords := texts.meaning(d), texts.keywords(d)
		if len(found) == proposalPool {
			break
		}
		if !qt.admitsProposal(d) || !texts.relevant(d, meaning, keywords) {
			continue
		}
		h := hit{doc: d, said: texts.said[d], confidence: turnTrust, strength: 1}
		h.meaning, h.keywords, h.prior = ownMeaning.weight(q)*meaning, ownKeywords.weight(q)*keywords, statedPrior
		found = append(found, quoteLead{hit: h.scored(), proposal: qt.proposalOf[d].id, topical: topicality(meaning, keywords)})
	}
	return found
}

// statedPrior stands in for the signals that a turn gets for being a person's own statement.
const statedPrior = 0.15

// requests returns the newest proposals that the user asked to have remembered. With no
// message to go by, as when an assistant starts, those are what it should know.
func (qt *quoter) requests() (found []quoteLead) {
	for d := doc(len(qt.proposalOf) - 1); d >= 0 && len(found) < mostRequests; d-- {
		if qt.proposalOf[d].requested && qt.admitsProposal(d) {
			found = append(found, quoteLead{hit: hit{doc: d}, proposal: qt.proposalOf[d].id})
		}
	}
	return found
}

func (qt *quoter) admitsProposal(d doc) bool {
	p := &qt.proposalOf[d]
	if turn, stored := qt.catalog.turns[p.turn]; stored {
		return qt.filter.MayQuote(p.quoting) && qt.turns.admits(turn)
	}
	return p.id != "" && qt.filter.Sees(p.project, "") && qt.filter.MayQuote(p.quoting) && !qt.narrowed
}

// quotable narrows a sieve to the turns that may lead a quote: a person's, or when the
// question is about what it said, an assistant's.
func (qt *quoter) quotable(s *turnSieve) *turnSieve {
	return &turnSieve{s.among, func(d doc) bool {
		t := &qt.turnOf[d]
		return (t.role == graph.RoleUser || t.role == graph.RoleAssistant && qt.question.ofAssistant) && qt.filter.MayQuote(t.quoting) && !qt.isKnown(d) && s.admits(d)
	}}
}

// isKnown reports whether the model that asks has a turn already.
func (qt *quoter) isKnown(d doc) bool {
	t := &qt.turnOf[d]
	return t.thread == qt.asking && t.position >= qt.recentFrom || qt.known[qt.turnTexts.docs[d].digest]
}
