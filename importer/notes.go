package importer

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/markdown"
	"github.com/hyphel-memory/hyphel/learn/item"
)

// maxNote bounds a Markdown file, which is read whole.
const maxNote = 16 << 20

// The formats that are Markdown.
const (
	memoryMD = "memory-md"
	notes    = "markdown"
)

var (
	looksLikeMarkdown = regexp.MustCompile(`\A\s*---\n|(?m)^#{1,6} \S|\[\[[^\]\n]+\]\]|(?m)^- \[[^\]\n]+\][ (]|(?m)^\|(?: ?:?-+:? ?\|)+$`)
	dayInName         = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
	// noSubject matches the title of a note that is not about one thing.
	noSubject = regexp.MustCompile(`(?i)^(?:\d{4}-\d\d.*|(?:my )?(?:readme|index|notes?|to-?do|inbox|untitled.*|memory|memories|journal|ideas|upload|claude|agents))$`)
	// instructionsFile matches the name of a file that an agent reads, which says nothing of its subject.
	instructionsFile = regexp.MustCompile(`(?i)^(?:claude|agents?|gemini|memory|copilot-instructions)(?:\.local)?$`)
)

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
		n, err = parseNote(string(raw))
		return err
	})
	if err != nil {
		return err
	}
	base := path.Base(strings.TrimSuffix(r.file.Name, ".gz"))
	stem, front := strings.TrimSuffix(base, path.Ext(base)), row{}
	for key, values := range n.Front {
		for _, value := range values {
			front.add(key, markdown.ReadInline(value).Plain)
		}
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
	if n.format = notes; strings.EqualFold(base, "MEMORY.md") || slices.ContainsFunc(n.Blocks, func(b *markdown.Block) bool { return b.Trace() != "" }) {
		n.format = memoryMD
	}
	n.former = formerNoteItem(n, stem)
	n.describe(stem, kind)
	r.sink.Reading(n.format)
	if r.frontMatter(n)+r.rememberNote(n, nil) == 0 && !slices.ContainsFunc(n.Blocks, isPointer) {
		r.notice("has nothing to remember, but for headings, comments, struck lines or a template")
	}
	return nil
}

func isPointer(b *markdown.Block) bool {
	_, is := b.Pointer()
	return is
}

// describe gives a note its title, and the subject that the title names.
func (n *note) describe(stem, kind string) {
	s := &n.shared.Setting
	isInstructions := instructionsFile.MatchString(stem) || n.format == memoryMD
	if isInstructions {
		stem = ""
	}
	n.setTitle(stem)
	if !isInstructions && graph.NameKey(s.Title) != "" && !noSubject.MatchString(s.Title) && item.NamesSubject(s.Title) {
		if s.Subject.Name = label(s.Title); kind != "note" {
			s.Subject.Type = graph.TypeWord(kind)
		}
	}
	if strings.Trim(s.Title, "0123456789-") == "" && dayInName.MatchString(s.Title) {
		s.Title = "" // it is when the note was written
	}
	if status := item.Label(n.Front.Get("status")); (item.Setting{Title: status}).IsBan() {
		s.Headings = append(s.Headings, status)
	}
}

// frontMatter makes a memory of each field of the front matter that is not understood, and counts them.
func (r *reader) frontMatter(n note) (count int) {
	for _, name := range slices.Sorted(maps.Keys(n.Front)) {
		text := markdown.ReadInline(markdown.Visible(strings.Join(n.Front[name], ", ")))
		field := item.Column{Name: label(strings.ReplaceAll(name, "_", " ")), Value: text.Plain}
		if isUnderstood(field) || name == "type" || strings.EqualFold(field.Value, n.shared.Setting.Title) || !hasWords(field.Value) {
			continue
		}
		m := n.shared
		m.Setting.Columns = []item.Column{field}
		relate(&m, text.Links, "")
		r.remember(n.format, 1, m)
		count++
	}
	return count
}

// topic stores a topic file of Claude Code's, which is one memory with its reasons.
func (r *reader) topic(n note, kind string) {
	m, description := n.shared, n.Front.Get("description")
	m.Title, m.Content = label(description), cmp.Or(markdown.ReadInline(markdown.Visible(n.Body)).Plain, description)
	m.Former = intake.Former{Content: cmp.Or(markdown.ReadInline(n.written.Body).Plain, description), Project: m.Project, SaidAt: m.SaidAt}
	m.Tags, m.Setting.Profile = withTags(m.Tags, kind), kind == "user"
	switch kind {
	case "feedback":
		m.Category = graph.CategoryPreference
	case "project":
		m.Layer = graph.LayerProjects
	}
	r.remember(memoryMD, 1, m)
}

// formerNoteItem returns what words a passage of a note as the versions that knew no settings did.
func formerNoteItem(n note, stem string) func(markdown.Block) intake.Former {
	subject := label(cmp.Or(n.Front.Get("title"), n.written.Title, stem))
	if n.format != notes || graph.NameKey(subject) == "" || noSubject.MatchString(subject) {
		subject = ""
	}
	return func(b markdown.Block) intake.Former {
		f := intake.Former{Content: markdown.ReadInline(b.Text).Plain, Project: n.shared.Project, SaidAt: n.shared.SaidAt}
		if p, isPointer := b.Pointer(); isPointer {
			f.Content = strings.TrimSuffix(p.Title+": "+p.Summary, ": ")
		}
		if timestamp.MatchString("[" + b.Label + "]") {
			f.Tag = b.Label
		}
		switch relation, isRelation := b.Relation(); {
		case subject == "":
		case b.Label != "" && !strings.Contains(f.Content, subject):
			f.Content = subject + ": " + f.Content
		case b.Label == "" && isRelation:
			f.Content = subject + " " + strings.ReplaceAll(f.Content, relation, strings.ReplaceAll(relation, "_", " "))
		}
		return f
	}
}
