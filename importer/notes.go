package importer

import (
	"cmp"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/markdown"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
)

// maxNote bounds a Markdown file, which is read whole.
const maxNote = 16 << 20

// The formats that are Markdown.
const (
	memoryMD = "memory-md"
	notes    = "markdown"
)

var (
	looksLikeMarkdown = regexp.MustCompile(`\A\s*---\n|(?m)^#{1,6} \S|\[\[[^\]\n]+\]\]|(?m)^- \[[^\]\n]+\][ (]`)
	dayInName         = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
	// noSubject matches the title of a note that is not about one thing.
	noSubject = regexp.MustCompile(`(?i)^(?:\d{4}-\d\d.*|(?:my )?(?:readme|index|notes?|to-?do|inbox|untitled.*|memory|memories|journal|ideas|upload|claude|agents))$`)
)

// A note is a Markdown file, with what all its memories share.
type note struct {
	markdown.Document
	format  string
	shared  intake.ImportedMemory
	subject learn.Name // the entity that it is about, if any
}

func (r *reader) readMarkdown() error {
	var n note
	err := r.open(true, func(text io.Reader) error {
		raw, err := io.ReadAll(io.LimitReader(text, maxNote+1))
		if len(raw) > maxNote {
			return fmt.Errorf("is larger than the limit of %d MiB for one note; split it up", maxNote>>20)
		}
		if err != nil {
			return err
		}
		n.Document, err = markdown.Parse(language.WithoutPrivate(string(raw)))
		return err
	})
	if err != nil {
		return err
	}
	base := path.Base(r.file.Name)
	stem, front := strings.TrimSuffix(base, path.Ext(base)), row{}
	for key, values := range n.Front {
		front.add(key, values...)
	}
	if day := dayInName.FindString(stem); front.get(saidKeys...) == "" {
		front.add("date", day)
	}
	if n.shared, err = r.attributes(front, r.calendar()); err != nil {
		r.notice("%v; the note was imported without it", err)
	}
	kind := strings.ToLower(front.get("type"))
	if front.get("description") != "" && slices.Contains([]string{"user", "feedback", "project", "reference"}, kind) && front.get("name") != "" {
		r.topic(n, kind)
		return nil
	}
	passages := n.Passages()
	title := label(cmp.Or(front.get("title"), n.Title, stem))
	if n.format = notes; strings.EqualFold(base, "MEMORY.md") || slices.ContainsFunc(passages, func(b markdown.Block) bool { return b.Trace() != "" }) {
		n.format = memoryMD
	} else if graph.NameKey(title) != "" && !noSubject.MatchString(title) {
		if n.subject.Name = title; kind != "note" {
			n.subject.Type = graph.TypeWord(kind)
		}
	}
	for _, b := range passages {
		r.block(n, b)
	}
	return nil
}

// topic stores a topic file of Claude Code's, which is one memory with its reasons.
func (r *reader) topic(n note, kind string) {
	m := n.shared
	m.Title, m.Content = label(n.Front.Get("description")), cmp.Or(markdown.ReadInline(n.Body).Plain, n.Front.Get("description"))
	m.Tags = withTags(m.Tags, kind)
	switch kind {
	case "feedback":
		m.Category = graph.CategoryPreference
	case "project":
		m.Layer = graph.LayerProjects
	}
	r.remember(memoryMD, 1, m)
}

func (r *reader) block(n note, b markdown.Block) {
	m, text := n.shared, markdown.ReadInline(b.Text)
	m.Content, m.Tags, m.Trace = text.Plain, withTags(m.Tags, text.Tags...), graph.Trace(b.Trace())
	if p, isPointer := b.Pointer(); isPointer {
		if r.beside(r.file, p.File) {
			return // that file says it in full
		}
		m.Content = strings.TrimSuffix(p.Title+": "+p.Summary, ": ")
	}
	m.Tags = withTags(m.Tags, map[string]string{"x": "done", " ": "todo"}[b.Checkbox])
	relation, isRelation := b.Relation()
	switch {
	case b.Label != "" && n.format == notes: // basic-memory's category, where MEMORY.md has an id
		if categorise(&m, b.Label); n.subject.Name != "" && !strings.Contains(m.Content, n.subject.Name) {
			m.Content = n.subject.Name + ": " + m.Content
		}
	case isRelation && n.subject.Name != "":
		m.Content = n.subject.Name + " " + strings.ReplaceAll(m.Content, relation, strings.ReplaceAll(relation, "_", " "))
	}
	if n.subject.Name != "" {
		m.Entities = []learn.Name{n.subject}
	}
	for _, target := range text.Links {
		target = label(target)
		if key := graph.NameKey(target); key == "" || key == graph.NameKey(n.subject.Name) || noSubject.MatchString(target) || len(m.Entities) == graph.MaxListLength {
			continue
		}
		if m.Entities = append(m.Entities, learn.Name{Name: target}); n.subject.Name != "" {
			m.Claims = append(m.Claims, graph.Claim{From: 0, To: len(m.Entities) - 1, Label: cmp.Or(relation, "links_to")})
		}
	}
	if hasWords(m.Content) && slices.ContainsFunc(strings.Fields(m.Content), func(word string) bool { return word[0] != '#' }) {
		r.remember(n.format, b.Line, m)
	}
}
