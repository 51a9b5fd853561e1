package index

import (
	"cmp"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
)

func (p proposalEntry) keysOf(clash graph.Clash) []string {
	if clash.Older == p.ID && p.Turn != "" {
		return []string{clash.Older, p.Turn}
	}
	return []string{clash.Older}
}

func (c *Catalog) listClashes(p proposalEntry) {
	for _, clash := range p.clashes {
		for _, key := range p.keysOf(clash) {
			c.clashesOf[key] = append(c.clashesOf[key], clash)
		}
	}
}

func (c *Catalog) unlistClashes(p proposalEntry) {
	for _, clash := range p.clashes {
		for _, key := range p.keysOf(clash) {
			removeFrom(c.clashesOf, key, func(other graph.Clash) bool { return other == clash })
		}
	}
}

// HasLapsed reports whether the memory of a clash has been given another text since.
func (c *Catalog) HasLapsed(clash graph.Clash) bool {
	e := cmp.Or(c.Memories[clash.Older], c.Memories[clash.Newer])
	if e == nil || clash.Version < 1 || clash.Version > len(e.Versions) {
		return false
	}
	return c.MemoryTexts.Docs[e.Versions[clash.Version-1].Doc].Digest != c.MemoryTexts.Docs[e.Current().Doc].Digest
}

// newerSide returns when and in which turn the newer side of a clash was said. It stands unless it
// has been rejected, deleted or archived, or is out of the reader's scope.
func (c *Catalog) newerSide(clash graph.Clash, reader audience.Reader) (said graph.Instant, turn string, stands bool) {
	if c.HasLapsed(clash) {
		return 0, "", false
	}
	if d, waits := c.Proposals[clash.Newer]; waits {
		return c.ProposalTexts.Said[d], c.ProposalOf[d].Turn, reader.Sees(c.ProposalOf[d].Project, "")
	}
	if e := c.Memories[clash.Newer]; e != nil {
		v := e.Current()
		return v.Said, "", v.Lifecycle != graph.Archived && reader.Sees(v.Project, v.PrivateTo)
	}
	return 0, "", false
}

// ReplacementFor returns the [audience.Replacement] for a reader. It gives the first words that replaced a proposal.
func (c *Catalog) ReplacementFor(reader audience.Reader) audience.Replacement {
	return func(proposal string) (_ time.Time, turn string, replaced bool) {
		var first graph.Instant
		for _, clash := range c.clashesOf[proposal] {
			if said, in, stands := c.newerSide(clash, reader); stands && clash.Replaces && (!replaced || said < first) {
				first, turn, replaced = said, in, true
			}
		}
		return first.Time(), turn, replaced
	}
}

// mostLater bounds a walk through a fact that has changed many times.
const mostLater = 32

// LaterWords returns the waiting proposals that change a memory, a proposal or a turn's proposals,
// and those that change them in turn, newest first. It leaves out any that has been replaced itself.
func (c *Catalog) LaterWords(id string, reader audience.Reader) (later []string) {
	if len(c.clashesOf[id]) == 0 {
		return nil
	}
	reached, replacement := []string{id}, c.ReplacementFor(reader)
	for next := 0; next < min(len(reached), mostLater); next++ {
		for _, clash := range c.clashesOf[reached[next]] {
			_, waits := c.Proposals[clash.Newer]
			if _, _, stands := c.newerSide(clash, reader); waits && stands && !slices.Contains(reached, clash.Newer) {
				reached = append(reached, clash.Newer)
			}
		}
	}
	later = slices.DeleteFunc(reached[1:], func(id string) bool {
		_, _, replaced := replacement(id)
		return replaced
	})
	slices.SortFunc(later, func(a, b string) int {
		return cmp.Or(cmp.Compare(c.ProposalTexts.Said[c.Proposals[b]], c.ProposalTexts.Said[c.Proposals[a]]), cmp.Compare(b, a))
	})
	return later
}
