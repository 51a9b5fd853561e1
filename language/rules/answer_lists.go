package rules

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
)

var (
	bullet       = lazy.Compile(`^(?:[-*•–]|\(?\d{1,2}[.)])\s+`)
	inlineNumber = lazy.Compile(`\s\(?[2-9][.)]\s`)
	// continues begins what makes no sense apart from the item before it.
	continues = lazy.Compile(`(?i)^(?:(?:which|who|whose|where|when|because|since|so|but|though|although|especially|mostly|ideally|preferably|including|like|such as|not|` +
		`if|by|before|after|with|without|at least|aged?|he|she|they|it|that|this|both|his|her|their|inc|ltd|jr)\b|(?:19|20)?\d\d?$)`)
	describes = lazy.Compile(`(?i)^(?:my|our|an?|the) `)
	// setPhrase has an "and" that joins no list.
	setPhrase = lazy.Compile(`(?i)\b(?:to \w+|rock|drum|rhythm|fish|mac|macaroni|salt|bread|research|health|trial|black|arts|back|pros|sweet|rice|mum|mom|dungeons|friends) (?:and|&) `)
)

// lines returns a text's lines, and the items of a numbered list on one line.
func lines(text string) (list []string) {
	if bullet.MatchString(strings.TrimSpace(text)) {
		text = inlineNumber.ReplaceAllString(text, "\n")
	}
	for line := range strings.Lines(text) {
		if line = strings.Join(strings.Fields(line), " "); line != "" {
			list = append(list, bullet.ReplaceAllString(line, ""))
		}
	}
	if len(list) > 1 && strings.HasSuffix(list[0], ":") { // it only announces them
		return list[1:]
	}
	return list
}

// listItems splits "a, b and c". Where it is in doubt it leaves two items as one,
// which loses nothing.
func listItems(text string) []string {
	if pieces := cutOutside(text, "; ", "；"); len(pieces) > 1 {
		return pieces
	}
	pieces := cutOutside(text, ", ", "、", "，")
	last := pieces[len(pieces)-1]
	if pair := cutOutside(last, " and ", " & "); len(pair) == 2 && !setPhrase.MatchString(last) && !continues.MatchString(pair[0]) &&
		(len(pieces) > 1 || len(strings.Fields(pair[0])) <= 4) {
		pieces = append(pieces[:len(pieces)-1], pair...)
	}
	var items []string
	for _, piece := range pieces {
		// "Maya, my sister" is one person.
		if n := len(items) - 1; n >= 0 && (continues.MatchString(piece) || isName(items[n]) && describes.MatchString(piece) && !slices.ContainsFunc(strings.Fields(piece)[1:], startsUpper)) {
			items[n] += ", " + piece
		} else {
			items = append(items, strings.TrimPrefix(piece, "and "))
		}
	}
	return items
}

func isName(text string) bool {
	words := strings.Fields(text)
	return len(words) <= 3 && !slices.ContainsFunc(words, func(w string) bool { return !startsUpper(w) })
}

// cutOutside splits at separators that are in no brackets or quotes.
func cutOutside(text string, separators ...string) (pieces []string) {
	depth, quoted, start := 0, false, 0
	for i, r := range text {
		switch r {
		case '(', '[', '“':
			depth++
		case ')', ']', '”':
			depth = max(0, depth-1)
		case '"':
			quoted = !quoted
		}
		for _, s := range separators {
			if depth == 0 && !quoted && i > start && strings.HasPrefix(text[i:], s) {
				pieces, start = append(pieces, strings.TrimSpace(text[start:i])), i+len(s)
			}
		}
	}
	return append(pieces, strings.TrimSpace(text[start:]))
}
