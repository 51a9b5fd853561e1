package quote

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall/rank"
)

// How quotes are ranked and cut off. docs/benchmarks.md says what these were chosen on.
const (
	Pool         = 40 // turns
	proposalPool = 5
	// borrowed is the share of its neighbours' topicality that a turn gets, up to mostBorrowed.
	// Without that, the turns around an earlier asking of the same question would come first.
	borrowed, mostBorrowed = 0.8, 0.38
	// timelyBonus is for a turn about the time that a question about the user names.
	timelyBonus  = 0.1
	mostRequests = 5
)

// A candidate is a turn or a proposal that may be worth quoting.
type candidate struct {
	rank.Hit
	proposal string // if it is not empty, the document is a proposal's
	changes  bool   // it was found by what it changes
	// topical says how much its words, or those next to it, bear on the question.
	topical          float32
	byNeighbours     bool // it is those that do, as when it answers a question
	onlyByNeighbours bool // and it answers none, so unless it points back it is on another matter
}

// topicality blends meaning and keywords, each from 0 to 1.
func topicality(meaning, keywords float32) float32 { return meaning + 0.35*min(keywords, 1) }

// candidates returns the turns and proposals that bear on the question, best first.
func (qt *quoter) candidates() ([]candidate, error) {
	q := qt.question
	if q.Blank {
		return qt.requests(), nil
	}
	var found []candidate
	for _, h := range rank.Turns(qt.Catalog, q, qt.matcher, Pool) {
		s := h.Signals
		meaning, keywords := s[rank.OwnMeaning]/rank.OwnMeaning.Weight(q), s[rank.OwnKeywords]/rank.OwnKeywords.Weight(q)
		cand := candidate{Hit: h, topical: topicality(meaning, keywords)}
		around := topicality(meaning+s[rank.BetterNeighbour]/rank.BetterNeighbour.Weight(q), keywords+s[rank.NearbyKeywords]/rank.NearbyKeywords.Weight(q))
		if cand.byNeighbours = borrowed*around > cand.topical; cand.byNeighbours && q.Stance != language.Impersonal {
			cand.topical = max(cand.topical, min(borrowed*around, mostBorrowed))
		}
		cand.onlyByNeighbours = cand.byNeighbours && keywords == 0 && meaning < corpus.FaintlyRelated && !qt.AnswersQuestion(h.Doc)
		if q.Stance == language.Impersonal && keywords == 0 {
			cand.topical *= borrowed // short texts are often near by chance
		}
		if q.Timely(h.Said, qt.TurnOf[h.Doc].About) && q.Stance == language.Recalling {
			cand.topical += timelyBonus
		}
		found = append(found, cand)
	}
	found = append(found, qt.proposalCandidates()...)
	slices.SortStableFunc(found, bestFirst)
	followed, err := qt.followed(found)
	found = append(found, followed...)
	slices.SortStableFunc(found, bestFirst)
	return qt.withChanges(found), err
}

func bestFirst(a, b candidate) int { return rank.ByScore(a.Hit, b.Hit) }

// proposalCandidates scores proposals as turns with no neighbours are. One is a single fact,
// so it is found where its turn, which talks of other things too, is not.
func (qt *quoter) proposalCandidates() (found []candidate) {
	q := qt.question
	if qt.ProposalTexts.Live == 0 || !q.HasTopic() {
		return nil
	}
	texts := qt.ProposalTexts.Query(q.SpokenVector, q.Baseline, q.SpokenTerms)
	bounds, done := texts.NewBounds()
	defer done()
	texts.AddKeywordBounds(bounds, rank.OwnKeywords.Weight(q))
	for d := range texts.Best(corpus.Search{Bounds: bounds, Weight: rank.OwnMeaning.Weight(q), Limit: proposalPool, Admit: qt.admitsProposal}) {
		meaning, keywords := texts.Similarity(d), texts.BM25(d)
		if len(found) == proposalPool {
			break
		}
		if !qt.admitsProposal(d) || !texts.Relevant(d, meaning, keywords) {
			continue
		}
		h := rank.Hit{Doc: d, Said: texts.Said[d], Confidence: rank.TurnTrust, Strength: 1}
		h.Meaning, h.Keywords, h.Prior = rank.OwnMeaning.Weight(q)*meaning, rank.OwnKeywords.Weight(q)*keywords, statedPrior
		found = append(found, candidate{Hit: h.Scored(), proposal: qt.ProposalOf[d].ID, topical: topicality(meaning, keywords)})
	}
	return found
}

// statedPrior stands in for the signals that a turn gets for being a person's own statement.
const statedPrior = 0.15

// requests returns the newest proposals that the user asked to have remembered. With no
// message to go by, as when an assistant starts, those are what it should know.
func (qt *quoter) requests() (found []candidate) {
	for d := corpus.Doc(len(qt.ProposalOf) - 1); d >= 0 && len(found) < mostRequests; d-- {
		if qt.ProposalOf[d].Requested && qt.admitsProposal(d) {
			found = append(found, candidate{Hit: rank.Hit{Doc: d}, proposal: qt.ProposalOf[d].ID})
		}
	}
	return found
}

func (qt *quoter) admitsProposal(d corpus.Doc) bool {
	p := &qt.ProposalOf[d]
	if turn, stored := qt.Turns[p.Turn]; stored {
		return qt.filter.MayQuote(p.Quoting) && qt.matcher.Admits(turn)
	}
	return p.ID != "" && qt.filter.Sees(p.Project, "") && qt.filter.MayQuote(p.Quoting) && !qt.narrowed
}

// quotable narrows a matcher to the turns that may be quoted in their own right: a person's, or when the
// question is about what it said, an assistant's.
func (qt *quoter) quotable(s *index.TurnMatcher) *index.TurnMatcher {
	return &index.TurnMatcher{Among: s.Among, Admits: func(d corpus.Doc) bool {
		t := &qt.TurnOf[d]
		return (t.Role == graph.RoleUser || t.Role == graph.RoleAssistant && qt.question.OfAssistant) && qt.filter.MayQuote(t.Quoting) && !qt.isKnown(d) && s.Admits(d)
	}}
}

// isKnown reports whether the model that asks has a turn already.
func (qt *quoter) isKnown(d corpus.Doc) bool {
	t := &qt.TurnOf[d]
	return t.Thread == qt.asking && t.Position >= qt.recentFrom || qt.known[qt.TurnTexts.Docs[d].Digest]
}
