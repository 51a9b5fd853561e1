package browse

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/lang"
	"github.com/hyphel-memory/hyphel/settings"
)

// Languages says how much of what a user has lately stored and said is not English.
type Languages struct {
	Sampled int  `json:"sampled" jsonschema_description:"Up to 100 of the newest memories, and as many of the user's turns."`
	Other   int  `json:"other" jsonschema_description:"Those of them that show another language."`
	Much    bool `json:"much" jsonschema_description:"They are at least five, and a quarter, so the multilingual embedder would search better."`
}

// Languages samples the newest texts.
func (x *Explorer) Languages(ctx context.Context, f settings.Frame, _ struct{}) (out Languages, err error) {
	const most = 100 // of each kind
	note := func(text string) {
		if out.Sampled++; lang.Of(text) != lang.English {
			out.Other++
		}
	}
	err = x.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		for d := len(c.MemoryOf) - 1; d >= 0 && out.Sampled < most; d-- {
			if c.MemoryOf[d] == nil {
				continue
			}
			m, _, err := graph.Lookup(r.Memory(c.MemoryOf[d].ID))
			if err != nil {
				return err
			}
			note(m.Content)
		}
		for d, end := len(c.TurnOf)-1, out.Sampled+most; d >= 0 && out.Sampled < end; d-- {
			if c.TurnOf[d].Thread == nil || c.TurnOf[d].Role != graph.RoleUser {
				continue
			}
			t, _, err := graph.Lookup(r.Turn(c.TurnOf[d].ID))
			if err != nil {
				return err
			}
			note(t.Content)
		}
		return nil
	})
	out.Much = out.Other >= 5 && 4*out.Other >= out.Sampled
	return out, err
}
