package mdsync

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// A part is a line of Hyphel's own, and the memories under it. A page's first
// part has its title.
type part struct {
	key      string
	head     string
	memories []*entry
}

// An entry is a memory, with the hash of its wording.
type entry struct {
	graph.Memory
	wording string
}

// A section is a part as it is being written.
type section struct {
	part
	wanted map[string]*entry
	titled bool
	above  []string // what a person put before a title
	body   []string
	end    int // of the last item in body that stands under no heading of a person's
	opened int // where in body the first such heading is, from 1
}

// render returns a document's lines once it shows these parts. It changes as little
// as it can: prose stays where it is, and a line keeps its place and its spelling.
func (k key) render(doc document, parts []part) []string {
	sections, byKey := []*section{{}}, map[string]*section{}
	for i, p := range parts {
		if i > 0 {
			sections = append(sections, &section{})
		}
		s := sections[i]
		s.part, s.titled, s.wanted, byKey[p.key] = p, i > 0, map[string]*entry{}, s
		for _, e := range p.memories {
			s.wanted[e.ID] = e
		}
	}
	l := layout{key: k, sections: sections, spelled: map[string]*block{}, holders: map[string]*block{}, intact: map[*block]bool{}, written: map[string]bool{}}
	l.survey(doc)
	top, s := sections[0], sections[0]
	for i, b := range doc.blocks {
		switch {
		case b.part != "":
			if next := byKey[b.part]; next == top && !top.titled && k.untouched(b) {
				top.titled, top.above, top.body, top.end, top.opened, s = true, top.body, nil, 0, 0, top
			} else if next != nil {
				s = next
			}
			if len(b.bare) > 0 && !k.untouched(b) {
				s.addProse(b.bare[0])
			}
		case b.item:
			l.addItem(s, b)
		default:
			// An item that has gone from between two lines must not leave them joined.
			if i > 0 && doc.blocks[i-1].item && !l.intact[doc.blocks[i-1]] && b.parent == nil && !blank(b.lines[0]) {
				s.body = endedByBlank(s.body)
			}
			if b.opens && s.opened == 0 {
				s.opened = len(s.body) + 1
			}
			s.body, l.intact[b] = append(s.body, b.lines...), b.parent == nil || l.intact[b.parent]
			if b.parent != nil && !b.scoped && s.end > 0 { // a new line must not part it from its parent
				s.end = len(s.body)
			}
		}
	}
	top.titled = top.titled || len(parts) > 0 && !slices.ContainsFunc(doc.blocks, (*block).isLayout)

	var lines []string
	for _, s := range sections {
		if lines = paragraph(lines, s.above); s.titled {
			lines = paragraph(lines, []string{fmt.Sprintf("%s <!-- hyphel %s.%s -->", s.head, s.key, k.wording(s.head))})
		}
		lines = s.appendBody(lines, l.freshLines(s))
	}
	return lines
}

// appendBody adds a section's body to a page's lines. Its new lines go where no heading of a person's
// would change their meaning.
func (s *section) appendBody(lines, fresh []string) []string {
	switch {
	case s.end > 0:
		return paragraph(lines, slices.Insert(s.body, s.end, fresh...))
	case s.opened > 0 && len(fresh) > 0:
		return paragraph(paragraph(paragraph(lines, s.body[:s.opened-1]), fresh), s.body[s.opened-1:])
	}
	return paragraph(paragraph(lines, s.body), fresh)
}

// isLayout reports whether a block shows that a page with no title is meant to be so.
func (b *block) isLayout() bool {
	return b.item || len(b.lines) > 0 && (b.part != "" || strings.HasPrefix(b.lines[0], "# ") || strings.HasPrefix(b.lines[0], "---"))
}

// untouched reports whether a line with a tag is as Hyphel wrote it. If not, it is prose.
func (k key) untouched(b *block) bool { return len(b.bare) > 0 && k.wording(b.bare[0]) == b.basis }

func (s *section) addProse(line string) { s.body = append(paragraph(s.body, []string{line}), "") }

// paragraph appends some lines after one blank line.
func paragraph(lines, more []string) []string {
	for len(more) > 0 && blank(more[0]) {
		more = more[1:]
	}
	for len(more) > 0 && blank(more[len(more)-1]) {
		more = more[:len(more)-1]
	}
	if len(more) == 0 {
		return lines
	}
	return append(endedByBlank(lines), more...)
}

func endedByBlank(lines []string) []string {
	if len(lines) > 0 && !blank(lines[len(lines)-1]) {
		return append(lines, "")
	}
	return lines
}

func (s stamp) String() string {
	return fmt.Sprintf("<!-- hyphel page %s.%s.%s.%d -->", s.owner, s.folder, s.page, s.edition)
}

// stampLines is what a stamp adds to a page's length.
const stampLines = 2

func join(lines []string, s stamp) string {
	if s != (stamp{}) {
		lines = paragraph(slices.Clip(lines), []string{s.String()})
	}
	if len(lines) == 0 {
		return ""
	}
	return strings.Join(lines, "\n") + "\n"
}
