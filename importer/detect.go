package importer

import (
	"bytes"
	"errors"
	"io"
	"path"
	"regexp"
	"strings"
)

// sniffBytes is how much of a file's start says what kind it is.
const sniffBytes = 64 << 10

var errUnknown = errors.New("is in no format that Hyphel reads; give a ZIP, JSON, JSON Lines, CSV, Markdown or text file, as hyphel import --help lists them")

// jsonStart tells JSON from a text that starts with a [link] or a {{template}}.
var jsonStart = regexp.MustCompile(`\A\s*(?:(?:\x60{3}json\w*|//.*)\n\s*)*(?:\[\s*(?:[{"]|\]\s*(?:[\[{]|\z))|\{\s*["}])`)

// readFile reads the current file in the format that its start shows.
func (r *reader) readFile() error {
	var head []byte
	err := r.open(false, func(text io.Reader) (err error) {
		head, err = io.ReadAll(io.LimitReader(text, sniffBytes))
		return err
	})
	ext := path.Ext(strings.TrimSuffix(strings.ToLower(r.file.Name), ".gz"))
	switch {
	case err != nil || len(bytes.TrimSpace(head)) == 0:
		return err
	case isBinary(head):
		return errUnknown
	case isWhatsApp(string(head)) && ext != ".md" && ext != ".markdown":
		return r.readWhatsApp()
	case jsonStart.Match(head), strings.Contains(ext, "json") && bytes.ContainsAny(head, "{["):
		return r.readJSON()
	case ext == ".md" || ext == ".markdown":
		return r.readMarkdown()
	}
	named := ext == ".csv" || ext == ".tsv"
	switch t, found := findTable(string(head), named); {
	case found:
		return r.readTable(t)
	case named:
		return errNoColumn
	case markup.Match(head):
		return errUnknown
	case looksLikeMarkdown.Match(head) && r.file.Size <= maxNote:
		return r.readMarkdown()
	}
	return r.readText()
}

var markup = regexp.MustCompile(`(?i)\A\s*(?:<!doctype|<html|<\?xml|%PDF-|\{\\rtf)`)

func isBinary(head []byte) bool {
	controls := 0
	for _, b := range head {
		if b < '\t' || b > '\r' && b < 0x1a {
			controls++
		}
	}
	return controls > max(1, len(head)/100)
}
