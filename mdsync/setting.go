package mdsync

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/markdown"
	"github.com/hyphel-memory/hyphel/learn/item"
)

// A place is where a block stands among the headings and lists that a person wrote.
type place struct {
	setting item.Setting
	parent  *block // the item that it is nested in
	scoped  bool   // it, or the item that it is nested in, stands under words that give it meaning
	opens   bool   // it is such words
	label   bool   // it only names the items that are nested in it
	struck  bool
	hidden  bool // by a comment
}

// placeBlocks gives each block its place. Each line of Hyphel's own ends the headings above it,
// but a stamp does not, since no reader sees it.
func (doc *document) placeBlocks(lines []string) error {
	byLine := map[int]*block{}
	for _, b := range doc.blocks {
		byLine[b.number], b.hidden = b, b.item
	}
	for start, end := 0, 1; start < len(lines); start, end = end, end+1 {
		section := []string{strip(lines[start])}
		if comment(tagPattern, lines[start]) != nil {
			section[0] = "***" // not a blank, under which "---" would open front matter
		}
		for ; end < len(lines) && comment(tagPattern, lines[end]) == nil; end++ {
			section = append(section, strip(lines[end]))
		}
		parsed, err := markdown.Parse(markdown.WithoutComments(strings.Join(section, "\n")))
		if err != nil {
			return err
		}
		placeSection(parsed, func(line int) *block { return byLine[start+line] }, start == 0)
	}
	return nil
}

func placeSection(parsed markdown.Document, blockAt func(line int) *block, isFirst bool) {
	title := item.Label(parsed.Title)
	hasTitle := isFirst && parsed.Title != "" && !item.Setting{Title: title}.IsBan() &&
		!slices.ContainsFunc(parsed.Blocks, func(b *markdown.Block) bool { return len(b.Headings) > 0 && b.Headings[0] != parsed.Title })
	for _, n := range item.Outline(parsed.Blocks) {
		b := blockAt(n.Line)
		if b == nil {
			continue
		}
		b.place = place{setting: n.Setting, struck: n.Struck, label: n.IsLabel}
		if hasTitle && len(n.Headings) > 0 {
			b.setting.Title = title
			if under := n.Setting.Headings; len(under) > 0 && under[0] == title { // a footer stands under no heading
				b.setting.Headings = under[1:]
			}
		}
		if n.Parent != nil {
			b.parent = blockAt(n.Parent.Line)
		}
		if b.parent != nil {
			b.scoped = b.parent.scoped
		} else if n.Kind == markdown.Item {
			b.scoped = b.hasHeadings()
		}
		isTitle := hasTitle && n.Kind == markdown.Heading && len(n.Headings) == 0
		b.opens = n.Kind != markdown.Item && (n.IsLabel || n.Introduces || n.Kind == markdown.Heading) && !isTitle
	}
}

// hasHeadings reports whether a block's headings and parents add to what it says.
func (b *block) hasHeadings() bool {
	if len(b.setting.Headings)+len(b.setting.Parents) == 0 {
		return false
	}
	_, setting := item.Setting{Headings: b.setting.Headings, Parents: b.setting.Parents}.Text("…")
	return setting != ""
}

// readInPlace works out the wordings that an item has in its setting, with its page's title and without.
func (k key) readInPlace(b *block, about subject) {
	if about.entity.Name != "" {
		b.setting.Title, b.setting.Subject = about.title, about.entity
	}
	b.wording = k.wording(b.text)
	untitled := b.setting
	untitled.Title = ""
	for i, s := range []item.Setting{b.setting, untitled} {
		if text, _ := s.Text(b.stated); text != b.text {
			b.placed[i] = k.wording(text)
		} else {
			b.placed[i] = b.wording
		}
	}
}

// says reports whether an item has a wording, as it is written or in its place.
func (b *block) says(wording string) bool {
	return wording == b.wording || wording == b.placed[0] || wording == b.placed[1]
}

// isUnedited reports whether a marked line still says what Hyphel last read or wrote there.
func (p *pass) isUnedited(pg *page, b *block) bool {
	written := p.authored[b.id]
	isOwn := slices.Contains(written.Pages, pg.key)
	switch e := p.memories[b.id]; {
	case b.basis == b.placed[0] || b.basis == b.placed[1]:
		return true
	case b.basis == b.wording: // unless a person has put their own line under a heading
		return !isOwn || written.Wording != b.basis || !b.hasHeadings()
	case e == nil || e.wording != b.basis || b.hasHeadings() || isOwn && b.setting.Subject.Name == "":
		return false
	default: // it was moved to another page, or its page's entity was renamed
		_, bare := e.CutSetting()
		if words(bare) == words(b.stated) && isOwn {
			b.placed[0] = b.basis
		}
		return words(bare) == words(b.stated)
	}
}
