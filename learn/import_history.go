package learn

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	// mostFromHistory is as many proposals as an owner will go through at a sitting.
	mostFromHistory = 50
	// shortlist is how many candidates are held. The weaker half goes when it is full.
	shortlist = 4000
	// triedFromHistory bounds the search for candidates that are not known already.
	triedFromHistory = 10 * mostFromHistory
)

// A candidate is a fact from imported history, as it was last told.
type candidate struct {
	Proposal
	tellings int // in different conversations
	lasting  float64
}

// worth puts first what was said often, said lately, and is of a kind that stays true.
func (c *candidate) worth(now time.Time) float64 {
	years := max(0, now.Sub(c.SaidAt).Hours()/24/365)
	return math.Log2(float64(c.tellings)) + 2/(1+years) + c.lasting
}

type candidates map[string]*candidate

func (all candidates) ranked(now time.Time) []string {
	return slices.SortedFunc(maps.Keys(all), func(a, b string) int {
		return cmp.Or(cmp.Compare(all[b].worth(now), all[a].worth(now)), cmp.Compare(a, b))
	})
}

func (all candidates) consider(p Proposal, f settings.Frame) {
	said, _ := f.Local(p.SaidAt)
	m := graph.Memory{Content: p.Content, Category: p.Category, SaidAt: said, About: aboutOf(p.Content, said)}
	classify(&m, graph.Reading{})
	over := m.About.To.Before(f.Now) && (!m.About.IsZero() || f.Now.Sub(said) > 30*24*time.Hour)
	if hasGap(p.Content) || m.Category == graph.CategoryReminder && over {
		return
	}
	key := p.Project + "\x00" + graph.NameKey(p.Content)
	c := all[key]
	if c == nil {
		c = &candidate{}
		switch all[key] = c; {
		case m.Layer == graph.LayerIdentity:
			c.lasting = 2
		case m.Category == graph.CategoryPreference || m.Layer == graph.LayerPeople:
			c.lasting = 1
		case !m.About.IsZero() && over:
			c.lasting = -1
		}
	}
	if c.Source.Conversation != p.Source.Conversation {
		c.tellings++
	}
	if c.Content == "" || !p.SaidAt.Before(c.SaidAt) {
		c.Proposal = p
	}
	if len(all) == shortlist {
		for _, key := range all.ranked(f.Now)[shortlist/2:] {
			delete(all, key)
		}
	}
}

// proposeFromHistory reads an import's turns by the rules, and proposes the best of
// what it finds, best first. They wait whatever the policy, as they may be years
// old. It goes by the receipts, so it also reads what an earlier try stored.
func (l *Learner) proposeFromHistory(ctx context.Context, a *account, progress func(done, total int)) error {
	f, all, read := a.frame, candidates{}, 0
	if a.ledger.Restored || a.ledger.Turns == 0 || f.StorePolicy == settings.Off {
		return nil
	}
	f.StorePolicy = settings.Ask
	err := l.eachReceipt(ctx, a.User, a.ID, func(made receipt) error {
		turns, err := l.turnsOf(ctx, f, made[graph.TurnCreated])
		for _, t := range turns {
			if t.Role != graph.RoleUser {
				continue
			}
			for _, p := range l.byRules(f, []graph.Turn{t}) {
				p.Project = t.Project
				all.consider(p, f)
			}
		}
		read += len(made[graph.TurnCreated])
		progress(read, a.ledger.Turns)
		return err
	})
	if err != nil {
		return err
	}
	err = l.store.View(ctx, a.User, func(r graph.Reader) error {
		return graph.Each(proposals.All(r), func(p Proposal) error {
			if c := all[p.Project+"\x00"+graph.NameKey(p.Content)]; c != nil && c.Source.Turn == p.Source.Turn {
				a.Proposals++ // by an earlier try
			}
			return nil
		})
	})
	for i, key := range all.ranked(f.Now) {
		if err != nil || a.Proposals >= mostFromHistory || i == triedFromHistory {
			break
		}
		var fate string
		f.Project = all[key].Project
		if fate, err = l.Propose(ctx, f, all[key].Proposal); fate == "proposed" {
			a.Proposals++
		}
	}
	return err
}
