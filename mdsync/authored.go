package mdsync

import (
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/item"
	"github.com/hyphel-memory/hyphel/learn/upkeep"
)

// authorships say, by a memory's id, where a person wrote its line. Each goes with its memory.
const authorships graph.ItemKind[authorship] = "sync-author"

type authorship struct {
	Pages   []string `json:"pages"`
	Wording string   `json:"wording"` // the memory's, when they last wrote it
	// Sensitive says that the memory was sensitive from then, and was not marked so later.
	Sensitive bool `json:"sensitive,omitempty"`
}

func (k key) noteAuthor(w graph.Writer, m graph.Memory, page string) error {
	a, _, err := authorships.Get(w, m.ID)
	if err != nil {
		return err
	}
	return authorships.Put(w, m.ID, authorship{once(a.Pages, page), k.wording(m.Content), m.Sensitive}, m.ID)
}

// isFromEarlierVersion reports whether a memory is of a line that was synced before authorships were kept.
func (p *pass) isFromEarlierVersion(e *entry) bool {
	return e != nil && e.Source.Document == item.SyncedDocument && len(p.authored[e.ID].Pages) == 0
}

// guessedAway returns why Hyphel no longer shows a memory, if that is by its own guess and nobody's decision.
func (p *pass) guessedAway(r graph.Reader, e *entry) (reason string, err error) {
	if !p.inScope(e) {
		return "", nil
	}
	links, err := r.LinksOf(e.ID)
	if err != nil {
		return "", err
	}
	if e.Sensitive && !p.request.Sensitive {
		inherited := slices.ContainsFunc(links, func(l graph.Link) bool {
			return l.Concealed == e.ID || l.Type == graph.Supersedes && l.From == e.ID && l.Reason != ""
		})
		if !p.authored[e.ID].Sensitive && !inherited {
			return "", nil
		}
		reason = "it looks sensitive, so it is on no other page and in no context"
	}
	byHand := slices.ContainsFunc(links, func(l graph.Link) bool { return l.Type == graph.Supersedes && l.To == e.ID && l.Reason == "" })
	switch state := e.LifecycleAt(p.frame.Now); {
	case state == graph.Active:
		return reason, nil
	case state == graph.Superseded && !byHand:
		return "a newer memory seems to replace it, so it is in no context", nil
	case state == graph.Expired && e.ExpiresAt.IsZero():
		return "its time seems to have passed, so it is in no context", nil
	case state == graph.Archived && slices.Contains(e.Tags, upkeep.CompactedTag):
		return "it was archived for lying unused, so it is in no context", nil
	}
	return "", nil
}

// keepAuthoredLines marks the lines that a person wrote, and that stay though their page would not
// list them: for want of room, or by a guess of Hyphel's.
func (p *pass) keepAuthoredLines() {
	for _, pg := range p.sorted() {
		for _, b := range pg.doc.blocks {
			e := p.memories[b.id]
			if !b.item || e == nil || !slices.Contains(p.authored[e.ID].Pages, pg.key) && !p.isFromEarlierVersion(e) {
				continue
			}
			if reason := p.guesses[e.ID]; reason != "" {
				b.stays = e
				p.noticeMemory(pg, b, reason+"; the line stays until you remove it")
			} else if p.shows(e) && p.subjects[pg.key].project == nil {
				b.stays = e
			}
		}
	}
}

// flagConflicts reports the lines whose memories conflict, where a line of this sync is one of the two.
func (p *pass) flagConflicts(r graph.Reader) error {
	flagged := map[string]bool{}
	for _, line := range slices.Backward(p.stored) {
		links, err := r.LinksOf(line.memory)
		if err != nil {
			return err
		}
		for _, l := range links {
			if l.IsOpenConflict() && l.Reason != "" && !flagged[l.ID] {
				flagged[l.ID] = true
				p.report.Conflicts++
				p.notice(line.file, line.number, "it seems to conflict with memory "+l.Other(line.memory)+"; both are kept until you choose")
			}
		}
	}
	return nil
}
