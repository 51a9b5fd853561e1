package item

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/markdown"
	"github.com/hyphel-memory/hyphel/internal/screen"
)

// maxLabelBytes bounds a label. A longer one keeps its start and its end.
const maxLabelBytes = 200

// These sort labels by their English words. A label that none of them knows is kept as it
// is, so that a text keeps its meaning in any language.
var (
	filler = lazy.Compile(`(?i)^(?:(?:my|long[- ]term|project|auto|agent|other|general|key|important|misc\.?) )?` +
		`(?:memory|memories|notes?|facts|readme|index|inbox|untitled(?: \d+)?|upload|download|export|misc|miscellaneous|general|other|journal|` +
		`observations|relations|(?:semantic|episodic|procedural)(?: memory)?|(?:claude|agents?|gemini|memory|readme)(?:\.local)?\.md|memory index)$`)
	ownersProfile = lazy.Compile(`(?i)^(?:me|myself|about (?:me|myself|the user|(?:your|my) human)|(?:my|user|owner)(?:'s)? (?:profile|info|details|identity)|` +
		`(?:the )?user|user\.md|personal (?:context|info|information|details)|work context)$`)
	personalTopic = lazy.Compile(`(?i)^(?:(?:my|user|personal) )?(?:preferences|likes|dislikes|interests|hobbies|habits|health|diet|work|job|career|home|location|` +
		`background|basics|bio|identity|profile|personal|life|goals|top of mind|brief history)$`)
	// prohibition matches a label over things not to do, and dismissal one over things that do not hold.
	prohibition = lazy.Compile(`(?i)\b(?:never|don['’]?t['’]?s?|do not|must ?n[o'’]t|should ?n[o'’]t|not to|not allowed|avoid|forbidden|prohibited|banned|disallowed|` +
		`off[- ]limits|anti-?patterns?|no-gos?|red lines)\b|[🚫⛔❌]`)
	dismissal = lazy.Compile(`(?i)\b(?:rejected|struck out|declined|discarded|abandoned|ruled out|decided against|deprecated|obsolete|outdated|superseded|cancell?ed|no longer|` +
		`non-?goals|out of scope|won['’]?t|did ?n[o'’]t work|dead ends|myths|misconceptions|wrong|incorrect|bad)\b`)

	// namesOwner matches an item whose subject is the owner.
	namesOwner = lazy.Compile(`(?i)^(?:i|i['’](?:m|ve|d|ll)|my|(?:the )?user(?:['’]s)?|(?:please )?call me)\s`)

	decoration = lazy.Compile(`\*\*|</?(?:u|b|strong|em|summary)>|\{#[\w-]+\}|^\**(?:\d{1,2}[.)]|[A-F]\)|[A-D]\.)\s`)
	link       = lazy.Compile(`!?\[([^\[\]]*)\]\([^()\s]*\)`)
	fileName   = lazy.Compile(`(?i)^(?:claude|agents?|gemini|memory|user)\.md\s*[-–—:|]\s*`)
)

// Label makes a title, a heading or a parent item fit for a [Setting]: one short line, with
// no markup, secret or private text. Call it once for a heading, and not for each item.
func Label(text string) string {
	text = markdown.ReadInline(markdown.Visible(screen.Text(text))).Plain
	text = link.ReplaceAllString(decoration.ReplaceAllString(text, ""), "$1")
	text = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, "?"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
	for _, mark := range []string{"__", "_", "*"} {
		if len(text) > 2*len(mark) && strings.HasPrefix(text, mark) && strings.HasSuffix(text, mark) {
			text = text[len(mark) : len(text)-len(mark)]
		}
	}
	text = strings.TrimRight(fileName.ReplaceAllString(text, ""), ":： ")
	if len(text) <= maxLabelBytes {
		return text
	}
	start, end := strings.ToValidUTF8(text[:maxLabelBytes/2], ""), strings.ToValidUTF8(text[len(text)-maxLabelBytes/3:], "")
	if ban := banIn(text); ban != "" && !isBan(start+" "+end) {
		return start + "… " + ban + " …" + end
	}
	return start + "…" + end
}

func banIn(text string) string {
	if word := prohibition.FindString(text); word != "" {
		return word
	}
	return dismissal.FindString(text)
}

func isBan(label string) bool { return label != "" && banIn(label) != "" }

// IsFiller reports whether a label says nothing of its items, as "Notes" does.
func IsFiller(label string) bool {
	words := strings.TrimFunc(label, func(r rune) bool { return !isWordRune(r) })
	return (words == "" || filler.MatchString(words)) && !isBan(label)
}

// NamesSubject reports whether a title may be the name of what its note is about.
func NamesSubject(title string) bool {
	return !IsFiller(title) && !isBan(title) && !ownersProfile.MatchString(title) && !personalTopic.MatchString(title)
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// startsWithWords reports whether a text opens with some whole words, in any case.
func startsWithWords(text, words string) bool {
	text = strings.TrimLeft(text, "*_")
	if words == "" || len(text) < len(words) || !strings.EqualFold(text[:len(words)], words) {
		return false
	}
	next, _ := utf8.DecodeRuneInString(text[len(words):])
	return !isWordRune(next) && next != '-'
}
