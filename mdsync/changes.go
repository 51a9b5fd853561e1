package mdsync

import (
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/clip"
)

const (
	mostLineChanges = 1000
	mostQuotedBytes = 100
)

// A LineChange is a list item that a sync removed from a file, or reworded.
type LineChange struct {
	File   string `json:"file"`
	Line   int    `json:"line" jsonschema_description:"Where it was before the sync."`
	Change string `json:"change" jsonschema:"enum=removed,enum=changed"`
	Reason string `json:"reason"`
	Memory string `json:"memory,omitempty" jsonschema_description:"Absent if it was deleted."`
	Text   string `json:"text,omitempty" jsonschema_description:"The start of what the line said. Absent if its memory was deleted, or is sensitive."`
}

// reportLines reports the items of a page's file that its new text lacks.
func (p *pass) reportLines(pg *page, text string) {
	if pg.file == nil {
		return
	}
	next, err := parse(text)
	if err != nil {
		p.notice(pg.name, 0, "its lines could not be compared, since it "+err.Error())
		return
	}
	type line struct{ id, words string }
	left := map[line]int{}
	for _, b := range next.blocks {
		left[line{b.id, words(b.text)}]++
		left[line{b.id, ""}]++
	}
	var gone []*block
	for _, b := range pg.doc.blocks {
		if same := (line{b.id, words(b.text)}); !b.item || b.refused || b.text == "" {
			continue
		} else if left[same] == 0 {
			gone = append(gone, b)
		} else {
			left[same]--
			left[line{b.id, ""}]--
		}
	}
	for _, b := range gone {
		c, e := LineChange{File: pg.path(), Line: b.number, Change: "removed"}, p.memories[b.id]
		if reworded := (line{b.id, ""}); e != nil && left[reworded] > 0 {
			left[reworded]--
			c.Change, c.Reason = "changed", "it now has its memory's words"
			p.report.LinesChanged++
		} else {
			c.Reason = p.whyRemoved(pg, e)
			p.report.LinesRemoved++
		}
		if e != nil {
			if c.Memory = e.ID; !e.Sensitive {
				c.Text = clip.Bytes(words(b.text), mostQuotedBytes)
			}
		}
		if len(p.report.Lines) < mostLineChanges {
			p.report.Lines = append(p.report.Lines, c)
		}
	}
}

func (p *pass) whyRemoved(pg *page, e *entry) string {
	if e == nil {
		return "its memory was deleted"
	}
	_, isListed := pg.record.Lines[e.ID]
	switch state := e.LifecycleAt(p.frame.Now); {
	case state != graph.Active:
		return "its memory is " + string(state)
	case !p.inScope(e):
		return "its memory is in another project, or private to an agent"
	case !p.shows(e):
		return "its memory is sensitive"
	case isListed:
		return "another line of the file says the same"
	case pg.name == indexFile:
		return "there is no room for it, and the wiki has it"
	}
	return "its memory is on other pages"
}
