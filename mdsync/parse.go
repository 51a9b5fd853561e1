package mdsync

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/markdown"
	"github.com/hyphel-memory/hyphel/language"
)

// The three comments that Hyphel leaves in a file. Markdown viewers hide them.
var (
	// A marker ends a memory's line: its id, its seal, and the wording that was written.
	markerPattern = regexp.MustCompile(` ?<!-- ([0-9a-z]{26})\.([0-9a-f]{6})\.([0-9a-f]{8}) -->`)
	// A tag ends a line that Hyphel made, such as a title: its part, and its wording.
	tagPattern = regexp.MustCompile(` ?<!-- hyphel ([0-9a-f]{8})\.([0-9a-f]{8}) -->`)
	// A stamp ends a file, so that one which was cut short has none.
	stampPattern = regexp.MustCompile(` ?<!-- hyphel page ([0-9a-f]{8})\.([0-9a-f]{8})\.([0-9a-f]{16})\.(\d{1,9}) -->`)

	bulletPattern = regexp.MustCompile(`^[ \t]*[-*+](?:[ \t]+|$)`)
)

// A stamp says whose page a file is, and which edition of it.
type stamp struct {
	owner, folder, page string
	edition             int
}

// A document is a file, cut into blocks that together hold all of its text.
type document struct {
	blocks []*block
	stamp  stamp
}

// A block is a list item, a line with a tag, or a line of prose.
type block struct {
	number int      // of its first line
	lines  []string // as they are in the file
	bare   []string // without their comments

	item            bool
	text            string // what an item says
	stated          string // text, less its comments and struck words
	id, seal, basis string // an item's marker. A tag has a basis too
	part            string // a tag's

	place
	wording string    // the hash of text
	placed  [2]string // that of stated in its setting, with the page's title and without

	unedited bool   // the item says what its marker does
	refused  bool   // the item could not be stored, so it stays as it is
	stays    *entry // the memory of a person's line that stays, even if its page does not list it
}

// parse reads a file's text, which has plain line ends. Each tag or stamp starts a
// section that is read on its own, so that no code or private text runs past it.
func parse(text string) (doc document, err error) {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	for start, end := 0, 1; start < len(lines); start, end = end, end+1 {
		for end < len(lines) && comment(tagPattern, lines[end]) == nil && comment(stampPattern, lines[end]) == nil {
			end++
		}
		for found := comment(stampPattern, lines[start]); found != nil; found = comment(stampPattern, lines[start]) {
			edition, _ := strconv.Atoi(found[4]) // nine digits fit
			doc.stamp = stamp{found[1], found[2], found[3], edition}
			// An empty tag, since what follows a stamp is under no heading.
			doc.blocks = append(doc.blocks, &block{number: start + 1, part: afterStamp})
			if lines[start] = stampPattern.ReplaceAllString(lines[start], ""); blank(lines[start]) {
				start++
				break
			}
		}
		if err := doc.readSection(lines[start:end], start); err != nil {
			return doc, err
		}
	}
	return doc, doc.placeBlocks(lines)
}

func (doc *document) readSection(lines []string, offset int) error {
	parsed, err := markdown.Parse(strings.Join(lines, "\n"))
	if err != nil {
		return err
	}
	// The last line of the item that starts at a line, and of the code that does.
	itemEnds, codeEnds, markedEnds := map[int]int{}, map[int]int{}, markedItems(lines)
	for _, b := range parsed.Blocks {
		if b.Kind == markdown.Code {
			codeEnds[b.Line-1] = b.End
		} else if b.Kind == markdown.Item && b.Text+b.Label+b.Checkbox != "" && bulletPattern.MatchString(b.Source) {
			itemEnds[b.Line-1] = b.End
		}
	}
	codeEnd, privateDepth := 0, 0
	for i := 0; i < len(lines); {
		b := &block{number: offset + i + 1, lines: lines[i : i+1]}
		codeEnd = max(codeEnd, codeEnds[i])
		switch tag := comment(tagPattern, lines[i]); {
		case markedEnds[i] > 0:
			b.readItem(lines[i:markedEnds[i]])
		case tag != nil:
			b.part, b.basis, b.bare = tag[1], tag[2], []string{strip(lines[i])}
		case itemEnds[i] > 0 && privateDepth == 0:
			end := i + 1
			for end < itemEnds[i] && markedEnds[end] == 0 {
				end++
			}
			b.readItem(lines[i:end])
		case i >= codeEnd:
			privateDepth = language.PrivateDepth(lines[i], privateDepth)
		}
		doc.blocks = append(doc.blocks, b)
		i += len(b.lines)
	}
	return nil
}

// markedItems maps the index of a marked item's first line to the index after its marker.
// It goes by the markers alone, so that a memory's line is found even inside code.
func markedItems(lines []string) map[int]int {
	ends, bullet := map[int]int{}, -1
	for i, line := range lines {
		if bulletPattern.MatchString(line) && comment(tagPattern, line) == nil {
			bullet = i
		} else if !blank(line) && line[0] != ' ' && line[0] != '\t' {
			bullet = -1
		}
		if comment(markerPattern, line) != nil {
			if bullet < 0 {
				bullet = i
			}
			ends[bullet], bullet = i+1, -1
		}
	}
	return ends
}

const afterStamp = "end"

func comment(pattern *regexp.Regexp, line string) []string {
	if !strings.Contains(line, "<!-- ") {
		return nil
	}
	return pattern.FindStringSubmatch(line)
}

// strip removes Hyphel's comments, and any that their removal makes.
func strip(line string) string {
	for before := ""; line != before && strings.Contains(line, "<!-- "); {
		before = line
		for _, pattern := range []*regexp.Regexp{markerPattern, tagPattern, stampPattern} {
			line = pattern.ReplaceAllString(line, "")
		}
	}
	return line
}

func blank(line string) bool { return strings.TrimSpace(line) == "" }

func (b *block) readItem(lines []string) {
	b.item, b.lines = true, lines
	if found := comment(markerPattern, b.lines[len(b.lines)-1]); found != nil {
		b.id, b.seal, b.basis = found[1], found[2], found[3]
	}
	for _, line := range b.lines {
		b.bare = append(b.bare, strip(line))
	}
	said, indent := slices.Clone(b.bare), len(bulletPattern.FindString(b.bare[0]))
	said[0] = said[0][indent:]
	for i, line := range said[1:] {
		said[i+1] = line[min(indent, len(line)-len(strings.TrimLeft(line, " \t"))):]
	}
	source := strings.Join(said, "\n")
	b.text, b.stated = strings.TrimSpace(unescape(source)), strings.TrimSpace(unescape(markdown.Visible(source)))
}
