package browse

import (
	"context"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/index/corpus"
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
func (b *Browser) Counts(ctx context.Context, f settings.Frame) (Counts, error) {
	n := Counts{ByLayer: map[string]int{}, ByCategory: map[string]int{}, ByProject: map[string]int{}, ByLifecycle: map[string]int{}}
	err := b.index.Read(ctx, f.User, func(c *index.Catalog, _ graph.Reader) error {
		n.Memories, n.Links, n.Conversations, n.Turns = len(c.Memories), len(c.Links), len(c.Threads), len(c.Turns)
		n.Seq, n.Texts = c.Seq, c.MemoryTexts.Live+c.TurnTexts.Live
		if !f.QuoteOldTurns {
			n.OldTurns = c.OldTurns
		}
		n.Embedded = n.Texts - c.MemoryTexts.Missing - c.TurnTexts.Missing
		count := func(k *index.Kind, lifecycle graph.Lifecycle, memories int) {
			n.ByLayer[string(k.Layer)] += memories
			n.ByCategory[string(k.Category)] += memories
			n.ByProject[k.Project] += memories
			n.ByLifecycle[string(lifecycle)] += memories
		}
		settled := make([]int, len(c.Kinds.All))
		for d, number := range c.Kinds.Of {
			if number != 0 {
				settled[number]++
			} else if e := c.MemoryOf[d]; e != nil && e.Current().Doc == corpus.Doc(d) {
				count(e.Current().Kind, e.Current().LifecycleAt(graph.At(f.Now)), 1)
			}
		}
		for number, memories := range settled {
			if memories > 0 {
				count(c.Kinds.All[number], graph.Active, memories)
			}
		}
		for _, e := range c.Entities {
			if e.Into == nil {
				n.Entities++
			}
		}
		for _, l := range c.Links {
			if c.IsOpenConflict(l, audience.Of(f).Everywhere(), graph.At(f.Now)) {
				n.Conflicts++
			}
		}
		return nil
	})
	return n, err
}
