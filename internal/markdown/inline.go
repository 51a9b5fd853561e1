package markdown

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	// inline matches code first, so that what is inside it is left alone.
	inline   = regexp.MustCompile("(?s:```.*?```)|`[^`\n]*`|(!?)\\[\\[([^\\[\\]\n]+)\\]\\]|(?:^|[\\s(])#([\\pL_][\\pL\\pN_/-]*)")
	relation = regexp.MustCompile(`^([\pL][\pL_ -]{0,40}?)(?:::)? \[\[[^\[\]]+\]\]$`)
	pointer  = regexp.MustCompile(`^\[([^\[\]]+)\]\(<?([^()<>]+\.md)>?\)[\s:—–-]*((?s).*)$`)
)

// An Inline is a text with its markup read.
type Inline struct {
	// Plain shows each wiki link as it is displayed, and no embedded file.
	Plain string
	// Links are the names of the notes that its [[wiki links]] lead to.
	Links []string
	Tags  []string
}

// ReadInline reads a text's wiki links and #tags.
func ReadInline(text string) (in Inline) {
	if !strings.Contains(text, "#") && !strings.Contains(text, "[[") {
		return Inline{Plain: strings.TrimSpace(text)}
	}
	in.Plain = strings.TrimSpace(inline.ReplaceAllStringFunc(text, func(match string) string {
		m := inline.FindStringSubmatch(match)
		target, shown, _ := strings.Cut(m[2], "|")
		note, section, _ := strings.Cut(strings.TrimSuffix(target, `\`), "#")
		name := strings.TrimSpace(strings.TrimSuffix(note[strings.LastIndexByte(note, '/')+1:], ".md"))
		switch {
		case m[2] == "":
			in.Tags = appendNew(in.Tags, m[3])
			return match
		case m[1] != "" && path.Ext(name) != "":
			return ""
		}
		in.Links = appendNew(in.Links, name)
		return cmp.Or(shown, name, section)
	}))
	return in
}

// maxLinks bounds a text's links and tags, and so the time that it takes to read.
const maxLinks = 200

func appendNew(list []string, item string) []string {
	if item == "" || len(list) == maxLinks || slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}

// Relation reads an item such as "works_at [[Acme]]", as basic-memory writes them.
// A label of several words counts only under a heading called Relations.
func (b Block) Relation() (label string, ok bool) {
	m := relation.FindStringSubmatch(b.Text)
	if m == nil || b.Kind != Item || !b.under("relations") && (!strings.Contains(m[1], "_") || strings.Contains(m[1], " ")) {
		return "", false
	}
	return strings.ReplaceAll(strings.ToLower(m[1]), " ", "_"), true
}

// A Pointer is a line of Claude Code's index: "- [Title](file.md) — what it holds".
type Pointer struct{ Title, File, Summary string }

// Pointer reads a block as a line of that index.
func (b Block) Pointer() (Pointer, bool) {
	m := pointer.FindStringSubmatch(b.Text)
	if m == nil || strings.Contains(m[2], "://") {
		return Pointer{}, false
	}
	file, _ := url.PathUnescape(m[2])
	return Pointer{m[1], cmp.Or(file, m[2]), m[3]}, true
}

// Trace returns the section of Agent Gateway's MEMORY.md that a block is in:
// "semantic", "episodic", "procedural", or nothing.
func (b Block) Trace() string {
	for _, trace := range []string{"semantic", "episodic", "procedural"} {
		if b.under(trace) || b.under(trace+" memory") {
			return trace
		}
	}
	return ""
}

func (b Block) under(heading string) bool {
	return slices.ContainsFunc(b.Headings, func(h string) bool { return strings.EqualFold(h, heading) })
}
