// Package markdown reads the Markdown that people and agents keep memory in: a
// MEMORY.md of either dialect, its topic files, and notes. It takes UTF-8 with plain
// line ends, and never fails. What becomes a memory is left to the caller.
package markdown

import (
	"regexp"
	"strings"
)

// A Document is one file.
type Document struct {
	Front Front
	// Title is the text of a first-level heading that opens the file.
	Title string
	// Body is all that follows the front matter.
	Body   string
	Blocks []Block
}

// A Block is a paragraph, or an item of a list, with what is indented under it and
// any code that follows it.
type Block struct {
	// Line is the file's line that it starts on, from 1, and End its last.
	Line, End int
	// Headings are those that it stands under, outermost first.
	Headings []string
	Item     bool
	Box      Box
	// Label is what an item has in brackets at its start: an id in Agent Gateway's
	// dialect, and a category in basic-memory's. A checkbox or a link is none.
	Label string
	// Text is as written, less the item's marker, checkbox and label.
	Text string
}

// A Box is an item's checkbox.
type Box int

// The states of a checkbox.
const (
	NoBox Box = iota
	Unticked
	Ticked
)

var (
	heading = regexp.MustCompile(`^ {0,3}(#{1,6})(?:[ \t\x{a0}]+(.*?))?(?:[ \t]+#+)?[ \t]*$`)
	marker  = regexp.MustCompile(`^(?:[-*+•]|\d{1,3}[.)])(?:[ \t\x{a0}]+|$)`)
	rule    = regexp.MustCompile(`^ {0,3}(?:(?:-[ \t]*){3,}|(?:\*[ \t]*){3,}|(?:_[ \t]*){3,}|={3,}[ \t]*)$`)
	fence   = regexp.MustCompile("^(?:```+|~~~+)")
	label   = regexp.MustCompile(`^\[([ xX]|[^\s\[\]]{1,100})\](?:[ \t\x{a0}]+|$)`)
)

// A parser is the state of one pass over a document.
type parser struct {
	Document
	headings [6]string
	lines    []string // of the open block
	block    Block
	indent   int    // of the open item's marker
	gap      bool   // a blank line has followed the open block
	closer   string // what ends the open code or comment
}

// Parse reads a document.
func Parse(text string) Document {
	var p parser
	p.Front, p.Body = cutFront(text)
	n := strings.Count(text[:len(text)-len(p.Body)], "\n")
	for line := range strings.Lines(p.Body) {
		n++
		p.read(strings.TrimRight(line, " \t\n\u00a0"), n)
	}
	p.end()
	return p.Document
}

func (p *parser) read(line string, n int) {
	text := strings.TrimLeft(line, " \t\u00a0")
	indent := len(line) - len(text)
	under := p.block.Item && indent >= p.indent+2 || p.block.Item && strings.HasPrefix(line, "\t") && indent > p.indent
	switch {
	case p.closer == "-->":
		if _, rest, closed := strings.Cut(line, p.closer); closed {
			p.closer = ""
			p.read(rest, n)
		}
	case p.closer != "":
		if p.add(line, n); strings.HasPrefix(text, p.closer) {
			p.closer, p.gap = "", true
		}
	case text == "":
		p.gap = true
	case strings.HasPrefix(text, "<!--"):
		p.closer = "-->"
		p.read(text[strings.LastIndex(text, "<!--"):], n)
	case fence.MatchString(text) && !strings.Contains(strings.TrimLeft(text, "`"), "`"):
		p.closer = fence.FindString(text)
		p.add(line, n)
	case under:
		p.add(line, n)
	case heading.MatchString(line):
		m := heading.FindStringSubmatch(line)
		p.head(len(m[1]), m[2])
	case rule.MatchString(line) && len(p.lines) == 1 && !p.block.Item && !p.gap && text[0] == '=':
		title := p.lines[0]
		p.lines = nil
		p.head(1, title)
	case rule.MatchString(line):
		p.end()
	case marker.MatchString(text) && !p.introduces():
		p.end()
		p.block.Item, p.indent = true, indent
		p.add(p.unlabelled(text[len(marker.FindString(text)):]), n)
	case marker.MatchString(text) || !p.gap && !p.block.Item:
		p.add(line, n)
	default:
		p.end()
		p.add(text, n)
	}
}

// introduces reports whether the open block is a line such as "To deploy:", whose
// list means little without it.
func (p *parser) introduces() bool {
	return !p.block.Item && len(p.lines) > 0 && strings.HasSuffix(p.lines[0], ":")
}

func (p *parser) unlabelled(text string) string {
	for range 2 {
		switch m := label.FindStringSubmatch(text); {
		case m == nil:
			return text
		case m[1] == " ":
			p.block.Box = Unticked
		case m[1] == "x" || m[1] == "X":
			p.block.Box = Ticked
		case p.block.Label != "":
			return text
		default:
			p.block.Label = m[1]
		}
		text = text[len(label.FindString(text)):]
	}
	return text
}

func (p *parser) head(level int, text string) {
	if p.end(); level == 1 && p.Title == "" && len(p.Blocks) == 0 {
		p.Title = text
	}
	clear(p.headings[level-1:])
	p.headings[level-1] = text
}

func (p *parser) add(line string, n int) {
	if len(p.lines) == 0 {
		p.block.Line = n
	}
	p.lines, p.block.End, p.gap = append(p.lines, line), n, false
}

func (p *parser) end() {
	if p.block.Text = strings.TrimSpace(strings.Join(p.lines, "\n")); p.block.Text != "" {
		for _, h := range p.headings {
			if h != "" {
				p.block.Headings = append(p.block.Headings, h)
			}
		}
		p.Blocks = append(p.Blocks, p.block)
	}
	p.lines, p.block = nil, Block{}
}
