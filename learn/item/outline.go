package item

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/markdown"
)

// A Node is a block of a Markdown document, with its setting.
type Node struct {
	*markdown.Block
	Setting Setting
	// IsLabel says that the block only names the blocks below it, and states nothing itself.
	IsLabel bool
	// Introduces says that the block is a paragraph about the list that follows it.
	Introduces bool
	// Struck says that it, or something that it stands under, is struck through.
	Struck bool
}

// A scope is the labels that a block passes on to those under it.
type scope struct {
	labels []string
	struck bool
}

func (s scope) under(text string) scope {
	return scope{append(slices.Clip(s.labels), Label(text)), s.struck || markdown.IsStruck(text)}
}

// Outline gives each block of a document its headings and parents. Besides # headings, it knows
// those that people make by other means: a line in bold or underlined, and a line that
// introduces a list. A paragraph that has such a line in it becomes several nodes.
func Outline(blocks []*markdown.Block) []Node {
	blocks = splitAtCaptions(blocks)
	o := outliner{blocks: blocks, sections: []scope{{}}, items: map[*markdown.Block]scope{}}
	nodes := make([]Node, len(blocks))
	for i, b := range blocks {
		n := &nodes[i]
		n.Block = b
		if b.Parent == nil && b.Kind != markdown.Item {
			n.IsLabel = o.followHeadings(i, i > 0 && nodes[i-1].IsLabel)
		}
		parents := o.lead
		if b.Parent != nil {
			parents = o.items[b.Parent]
		}
		n.Setting = Setting{Headings: o.headings.labels, Parents: parents.labels}
		n.Struck = o.headings.struck || parents.struck || b.Kind != markdown.TableRow && markdown.IsStruck(b.Text)
		switch next := at(blocks, i+1); {
		case b.Kind == markdown.TableHeader:
			o.items[b] = parents
		case b.Kind == markdown.Item && next.Parent == b:
			o.items[b], n.IsLabel = parents.under(labelled(b)), next.Kind == markdown.Item && isShortLabel(b.Text) && b.Checkbox == ""
		case b.Kind == markdown.Paragraph && b.Parent == nil && !n.IsLabel && introduces(b, next):
			o.lead, n.Introduces = scope{}.under(lastSentence(b.Text)), true
		}
	}
	return nodes
}

// An outliner knows what the next block of a document stands under.
type outliner struct {
	blocks   []*markdown.Block
	sections []scope                   // by the number of # headings
	group    scope                     // the section's, and any caption over other captions
	ofPlain  bool                      // those others are not in bold
	headings scope                     // the group's, and any caption
	ofList   bool                      // that caption ends with its list, or with one paragraph
	lead     scope                     // of the current list
	items    map[*markdown.Block]scope // for what is nested in each
}

// followHeadings takes in a block that is in no list, and reports whether it is a heading over the next.
func (o *outliner) followHeadings(i int, afterLabel bool) (isLabel bool) {
	b, next, section := o.blocks[i], at(o.blocks, i+1), o.sections[len(o.sections)-1]
	switch b.Kind {
	case markdown.Heading:
		o.sections = o.sections[:min(len(o.sections), len(b.Headings)+1)]
		if isLabel = len(next.Headings) > len(b.Headings); isLabel {
			o.sections = append(o.sections, o.sections[len(o.sections)-1].under(next.Headings[len(b.Headings)]))
		}
		o.start(o.sections[len(o.sections)-1])
	case markdown.Rule:
		if isFooter(o.blocks[i+1:]) && !afterLabel && !slices.ContainsFunc(section.labels, isBan) {
			o.start(scope{})
		} else if !afterLabel { // or it is a caption's underline
			o.start(section)
		}
	case markdown.Paragraph:
		if tag := sectionTag.FindStringSubmatch(b.Text); tag != nil {
			if o.start(section); tag[1] == "" {
				o.start(section.under(strings.ReplaceAll(tag[2], "_", " ")))
			}
			return true
		}
		o.lead = scope{}
		if (o.ofPlain || endsInColon(b.Text)) && emphasised.MatchString(b.Text) && !afterLabel {
			o.group, o.ofPlain = section, false
		}
		switch {
		case isGroupCaption(b, next) && isCaption(next, at(o.blocks, i+2), at(o.blocks, i+3)):
			o.start(section.under(b.Text))
			o.ofPlain = !emphasised.MatchString(next.Text)
			return true
		case isCaption(b, next, at(o.blocks, i+2)):
			o.headings, o.ofList = o.group.under(b.Text), isList(next)
			return true
		case next.Kind == markdown.Paragraph && b.Line == b.End && endsInColon(b.Text) && isShortLabel(b.Text):
			// It is over the next paragraph, or if it is a ban, over those up to the next caption.
			o.headings, o.ofList = o.group.under(b.Text), !isBan(b.Text)
			return true
		case o.ofList && !afterLabel:
			o.headings, o.ofList = o.group, false
		}
	default:
	}
	return isLabel
}

func (o *outliner) start(s scope) {
	o.group, o.headings, o.lead, o.ofList, o.ofPlain = s, s, scope{}, false, false
}
