package ask

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	// pool is how many statements the model reads, besides those of the graph. A deep recall reads as many.
	pool = 30
	// passageBytes is the most of one text that it reads.
	passageBytes = 360
)

// A statement is a memory, or a passage of a turn, that may answer.
type statement struct {
	Evidence
	source   index.Source // of its relations, if it has any
	place    int          // among those of its kind, by the search
	outdated bool         // a later statement replaces it
	bearing  language.Bearing
}

// id is the same for a memory and the turn that it came from.
func (s *statement) id() string {
	if s.Memory != nil {
		return s.Memory.ID
	}
	return s.Turn.ID
}

// A gatherer reads one user's statements.
type gatherer struct {
	*index.Catalog
	store    graph.Reader
	frame    settings.Frame
	question *question
	matcher  index.Matcher
	words    *audience.Filter // nil if what was said is not quoted
	found    []*statement
}

// gather returns the statements that the question's relations rest on, and the nearest others.
func (a *Asker) gather(ctx context.Context, f settings.Frame, q *question) (found []*statement, err error) {
	frames := []settings.Frame{f}
	if shared, exists, err := a.Searcher.SharedFrame(ctx, f); err != nil {
		return nil, err
	} else if exists {
		frames = []settings.Frame{shared, f} // the user's trail is the one that stays
	}
	for _, frame := range frames {
		err := a.Searcher.Index.Read(ctx, frame.User, func(c *index.Catalog, r graph.Reader) error {
			g := gatherer{Catalog: c, store: r, frame: frame, question: q}
			err := g.gather(frame.User == f.User)
			found = append(found, g.found...)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(found, func(a, b *statement) int { return a.place - b.place })
	ofGraph := slices.IndexFunc(found, func(s *statement) bool { return s.place >= 0 })
	return found[:min(len(found), cmp.Or(ofGraph+1, len(found))-1+pool)], nil
}

func (g *gatherer) gather(own bool) (err error) {
	q, filter := g.question, g.question.filter
	if !own {
		filter.Sensitive = new(false)
	}
	if g.matcher, err = g.Matcher(g.store, g.frame, filter); err != nil {
		return err
	}
	if g.matcher.Applying = true; q.OfPast || q.want == language.WantsTime || q.want == language.WantsTimeSince || !q.When.Empty() {
		g.matcher.Past = graph.Interval{From: graph.Never, To: g.matcher.Now}
		g.matcher.Expired = g.matcher.Past
	}
	if own && *g.frame.Quotes {
		g.words = g.AudienceFilter(g.store, audience.Of(g.frame).For(audience.Prompting))
	}
	if err := g.follow(); err != nil {
		return err
	}
	for place, h := range rank.Memories(g.Catalog, &q.Question, &g.matcher, pool) {
		if err := g.addMemory(h.Pick, place); err != nil {
			return err
		}
	}
	if g.words == nil {
		return nil
	}
	return g.addSaid()
}

// follow adds what the question's relations lead to.
func (g *gatherer) follow() error {
	q, prompting := g.question, g.matcher
	if g.words != nil && !g.frame.IsOwner() {
		prompting.Reader = g.words.Reader
	}
	if err := recall.Follow(g.Catalog, g.store, &prompting, &q.Question, g.words != nil); err != nil {
		return err
	}
	for _, source := range slices.Concat(q.Trail.Answers, q.Trail.Steps) {
		if e := g.Memories[source.Memory]; e != nil {
			if p, shown := g.matcher.Match(e); shown {
				if err := g.addMemory(p, -1); err != nil {
					return err
				}
			}
		} else if err := g.addProposal(source.Proposal, -1); err != nil {
			return err
		}
	}
	return nil
}

// add keeps a statement unless another has the same words.
func (g *gatherer) add(s statement) {
	key := graph.RepeatKey(s.Text)
	if s.Text != "" && !slices.ContainsFunc(g.found, func(other *statement) bool {
		return graph.RepeatKey(other.Text) == key && (other.id() == s.id() || other.Memory != nil && s.Memory == nil)
	}) {
		g.found = append(g.found, &s)
	}
}

func (g *gatherer) addMemory(p index.Pick, place int) error {
	views, err := recall.DescribePicks(g.store, g.frame, p)
	if len(views) == 0 {
		return err
	}
	m := &views[0]
	_, _, replaced := g.ReplacementFor(g.matcher.Reader)(m.ID)
	g.add(statement{
		Evidence: Evidence{Memory: m, Text: recall.Passage(m.Content, g.question.Terms, passageBytes), SaidAt: m.SaidAt}, source: index.Source{Memory: m.ID}, place: place,
		outdated: g.matcher.AsOf.IsZero() && (m.Lifecycle == graph.Superseded || replaced && g.words != nil),
	})
	return nil
}

// addSaid adds the nearest proposals, which stand alone, and the nearest turns, which have what no proposal took.
func (g *gatherer) addSaid() error {
	q, turns := &g.question.Question, g.TurnMatcher(&g.matcher, "")
	for _, terms := range g.question.Trail.Searches(q.SpokenTerms) {
		nearest := rank.Nearest(&g.ProposalTexts, q, terms, pool, func(d corpus.Doc) bool {
			turn, said := g.Turns[g.ProposalOf[d].Turn]
			return said && g.words.MayQuote(g.ProposalOf[d].Quoting) && turns.Admits(turn)
		})
		for place, d := range nearest {
			if err := g.addProposal(g.ProposalOf[d].ID, place); err != nil {
				return err
			}
		}
	}
	own := &index.TurnMatcher{Among: turns.Among, Admits: func(d corpus.Doc) bool {
		t := &g.TurnOf[d]
		return (t.Role == graph.RoleUser || t.Role == graph.RoleAssistant && q.OfAssistant) && g.words.MayQuote(t.Quoting) && turns.Admits(d)
	}}
	for place, h := range rank.Turns(g.Catalog, q, own, pool/2) {
		if err := g.addTurn(g.TurnOf[h.Doc].ID, place); err != nil {
			return err
		}
	}
	return nil
}

func (g *gatherer) addProposal(id string, place int) error {
	p, waits, err := index.Proposals.Get(g.store, id)
	if !waits || g.words == nil {
		return err
	}
	if shown, err := g.words.Proposal(p.Proposal); !shown {
		return err
	}
	shown, err := recall.ReadTurn(g.store, g.words, p.Source.Turn)
	if shown.Turn != nil {
		said, _, replaced := g.ReplacementFor(g.words.Reader)(id)
		g.add(statement{
			Evidence: Evidence{Turn: shown.Turn, Text: p.Content, SaidAt: p.SaidAt}, source: index.Source{Proposal: id}, place: place,
			outdated: replaced && graph.At(said) <= graph.Until(g.matcher.AsOf),
		})
	}
	return err
}

// addTurn adds the speaker's own words of a turn, less those that later ones replace.
func (g *gatherer) addTurn(id string, place int) error {
	t, found, err := graph.Lookup(g.store.Turn(id))
	if !found {
		return err
	}
	words := g.words
	if g.matcher.Past.Empty() && g.matcher.AsOf.IsZero() {
		words = words.WithoutOutdated(g.ReplacementFor(words.Reader))
	}
	view, err := words.Turn(t)
	if err != nil {
		return err
	}
	var own []string
	for i, span := range view.Spans {
		if view.Grounds[i] == "" && t.MarkAt(span.Start, span.End) == "" {
			own = append(own, span.Of(t.Content))
		}
	}
	text := recall.Passage(strings.Join(own, " "), g.question.SpokenTerms, passageBytes)
	if len(own) == 1 && sentence.IsQuestion(text) && strings.EqualFold(graph.RepeatKey(text), graph.RepeatKey(g.question.Text)) {
		return nil // it was asked before
	}
	shown, err := recall.ReadTurn(g.store, g.words, id)
	if shown.Turn != nil {
		if t.Speaker != "" && slices.Contains(g.question.Speakers, t.Speaker) {
			text = language.InThirdPerson(text, t.Speaker)
		}
		g.add(statement{Evidence: Evidence{Turn: shown.Turn, Text: text, SaidAt: t.SaidAt}, place: place})
	}
	return err
}
