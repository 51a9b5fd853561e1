package importer

import (
	"errors"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/importer/intake"
	"github.com/hyphel-memory/hyphel/internal/markdown"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn/item"
)

// wrapped is the least length of a line that an editor broke.
const wrapped = 50

var (
	bullet = regexp.MustCompile(`^(?:[-*•–]|\d{1,3}[.)])\s+`)
	// timestamp matches the place in a recording that a line was said at.
	timestamp = regexp.MustCompile(`^\[\d{1,2}(?::\d\d){1,2}(?:\.\d+)?\]\s*`)
)

// readText makes a memory of each line, or of each paragraph that was wrapped.
func (r *reader) readText() error {
	told := newTellings()
	// The second pass meets any error again, after the lines that can be read.
	_ = r.open(false, func(text io.Reader) error {
		return eachTextItem(text, func(int, error) {}, func(_ int, m intake.ImportedMemory) { told.count(m) })
	})
	return r.open(true, func(text io.Reader) error {
		return eachTextItem(text, r.skip, func(line int, m intake.ImportedMemory) { r.rememberLast(told, "text", line, m) })
	})
}

// eachTextItem calls fn with each paragraph in its setting. One that states nothing has no content.
func eachTextItem(text io.Reader, skip func(int, error), fn func(line int, m intake.ImportedMemory)) error {
	var outline item.TextOutline
	var held item.TextLine // until the next shows whether it is a heading
	start := 0
	step := func(line int, next item.TextLine) {
		if setting, isLabel := outline.Place(held, next); hasWords(held.Text) {
			m := intake.ImportedMemory{Setting: setting, Former: intake.Former{Content: held.Text}}
			if !isLabel && !markdown.IsStruck(held.Text) {
				m.Content = timestamp.ReplaceAllString(held.Text, "")
			}
			fn(start, m)
		}
		held, start = next, line
	}
	err := eachParagraph(text, skip, step)
	step(0, item.TextLine{})
	return err
}

// eachParagraph calls fn with each line that is not blank, joined to those that continue it.
func eachParagraph(text io.Reader, skip func(int, error), fn func(line int, p item.TextLine)) error {
	var open strings.Builder
	var p item.TextLine
	in, start, previous, inKey, depth := newLines(text), 0, "", false, 0
	for {
		raw, err := in.next()
		raw = strings.ReplaceAll(raw, "\u00a0", " ")
		line := strings.TrimSpace(raw)
		switch {
		case (inKey || depth > 0) && err == nil && open.Len() < maxLine: // a key and private text are only known whole
			open.WriteString("\n" + line)
		case continues(previous, line) && open.Len() < maxLine:
			open.WriteString(" " + line)
		default:
			if p.Text = open.String(); p.Text != "" {
				fn(start, p)
			}
			open.Reset()
			open.WriteString(bullet.ReplaceAllString(line, ""))
			indent := len(raw) - len(strings.TrimLeft(raw, " \t"))
			start, p = in.number, item.TextLine{First: open.String(), Indent: indent, IsBullet: bullet.MatchString(line), AfterBlank: previous == ""}
		}
		inKey = (inKey || strings.Contains(line, "-----BEGIN ")) && !strings.Contains(line, "-----END ")
		depth = language.PrivateDepth(line, depth)
		switch previous = line; {
		case errors.Is(err, errLongLine):
			skip(in.number, err)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
	}
}

// continues reports whether a line goes on with the sentence of the one before.
func continues(previous, line string) bool {
	last, _ := utf8.DecodeLastRuneInString(previous)
	first, _ := utf8.DecodeRuneInString(line)
	if line == "" || bullet.MatchString(line) {
		return false
	}
	// A label's value may be a secret, which is only known beside its label.
	return last == ':' || len(previous) >= wrapped && !strings.ContainsRune(".!?", last) &&
		(unicode.IsLower(first) || last == ',' || unfinished.MatchString(previous[len(previous)-8:]))
}

var unfinished = regexp.MustCompile(` (?:the|an?|and|or|of|to|in|at|with|for|from|by|my|that|is|was)$`)
