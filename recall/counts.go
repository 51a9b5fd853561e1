package recall

import (
	"context"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// Counts describes all that one user has, in every project.
type Counts struct {
	Memories      int    `json:"memories" jsonschema_description:"In every lifecycle state."`
	Entities      int    `json:"entities"`
	Links         int    `json:"links"`
	Conflicts     int    `json:"conflicts"`
	Conversations int    `json:"conversations"`
	Turns         int    `json:"turns"`
	OldTurns      int    `json:"old_turns" jsonschema_description:"The turns of format 1, which are not quoted until the setting quote_old_turns is true. 0 once it is."`
	Seq           uint64 `json:"seq" jsonschema_description:"Of the newest change, to follow /v1/events from."`
	Texts         int    `json:"texts" jsonschema_description:"Turns, memories and their earlier wordings."`
	Embedded      int    `json:"embedded" jsonschema_description:"The texts that can be found by meaning."`

	ByLayer     map[string]int `json:"by_layer"`
	ByCategory  map[string]int `json:"by_category"`
	ByProject   map[string]int `json:"by_project" jsonschema_description:"The empty name is global."`
	ByLifecycle map[string]int `json:"by_lifecycle"`
}

// Counts counts a user's records.
func (x *Index) Counts(ctx context.Context, f settings.Frame) (Counts, error) {
	n := Counts{ByLayer: map[string]int{}, ByCategory: map[string]int{}, ByProject: map[string]int{}, ByLifecycle: map[string]int{}}
	err := x.read(ctx, f.User, func(c *catalog, _ graph.Reader) error {
		n.Memories, n.Links, n.Conversations, n.Turns = len(c.memories), len(c.links), len(c.threads), len(c.turns)
		n.Seq, n.Texts = c.seq, c.memoryTexts.live+c.turnTexts.live
		if !f.QuoteOldTurns {
			n.OldTurns = c.oldTurns
		}
		n.Embedded = n.Texts - c.memoryTexts.missing - c.turnTexts.missing
		count := func(k *kind, lifecycle graph.Lifecycle, memories int) {
			n.ByLayer[string(k.layer)] += memories
			n.ByCategory[string(k.category)] += memories
			n.ByProject[k.project] += memories
			n.ByLifecycle[string(lifecycle)] += memories
		}
		settled := make([]int, len(c.kinds.all))
		for d, number := range c.kinds.of {
			if number != 0 {
				settled[number]++
			} else if e := c.memoryOf[d]; e != nil && e.current().doc == doc(d) {
				count(e.current().kind, e.current().lifecycleAt(at(f.Now)), 1)
			}
		}
		for number, memories := range settled {
			if memories > 0 {
				count(c.kinds.all[number], graph.Active, memories)
			}
		}
		for _, e := range c.entities {
			if e.into == nil {
				n.Entities++
			}
		}
		for _, l := range c.links {
			if c.open(l, audience.Of(f).Everywhere(), at(f.Now)) {
				n.Conflicts++
			}
		}
		return nil
	})
	return n, err
}

// Totals counts a user's memories, in every state, and turns.
func (x *Index) Totals(ctx context.Context, user string) (memories, turns int, err error) {
	err = x.read(ctx, user, func(c *catalog, _ graph.Reader) error {
		memories, turns = len(c.memories), len(c.turns)
		return nil
	})
	return memories, turns, err
}
