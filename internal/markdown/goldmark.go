package markdown

import (
	"bytes"
	"errors"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

const (
	maxNodes      = 2_000_000 // of goldmark's tree, which takes about 250 bytes for each
	maxOpenBlocks = 64        // a list that is nested deeper is text; each level opens two
)

// ErrTooComplex refuses a document whose tree would take too much memory.
var ErrTooComplex = errors.New("has more than about two million lines, list items and table cells; split it up")

// normalise returns the text for goldmark, and the offset of each line in it. It blanks
// the first skip lines, and spells bullets and spaces as CommonMark does.
func normalise(lines []string, skip int) (source []byte, lineStarts []int) {
	spelling := strings.NewReplacer("-\t", "- ", "*\t", "* ", "\t", "    ", "\u00a0", " ")
	for i, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "•") {
			line = strings.Replace(line, "•", "-", 1)
		}
		if lineStarts = append(lineStarts, len(source)); i >= skip {
			source = append(source, spelling.Replace(line)...)
		}
		source = append(source, '\n')
	}
	return source, lineStarts
}

// parseTree parses GFM's blocks, tables and strike-through. Links and emphasis stay text.
func parseTree(source []byte) (ast.Node, error) {
	nodes := bytes.Count(source, []byte("\n")) + bytes.Count(source, []byte("~")) + bytes.Count(source, []byte("`"))
	var blocks []util.PrioritizedValue
	for i, p := range []parser.BlockParser{
		blockParser{parser.NewSetextHeadingParser(), isUnderline, &nodes},
		blockParser{parser.NewThematicBreakParser(), always, &nodes},
		indentedList{blockParser{parser.NewListParser(), isShallow, &nodes}},
		indentedList{blockParser{parser.NewListItemParser(), always, &nodes}},
		parser.NewCodeBlockParser(),
		blockParser{parser.NewATXHeadingParser(), isTopLevel, &nodes},
		blockParser{parser.NewFencedCodeBlockParser(), isClosedFence, &nodes},
		blockParser{parser.NewHTMLBlockParser(), isComment, &nodes},
		blockParser{parser.NewParagraphParser(), startsParagraph, &nodes},
	} {
		blocks = append(blocks, util.Prioritized(p, i))
	}
	root := parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithParagraphTransformers(util.Prioritized(tableParser{&nodes}, 0)),
		parser.WithInlineParsers(util.Prioritized(parser.NewCodeSpanParser(), 0), util.Prioritized(extension.NewStrikethroughParser(), 1)),
	).Parse(text.NewReader(source))
	if nodes > maxNodes {
		return nil, ErrTooComplex
	}
	return root, nil
}

// A blockParser opens one of goldmark's blocks only where a condition holds, and counts it.
// The conditions are where notes differ from CommonMark, which would hide their items.
type blockParser struct {
	parser.BlockParser
	opens func(rest []byte, parent, previous ast.Node) bool // rest starts at the line's text
	nodes *int
}

func (p blockParser) CanInterruptParagraph() bool { return true }

func (p blockParser) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	_, at := r.Position()
	if *p.nodes > maxNodes || !p.opens(bytes.TrimLeft(r.Source()[at.Start:], " "), parent, pc.LastOpenedBlock().Node) {
		return nil, parser.NoChildren
	}
	node, state := p.BlockParser.Open(parent, r, pc)
	if node != nil {
		*p.nodes++
	}
	return node, state
}

func always([]byte, ast.Node, ast.Node) bool       { return true }
func isComment(rest []byte, _, _ ast.Node) bool    { return bytes.HasPrefix(rest, []byte("<!--")) }
func isTopLevel(_ []byte, parent, _ ast.Node) bool { return parent.Kind() == ast.KindDocument }

func isShallow(_ []byte, parent, _ ast.Node) bool {
	for range maxOpenBlocks {
		if parent = parent.Parent(); parent == nil {
			return true
		}
	}
	return false
}

// isUnderline takes only "===" under one line, since people put "---" between paragraphs.
func isUnderline(rest []byte, parent, previous ast.Node) bool {
	return bytes.HasPrefix(rest, []byte("===")) && isTopLevel(rest, parent, nil) && ast.IsParagraph(previous) && previous.Lines().Len() == 1
}

// isClosedFence keeps a stray fence from swallowing the rest of the file.
func isClosedFence(rest []byte, _, _ ast.Node) bool {
	_, below, _ := bytes.Cut(rest, []byte("\n"))
	return (bytes.HasPrefix(rest, []byte("```")) || bytes.HasPrefix(rest, []byte("~~~"))) && bytes.Contains(below, rest[:3])
}

// startsParagraph also holds for a line that leaves a list, which CommonMark adds to the last item.
func startsParagraph(rest []byte, parent, previous ast.Node) bool {
	return !ast.IsParagraph(previous) || isTopLevel(rest, parent, nil) && previous.Parent() != parent
}

// An indentedList reads a list or an item however far it is indented, where CommonMark sees code.
type indentedList struct{ blockParser }

func (indentedList) CanAcceptIndentedLine() bool { return true }

func (p indentedList) Open(parent ast.Node, r text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := r.Position()
	excess := 0
	if pc.BlockIndent() > 3 {
		excess = pc.BlockOffset()
	}
	r.Advance(excess)
	node, state := p.blockParser.Open(parent, r, pc)
	if item, ok := node.(*ast.ListItem); ok {
		item.Offset += excess
	} else {
		r.SetPosition(line, at)
		r.Advance(0) // drops the line that the reader has cached
	}
	return node, state
}

// A tableParser leaves a table as text if it has more cells than bytes, since goldmark pads short rows.
type tableParser struct{ nodes *int }

func (p tableParser) Transform(n *ast.Paragraph, r text.Reader, pc parser.Context) {
	source, columns := n.Lines().Value(r.Source()), 0
	for line := range bytes.Lines(source) {
		columns = max(columns, bytes.Count(line, []byte("|")))
	}
	if cells := columns * n.Lines().Len(); cells > 0 && cells <= len(source) {
		if *p.nodes += cells; *p.nodes <= maxNodes {
			extension.NewTableParagraphTransformer().Transform(n, r, pc)
		}
	}
}
