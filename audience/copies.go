package audience

import (
	"maps"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language/restate"
)

// Originals are the memories that are being deleted, or a proposal that is being
// rejected. They find their copies by the rules that a [Filter] withholds words by, so a
// delete brings nothing into view that the memory had kept hidden. They are for one goroutine.
type Originals struct {
	index Index
	read  restate.Tokenizer
}

// AddMemory adds a memory in all its wordings, if it is still stored. A note has no
// copies: it retells many turns, and deleting it takes none of them back.
func (o *Originals) AddMemory(reader graph.Reader, id string) error {
	m, found, err := graph.Lookup(reader.Memory(id))
	if !found {
		return err
	}
	if IsNote(m) {
		o.index.add(&restriction{id: id})
		return nil
	}
	versions, err := graph.AllVersions(reader, m)
	if err != nil {
		return err
	}
	r := new(restrictionOf(m))
	for _, wording := range wordings(versions) {
		r.claims = append(r.claims, o.read.Claims(wording)...)
	}
	o.index.add(r)
	return nil
}

// AddProposal adds a proposal, and returns its claims.
func (o *Originals) AddProposal(p Proposal) []restate.Claim {
	r := &restriction{id: p.ID, turn: p.Source.Turn, claims: o.read.Claims(p.Content), Labels: Labels{Sensitive: p.Sensitive}}
	o.index.add(r)
	return r.claims
}

// Has reports whether a memory is one of them.
func (o *Originals) Has(id string) bool { return o.index.byID[id] != nil }

// HasKey reports whether a text with a word of this key may be a copy.
func (o *Originals) HasKey(key restate.Key) bool { return o.index.byKey[key] != nil }

// Turns lists the turns that they came from.
func (o *Originals) Turns() []string { return slices.Collect(maps.Keys(o.index.byTurn)) }

// Concealed lists the sensitive and the private ones, whose copies need share no word with them.
func (o *Originals) Concealed() []string { return slices.Collect(maps.Keys(o.index.concealing)) }

// A Copy is a sentence that states one of the originals, surely or perhaps.
type Copy struct {
	sentence.Span
	Sure bool
}

// In returns the copies in a turn, in order. A proposal can stand in for a turn.
func (o *Originals) In(r graph.Reader, t graph.Turn, similarity Similarity) ([]Copy, error) {
	var answered []*restriction
	if t.Role != graph.RoleUser {
		prompt, found, err := PromptOf(r, t)
		if err != nil {
			return nil, err
		}
		if found {
			_, _, answered = o.find(prompt, similarity, nil)
		}
	}
	spans, likenesses, _ := o.find(t, similarity, answered)
	concealed := slices.ContainsFunc(answered, o.conceals)
	var copies []Copy
	for i, likeness := range likenesses {
		if likeness > restate.Unlike || concealed {
			copies = append(copies, Copy{spans[i], likeness == restate.States})
		}
	}
	return copies, nil
}

// InNote reports whether a note may state one of them.
func (o *Originals) InNote(n *Note) bool {
	return slices.ContainsFunc(o.index.candidates(n.text.sentences, ""), func(r *restriction) bool {
		return hasAny(n.text.find(match{claims: r.claims, conceals: o.conceals(r)}))
	})
}

func (o *Originals) conceals(r *restriction) bool { return o.index.concealing[r.id] != nil }

func (o *Originals) find(t graph.Turn, similarity Similarity, answered []*restriction) (_ []sentence.Span, best []restate.Likeness, matched []*restriction) {
	read := readText(&o.read, t.Content, t.Role == graph.RoleAssistant)
	best = make([]restate.Likeness, len(read.spans))
	for _, r := range o.index.candidatesFor(t, read, similarity) {
		found := read.find(r.against(t, similarity, o.conceals(r), answered))
		for i, likeness := range found {
			best[i] = max(best[i], likeness)
		}
		if hasAny(found) {
			matched = append(matched, r)
		}
	}
	return read.spans, best, matched
}

// States reports whether one sentence of a turn surely states a memory.
func States(t graph.Turn, sentence sentence.Span, m graph.Memory) bool {
	var read restate.Tokenizer
	turn := readText(&read, t.Content, t.Role == graph.RoleAssistant)
	found := turn.find(match{claims: read.Claims(m.Content), source: m.Source.Turn == t.ID})
	i := slices.Index(turn.spans, sentence)
	return i >= 0 && found[i] == restate.States
}

// Sources returns the sentences of a turn that a text was drawn from.
func Sources(turn, content string) (spans []sentence.Span) {
	var read restate.Tokenizer
	t := readText(&read, turn, false)
	for i, likeness := range t.find(match{claims: read.Claims(content), source: true}) {
		if likeness > restate.Unlike {
			spans = append(spans, t.spans[i])
		}
	}
	return spans
}
