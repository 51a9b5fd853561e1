package item

import (
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

// maxTextDepth bounds the nesting of a plain text's lists.
const maxTextDepth = 32

var underline = lazy.Compile(`^(?:-{3,}|={3,})$`)

// A TextLine is a line of plain text, with those that continue it.
type TextLine struct {
	Text, First          string // all of it and its first line, without a bullet
	Indent               int
	IsBullet, AfterBlank bool
}

// A TextOutline follows the headings and the nested lists of plain text. A heading is a line that is
// underlined, ends in a colon, or is a few words above a list. Its zero value is a file's start.
type TextOutline struct {
	underlined, heading string
	overList            bool // the heading is over a list, which may have blank lines in it
	awaited             bool // the heading has had no line yet
	parents             []string
	indents             []int // of the parents
}

// Place returns the setting of each line in turn, and whether it only names the lines below it.
func (o *TextOutline) Place(line, next TextLine) (s Setting, isLabel bool) {
	if o.awaited {
		o.awaited = false
	} else if line.AfterBlank && (!line.IsBullet || !o.overList) || o.overList && !line.IsBullet && line.Indent == 0 {
		o.heading, o.overList = "", false
	}
	for n := len(o.indents); n > 0 && o.indents[n-1] >= line.Indent; n-- {
		o.parents, o.indents = o.parents[:n-1:n-1], o.indents[:n-1]
	}
	s = Setting{Parents: o.parents}
	if o.underlined != "" || o.heading != "" {
		s.Headings = []string{o.underlined, o.heading}
	}
	endsInColon := strings.HasSuffix(line.First, ":") && len(line.First) <= maxLabelBytes
	switch {
	case line.Text == "":
	case underline.MatchString(next.Text) && !next.AfterBlank && isShortLabel(line.Text):
		o.underlined, o.heading = Label(line.Text), ""
		return Setting{}, true
	case !line.IsBullet && next.IsBullet && (endsInColon || isShortLabel(line.Text) && line.AfterBlank):
		o.heading, o.overList = Label(line.First), true
		return s, line.Text == line.First
	case next.Text != "" && next.Indent > line.Indent && next.IsBullet && len(o.parents) < maxTextDepth:
		o.parents, o.indents = append(o.parents, Label(line.Text)), append(o.indents, line.Indent)
		return s, isShortLabel(line.Text)
	case line.IsBullet:
	case endsInColon && line.Text == line.First && next.Text != "" && isShortLabel(line.Text):
		o.heading, o.overList, o.awaited = Label(line.Text), false, true
		return s, true
	case endsInColon && line.Text != line.First: // the line after it was joined to it
		o.heading, o.overList = Label(line.First), false
		s.Headings = []string{o.underlined}
	case line.AfterBlank && next.Text != "" && !next.AfterBlank && isShortLabel(line.Text) && line.Text == strings.ToUpper(line.Text) && isBan(line.Text):
		o.heading = Label(line.Text)
		return s, true
	}
	return s, false
}
