package mdsync

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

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
	rulePattern   = regexp.MustCompile(`^[-*_+\s]*$`)
	fencePattern  = regexp.MustCompile("^\\s*(```+|~~~+)[^`]*$")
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
	id, seal, basis string // an item's marker. A tag has a basis too
	part            string // a tag's

	refused bool // the item could not be stored, so it stays as it is
}

// parse reads a file's text, which has plain line ends.
func parse(text string) (doc document) {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	literal := frontMatter(lines) // bullets before this line are not items
	for i := 0; i < len(lines); {
		if found := comment(stampPattern, lines[i]); found != nil {
			edition, _ := strconv.Atoi(found[4]) // nine digits fit
			doc.stamp = stamp{found[1], found[2], found[3], edition}
			// An empty tag, since what follows a stamp is under no heading.
			doc.blocks = append(doc.blocks, &block{number: i + 1, part: afterStamp})
			if lines[i] = stampPattern.ReplaceAllString(lines[i], ""); blank(lines[i]) {
				i++
			}
			continue
		}
		b := &block{number: i + 1, lines: lines[i : i+1]}
		bulleted := bulletPattern.MatchString(lines[i]) && !rulePattern.MatchString(lines[i])
		switch tag := comment(tagPattern, lines[i]); {
		case comment(markerPattern, lines[i]) != nil:
			b.readItem()
		case tag != nil:
			b.part, b.basis, b.bare = tag[1], tag[2], []string{strip(lines[i])}
		case bulleted && (i >= literal || marked(lines[i:i+itemLength(lines[i:])])):
			b.lines = lines[i : i+itemLength(lines[i:])]
			b.readItem()
		case i >= literal:
			literal = i + fenceLength(lines[i:])
		}
		doc.blocks = append(doc.blocks, b)
		i += len(b.lines)
	}
	return doc
}

const afterStamp = "end"

func comment(pattern *regexp.Regexp, line string) []string {
	if !strings.Contains(line, "<!-- ") {
		return nil
	}
	return pattern.FindStringSubmatch(line)
}

func marked(item []string) bool { return comment(markerPattern, item[len(item)-1]) != nil }

func isHyphels(line string) bool {
	return comment(tagPattern, line) != nil || comment(stampPattern, line) != nil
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

// itemLength counts an item's first line and the indented ones that follow, up to
// its marker. A nested item is one of its own.
func itemLength(lines []string) int {
	length := 1
	for i := 1; i < len(lines) && !marked(lines[:length]); i++ {
		if blank(lines[i]) {
			continue
		}
		if lines[i][0] != ' ' && lines[i][0] != '\t' || bulletPattern.MatchString(lines[i]) || isHyphels(lines[i]) || fencePattern.MatchString(lines[i]) {
			break
		}
		length = i + 1
	}
	return length
}

func (b *block) readItem() {
	b.item = true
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
	b.text = strings.TrimSpace(unescape(strings.Join(said, "\n")))
}

// frontMatter counts the lines of the YAML that a file starts with.
func frontMatter(lines []string) int {
	if strings.TrimSpace(lines[0]) != "---" {
		return 0
	}
	return closedAfter(lines, "---")
}

// fenceLength counts the lines of the code block or the private text that starts here, if one does.
func fenceLength(lines []string) int {
	if found := fencePattern.FindStringSubmatch(lines[0]); found != nil {
		return closedAfter(lines, found[1])
	}
	depth := 0
	for i, line := range lines {
		if isHyphels(line) {
			return i
		}
		if depth = language.PrivateDepth(line, depth); depth == 0 {
			return i + 1
		}
	}
	return len(lines)
}

// closedAfter is 0 for a block that is left open, which would swallow the page.
func closedAfter(lines []string, closer string) int {
	for i := 1; i < len(lines) && !isHyphels(lines[i]); i++ {
		if line := strings.TrimSpace(lines[i]); strings.HasPrefix(line, closer) && strings.Trim(line, closer[:1]) == "" {
			return i + 1
		}
	}
	return 0
}
