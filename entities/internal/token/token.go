// Package token has the character classes and word sets that the finders of names, times and
// secrets share.
package token

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Set holds lower-case words. No set changes once it is built.
type Set map[string]bool

// NewSet makes a set of the space-separated words.
func NewSet(words string) Set {
	s := Set{}
	for w := range strings.FieldsSeq(words) {
		s[w] = true
	}
	return s
}

// IsDigit reports whether c is an ASCII digit.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsUpper reports whether c is an ASCII capital.
func IsUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// IsLower reports whether c is a small ASCII letter.
func IsLower(c byte) bool { return 'a' <= c && c <= 'z' }

// IsLetter reports whether c is an ASCII letter.
func IsLetter(c byte) bool { return IsLower(c) || IsUpper(c) }

// IsAlnum reports whether c is an ASCII letter or digit.
func IsAlnum(c byte) bool { return IsLetter(c) || IsDigit(c) }

// IsBlank reports whether c is a space or a tab.
func IsBlank(c byte) bool { return c == ' ' || c == '\t' }

// IsSpace reports whether c is a space, a tab or a line break.
func IsSpace(c byte) bool { return IsBlank(c) || c == '\n' || c == '\r' }

// OneOf reports whether c is among the bytes of chars.
func OneOf(c byte, chars string) bool { return strings.IndexByte(chars, c) >= 0 }

// ByteAt returns s[i], or 0 outside s.
func ByteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

// Skip returns the offset of the first byte from i on that is not ok.
func Skip(s string, i int, ok func(byte) bool) int {
	for i < len(s) && ok(s[i]) {
		i++
	}
	return i
}

// SkipAtMost is [Skip] that gives up after n bytes. A scanner that may try again
// from the next byte uses it to stay linear.
func SkipAtMost(s string, i, n int, ok func(byte) bool) int {
	return Skip(s[:min(len(s), i+n)], i, ok)
}

// SkipRunes is [Skip] for characters.
func SkipRunes(s string, i int, ok func(rune) bool) int {
	for i < len(s) {
		c, size := utf8.DecodeRuneInString(s[i:])
		if !ok(c) {
			break
		}
		i += size
	}
	return i
}

// IsUnspaced reports whether c is of a script in which a name or a date runs into
// the next word.
func IsUnspaced(c rune) bool {
	return c >= 0x0e00 && (c == 'ー' || unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul, unicode.Thai))
}

// IsSpacedLetter reports whether c is a letter or an accent of any other script.
func IsSpacedLetter(c rune) bool { return (unicode.IsLetter(c) || unicode.IsMark(c)) && !IsUnspaced(c) }

// AllBytes reports whether s is not empty and has only ok bytes.
func AllBytes(s string, ok func(byte) bool) bool { return s != "" && Skip(s, 0, ok) == len(s) }

// AnyByte reports whether s has an ok byte.
func AnyByte(s string, ok func(byte) bool) bool {
	for i := range len(s) {
		if ok(s[i]) {
			return true
		}
	}
	return false
}

// HasSuffix reports whether s ends in any of the suffixes.
func HasSuffix(s string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if strings.HasSuffix(s, suffix) {
			return true
		}
	}
	return false
}

// HasPrefix reports whether s starts with any of the prefixes.
func HasPrefix(s string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(s, prefix) {
			return true
		}
	}
	return false
}

// FunctionWords are the closed classes of English, which are never a name or a
// password by themselves.
var FunctionWords = NewSet(`a an the this that these those my your his her its our their some any no every each
	either neither both all another other such what which whose who whom when where why how whatever whoever
	whenever wherever however i me you he him she it we us they them mine yours hers ours theirs myself yourself
	himself herself itself ourselves themselves someone somebody something anyone anybody anything everyone
	everybody everything nobody nothing none somewhere anywhere nowhere everywhere am is are was were be been being
	do does did done have has had having will would shall should can could may might must cannot not never and or
	but nor so yet if unless because since although though while whereas whether than then as at by for from in
	into of off on onto out over to up with within without about above across after against along among around
	before behind below beneath beside besides between beyond despite down during except inside near outside per
	through throughout till toward towards under until upon via there here too very also just only even still
	already always often sometimes usually again now more most less least much many few several quite rather`)

// Honorifics come before a person's name, and their full stop ends no sentence.
var Honorifics = NewSet(`mr mrs ms mx dr prof rev sen gov gen capt lt sgt col`)

// Pets are the animals whose names are read as those of persons.
var Pets = NewSet(`cat dog puppy kitten rabbit parrot horse hamster pet`)
