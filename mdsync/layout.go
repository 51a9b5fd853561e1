package mdsync

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A layout decides, for one rendering of a page, which items stay where they are, and how they are spelled.
type layout struct {
	key
	sections []*section
	spelled  map[string]*block // the first line of each memory
	holders  map[string]*block // the first that a person put under a heading or an item, or over an item
	intact   map[*block]bool   // the blocks that are written as they were, and so are those that they are nested in
	written  map[string]bool
}

func (l layout) survey(doc document) {
	isParent := map[*block]bool{}
	for _, b := range doc.blocks {
		isParent[b.parent] = true
	}
	for _, b := range doc.blocks {
		switch {
		case !b.item:
		case b.refused:
			l.written[b.id] = true
		default:
			if l.spelled[b.id] == nil {
				l.spelled[b.id] = b
			}
			if l.holders[b.id] == nil && (b.scoped || b.parent != nil || isParent[b] || isIndented(b)) {
				l.holders[b.id] = b
			}
		}
	}
}

// staying returns the memory of an item that stays in a section, or nil if the item moves or goes.
func (l layout) staying(s *section, b *block) *entry {
	holder := l.holders[b.id]
	if l.written[b.id] || holder != nil && holder != b {
		return nil
	}
	if e := s.wanted[b.id]; e != nil {
		return e
	}
	i := slices.IndexFunc(l.sections, func(other *section) bool { return other.wanted[b.id] != nil })
	switch {
	case i < 0:
		return b.stays
	case holder == b: // moving it would part it from its heading
		return l.sections[i].wanted[b.id]
	}
	return nil
}

func (l layout) addItem(s *section, b *block) {
	lines, inPlace := b.lines, b.parent == nil || l.intact[b.parent]
	l.intact[b] = inPlace
	if !b.refused {
		e := l.staying(s, b)
		if e == nil {
			l.intact[b] = false
			return
		}
		var was *block
		if l.intact[b] = inPlace && b.says(e.wording); l.intact[b] || l.wording(b.text) == e.wording {
			was = b
		} else if inPlace {
			was = l.rewordInPlace(b, e)
		}
		lines, l.written[b.id] = l.item(e, was), true
	}
	if s.body = append(s.body, lines...); !b.scoped {
		s.end = len(s.body)
	}
}

// rewordInPlace returns an item with its memory's new words, less the setting that its place gives it.
// It returns nil if the place does not give that setting.
func (k key) rewordInPlace(b *block, e *entry) *block {
	setting, bare := e.CutSetting()
	lines := escape(bare)
	if setting == "" || len(lines) > 1 {
		return nil
	}
	next := &block{place: b.place}
	next.readItem([]string{cmp.Or(bulletPattern.FindString(b.bare[0]), "- ") + lines[0]})
	if k.readInPlace(next, subject{}); !next.says(e.wording) {
		return nil
	}
	return next
}

// freshLines returns the lines of a section's memories that have none yet.
func (l layout) freshLines(s *section) (lines []string) {
	for _, e := range s.memories {
		if l.written[e.ID] {
			continue
		}
		was := l.spelled[e.ID]
		if was != nil && !l.canMove(was, e) {
			was = nil
		}
		lines = append(lines, l.item(e, was)...)
	}
	return lines
}

// canMove reports whether an item would still say what its memory does elsewhere on its page, and not
// fall under the item before it.
func (k key) canMove(b *block, e *entry) bool {
	onEntityPage := b.setting.Subject.Name != "" && !b.hasHeadings()
	return !isIndented(b) && (k.wording(b.text) == e.wording || k.wording(b.stated) == e.wording || onEntityPage && b.says(e.wording))
}

func isIndented(b *block) bool { return strings.TrimLeft(b.bare[0], " \t") != b.bare[0] }

// item returns a memory's lines, spelled as they were if a block is given.
func (k key) item(e *entry, was *block) (lines []string) {
	if was != nil && bulletPattern.MatchString(was.bare[0]) {
		lines = slices.Clone(was.bare)
	} else {
		lines = escape(e.Content)
		for i, line := range lines {
			if i == 0 {
				lines[i] = "- " + line
			} else if line != "" {
				lines[i] = "  " + line
			}
		}
	}
	last := len(lines) - 1
	lines[last] = fmt.Sprintf("%s <!-- %s.%s.%s -->", strings.TrimRight(lines[last], " \t"), e.ID, k.seal(e.ID), e.wording)
	return lines
}
