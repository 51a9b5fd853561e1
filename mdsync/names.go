package mdsync

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// maxStemBytes leaves room for a type and a number within any file system's limit.
const maxStemBytes = 120

// reserved are the names that Windows keeps for devices, and those of the files that
// agents take instructions from.
var reserved = regexp.MustCompile(`(?i)^(?:(con|prn|aux|nul|com\d|lpt\d)(\.|$)|(memory|claude|claude\.local|agents?|gemini|skill)$)`)

// stem returns a name as that of a file, and as the target of a link, on any system.
func stem(name string) string {
	name = words(strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) || strings.ContainsRune("/\\:*?\"<>|#^[]%`$", r) {
			return ' '
		}
		return r
	}, norm.NFC.String(strings.ReplaceAll(name, "#", "♯"))))
	if len(name) > maxStemBytes {
		name = strings.ToValidUTF8(name[:maxStemBytes], "")
	}
	name = strings.Trim(name, ". ")
	if found := reserved.FindStringSubmatch(name); found != nil && found[2] == "." {
		name = strings.Replace(name, ".", " ", 1)
	}
	return cmp.Or(name, "Unnamed")
}

// fold is what two names share if some file system takes them for one.
func fold(name string) string { return cases.Fold().String(norm.NFD.String(name)) }

// A namer gives each page a file of its own. It maps a folded name to the page that
// has it, or for a file that is not Hyphel's, to nothing.
type namer map[string]string

func (taken namer) note(name, page string) {
	if _, twice := taken[fold(name)]; twice {
		page = ""
	}
	taken[fold(name)] = page
}

// choose returns the first that is free of "Name", "Name (kind)", "Name (kind 2)"…
func (taken namer) choose(page, name, kind string, plain bool) string {
	base := stem(name)
	for n := 0; ; n++ {
		candidate := fmt.Sprintf("%s (%s %d)", base, kind, n)
		switch {
		case n == 0 && (!plain || reserved.MatchString(base)):
			continue
		case n == 0:
			candidate = base
		case n == 1:
			candidate = fmt.Sprintf("%s (%s)", base, kind)
		}
		candidate = path.Join(wikiDir, candidate+".md")
		if holder, held := taken[fold(candidate)]; !held || holder == page {
			taken[fold(candidate)] = page
			return candidate
		}
	}
}

func link(file string) string { return "[[" + strings.TrimSuffix(path.Base(file), ".md") + "]]" }
