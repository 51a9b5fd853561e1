// Package markdown reads the Markdown that people and agents keep memory in: a
// MEMORY.md of either dialect, its topic files, and notes. It takes UTF-8 with plain
// line ends. What becomes a memory is left to the caller.
package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
)

// A Document is one file.
type Document struct {
	Front  Front
	Title  string   // the text of a first-level heading that opens the file
	Body   string   // all that follows the front matter
	Blocks []*Block // in the file's order; no two share a line
}

// A Block is a run of whole lines. An item ends before its first nested list, code
// fence or comment: those, and what follows them in the item, have it as their Parent.
type Block struct {
	Kind      Kind
	Line, End int      // its first and last lines in the file, from 1
	Source    string   // those lines, as written
	Text      string   // Source, less an item's marker, checkbox and label
	Headings  []string // those that it stands under, outermost first
	Parent    *Block   // the item that it is nested in, or a row's TableHeader
	Cells     []string // of a TableHeader or a TableRow
	Struck    []string // the passages that are ~~struck through~~
	Checkbox  string   // what an item's checkbox holds: " ", "x", or "" if it has none
	Label     string   // an item's leading [word]: Agent Gateway's id, or basic-memory's category
}

// A Kind is the type of a [Block]. Quotes, HTML and indented code count as paragraphs.
type Kind int

// The kinds of block.
const (
	Paragraph Kind = iota
	Item
	Heading
	Rule
	Code
	Comment
	TableHeader
	TableRow
)

var (
	itemPrefix = regexp.MustCompile(`^(?:(?:[-*+•]|\d{1,3}[.)])(?:[\s\x{a0}]+|$))?` +
		`(?:\[([ xX])\](?:[\s\x{a0}]+|$))?(?:\[([^\s\[\]]{1,100})\](?:[\s\x{a0}]+|$))?(?:\[([ xX])\](?:[\s\x{a0}]+|$))?`)
	leadingComments = regexp.MustCompile(`^(?s:<!--.*?(?:-->|$)\s*)+`)
)

// Parse reads a document. It fails only with [ErrTooComplex].
func Parse(text string) (Document, error) {
	var b builder
	b.Front, b.Body = cutFront(text)
	lines := strings.Split(text, "\n")
	b.source, b.lineStarts = normalise(lines, strings.Count(text[:len(text)-len(b.Body)], "\n"))
	root, err := parseTree(b.source)
	if err != nil {
		return Document{}, err
	}
	b.walk(root, nil)
	end := len(lines)
	for _, block := range slices.Backward(b.Blocks) {
		for end > block.Line && strings.TrimSpace(lines[end-1]) == "" {
			end--
		}
		block.End, block.Source = end, strings.Join(lines[block.Line-1:end], "\n")
		block.readText()
		end = block.Line - 1
	}
	return b.Document, nil
}

func (b *Block) readText() {
	b.Text = strings.TrimSpace(b.Source)
	switch b.Kind {
	case Item:
		m := itemPrefix.FindStringSubmatch(b.Text)
		b.Text, b.Checkbox, b.Label = b.Text[len(m[0]):], strings.ToLower(m[1]+m[3]), m[2]
	case Comment:
		b.Text = leadingComments.ReplaceAllString(b.Text, "")
	}
}

// A builder flattens goldmark's tree into blocks.
type builder struct {
	Document
	source     []byte
	lineStarts []int // offsets in source
	levels     []int // of headings
	headings   []string
	hasContent bool
}

func (b *builder) walk(node ast.Node, parent *Block) {
	for n := node.FirstChild(); n != nil; n = n.NextSibling() {
		inner := parent
		switch n := n.(type) {
		case *ast.ListItem:
			inner = b.start(Item, n.Pos(), parent)
		case *ast.Paragraph, *ast.TextBlock, *ast.CodeBlock:
			if parent == nil || parent != b.last() {
				b.start(Paragraph, n.Pos(), parent)
			}
		case *ast.Heading:
			b.heading(n)
		case *ast.ThematicBreak:
			b.start(Rule, n.Pos(), parent)
		case *ast.FencedCodeBlock:
			b.start(Code, n.Pos(), parent)
		case *ast.HTMLBlock:
			b.start(Comment, n.Pos(), parent)
		case *gfm.Table:
			inner = b.start(TableHeader, n.Pos(), parent)
		case *gfm.TableRow:
			b.start(TableRow, n.Pos(), parent)
		case *gfm.TableCell:
			b.last().Cells = append(b.last().Cells, string(n.Lines().Value(b.source)))
		case *gfm.Strikethrough:
			b.last().Struck = append(b.last().Struck, b.inlineText(n))
			continue
		}
		b.walk(n, inner)
	}
}

// start begins a block at an offset, unless the last block began on the same line.
func (b *builder) start(kind Kind, offset int, parent *Block) *Block {
	b.hasContent = b.hasContent || kind != Heading && kind != Rule && kind != Comment
	line, _ := slices.BinarySearch(b.lineStarts, offset+1)
	if len(b.Blocks) == 0 || b.last().Line < line {
		b.Blocks = append(b.Blocks, &Block{Kind: kind, Line: line, Headings: b.headings, Parent: parent})
	}
	return b.last()
}

func (b *builder) last() *Block { return b.Blocks[len(b.Blocks)-1] }

func (b *builder) heading(n *ast.Heading) {
	text, offset := strings.TrimSpace(string(n.Lines().Value(b.source))), n.Pos()
	if n.Lines().Len() > 0 { // an underlined heading's own position is that of its underline
		offset = n.Lines().At(0).Start
	}
	if n.Level == 1 && b.Title == "" && !b.hasContent {
		b.Title = text
	}
	outer, _ := slices.BinarySearch(b.levels, n.Level)
	b.levels, b.headings = b.levels[:outer], b.headings[:outer:outer]
	b.start(Heading, offset, nil)
	if text != "" {
		b.levels, b.headings = append(b.levels, n.Level), append(b.headings, text)
	}
}

func (b *builder) inlineText(node ast.Node) string {
	var text strings.Builder
	_ = ast.Walk(node, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the callback never fails
		if t, ok := n.(*ast.Text); ok && entering {
			text.Write(t.Value(b.source))
			if t.SoftLineBreak() {
				text.WriteByte('\n')
			}
		}
		return ast.WalkContinue, nil
	})
	return text.String()
}

// Passages joins the blocks that mean little apart: an item and what is indented under
// it, a table and its rows, a line such as "To deploy:" and its list, and any block and
// the code after it. It leaves out headings, rules and comments.
func (d Document) Passages() (passages []Block) {
	for rest := d.Blocks; len(rest) > 0; {
		p := *rest[0]
		if rest = rest[1:]; p.Kind == Heading || p.Kind == Rule || p.Kind == Comment && p.Text == "" {
			continue
		}
		firstLine, _, _ := strings.Cut(p.Text, "\n")
		introducesList := p.Kind != Item && strings.HasSuffix(strings.TrimSpace(firstLine), ":")
		texts, nested, previous := []string{p.Text}, indent(p.Source)+2, p.Kind
		for ; len(rest) > 0; rest = rest[1:] {
			b := rest[0]
			if b.Kind == Comment && b.Text == "" {
				continue
			}
			adjacent := b.Line == p.End+1
			joins := b.Parent != nil || b.Kind == Code ||
				p.Kind == Item && indent(b.Source) >= nested ||
				p.Kind != Item && b.Kind == TableHeader && adjacent ||
				introducesList && (b.Kind == Item || b.Kind == Paragraph && adjacent && previous == Item)
			if !joins {
				break
			}
			texts, p.End, previous = append(texts, b.Source), b.End, b.Kind
		}
		if p.Text = strings.TrimSpace(strings.Join(texts, "\n")); p.Text != "" {
			passages = append(passages, p)
		}
	}
	return passages
}

func indent(text string) int { return len(text) - len(strings.TrimLeft(text, " \t")) }
