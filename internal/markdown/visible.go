package markdown

import (
	"regexp"
	"strings"
)

// code comes first in each pattern, so that what is inside it is left alone.
const code = "(?s:```.*?```)|`[^`\n]*`"

var (
	// comments matches one that is not closed too, so that the search for its end runs once.
	comments = regexp.MustCompile(code + `|\\[%<]|%%(?s:.*?)(?:%%|\z)|<!--(?s:.*?)(?:-->|\z)`)
	syntax   = regexp.MustCompile(code + `|\\[~=\[]|~~[^~\s](?:~?[^~])*?~~ ?|<(?:del|s|strike)>[^<]*</(?:del|s|strike)> ?|==[^=\s][^=\n]*==|` +
		`\[![\w-]+\][+-]?|(?m: \^[\w-]+$)|\w::[ \t]`)
	// placeholder matches what Obsidian's templates, and Templater's, fill in.
	placeholder   = regexp.MustCompile(`(?i)\{\{\s*(?:date|time|title|value|yesterday|tomorrow)\b[^{}\n]*\}\}|<%[-_*+]?\s*(?:await )?tp\.`)
	inlinePicture = regexp.MustCompile(`!\[[^\[\]\n]*\]\(data:[^()\s]*\)`)
	codeSpan      = regexp.MustCompile(code)
	query         = regexp.MustCompile("^(?:`{3,}|~{3,})[ \t]*(?:dataview|dataviewjs|tasks|query|base|button|meta-bind[\\w-]*|table-of-contents|toc)[ \t]*\n")
	struckStart   = regexp.MustCompile(`^[*_]*(?:~~|<(?:del|s|strike)>)`)
	// remark matches what is left of a struck line that only says why or when it was struck.
	remark = regexp.MustCompile(`(?i)^[*_\s]*(?:$|[(\[:;,.—–✅❌✔✓]|-\s|(?:done|fixed|resolved|cancell?ed|dropped|obsolete|removed|rejected|no longer|not any ?more|wrong)\b)`)
)

// WithoutComments blanks Obsidian's %% comments %% and HTML's, and keeps every line end.
// A comment that is never closed stays.
func WithoutComments(text string) string {
	if !strings.Contains(text, "%%") && !strings.Contains(text, "<!--") {
		return text
	}
	return comments.ReplaceAllStringFunc(text, func(match string) string {
		closed := len(match) >= 4 && (match[0] == '%' && strings.HasSuffix(match, "%%") || match[0] == '<' && strings.HasSuffix(match, "-->"))
		if !closed {
			return match
		}
		return strings.Repeat("\n", strings.Count(match, "\n"))
	})
}

// Visible returns what a text states to someone who sees it rendered. It leaves out comments,
// struck words, queries, block ids, pictures that are spelled out, and lines with a template's placeholder. It is empty
// for a text that is struck through but for a remark such as "(done)". A longer remark keeps
// the struck words that it is about, and says that they are struck.
func Visible(text string) string {
	text = strings.TrimSpace(WithoutComments(text))
	if query.MatchString(text) {
		return ""
	}
	if strings.Contains(text, "{{") || strings.Contains(text, "<%") {
		text = withoutPlaceholders(text)
	}
	if strings.Contains(text, "(data:") {
		text = strings.TrimSpace(inlinePicture.ReplaceAllString(text, ""))
	}
	if !strings.ContainsAny(text, "~<=!^") && !strings.Contains(text, "::") {
		return text
	}
	shown := strings.TrimSpace(syntax.ReplaceAllStringFunc(text, rendered))
	if !struckStart.MatchString(text) || !remark.MatchString(shown) {
		return shown
	}
	const mostRemarkWords = 6
	if _, rest, _ := strings.Cut(text, "~~"); len(strings.Fields(shown)) > mostRemarkWords && rest != "" {
		struck, _, _ := strings.Cut(rest, "~~")
		return "(struck out: " + struck + ") " + shown
	}
	return ""
}

// rendered returns what a match of syntax shows.
func rendered(match string) string {
	switch {
	case strings.HasPrefix(match, "`=") && len(match) > 4 && match[2] == ' ', strings.HasPrefix(match, "`$="), query.MatchString(match):
		return ""
	case match[0] == '`' || match[0] == '\\':
		return match
	case match[0] == '=':
		return strings.Trim(match, "=")
	case match[0] == '[': // a callout's type, which may be a warning
		return strings.Trim(match, "[!]+-") + ":"
	case match[1] == ':': // a Dataview field
		return match[:2] + " "
	}
	return ""
}

func withoutPlaceholders(text string) string {
	var kept strings.Builder
	fenced := false
	for line := range strings.Lines(text) {
		fenced = fenced != strings.HasPrefix(strings.TrimSpace(line), "```")
		if fenced || !placeholder.MatchString(codeSpan.ReplaceAllString(line, "")) {
			kept.WriteString(line)
		}
	}
	return strings.TrimSpace(kept.String())
}

// IsStruck reports whether a text is struck through, and so states nothing.
func IsStruck(text string) bool {
	return struckStart.MatchString(strings.TrimSpace(text)) && Visible(text) == ""
}
