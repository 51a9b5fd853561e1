package intake

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/settings"
)

// turnsAtOnce is how many turns of a conversation are written together.
const turnsAtOnce = 50

// An ImportedConversation is a conversation from another program's file.
type ImportedConversation struct {
	Place
	// Key is what that program knows it by. ID is its id here, unless an earlier
	// import gave it another, such as FormerID.
	Key, ID, FormerID string
	// Title has no secret in it, and is fit for a name.
	Title          string
	Project, Agent string
	Turns          []conversation.Utterance

	formerTurns map[string]string // the text of a turn, by the turnKey of its former text
}

// AddFormerTurn notes that earlier versions stored a turn with another text. Importing mends such a turn.
func (c *ImportedConversation) AddFormerTurn(role graph.Role, former, text string) {
	if former == text {
		return
	}
	if c.formerTurns == nil {
		c.formerTurns = map[string]string{}
	}
	c.formerTurns[turnKey(role, screen.Message(former))] = screen.Message(text)
}

// Observe imports the turns that a conversation does not have yet, and its title. Turns are told
// by their words, so those that a hook logged are not logged twice.
func (in *Intake) Observe(ctx context.Context, c ImportedConversation) error {
	a, err := in.account(ctx, "")
	if err != nil {
		return err
	}
	if !a.frame.MemoryEnabled {
		return settings.ErrMemoryOff
	}
	mark := graph.Digest("conversation " + c.Key)
	if a.queued[mark] {
		if err := in.flush(ctx); err != nil {
			return err
		}
	}
	log, err := graph.View(ctx, in.importer.Store, a.User, func(r graph.Reader) (storedLog, error) { return readLog(r, mark, c) })
	if err != nil {
		return err
	}
	c.ID, c.Agent = cmp.Or(log.ID, c.ID), cmp.Or(log.Agent, c.Agent)
	if len(log.mended) > 0 {
		write := func(w graph.Writer) (outcome, error) { return mended, mendTurns(w, log.mended) }
		if err := in.enqueue(ctx, a, entry{c.Place, write, func(outcome) { a.Mended += len(log.mended) }}, len(log.mended), 0); err != nil {
			return err
		}
	}
	fresh, err := in.freshTurns(a, c, log)
	if err != nil {
		return err
	}
	if a.seenInDryRun(fmt.Sprint(mark, len(fresh))) {
		a.KnownTurns, fresh = a.KnownTurns+len(fresh), nil
	}
	for part := range slices.Chunk(fresh, turnsAtOnce) {
		if err := in.enqueueTurns(ctx, a, mark, c, part); err != nil {
			return err
		}
	}
	if c.Title == "" || c.Title == log.Title && len(log.mended) == 0 {
		return nil
	}
	id, title := c.ID, c.Title
	return in.enqueue(ctx, a, entry{c.Place, func(w graph.Writer) (outcome, error) {
		if _, found, err := graph.Lookup(w.Conversation(id)); !found {
			return unchanged, err
		}
		return unchanged, graph.SetTitle(w, id, title)
	}, func(outcome) {}}, 1, len(title))
}

// freshTurns reads the turns of a conversation that are not in its log.
func (in *Intake) freshTurns(a *account, c ImportedConversation, log storedLog) (fresh []graph.Turn, err error) {
	f := a.frame
	f.Project = cmp.Or(secrets.Redact(c.Project), f.Project)
	for _, u := range c.Turns {
		if log.take(u.Role, u.Content) { // which spares the reading, unless that changes the text
			a.KnownTurns++
			continue
		}
		turns, err := in.importer.Logger.ReadTurns(f, conversation.Exchange{Conversation: c.ID, Turns: []conversation.Utterance{u}})
		if err := in.skipping(c.Place, err); err != nil {
			return nil, err
		}
		for _, t := range turns {
			if log.take(t.Role, t.Content) {
				a.KnownTurns++
			} else if fresh = append(fresh, t); strings.Count(t.Content, "[redacted ") > strings.Count(u.Content, "[redacted ") {
				a.Redacted++
			}
		}
	}
	return fresh, nil
}

func (in *Intake) enqueueTurns(ctx context.Context, a *account, mark string, c ImportedConversation, turns []graph.Turn) error {
	bytes, at, agent := 0, c.Place, c.Agent
	for _, t := range turns {
		bytes += len(t.Content)
	}
	a.queued[mark] = true
	write := func(w graph.Writer) (outcome, error) {
		if _, err := conversation.AppendTurns(w, agent, turns, a.frame.Clock); err != nil {
			return unchanged, err
		}
		return added, marks.Put(w, mark, turns[0].ID, turns[0].ID)
	}
	return in.enqueue(ctx, a, entry{at, write, func(outcome) {
		a.Turns += len(turns)
		for _, t := range turns {
			in.sampler.offer(func() Sample { return turnSample(a.User, at, t) })
		}
	}}, len(turns), bytes)
}
