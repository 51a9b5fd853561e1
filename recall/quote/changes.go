package quote

import (
	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// mostChanges is how many later statements go with one that they change.
const mostChanges = 2

// Changing returns the waiting proposals that change a memory, and that a model may be shown, oldest first.
func Changing(c *index.Catalog, r graph.Reader, f settings.Frame, memory string) (quotes []recall.Quote, err error) {
	reader := audience.Of(f).For(audience.Prompting)
	for _, id := range c.LaterWords(memory, reader) {
		if !*f.Quotes || len(quotes) == mostChanges {
			break
		}
		quote, _, shown, err := proposalQuote(r, c.AudienceFilter(r, reader), id)
		if err != nil {
			return nil, err
		}
		if quote.Reason = recall.AsChange; shown && len(quote.Text) <= longestPassage {
			quotes = append([]recall.Quote{quote}, quotes...)
		}
	}
	return quotes, nil
}

// proposalQuote returns a proposal's own words as a quote, and its turn if that is stored.
func proposalQuote(r graph.Reader, filter *audience.Filter, id string) (quote recall.Quote, t graph.Turn, shown bool, err error) {
	p, found, err := index.Proposals.Get(r, id)
	if !found {
		return quote, t, false, err
	}
	if shown, err := filter.Proposal(p.Proposal); !shown {
		return quote, t, false, err
	}
	quote = recall.Quote{Text: fence.Line(p.Content), Role: graph.RoleAssistant, Speaker: p.Source.Agent, SaidAt: p.SaidAt, Reason: recall.AsProposed, Proposal: id}
	if p.Requested {
		quote.Reason = recall.AsRequested
	}
	if t, found, err = graph.Lookup(r.Turn(p.Source.Turn)); found {
		quote.Role, quote.Speaker, quote.Conversation, quote.Turn, quote.Position = t.Role, t.Speaker, t.Conversation, t.ID, t.Position
	}
	return quote, t, err == nil, err
}

// withChanges puts before each candidate the later words that change it, as topical as it is. They
// may share no word with the question.
func (qt *quoter) withChanges(found []candidate) (all []candidate) {
	for _, cand := range found {
		id := cand.proposal
		if id == "" {
			id = qt.TurnOf[cand.Doc].ID
		}
		all = append(append(all, qt.changing(id, cand)...), cand)
	}
	return all
}

func (qt *quoter) changing(id string, like candidate) (found []candidate) {
	for _, later := range qt.LaterWords(id, qt.filter.Reader) {
		if d := qt.Proposals[later]; len(found) < mostChanges && qt.admitsProposal(d) {
			found = append(found, candidate{Hit: rank.Hit{Doc: d, Score: like.Score}, proposal: later, topical: like.topical, changes: true})
		}
	}
	return found
}

// asksOfNow reports whether a question is about how things are, so that outdated words would mislead.
func asksOfNow(q *rank.Question, s *index.Matcher) bool {
	return !q.OfPast && !q.AsksWhen && !q.Recollects && !s.Timed() && (q.When.Empty() || q.When.To > s.Now)
}
