package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/markdown"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/item"
)

// A note is a Markdown text, with what all its memories share.
type note struct {
	markdown.Document                   // without comments and private text
	written           markdown.Document // as it is in the file, with the same line numbers
	format            string
	line              int // of the record that holds it, if it is no file of its own
	shared            intake.ImportedMemory
	former            func(markdown.Block) intake.Former // nil if earlier versions did not read it
}

var (
	// properName matches a file's name that may be a person's.
	properName = regexp.MustCompile(`^\p{Lu}[\pL'’.-]+(?: \p{Lu}[\pL'’.-]*){0,2}$`)
	// onlyLinks matches a text that is a picture, or a line of a table of contents.
	onlyLinks = regexp.MustCompile(`^(?:[\s\d.*-]*(?:\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?|\[[^\]]*\]\(#[^)]*\)|</?(?:details|div|p|br|img|hr|center)\b[^>]*>))+\s*$`)
)

func parseNote(text string) (n note, err error) {
	if n.written, err = markdown.Parse(text); err != nil {
		return n, err
	}
	n.Document = n.written
	if shown := markdown.WithoutComments(blankPrivate(text)); shown != text {
		n.Document, err = markdown.Parse(shown)
	}
	return n, err
}

// blankPrivate takes the private parts out of a text, and keeps their line ends.
func blankPrivate(text string) string {
	rest, private := language.CutPrivate(strings.ReplaceAll(text, "\x00", ""), "\x00")
	var blanked strings.Builder
	for i, part := range strings.Split(rest, "\x00") {
		if blanked.WriteString(part); i < len(private) {
			blanked.WriteString(strings.Repeat("\n", strings.Count(private[i], "\n")))
		}
	}
	return blanked.String()
}

// setTitle takes a note's title from its front matter, its one top heading or its file's name. A file
// that is named like a person keeps that name, whatever its heading.
func (n *note) setTitle(stem string) {
	heading := ""
	if !slices.ContainsFunc(n.Blocks, func(b *markdown.Block) bool { return len(b.Headings) > 0 && b.Headings[0] != n.Title }) {
		heading = item.Label(n.Title)
	}
	if properName.MatchString(stem) && item.NamesSubject(stem) && !strings.Contains(graph.NameKey(heading), graph.NameKey(stem)) || item.IsFiller(heading) {
		heading = ""
	}
	n.shared.Setting.Title = cmp.Or(item.Label(n.Front.Get("title")), heading, item.Label(stem))
}

// rememberNote makes a memory of each entry of a note, and counts them. It retracts what earlier versions
// made of its other passages. adjust, if set, may change each memory.
func (r *reader) rememberNote(n note, adjust func(item.Entry, *intake.ImportedMemory)) int {
	entries, told := item.Entries(n.Blocks), newTellings()
	for _, e := range entries {
		told.count(r.noteItem(n, e))
	}
	var passages, unused []markdown.Block
	if n.former != nil {
		passages = n.written.Passages()
	}
	count := 0
	for _, e := range entries {
		m := r.noteItem(n, e)
		if m.Content == "" && len(m.Setting.Columns) == 0 {
			continue
		}
		for ; len(passages) > 0 && passages[0].Line <= e.Line; passages = passages[1:] {
			if passages[0].End >= e.Line {
				m.Former = n.former(passages[0])
			} else {
				unused = append(unused, passages[0])
			}
		}
		if adjust != nil {
			adjust(e, &m)
		}
		r.rememberLast(told, n.format, cmp.Or(n.line, e.Line), m)
		count++
	}
	for _, b := range append(unused, passages...) {
		if !r.pointsBeside(b) {
			r.remember(n.format, cmp.Or(n.line, b.Line), intake.ImportedMemory{Former: n.former(b)})
		}
	}
	return count
}

// pointsBeside reports whether a block is a line of an index whose file is in the import, and says it in full.
func (r *reader) pointsBeside(b markdown.Block) bool {
	p, isPointer := b.Pointer()
	return isPointer && r.beside(r.file, p.File)
}

// noteItem returns an entry's memory, which has no content and no columns if the entry states nothing.
func (r *reader) noteItem(n note, e item.Entry) intake.ImportedMemory {
	m, text := n.shared, markdown.ReadInline(e.Text)
	m.Setting.Headings, m.Setting.Parents = slices.Concat(m.Setting.Headings, e.Setting.Headings), e.Setting.Parents
	for _, c := range e.Setting.Columns {
		cell := markdown.ReadInline(c.Value)
		m.Setting.Columns, text.Links = append(m.Setting.Columns, item.Column{Name: c.Name, Value: cell.Plain}), append(text.Links, cell.Links...)
	}
	m.Content, m.Tags, m.Trace = text.Plain, withTags(m.Tags, text.Tags...), graph.Trace(e.Trace())
	relation, isRelation := e.Relation()
	if p, isPointer := e.Pointer(); isPointer && n.format == memoryMD || r.pointsBeside(*e.Block) && n.format == notes && p.Summary == "" {
		if m.Content = strings.TrimSuffix(p.Title+": "+p.Summary, ": "); r.pointsBeside(*e.Block) {
			m.Content = ""
		}
	} else if isRelation && e.Label == "" && m.Setting.Subject.Name != "" {
		m.Content = m.Setting.Subject.Name + " " + strings.ReplaceAll(m.Content, relation, strings.ReplaceAll(relation, "_", " "))
	}
	if !hasWords(m.Content) || onlyLinks.MatchString(m.Content) || !slices.ContainsFunc(strings.Fields(m.Content), func(word string) bool { return word[0] != '#' }) {
		m.Content = ""
	} else if e.Checkbox != "" {
		first, rest, _ := strings.Cut(m.Content, "\n")
		state := map[string][2]string{"x": {"done", " (done)\n"}, " ": {"todo", " (to do)\n"}}[e.Checkbox]
		m.Content, m.Tags = strings.TrimSpace(first+state[1]+rest), withTags(m.Tags, state[0])
	}
	if n.format == notes && strings.ContainsFunc(e.Label, unicode.IsLetter) { // basic-memory's category, where MEMORY.md has an id
		categorise(&m, e.Label)
	}
	relate(&m, text.Links, relation)
	return m
}

// relate makes entities of the notes that a memory links to, and relates its subject to them.
func relate(m *intake.ImportedMemory, links []string, relation string) {
	subject := m.Setting.Subject.Name
	for _, target := range links {
		target = label(target)
		if key := graph.NameKey(target); key == "" || key == graph.NameKey(subject) || noSubject.MatchString(target) || len(m.Entities) == graph.MaxListLength-1 {
			continue
		}
		if m.Entities = append(m.Entities, learn.Name{Name: target}); subject != "" { // which is put before the others
			m.Claims = append(m.Claims, graph.Claim{From: 0, To: len(m.Entities), Label: cmp.Or(relation, "links_to")})
		}
	}
}
