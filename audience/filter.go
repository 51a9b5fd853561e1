package audience

import (
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// A Similarity says how alike a turn or a proposal and a memory or a proposal are in meaning, from 0 to 1.
// It is 0 while either has no vector.
type Similarity func(text, memory string) float32

// A Filter decides what one reader is shown of the words in one snapshot. It is for one goroutine.
type Filter struct {
	Reader
	graph      graph.Reader
	index      *Index
	similarity Similarity
	read       *restate.Tokenizer
	replacedBy Replacement // nil unless outdated words are withheld
}

// A Replacement returns when and in which turn the words were said that replace a proposal, if the reader sees any.
type Replacement func(proposal string) (said time.Time, turn string, replaced bool)

// NewFilter returns a Filter. The index must be as new as the snapshot.
func NewFilter(reader Reader, r graph.Reader, index *Index, similarity Similarity) *Filter {
	return &Filter{reader, r, index, similarity, new(restate.Tokenizer), nil}
}

// For returns the filter for a purpose, unless its own withholds more.
func (f *Filter) For(p Purpose) *Filter {
	other := *f
	other.Reader = f.Reader.For(p)
	return &other
}

// WithoutOutdated returns a filter that also withholds the words of the proposals that have been replaced.
func (f *Filter) WithoutOutdated(by Replacement) *Filter {
	other := *f
	other.replacedBy = by
	return &other
}

// isOutdated reports whether a proposal was replaced after a turn. Words from then on tell of the
// change, or of a return to how things were.
func (f *Filter) isOutdated(r *restriction, t graph.Turn) bool {
	if !r.waits || f.replacedBy == nil {
		return false
	}
	said, turn, replaced := f.replacedBy(r.id)
	return replaced && t.ID != turn && (t.SaidAt.Before(said) || t.ID == r.turn || t.ID == r.id)
}

// A View is a text's sentences, with the ground on which each is withheld, if it is.
type View struct {
	Spans   []sentence.Span
	Grounds []Ground
}

// Has reports whether a sentence is withheld on some ground.
func (v View) Has(g Ground) bool { return slices.Contains(v.Grounds, g) }

// Whole reports whether nothing is withheld.
func (v View) Whole() bool {
	return !slices.ContainsFunc(v.Grounds, func(g Ground) bool { return g != "" })
}

func (v View) withholdAll(g Ground) View {
	for i := range v.Grounds {
		v.Grounds[i] = g
	}
	return v
}

// Show returns a turn without the sentences that the reader may not be shown. If none is
// left, shown is false.
func (f *Filter) Show(t graph.Turn) (_ graph.Turn, shown bool, err error) {
	if f.Purpose == Browsing && f.Agent == "" {
		return t, f.Sees(t.Project, ""), nil
	}
	view, err := f.Turn(t)
	if err != nil || !view.Has("") {
		return graph.Turn{}, false, err
	}
	if !view.Whole() {
		var gone []sentence.Span
		for i, g := range view.Grounds {
			if g != "" {
				gone = append(gone, view.Spans[i])
			}
		}
		t.Content, t.About, t.Withheld, t.NotOwn = sentence.Without(t.Content, gone), graph.Span{}, nil, nil
	}
	return t, true, nil
}

// Turn decides on each sentence of a turn.
func (f *Filter) Turn(t graph.Turn) (View, error) { return f.Part(t, sentence.Split(t.Content)) }

// Part is [Filter.Turn] for a run of a turn's sentences, which spares reading all of a long one.
func (f *Filter) Part(t graph.Turn, spans []sentence.Span) (View, error) {
	view := View{spans, make([]Ground, len(spans))}
	whole, err := f.wholeTurn(t)
	if whole != "" || err != nil {
		return view.withholdAll(whole), err
	}
	var answered []*restriction
	if t.Role != graph.RoleUser {
		prompt, found, err := PromptOf(f.graph, t)
		if err != nil {
			return view, err
		}
		if found {
			promptSpans := sentence.Split(prompt.Content)
			asked := View{promptSpans, make([]Ground, len(promptSpans))}
			answered = f.words(asked, prompt, nil)
			// A reply dwells on what it was told, in words of its own.
			if i := slices.IndexFunc(asked.Grounds, Ground.conceals); i >= 0 {
				return view.withholdAll(asked.Grounds[i]), nil
			}
		}
	}
	f.words(view, t, answered)
	return view, nil
}

// wholeTurn returns a ground on which all of a turn is withheld, if there is one.
func (f *Filter) wholeTurn(t graph.Turn) (Ground, error) {
	if !f.Sees(t.Project, "") {
		return OtherProject, nil
	}
	for _, id := range t.Quotes {
		m, found, err := graph.Lookup(f.graph.Memory(id))
		switch {
		case err != nil:
			return "", err
		case !found, !f.Everywhere().Sees("", m.PrivateTo):
			return Private, nil
		case f.Purpose == Browsing:
		case m.Sensitive:
			return Sensitive, nil
		case !f.Sees(m.Project, ""):
			return OtherProject, nil
		case !f.ShownMemory(m):
			return Retired, nil
		}
	}
	if g := f.quoting(t.Quoting); g != "" || t.Quoting != "" || f.Purpose == Browsing {
		return g, nil
	}
	return f.oldTurn(t)
}

// PromptOf returns the user's turn that a reply answers, if that is shortly before it.
func PromptOf(r graph.Reader, reply graph.Turn) (prompt graph.Turn, found bool, err error) {
	const reach = 3
	for t, err := range r.Turns(reply.Conversation, max(0, reply.Position-reach)) {
		if err != nil {
			return prompt, false, err
		}
		if t.Position >= reply.Position {
			break
		}
		if t.Role == graph.RoleUser {
			prompt, found = t, true
		}
	}
	return prompt, found, nil
}

// words fills in a view with the grounds that a turn's own words give, and returns the
// restrictions that they fall under. answered are those of the turn that it replies to.
func (f *Filter) words(view View, t graph.Turn, answered []*restriction) (matched []*restriction) {
	if f.Purpose != Browsing {
		codes := secrets.FindSensitive(t.Content)
		for i, span := range view.Spans {
			if slices.ContainsFunc(codes, func(c secrets.Secret) bool { return c.Start < span.End && span.Start < c.End }) {
				view.Grounds[i] = Sensitive
			} else if t.Withholds(span.Start, span.End) {
				view.Grounds[i] = Marked
			}
		}
	}
	if f.index.Len() == 0 {
		return nil
	}
	read := readSpans(f.read, t.Content, view.Spans, t.Role == graph.RoleAssistant)
	for _, r := range f.index.candidatesFor(t, read, f.similarity) {
		ground := r.ground(f.Reader, t.Project)
		if ground == "" && f.isOutdated(r, t) {
			ground = Outdated
		}
		if ground == "" {
			continue
		}
		found := read.find(r.against(t, f.similarity, ground.conceals(), answered))
		for i, likeness := range found {
			if likeness > restate.Unlike && !view.Grounds[i].conceals() {
				view.Grounds[i] = ground
			}
		}
		if hasAny(found) {
			matched = append(matched, r)
		}
	}
	return matched
}

// A Proposal is what decides who is shown a proposal that waits. Its JSON is a part of
// the stored proposal's.
type Proposal struct {
	ID        string        `json:"id"`
	Content   string        `json:"content"`
	Project   string        `json:"project"`
	Sensitive bool          `json:"sensitive"`
	Private   bool          `json:"private"`
	Source    graph.Source  `json:"source"`
	Quoting   graph.Quoting `json:"quoting"`
	SaidAt    time.Time     `json:"said_at"`
	Clashes   []graph.Clash `json:"clashes"`
}

// Lists reports whether the reader's inbox has a proposal. An agent's has only its own,
// and none from words that are withheld from it.
func (f *Filter) Lists(p Proposal) (bool, error) {
	if f.Purpose == Browsing {
		return f.Sees(p.Project, ""), nil
	}
	if p.Source.Agent != f.Agent {
		return false, nil
	}
	return f.Proposal(p)
}

// Proposal reports whether the reader may be shown the words of a proposal.
func (f *Filter) Proposal(p Proposal) (bool, error) {
	labels := Labels{Project: p.Project, Sensitive: p.Sensitive}
	if p.Private {
		labels.PrivateTo = p.Source.Agent
	}
	if !f.Shown(labels) || !f.MayQuote(p.Quoting) {
		return false, nil
	}
	t, said, err := graph.Lookup(f.graph.Turn(p.Source.Turn))
	if err != nil {
		return false, err
	}
	if said {
		view, err := f.Turn(t)
		if err != nil {
			return false, err
		}
		if !view.Whole() && slices.ContainsFunc(Sources(t.Content, p.Content), func(s sentence.Span) bool { return view.Grounds[slices.Index(view.Spans, s)] != "" }) {
			return false, nil
		}
	} else if f.Purpose == Searching {
		return true, nil // an agent's own write, which it may read as it would the memory
	}
	return f.showsAll(graph.Turn{ID: p.ID, Project: p.Project, Content: p.Content, SaidAt: p.SaidAt}), nil
}

// Text reports whether the reader may be shown all of a text that was drawn from turns.
func (f *Filter) Text(id, project, content string) bool {
	return f.showsAll(graph.Turn{ID: id, Project: project, Content: content})
}

func (f *Filter) showsAll(t graph.Turn) bool {
	spans := sentence.Split(t.Content)
	view := View{spans, make([]Ground, len(spans))}
	f.words(view, t, nil)
	return view.Whole()
}
