package importer

import (
	"hash/maphash"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn/item"
)

// maxPart leaves room in a memory for the markers of redacted secrets.
const maxPart = graph.MaxMemoryBytes - 2<<10

// remember passes on an item with its setting in its text, in as many parts as its size needs. If
// the item states nothing, it retracts what earlier versions made of it.
func (r *reader) remember(format string, line int, m intake.ImportedMemory) {
	m.Place, m.Saved, m.Source.Document = intake.Place{File: r.file.Name, Line: line}, r.file.Saved, tail(r.file.Name)
	formerParts := split(m.Former.Content, maxPart)
	for _, part := range partsOf(m) {
		if part.Former.Content = ""; len(formerParts) > 0 {
			part.Former.Content, formerParts = formerParts[0], formerParts[1:]
		}
		if r.sink.Reading(format); r.failure == nil {
			r.failure = r.sink.Remember(r.ctx, part)
		}
	}
	for _, former := range formerParts {
		if m.Former.Content = former; r.failure == nil {
			r.failure = r.sink.Retract(r.ctx, m)
		}
	}
}

// partsOf puts an item in its setting. Each part of a long one has the setting.
func partsOf(m intake.ImportedMemory) (parts []intake.ImportedMemory) {
	isRow := m.Content == ""
	if m.Content = strings.TrimSpace(strings.ReplaceAll(language.WithoutPrivate(m.Content), "\x00", "")); m.Content == "" && !isRow {
		return nil
	}
	whole := m
	whole.Statement = m.Setting.Statement(m.Statement)
	if whole.Content == "" {
		return nil
	}
	if len(whole.Content) <= maxPart && !strings.Contains(whole.Content, "\x00") {
		return []intake.ImportedMemory{whole}
	}
	text, _ := item.Setting{Columns: m.Setting.Columns}.Text(m.Content)
	m.Setting.Columns = nil
	for _, piece := range split(text, maxPart-min(len(whole.Source.Setting), graph.MaxSettingBytes)) {
		part := m
		part.Content = piece
		part.Statement = m.Setting.Statement(part.Statement)
		parts = append(parts, part)
	}
	return parts
}

// tellings counts how often a file states each item that has no date. Such a file's order is all
// that says which is the newer, so an item is imported where it is last stated: Porto, Berlin,
// Porto ends in Porto.
type tellings struct {
	seed   maphash.Seed
	counts map[uint64]telling
}

type telling struct{ all, left int32 }

func newTellings() tellings { return tellings{maphash.MakeSeed(), map[uint64]telling{}} }

func (t tellings) key(m intake.ImportedMemory) uint64 {
	text, _ := m.Setting.Text(m.Content)
	return maphash.Comparable(t.seed, struct {
		user, project, text string
		archived            bool
	}{m.User, m.Project, text, m.Archived})
}

// count is for the first pass over a file.
func (t tellings) count(m intake.ImportedMemory) {
	key := t.key(m)
	t.counts[key] = telling{t.counts[key].all + 1, t.counts[key].left + 1}
}

// take is for the second pass. It returns how often the file states an item, and whether this is the last time.
func (t tellings) take(m intake.ImportedMemory) (all int, isLast bool) {
	key := t.key(m)
	told := t.counts[key]
	if told.left > 1 {
		t.counts[key] = telling{told.all, told.left - 1}
	}
	return int(told.all), told.left <= 1
}

// rememberLast is remember, but passes over an item that is stated again further on.
func (r *reader) rememberLast(t tellings, format string, line int, m intake.ImportedMemory) {
	var isLast bool
	if m.Tellings, isLast = t.take(m); isLast || m.Content == "" && len(m.Setting.Columns) == 0 {
		r.remember(format, line, m)
	}
}
