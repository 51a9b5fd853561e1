package intake

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	// mostFromHistory is as many proposals as an owner will go through at a sitting.
	mostFromHistory = 50
	// shortlist is how many candidates are held. The weaker half goes when it is full.
	shortlist = 4000
	// historyBytes is how much of the latest history is read. A long turn is read only in part.
	historyBytes, longestRead = 1 << 20, 18 << 10
	// triedFromHistory bounds the search for candidates that are not known already.
	triedFromHistory = 10 * mostFromHistory
)

// A candidate is a fact from imported history, as it was last told.
type candidate struct {
	learn.Proposal
	tellings int // in different conversations
	lasting  float64
}

// score puts first what was said often, said lately, and is of a kind that stays true.
func (c *candidate) score(now time.Time) float64 {
	years := max(0, now.Sub(c.SaidAt).Hours()/24/365)
	return math.Log2(float64(c.tellings)) + 2/(1+years) + c.lasting
}

type candidates map[string]*candidate

func (all candidates) ranked(now time.Time) []string {
	return slices.SortedFunc(maps.Keys(all), func(a, b string) int {
		return cmp.Or(cmp.Compare(all[b].score(now), all[a].score(now)), cmp.Compare(a, b))
	})
}

func (all candidates) consider(p learn.Proposal, s language.Statement, f settings.Frame) {
	dated, layer := !s.Time.To.IsZero(), graph.Layer(s.Topic)
	over := s.Time.To.Before(f.Now) && (dated || f.Now.Sub(p.SaidAt) > 30*24*time.Hour)
	if p.Category == graph.CategoryReminder && over {
		return
	}
	key := p.Project + "\x00" + graph.RepeatKey(p.Content)
	c := all[key]
	if c == nil {
		c = &candidate{}
		switch all[key] = c; {
		case layer == graph.LayerIdentity:
			c.lasting = 2
		case p.Category == graph.CategoryPreference || layer == graph.LayerPeople:
			c.lasting = 1
		case dated && over:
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

// latestTurns returns the ids of the user's last turns in an import, oldest first: as many as
// the reader's model reads in a short while.
func (im *Importer) latestTurns(ctx context.Context, a *account) (ids []string, err error) {
	type sized struct {
		id   string
		said time.Time
		size int
	}
	var all []sized
	err = im.eachReceipt(ctx, a.User, a.ID, func(made receipt) error {
		turns, err := conversation.LearnableTurns(ctx, im.Store, a.User, made[graph.TurnCreated])
		for _, t := range turns {
			if t.Role == graph.RoleUser {
				all = append(all, sized{t.ID, t.SaidAt, min(len(t.Content), longestRead)})
			}
		}
		return err
	})
	slices.SortStableFunc(all, func(a, b sized) int { return a.said.Compare(b.said) })
	for room := historyBytes; len(all) > 0 && room > 0; all = all[:len(all)-1] {
		ids, room = append(ids, all[len(all)-1].id), room-all[len(all)-1].size
	}
	slices.Reverse(ids)
	return ids, err
}

func (im *Importer) readHistory(ctx context.Context, a *account, progress func(done, total int)) (candidates, error) {
	ids, err := im.latestTurns(ctx, a)
	if err != nil {
		return nil, err
	}
	im.AwaitReader(ctx)
	all, read := candidates{}, 0
	for batch := range slices.Chunk(ids, graph.BatchSize) {
		turns, err := conversation.LearnableTurns(ctx, im.Store, a.User, batch)
		if err != nil {
			return nil, err
		}
		for _, t := range turns {
			found, err := im.Extractor.Read(ctx, a.frame, t, t.Speaker != "") // a named speaker may not be the owner
			if err != nil {
				return nil, err
			}
			for _, finding := range found {
				delete(all, t.Project+"\x00"+graph.RepeatKey(finding.Proposal.Revises))
				finding.Proposal.Project = t.Project
				all.consider(finding.Proposal, finding.Statement, a.frame)
			}
		}
		read += len(batch)
		progress(read, len(ids))
	}
	return all, nil
}

// proposeFromHistory reads an import's turns with no LLM, and proposes the best of
// what it finds, best first. They wait whatever the policy, as they may be years
// old. It goes by the receipts, so it also reads what an earlier try stored.
func (im *Importer) proposeFromHistory(ctx context.Context, a *account, progress func(done, total int)) error {
	f := a.frame
	if a.ledger.Restored { // an export of format 1 may have lasting facts that were taken for plans
		_, err := im.Queue.Submit(ctx, learn.RereadJob(a.User, f.Clock), false)
		return err
	}
	if a.ledger.Turns == 0 || f.StorePolicy == settings.Off {
		return nil
	}
	f.StorePolicy = settings.Ask
	all, err := im.readHistory(ctx, a, progress)
	if a.Unread = errors.Is(err, language.ErrNoModel); a.Unread {
		return nil
	} else if err != nil {
		return err
	}
	err = im.Store.View(ctx, a.User, func(r graph.Reader) error {
		return graph.Each(learn.Proposals.All(r), func(p learn.Proposal) error {
			if c := all[p.Project+"\x00"+graph.RepeatKey(p.Content)]; c != nil && c.Source.Turn == p.Source.Turn {
				a.Proposals++ // by an earlier try
			}
			return nil
		})
	})
	if err != nil {
		return err
	}
	for i, key := range all.ranked(f.Now) {
		if a.Proposals >= mostFromHistory || i == triedFromHistory {
			break
		}
		f.Project = all[key].Project
		fate, err := im.Inbox.Propose(ctx, f, all[key].Proposal)
		if err != nil {
			return err
		}
		if fate == "proposed" {
			a.Proposals++
		}
	}
	return nil
}
