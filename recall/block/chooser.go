package block

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/quote"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// No kind of memory below identity and pins may crowd out the next.
const (
	mostErrors   = 5
	mostRelevant = 20
)

// A chooser fills a block from a catalog.
type chooser struct {
	*index.Catalog
	reader   graph.Reader
	frame    settings.Frame
	matcher  *index.Matcher
	block    *draft
	seen     map[string]bool
	hits     map[string]rank.Hit
	explain  bool
	ranker   recall.Ranker
	chosen   []index.Pick
	contents []string       // of those
	later    []recall.Quote // the words beside the memories that were added last
	dated    bool           // the message asks when
}

// fill writes the sections of memories, in the order that they claim room.
func (ch *chooser) fill(asked *rank.Question) error {
	var relevant, pressing []index.Pick
	if !asked.Blank {
		for _, h := range ch.ranker.Rank(asked, ch.matcher, mostRelevant, mostRelevant) {
			relevant, ch.hits[h.Entry.ID] = append(relevant, h.Pick), h
		}
	}
	identity, pinned, errs := ch.unconditional()
	if err := ch.choose(recall.AsIdentity, identity, len(identity)); err != nil {
		return err
	}
	if err := ch.choose(recall.AsPinned, pinned, len(pinned)); err != nil {
		return err
	}
	if !ch.block.shared { // nobody could mark a shared reminder as brought up
		reminders, err := recall.PressingReminders(ch.Catalog, ch.reader, ch.frame, ch.matcher)
		if err != nil {
			return err
		}
		for _, r := range reminders {
			pressing = append(pressing, ch.Memories[r.ID].Latest())
		}
		ch.block.write(nowLine(ch.frame))
	}
	ch.block.write(ch.ranker.Preamble())
	if err := ch.choose(recall.AsReminder, pressing, recall.MostReminders); err != nil {
		return err
	}
	if err := ch.choose(recall.AsError, errs, mostErrors); err != nil {
		return err
	}
	if err := ch.choose(recall.AsRelevant, relevant, mostRelevant); err != nil {
		return err
	}
	if extra, found := ch.ranker.Extra(ch.chosen, ch.matcher.Now); found {
		return ch.choose(recall.AsInvoluntary, []index.Pick{extra.Pick}, 1)
	}
	return nil
}

// unconditional returns, in order, the memories that a block holds whatever its message.
func (ch *chooser) unconditional() (identity, pinned, errs []index.Pick) {
	for e := range ch.Unconditional {
		p, ok := ch.matcher.Match(e)
		switch v := e.Current(); {
		case !ok:
		case v.Layer == graph.LayerIdentity:
			identity = append(identity, p)
		case v.Pinned:
			pinned = append(pinned, p)
		case v.Category == graph.CategoryError:
			errs = append(errs, p)
		}
	}
	// Identity and pins keep one order, so that a model's prompt cache holds.
	for _, list := range [][]index.Pick{identity, pinned} {
		slices.SortFunc(list, func(a, b index.Pick) int {
			return cmp.Or(cmp.Compare(b.Version().Importance, a.Version().Importance), strings.Compare(a.Entry.ID, b.Entry.ID))
		})
	}
	slices.SortFunc(errs, func(a, b index.Pick) int {
		return cmp.Or(cmp.Compare(ch.hits[b.Entry.ID].Score, ch.hits[a.Entry.ID].Score), cmp.Compare(b.Version().Updated, a.Version().Updated), strings.Compare(b.Entry.ID, a.Entry.ID))
	})
	return identity, pinned, errs
}

// choose adds memories while there is room. One that is in an open conflict
// comes with the other side, or not at all.
func (ch *chooser) choose(reason recall.Reason, picks []index.Pick, most int) error {
	for _, p := range picks {
		if ch.seen[p.Entry.ID] || reason == recall.AsRelevant && ch.restated(p.Entry.ID) {
			continue
		}
		if most--; most < 0 {
			break
		}
		sides := ch.sides(p)
		views, err := recall.DescribePicks(ch.reader, ch.frame, sides...)
		if err != nil {
			return err
		}
		views = slices.DeleteFunc(views, func(m recall.Memory) bool { return !ch.Restricted.ShowsInContext(m.Memory) })
		fits, err := ch.add(reason, p, views)
		if err != nil {
			return err
		}
		if fits {
			ch.chosen = append(ch.chosen, sides...)
		}
		for _, m := range views {
			choice := recall.Choice{ID: m.ID, Title: m.Title, Reason: reason, Strength: m.Recall.Strength, Score: num.Round(ch.hits[m.ID].Score), LeftOut: !fits}
			if fits {
				ch.contents = append(ch.contents, m.Content)
			}
			if h, scored := ch.hits[m.ID]; scored && ch.explain {
				choice.Explain = h.Explain()
			}
			if m.ID != p.Entry.ID {
				choice.Reason = recall.AsConflict
			}
			ch.seen[m.ID], ch.block.trace = true, append(ch.block.trace, choice)
		}
		ch.noteChanges()
	}
	return nil
}

// add writes a memory and its rivals, each with the unconfirmed words that change it. If those do
// not fit, it only says that there are some.
func (ch *chooser) add(reason recall.Reason, p index.Pick, views []recall.Memory) (fits bool, err error) {
	var whole, brief strings.Builder
	for _, m := range views {
		var changes []recall.Quote
		if !ch.block.shared {
			if changes, err = quote.Changing(ch.Catalog, ch.reader, ch.frame, m.ID); err != nil {
				return false, err
			}
		}
		if m.ID == p.Entry.ID {
			m.Content = ch.ranker.Wording(p, m, ch.matcher.Now)
		}
		own := line(m, len(ch.conflicting(m.ID)) > 0, len(changes) > 0 || ch.dated && reason == recall.AsRelevant, ch.frame.Now)
		whole.WriteString(own + changeLines(changes, ch.frame.Now))
		if brief.WriteString(own); len(changes) > 0 {
			brief.WriteString(mayHaveChanged + "\n")
		}
		ch.later = append(ch.later, changes...)
	}
	if len(views) > 0 && ch.block.add(reason, whole.String()) {
		return true, nil
	}
	ch.later = nil
	return len(views) > 0 && ch.block.add(reason, brief.String()), nil
}

// noteChanges lists in the trace the words that stand beside memories, and keeps them from being quoted again.
func (ch *chooser) noteChanges() {
	for _, q := range ch.later {
		if !ch.seen[q.Proposal] {
			ch.seen[q.Proposal], ch.contents, ch.block.trace = true, append(ch.contents, q.Text), append(ch.block.trace, q.Choice())
		}
	}
	ch.later = nil
}

// conflicting returns what is in open conflict with a memory, and may be shown.
func (ch *chooser) conflicting(id string) (picks []index.Pick) {
	for _, l := range ch.LinksOf[id] {
		if ch.IsOpenConflict(l, ch.matcher.Reader, ch.matcher.Now) {
			if p, ok := ch.matcher.Match(ch.Memories[l.Other(id)]); ok {
				picks = append(picks, p)
			}
		}
	}
	return picks
}

// mostConflicting keeps a flood of contradictions from making a memory too big to fit.
const mostConflicting = 3

func (ch *chooser) sides(p index.Pick) []index.Pick {
	rivals := slices.DeleteFunc(ch.conflicting(p.Entry.ID), func(r index.Pick) bool { return ch.seen[r.Entry.ID] })
	return append([]index.Pick{p}, rivals[max(0, len(rivals)-mostConflicting):]...)
}

// restated reports whether a paraphrase of a memory has been chosen.
func (ch *chooser) restated(id string) bool {
	return slices.ContainsFunc(ch.LinksOf[id], func(l graph.Link) bool { return l.Type == graph.Supports && l.Reason != "" && ch.seen[l.Other(id)] })
}
