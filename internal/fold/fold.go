// Package fold spells names and search terms so that they match with or without their marks.
package fold

import (
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// plainLetters are for the Latin letters that Unicode does not split into a base and a mark.
var plainLetters = strings.NewReplacer("ł", "l", "ø", "o", "đ", "d", "ð", "d", "ħ", "h", "ŧ", "t", "ı", "i", "æ", "ae", "œ", "oe", "þ", "th", "’", "'")

// Text drops case, and the accents and strokes of Latin, Greek and Cyrillic letters.
func Text(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return strings.ToLower(text) // which is the same, and far quicker
	}
	return plainLetters.Replace(strings.Map(func(r rune) rune {
		if r >= 0x300 && r <= 0x36f { // the combining diacritical marks
			return -1
		}
		return r
	}, norm.NFD.String(cases.Fold().String(text))))
}
