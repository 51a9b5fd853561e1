package interview

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Discovery is something that was found on the user's machine.
type Discovery struct {
	Key       string      `json:"key" jsonschema_description:"What was looked for, such as editor. A later discovery with the same key replaces this one."`
	Content   string      `json:"content"`
	Layer     graph.Layer `json:"layer,omitempty"`
	Sensitive bool        `json:"sensitive,omitempty"`
}

// Discoveries are those that the user approved.
type Discoveries struct {
	Discoveries []Discovery `json:"discoveries" jsonschema:"maxItems=1000"`
	DryRun      bool        `json:"dry_run,omitempty" jsonschema_description:"Only say what would become of each."`
}

// A Fate is what becomes of a discovery.
type Fate string

// The fates.
const (
	Fresh   Fate = "new"
	Changed Fate = "changed" // it supersedes an earlier discovery
	Known   Fate = "known"
	Edited  Fate = "edited" // the owner changed the earlier one, which therefore stays
)

// Values lists the fates.
func (Fate) Values() []string {
	return []string{string(Fresh), string(Changed), string(Known), string(Edited)}
}

func (d Discovery) source() graph.Source {
	return graph.Source{Kind: graph.FromDiscovery, Question: "discovery: " + d.Key}
}

// Discover stores discoveries as global memories, and returns each one's fate.
// If one is invalid, none is stored.
func (v *Interviewer) Discover(ctx context.Context, f settings.Frame, in Discoveries) ([]Fate, error) {
	f.Project = ""
	fates := make([]Fate, len(in.Discoveries))
	err := v.store.View(ctx, f.User, func(r graph.Reader) (err error) {
		for i, d := range in.Discoveries {
			if err = cmp.Or(checkLine("key", d.source().Question), graph.CheckText("content", d.Content, graph.MaxMemoryBytes), screen.Check(d)); err == nil {
				fates[i], err = d.fate(r)
			}
			if err != nil {
				return fmt.Errorf("discoveries[%d].%w", i, err)
			}
		}
		return nil
	})
	for i, d := range in.Discoveries {
		if err == nil && !in.DryRun && (fates[i] == Fresh || fates[i] == Changed) {
			_, err = v.writer.Answer(ctx, f, d.source(), []learn.Statement{{Content: d.Content, Layer: d.Layer, Sensitive: d.Sensitive}}, nil)
		}
	}
	return fates, err
}

func (d Discovery) fate(r graph.Reader) (Fate, error) {
	earlier, err := graph.Answering(r, d.source().Question)
	if err != nil || len(earlier) == 0 {
		return Fresh, err
	}
	for _, m := range earlier {
		if touched, err := edited(r, m); touched || err != nil {
			return Edited, err
		}
	}
	if earlier[len(earlier)-1].Content == d.Content {
		return Known, nil
	}
	return Changed, nil
}

// edited reports whether the owner has changed a memory. Being superseded also
// makes a version, and is no edit.
func edited(r graph.Reader, m graph.Memory) (bool, error) {
	versions, err := graph.AllVersions(r, m)
	if err != nil {
		return false, err
	}
	o := versions[0]
	return m.Content != o.Content || m.Title != o.Title || m.Layer != o.Layer || m.Category != o.Category || m.Project != o.Project ||
		m.Pinned || m.Sensitive != o.Sensitive || m.Importance != o.Importance || !m.ExpiresAt.IsZero() || !slices.Equal(m.Tags, o.Tags) ||
		m.Lifecycle == graph.Archived, nil
}

// Reset deletes for good the discoveries that the owner has not edited, and
// counts those and the rest.
func (v *Interviewer) Reset(ctx context.Context, f settings.Frame, dryRun bool) (deleted, kept int, err error) {
	var ids []string
	err = v.store.View(ctx, f.User, func(r graph.Reader) error {
		return graph.Each(r.Memories(), func(m graph.Memory) error {
			if m.Source.Kind != graph.FromDiscovery {
				return nil
			}
			touched, err := edited(r, m)
			if touched {
				kept++
			} else {
				ids = append(ids, m.ID)
			}
			return err
		})
	})
	if err == nil && !dryRun {
		_, err = v.eraser.Cascade(ctx, f, ids, erase.Options{}, "")
	}
	return len(ids), kept, err
}
