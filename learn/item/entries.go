package item

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/markdown"
)

// maxJoinedBytes is the most that a list may hold and still be one entry with the sentence
// that introduces it.
const maxJoinedBytes = 2000

var (
	numbered  = lazy.Compile(`^\s*\d{1,3}[.)]\s`)
	procedure = lazy.Compile(`(?i)\b(?:steps|directions|method|process|procedure|flow|workflow|pipeline|how to|set ?up|install\w*|getting started|quick ?start|order|sequence|priorit\w+)\b`)
	// goesOn matches an item that continues the one before it.
	goesOn      = lazy.Compile(`(?i)^(?:the same|same for|in other words|that is,|i\.e\.|e\.g\.|or|but|otherwise|else|instead|unless|except)\s?,? `)
	quoteMark   = lazy.Compile(`(?m)^(?:> ?)+`)
	headingMark = lazy.Compile(`^#+\s+|\s+#+$|\n=+$`)
)

// An Entry is what becomes one memory: a paragraph, a table's row, or a list item with what
// is nested in it.
type Entry struct {
	Node // its first block
	// Text is what it states, without its setting. It is empty for a row, whose setting has its cells.
	Text string
}

// Entries divides a document into what become memories. Blocks that mean little apart stay
// together: numbered steps, an item and its details, a sentence and its list, and a text and its code.
func Entries(blocks []*markdown.Block) (entries []Entry) {
	nodes := Outline(blocks)
	var header []string
	for i := 0; i < len(nodes); {
		n, end := nodes[i], i+1
		e := Entry{Node: n}
		switch {
		case n.Kind == markdown.TableHeader, namesColumns(nodes, i):
			header = header[:0]
			for _, name := range n.Cells {
				header = append(header, Label(name))
			}
		case n.Kind == markdown.TableRow:
			e.Setting.Columns = columns(header, n.Cells)
		case n.Kind == markdown.Heading: // with nothing under it, a long one is a statement
			if text := headingMark.ReplaceAllString(n.Text, ""); !n.IsLabel && len(n.Headings) > 0 && isStatement(text) {
				e.Text = markdown.Visible(text)
			}
		case n.Kind == markdown.Rule, n.IsLabel && (!startsSteps(nodes, i+1) || sectionTag.MatchString(n.Text)):
		default:
			end = extent(nodes, i)
			if e.Text = join(nodes[i:end]); n.IsLabel && n.Kind == markdown.Paragraph {
				e.Setting.Headings = e.Setting.Headings[:len(e.Setting.Headings)-1] // the caption is in the text
			}
			if n.Introduces && end == i+1 && strings.HasSuffix(e.Text, ":") && Label(n.Text) == Label(lastSentence(n.Text)) && len(n.Text) <= maxLabelBytes {
				e.Text = "" // each item of its list says it
			}
		}
		if i = end; !n.Struck && (e.Text != "" || len(e.Setting.Columns) > 0) {
			entries = append(entries, e)
		}
	}
	return entries
}

// isStatement reports whether a heading reads as a sentence: it is long, and not in title case.
func isStatement(heading string) bool {
	words := strings.Fields(heading)
	inLowerCase := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word != strings.ToLower(word) })
	return len(words) > maxLabelWords && (2*len(inLowerCase) > len(words) || heading == strings.ToUpper(heading))
}

// startsSteps reports whether a short numbered list starts at a node.
func startsSteps(nodes []Node, i int) bool {
	if i == len(nodes) || nodes[i].Kind != markdown.Item || !numbered.MatchString(nodes[i].Source) {
		return false
	}
	_, fits := listEnd(nodes, i, nodes[i].Parent)
	return fits
}

// isProcedure reports whether a node's heading says that a numbered list under it is a sequence.
func isProcedure(n Node) bool {
	headings := n.Setting.Headings
	return len(headings) > 0 && procedure.MatchString(headings[len(headings)-1])
}

func isListed(n Node) bool { return n.Kind == markdown.Item || n.Parent != nil }

// listEnd returns the end of the list that starts at a node and is nested in parent, and whether it
// is short enough to be joined.
func listEnd(nodes []Node, i int, parent *markdown.Block) (end int, fits bool) {
	for size := 0; i < len(nodes) && (parent == nil && nodes[i].Kind == markdown.Item || isInside(nodes[i].Block, parent)); i++ {
		if size += len(nodes[i].Source); size > maxJoinedBytes || nodes[i].Kind == markdown.TableHeader {
			return i, false
		}
	}
	return i, true
}

// isInside reports whether a block is nested in an item, or with nil, in any.
func isInside(b, item *markdown.Block) bool {
	for b = b.Parent; b != nil; b = b.Parent {
		if b == item || item == nil {
			return true
		}
	}
	return false
}

// extent returns the index after the last node of the entry that starts at a node.
func extent(nodes []Node, i int) int {
	n, end := nodes[i], i+1
	switch {
	case n.Parent == nil && isProcedure(n) && (i == 0 || !isListed(nodes[i-1])) && startsSteps(nodes, i):
		end, _ = listEnd(nodes, i, nil)
	case n.Kind == markdown.Item:
		if inner, fits := listEnd(nodes, end, n.Block); fits {
			end = inner
		}
		if end < len(nodes) && nodes[end].Kind == markdown.Item && nodes[end].Parent == n.Parent && goesOn.MatchString(nodes[end].Text) {
			if inner, fits := listEnd(nodes, end+1, nodes[end].Block); fits {
				end = inner
			}
		}
	case n.Kind == markdown.Paragraph && n.Parent == nil && isProcedure(n) && startsSteps(nodes, end):
		end, _ = listEnd(nodes, end, nil)
	case (n.Introduces || n.IsLabel) && nodes[end].Kind == markdown.Item:
		if list, fits := listEnd(nodes, end, nil); fits {
			end = list
		}
	}
	for end < len(nodes) && nodes[end].Kind == markdown.Code && (nodes[end].Parent == n.Parent || nodes[end].Parent == n.Block || nodes[end].Parent == nil) {
		end++
	}
	return end
}

// join returns what some blocks state together.
func join(nodes []Node) string {
	lines := []string{markdown.Visible(labelled(nodes[0].Block))}
	if first := nodes[0]; first.Kind == markdown.Paragraph {
		lines[0] = quoteMark.ReplaceAllString(lines[0], "")
	} else if first.Kind == markdown.Item && slices.ContainsFunc(nodes[1:], func(n Node) bool { return n.Kind == markdown.Item && n.Parent == first.Parent }) {
		lines[0] = numbered.FindString(first.Source) + lines[0] // the first of several steps
	}
	for _, n := range nodes[1:] {
		if shown := markdown.Visible(n.Text); shown != "" && !n.Struck {
			marker := n.Source[:max(0, strings.Index(n.Source, n.Text))]
			lines = append(lines, marker+shown)
		}
	}
	if len(lines) == 1 && strings.HasSuffix(lines[0], ":") && (len(nodes) > 1 || isShortLabel(lines[0])) {
		return "" // it introduces nothing
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}
