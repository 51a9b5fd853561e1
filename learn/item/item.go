// Package item turns an item of a person's file, such as a line, a row or a field, into a
// memory that means on its own what the item meant in its place. Import and sync both go
// through it. Reading files and storing memories are left to them.
package item

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
)

const (
	// separator stands between the labels of a setting, in a stored text.
	separator = " › "
	// said follows the name of a speaker.
	said = " said"
	// maxLabels bounds the labels of a stored text. With maxLabelBytes, it bounds what a
	// heading adds to each of its items.
	maxLabels = 6
)

// A Setting is what surrounds an item in its file, and gives it its meaning. Each of its
// texts, but for a column's value, has been through [Label].
type Setting struct {
	// Title is the note's or the page's.
	Title string
	// Headings are those that the item stands under, outermost first.
	Headings []string
	// Parents are the line that introduces its list and the items that it is nested in, outermost first.
	Parents []string
	// Columns are the other cells of its row, or all of them if the item has no text of its own.
	Columns []Column
	// Speaker said it, in a file where several people speak.
	Speaker string

	// Subject is the entity that the note, page or row is about, if any.
	Subject learn.Name
	// Profile says that the file describes the owner, so that an item with no subject is about them.
	Profile bool
}

// A Column is a cell of a row, or a field of a record, with its name.
type Column struct{ Name, Value string }

// String returns the value after its name, if it has one.
func (c Column) String() string { return strings.TrimPrefix(c.Name+": "+c.Value, ": ") }

// Text returns an item as it is stored, such as "Staging › Database: Port: 5432", and the
// start of that which is its [graph.Source.Setting].
func (s Setting) Text(item string) (text, setting string) {
	if item == "" {
		return s.rowText()
	}
	setting = strings.Join(s.labels(item), separator)
	if s.Speaker != "" && language.FirstPerson(item) {
		setting = strings.TrimPrefix(setting+separator, separator) + s.Speaker + said
	}
	// Short columns go in front, where they keep one row apart from another. An item
	// about the owner has its subject already.
	front := 0
	for size := 0; front < len(s.Columns) && !namesOwner.MatchString(item); front++ {
		if size += len(s.Columns[front].String()) + 2; size > maxLabelBytes {
			break
		}
	}
	if front < len(s.Columns) {
		item += " (" + joinColumns(s.Columns[front:]) + ")"
	}
	switch {
	case front > 0 && setting == "":
		setting = "(" + joinColumns(s.Columns[:front]) + ")"
		return setting + " " + item, setting
	case front > 0:
		setting += " (" + joinColumns(s.Columns[:front]) + ")"
	case setting == "":
		return item, ""
	}
	return setting + ": " + item, setting
}

// rowText is Text for a row with no text of its own. Its first cell tells it from the other rows.
func (s Setting) rowText() (text, setting string) {
	if text = joinColumns(s.Columns); text == "" {
		return "", ""
	}
	lead := ""
	if setting = strings.Join(s.labels(text), separator); setting != "" {
		lead = setting + ": "
	}
	if first := s.Columns[0].String(); len(s.Columns) > 1 && len(first) <= maxLabelBytes {
		setting = lead + first
	}
	return lead + text, setting
}

func joinColumns(columns []Column) string {
	cells := make([]string, len(columns))
	for i, c := range columns {
		cells[i] = c.String()
	}
	return strings.Join(cells, "; ")
}

// labels lists the parts of a setting that add something to an item.
func (s Setting) labels(item string) (labels []string) {
	for _, label := range slices.Concat([]string{s.Title}, s.Headings, s.Parents) {
		switch {
		case label == "" || IsFiller(label) || ownersProfile.MatchString(label):
		case slices.ContainsFunc(labels, func(outer string) bool { return strings.EqualFold(label, outer) }):
		case len(labels) == 0 && personalTopic.MatchString(label) && namesOwner.MatchString(item):
		default:
			labels = append(labels, label)
		}
	}
	// An item that opens with the only label, or with all of them, has said it.
	if joined := strings.Join(labels, separator); startsWithWords(item, joined) && (!isBan(joined) || strings.HasPrefix(item, joined+":") || strings.HasPrefix(item, joined+separator)) {
		return nil
	}
	// Of too many, keep the outermost, any ban, and the innermost.
	for i := 1; len(labels) > maxLabels; {
		if i < maxLabels-1 && isBan(labels[i]) {
			i++
		} else {
			labels = slices.Delete(labels, i, i+1)
		}
	}
	return labels
}

// IsBan reports whether the setting says that its items are forbidden, rejected or no longer so.
func (s Setting) IsBan() bool {
	return isBan(s.Title) || slices.ContainsFunc(s.Headings, isBan) || slices.ContainsFunc(s.Parents, isBan)
}

// IsOwners reports whether a stored text with this setting is about the owner: it says so,
// or it is in the owner's profile, and nothing in its setting names another subject.
func (s Setting) IsOwners(m graph.Memory) bool {
	setting, item := m.CutSetting()
	if slices.ContainsFunc(strings.Split(setting, separator), func(label string) bool { return label != "" && !personalTopic.MatchString(label) }) {
		return false
	}
	if s.Subject.Name != "" {
		return false
	}
	isProfile := s.Profile || ownersProfile.MatchString(s.Title) || slices.ContainsFunc(slices.Concat(s.Headings, s.Parents), ownersProfile.MatchString)
	return isProfile || namesOwner.MatchString(item)
}
