package erase

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/internal/notes"
	"github.com/hyphel-memory/hyphel/settings"
)

// An Excerpt is a passage of a turn.
type Excerpt struct {
	Conversation string     `json:"conversation"`
	Turn         string     `json:"turn"`
	Role         graph.Role `json:"role"`
	Text         string     `json:"text"`
}

// Copies says what a delete takes besides the memories themselves, or would take.
type Copies struct {
	Removed   []Excerpt `json:"removed" jsonschema_description:"The first 1,000 passages of turns that surely state it. The rest of each turn stays."`
	Withheld  []Excerpt `json:"withheld" jsonschema_description:"The first 1,000 that may state it, or that were to be kept. They stay, and only the owner is shown them."`
	Proposals int       `json:"proposals" jsonschema_description:"Those that are deleted with it."`
	Notes     int       `json:"notes" jsonschema_description:"The notes on conversations that are deleted with it."`
	Folders   []Folder  `json:"folders" jsonschema_description:"The synced folders that list it."`
}

// A copyPlan is what is to become of the copies of some originals. It is made on a
// snapshot, so that the one writer need not read every turn.
type copyPlan struct {
	turns             []turnEdit
	proposals, notes  []string // to delete
	unquoted          []string // proposals that may be copies
	titles            []string // the conversations whose titles may be copies
	removed, withheld []Excerpt
}

// A turnEdit names sentences by their text, so it still applies after another edit.
type turnEdit struct {
	turn             string
	remove, withhold []string
}

// planCopies finds the copies of some originals. With keep, no sentence is to be removed.
func (er *Eraser) planCopies(ctx context.Context, f settings.Frame, o *audience.Originals, keep bool) (plan copyPlan, err error) {
	type turnCopies struct {
		graph.Turn
		copies []audience.Copy
	}
	var found []turnCopies
	copiedIn := map[string]bool{} // conversations
	err = er.withCandidates(ctx, f.User, o, func(r graph.Reader, suspects candidates) error {
		for _, id := range suspects.Turns {
			t, _, err := graph.Lookup(r.Turn(id))
			if err != nil {
				return err
			}
			copies, err := o.In(r, t, suspects.Similarity)
			if err != nil {
				return err
			}
			if len(copies) > 0 {
				found = append(found, turnCopies{t, copies})
				copiedIn[t.Conversation] = true
			}
		}
		if !keep {
			if plan.titles, err = suspectTitles(r, o, copiedIn); err != nil {
				return err
			}
		}
		plan.notes = suspects.Notes
		return plan.addProposals(r, o, suspects)
	})
	if err != nil {
		return plan, err
	}
	for _, t := range found {
		for i, c := range t.copies {
			if t.copies[i].Sure = c.Sure && !keep; t.copies[i].Sure {
				needed, err := er.statesAnother(ctx, f.User, t.Turn, c.Span, o.Has)
				if err != nil {
					return plan, err
				}
				t.copies[i].Sure = !needed
			}
		}
		plan.addTurn(t.Turn, t.copies, slices.ContainsFunc(t.Quotes, o.Has))
	}
	return plan, nil
}

func (p *copyPlan) addProposals(r graph.Reader, o *audience.Originals, suspects candidates) error {
	for _, id := range suspects.Proposals {
		proposal, _, err := learn.Proposals.Get(r, id)
		if err != nil {
			return err
		}
		copies, err := o.In(r, graph.Turn{ID: id, Role: graph.RoleUser, Content: proposal.Content}, suspects.Similarity)
		switch {
		case err != nil:
			return err
		case o.Has(id):
		case slices.ContainsFunc(copies, func(c audience.Copy) bool { return c.Sure }):
			p.proposals = append(p.proposals, id)
		case len(copies) > 0:
			p.unquoted = append(p.unquoted, id)
		}
	}
	return nil
}

// addTurn plans for one turn. One that a chat logged as a copy of a memory goes whole with that.
func (p *copyPlan) addTurn(t graph.Turn, copies []audience.Copy, whole bool) {
	if whole {
		p.removed = append(p.removed, Excerpt{t.Conversation, t.ID, t.Role, t.Content})
		return
	}
	edit := turnEdit{turn: t.ID}
	for i, c := range copies {
		texts, list := &edit.withhold, &p.withheld
		if c.Sure {
			texts, list = &edit.remove, &p.removed
		}
		*texts = append(*texts, c.Of(t.Content))
		if i > 0 && copies[i-1].Sure == c.Sure && strings.TrimSpace(t.Content[copies[i-1].End:c.Start]) == "" {
			(*list)[len(*list)-1].Text += t.Content[copies[i-1].End:c.End]
		} else {
			*list = append(*list, Excerpt{t.Conversation, t.ID, t.Role, c.Of(t.Content)})
		}
	}
	p.turns = append(p.turns, edit)
}

// takeWhole plans to remove every sentence of a turn, if there is such a turn.
func (p *copyPlan) takeWhole(r graph.Reader, id string) error {
	t, found, err := graph.Lookup(r.Turn(id))
	if !found {
		return err
	}
	inIt := func(e Excerpt) bool { return e.Turn == id }
	p.removed, p.withheld = slices.DeleteFunc(p.removed, inIt), slices.DeleteFunc(p.withheld, inIt)
	p.turns = slices.DeleteFunc(p.turns, func(edit turnEdit) bool { return edit.turn == id })
	var all []audience.Copy
	for _, span := range sentence.Split(t.Content) {
		all = append(all, audience.Copy{Span: span, Sure: true})
	}
	p.addTurn(t, all, false)
	return nil
}

// report also counts the proposals and notes that go because their turns change.
func (p copyPlan) report(r graph.Reader) (Copies, error) {
	first := func(list []Excerpt) []Excerpt { return append([]Excerpt{}, list[:min(len(list), graph.MaxPage)]...) }
	deleted, gone := slices.Clone(p.proposals), slices.Clone(p.notes)
	for _, edit := range p.turns {
		from, err := proposalsFrom(r, edit)
		if err != nil {
			return Copies{}, err
		}
		on, err := notes.On(r, edit.turn)
		if err != nil {
			return Copies{}, err
		}
		for _, note := range on {
			gone = append(gone, note.ID)
		}
		deleted = append(deleted, from...)
	}
	distinct := func(ids []string) int { return len(slices.Compact(slices.Sorted(slices.Values(ids)))) }
	return Copies{first(p.removed), first(p.withheld), distinct(deleted), distinct(gone), []Folder{}}, nil
}

// proposalsFrom returns the proposals that came from the sentences which an edit removes.
func proposalsFrom(r graph.Reader, edit turnEdit) (ids []string, err error) {
	if len(edit.remove) == 0 {
		return nil, nil
	}
	t, found, err := graph.Lookup(r.Turn(edit.turn))
	if !found {
		return nil, err
	}
	items, err := r.ItemsNeeding(t.ID)
	if err != nil {
		return nil, err
	}
	for _, item := range items {
		if item.Kind != graph.ProposalKind {
			continue
		}
		p, _, err := learn.Proposals.Get(r, item.ID)
		if err != nil {
			return nil, err
		}
		if slices.Contains(p.EarlierTurns, t.ID) || slices.ContainsFunc(audience.Sources(t.Content, p.Content), func(s sentence.Span) bool { return slices.Contains(edit.remove, s.Of(t.Content)) }) {
			ids = append(ids, p.ID)
		}
	}
	return ids, nil
}
