// Package quote chooses the passages of past conversations, and the waiting proposals, that bear on
// a message. What may be shown of them is left to package audience.
package quote

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// shortestLine is about the length of a line with a date, a speaker and a few words.
const shortestLine = 60

// A Request asks for the quotes that bear on a question.
type Request struct {
	Question *rank.Question
	filter   index.Filter
	// The model that asks has the last turns of its conversation, these texts, and these memories.
	Conversation string
	Texts        []string
	Memories     []string

	Room, Most int // characters of lines, and quotes apart from their neighbours
	Explain    bool
}

// A quoter chooses the quotes for one question.
type quoter struct {
	*index.Catalog
	reader   graph.Reader
	frame    settings.Frame
	filter   *audience.Filter
	question *rank.Question
	cutter   cutter

	matcher    *index.TurnMatcher
	narrowed   bool // by a filter, which only turns can pass
	asking     *index.Thread
	recentFrom int             // the first position in it that the model has
	known      map[uint64]bool // digests of the texts that it has

	room   int
	chosen []recall.Quote
	used   map[string]bool // turns and proposals
}

// Choose returns what was said on a question, oldest first.
func Choose(c *index.Catalog, r graph.Reader, f settings.Frame, q Request) ([]recall.Quote, error) {
	if !*f.Quotes || c.TurnTexts.Live+c.ProposalTexts.Live == 0 || q.filter.OnlyMemories() {
		return nil, nil
	}
	s, err := c.Matcher(r, f, q.filter)
	if err != nil {
		return nil, err
	}
	asked := *q.Question
	asked.ForQuotes, asked.Stance = true, stanceOf(c, &asked)
	qt := &quoter{
		Catalog: c, reader: r, frame: f, filter: c.AudienceFilter(r, audience.Of(f).For(audience.Prompting)), question: &asked,
		cutter: newCutter(q.Question, q.Memories), narrowed: s.Timed() || s.Entity != "",
		asking: c.Threads[q.Conversation], known: map[uint64]bool{}, room: q.Room, used: map[string]bool{},
	}
	if asksOfNow(&asked, &s) {
		qt.filter = qt.filter.WithoutOutdated(c.ReplacementFor(qt.filter.Reader))
	}
	if qt.asking != nil {
		qt.recentFrom = c.TurnOf[qt.asking.Last].Position + 1 - f.HistoryMessages
	}
	for _, text := range q.Texts {
		qt.known[corpus.ShortDigest(graph.Digest(screen.Message(text)))] = true
	}
	qt.matcher = qt.quotable(c.TurnMatcher(&s, ""))
	if err := qt.choose(q.Most, q.Explain); err != nil {
		return nil, err
	}
	slices.SortFunc(qt.chosen, recall.OldestFirst)
	return qt.chosen, nil
}

// choose takes candidates in order while there is room. It takes none unless one that may be
// shown is topical enough, so an unrelated message gets no quotes.
func (qt *quoter) choose(most int, explain bool) error {
	found, err := qt.candidates()
	if err != nil {
		return err
	}
	limits := thresholdFor(qt.Catalog, qt.question)
	first, err := qt.mostTopical(found, limits.some)
	if first == nil {
		return err
	}
	if first.topical < limits.all {
		qt.room = min(qt.room, fewLines)
	}
	if first.topical < convincing && limits.some > 0 {
		most = min(most, mostGuesses)
	}
	least := limits.cutoff * min(first.topical, fullyTopical)
	for _, cand := range found {
		if most == 0 || qt.room < shortestLine {
			break
		}
		if cand.topical < least {
			continue
		}
		group, _, err := qt.group(cand)
		if err != nil {
			return err
		}
		if len(group) == 0 {
			continue
		}
		if group[0].Score = cand.Score; explain {
			group[0].Explain = cand.Explain()
		}
		if qt.add(group) {
			most--
		}
	}
	return nil
}

// mostTopical returns the most topical candidate that states something which may be shown, even
// if a memory says the same, or nil if none reaches least.
func (qt *quoter) mostTopical(found []candidate, least float32) (*candidate, error) {
	for _, cand := range slices.SortedStableFunc(slices.Values(found), func(a, b candidate) int { return cmp.Compare(b.topical, a.topical) }) {
		if cand.topical < least {
			break
		}
		if _, said, err := qt.group(cand); err != nil {
			return nil, err
		} else if said {
			return &cand, nil
		}
	}
	return nil, nil
}

// group returns a candidate's quote, and after it those that it needs to make sense. said is
// false if the candidate is withheld, or states nothing.
func (qt *quoter) group(cand candidate) (group []recall.Quote, said bool, err error) {
	if cand.proposal != "" {
		return qt.proposalGroup(cand)
	}
	return qt.turnGroup(cand, recall.AsSaid, "")
}

// proposalGroup quotes a proposal's turn, if that has the same words, and else the proposal.
func (qt *quoter) proposalGroup(cand candidate) (group []recall.Quote, said bool, err error) {
	quote, t, shown, err := proposalQuote(qt.reader, qt.filter, cand.proposal)
	if !shown {
		return nil, false, err
	}
	if cand.changes {
		quote.Reason = recall.AsChange
	}
	if d, stored := qt.Turns[t.ID]; stored && qt.cutter.says(t.Content, quote.Text) {
		return qt.turnGroup(candidate{Hit: rank.Hit{Doc: d}}, quote.Reason, quote.Text)
	}
	if len(quote.Text) > longestPassage || qt.cutter.isKnown(qt.cutter.read.Read(quote.Text, false)) {
		return nil, true, nil
	}
	return []recall.Quote{quote}, true, nil
}

// turnGroup quotes a turn. focus is a text that its passage must cover, or is empty.
func (qt *quoter) turnGroup(cand candidate, reason recall.Reason, focus string) (group []recall.Quote, said bool, err error) {
	d, size := cand.Doc, passageSize
	if len(qt.chosen) < 2 || qt.TurnOf[d].Role == graph.RoleAssistant {
		size = longestPassage
	}
	if len(qt.chosen) == 0 { // the best quote is cut to the room, and not passed over
		size = max(neighbourSize, min(size, qt.room-shortestLine))
	}
	quote, p, err := qt.quote(d, reason, size, focus)
	if err != nil || p.text == "" || language.IsSmallTalk(p.text) || cand.onlyByNeighbours && !p.refersBack && !p.bare || p.onlyAsks && qt.question.HasTopic() && !qt.question.Recollects {
		return nil, p.states, err
	}
	before, err := qt.preceding(d, p, cand.byNeighbours && len(p.text) < neighbourSize/2)
	if err != nil {
		return nil, false, err
	}
	after, err := qt.corrections(d)
	return slices.Concat([]recall.Quote{quote}, before, after), true, err
}

// quote cuts a passage from what may be shown of a turn. Its text is empty if there is none.
func (qt *quoter) quote(d corpus.Doc, reason recall.Reason, size int, focus string) (recall.Quote, excerpt, error) {
	t, found, err := graph.Lookup(qt.reader.Turn(qt.TurnOf[d].ID))
	if !found {
		return recall.Quote{}, excerpt{}, err
	}
	view, err := qt.filter.Part(t, qt.cutter.region(t.Content))
	if err != nil {
		return recall.Quote{}, excerpt{}, err
	}
	p := qt.cutter.cut(t, view, size, focus)
	return recall.Quote{Text: fence.Line(p.text), Role: t.Role, Speaker: t.Speaker, SaidAt: t.SaidAt, Reason: reason, Conversation: t.Conversation, Turn: t.ID, Position: t.Position}, p, nil
}

// add takes a group whole or not at all, less the quotes that are chosen already.
func (qt *quoter) add(group []recall.Quote) bool {
	if i := slices.IndexFunc(qt.chosen, func(q recall.Quote) bool { return q.Turn != "" && q.Turn == group[0].Turn }); i >= 0 && qt.chosen[i].Reason != recall.AsRequested &&
		(group[0].Reason == recall.AsRequested || group[0].Reason == recall.AsProposed) {
		qt.chosen[i].Reason = group[0].Reason // which says more
	}
	group = slices.DeleteFunc(group, func(q recall.Quote) bool { return qt.used[q.Turn+q.Proposal] })
	// Of the same words said twice, the later date is the one that a change is judged by.
	if len(group) == 1 {
		if i := slices.IndexFunc(qt.chosen, func(q recall.Quote) bool {
			return q.Speaker == group[0].Speaker && strings.EqualFold(q.Text, group[0].Text)
		}); i >= 0 {
			if recall.OldestFirst(qt.chosen[i], group[0]) > 0 {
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

func (qt *quoter) size(q recall.Quote) int {
	return utf8.RuneCountInString(q.Item(qt.frame.Now.Location()))
}

// Beside returns the quotes that go with some memories. They are ranked as a
// context's are, without the reranker.
func Beside(c *index.Catalog, r graph.Reader, f settings.Frame, q recall.Query, asked rank.Question, results []recall.Result) ([]recall.Quote, error) {
	asked.Logits, asked.Incidental, asked.Searches = nil, true, true
	want := Request{Question: &asked, filter: q.Filter, Conversation: q.Conversation, Texts: []string{q.Query}, Room: f.ContextChars, Most: cmp.Or(q.Limit, recall.DefaultResults)}
	var changes []recall.Quote
	for _, result := range results {
		later, err := Changing(c, r, f, result.Memory.ID)
		if err != nil {
			return nil, err
		}
		want.Memories = append(want.Memories, result.Memory.Content)
		for _, quote := range later {
			if !slices.Contains(want.Memories, quote.Text) {
				changes, want.Memories = append(changes, quote), append(want.Memories, quote.Text)
			}
		}
	}
	quotes, err := Choose(c, r, f, want)
	return slices.SortedFunc(slices.Values(append(quotes, changes...)), recall.OldestFirst), err
}
