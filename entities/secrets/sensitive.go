package secrets

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

const (
	kindIdentity = "identity number"
	kindDoorCode = "door code"
)

// FindSensitive returns the values that may be stored but make a text
// sensitive, in order and without overlap. Their kinds are "identity number"
// and "door code", and Find does not report them. It takes time linear
// in the length of text, and looks only around numbers of three digits or more.
func FindSensitive(text string) []Secret {
	var found []Secret
	for i, taken := 0, 0; i < len(text); i++ {
		if !token.IsDigit(text[i]) {
			continue
		}
		n := readNumber(text, taken, i)
		switch {
		case n.digits < 3:
		case n.isIdentity():
			found = append(found, Secret{kindIdentity, n.start, n.end})
		case n.isDoorCode():
			found = append(found, Secret{kindDoorCode, n.start, n.end})
		}
		i, taken = n.end-1, n.end
	}
	return found
}

// A writtenNumber is a number with its separators and letters: "123-45-6789",
// "QQ 12 34 56 C", "#4821".
type writtenNumber struct {
	text       string
	start, end int
	digits     int
}

func (n writtenNumber) value() string { return n.text[n.start:n.end] }

// readNumber reads the number that has a digit at i and starts no earlier than from.
func readNumber(text string, from, i int) writtenNumber {
	start := from + skipBack(text[from:], i-from, token.IsAlnum)
	if series := skipBack(text, start-1, token.IsUpper); series >= from && start-series == 3 && token.OneOf(text[start-1], " -") &&
		!token.IsAlnum(token.ByteAt(text, series-1)) && !numberAbbreviations[strings.ToLower(text[series:start-1])] {
		start = series
	}
	if start > from && token.OneOf(text[start-1], "*#") && !token.OneOf(token.ByteAt(text, start-2), "*#") {
		start--
	}
	end := token.Skip(text, i, token.IsAlnum)
	for next := nextGroup(text, end); next > end; next = nextGroup(text, end) {
		end = next
	}
	if token.ByteAt(text, end) == '#' || token.ByteAt(text, end) == '*' && token.ByteAt(text, end+1) != '*' {
		end++
	}
	digits := 0
	for _, c := range []byte(text[start:end]) {
		if token.IsDigit(c) {
			digits++
		}
	}
	return writtenNumber{text, start, end, digits}
}

// numberAbbreviations are two capitals that come before a number without being part of it.
var numberAbbreviations = token.NewSet(`id ni dl no nr is to`)

// nextGroup returns the end of the group that continues the number that ends at i, or i.
func nextGroup(text string, i int) int {
	start := i + 1
	if strings.HasPrefix(text[i:], ", ") && !token.IsDigit(token.ByteAt(text, i-3)) {
		start++ // the turns of a dial: "12, 34, 56"
	} else if !token.OneOf(token.ByteAt(text, i), " -./") {
		return i
	}
	end := token.SkipAtMost(text, start, 24, token.IsAlnum)
	group := text[start:end]
	startsSentence := (group == "I" || group == "A") && token.OneOf(token.ByteAt(text, end), " '") && token.IsLower(token.ByteAt(text, end+1))
	checkLetter := len(group) == 1 && token.IsUpper(group[0]) && (text[i] == '-' || text[i] == ' ' && !startsSentence)
	if checkLetter && token.IsDigit(text[i-1]) || token.AnyByte(group, token.IsDigit) && !token.AnyByte(group, token.IsLower) {
		return end
	}
	return i
}

// skipBack returns the offset at which the run of ok bytes that ends at i starts.
func skipBack(s string, i int, ok func(byte) bool) int {
	for i > 0 && ok(s[i-1]) {
		i--
	}
	return i
}

// leadWords is how many words before a number can be its label.
const leadWords = 12

// wordsBefore appends the words that may label a value at i, nearest first and in lower
// case. A colon or an equals sign is the word ":". It stops at closing punctuation, but
// unlike a sentence a label reaches over "SSN?", "Acct. no." and the end of the line above.
func wordsBefore(words []string, text string, i int) []string {
	for from := max(0, i-160); i > from && len(words) < leadWords; {
		end := i
		for i > from {
			c, size := utf8.DecodeLastRuneInString(text[from:i])
			if !unicode.IsLetter(c) && !unicode.IsDigit(c) {
				break
			}
			i -= size
		}
		if i < end {
			words = append(words, strings.ToLower(text[i:end]))
			continue
		}
		i--
		switch c := text[i]; {
		case c == ':' || c == '=':
			words = append(words, ":")
		case c == '\n' && len(words) > 0, c == ';', c == '!', c == '?' && len(words) > 1:
			return words
		case c == '.' && token.IsSpace(token.ByteAt(text, i+1)) && i-skipBack(text[:i], i, token.IsLetter) > 3:
			return words // not the stop of "no." or "nr."
		}
	}
	return words
}

// wordsAfter returns the next few words from i on, in lower case, as far as
// only spaces separate them.
func wordsAfter(text string, i int) []string {
	var words []string
	for len(words) < 6 && token.ByteAt(text, i) == ' ' {
		end := token.SkipAtMost(text, i+1, 24, token.IsLetter)
		if end == i+1 {
			break
		}
		words, i = append(words, strings.ToLower(text[i+1:end])), end
	}
	return words
}

var (
	// linkWords join a label to its value.
	linkWords = token.NewSet(`: is was are s be to ist lautet est es é è er är to je`)
	// fillerWords may stand between a label and its value.
	fillerWords = token.NewSet(`number numbers no nr num nummer numéro numero número nº n code card id now still currently
		just actually it has have been will changed set reset updated new my the`)
	// phraseStarts begin the phrase that says whose a number is: "for the shed".
	phraseStarts = token.NewSet(`for to of on at in from`)
)

// announces reports whether the words between a label and a number, nearest to
// the number first, make the number that label's value: "number is", "for my
// son is", or none.
func announces(between []string) bool {
	plain := true
	for _, w := range between {
		plain = plain && (linkWords[w] || fillerWords[w])
	}
	if country := len(between) == 2 && between[0] == ":" && len(between[1]) == 2; plain || country {
		return true
	}
	first, last := len(between)-1, 0
	for fillerWords[between[first]] && first > 0 {
		first--
	}
	for fillerWords[between[last]] && last < first {
		last++
	}
	for _, w := range between {
		if w == "and" || w == "but" || otherNumbers[w] {
			return false
		}
	}
	return phraseStarts[between[first]] && linkWords[between[last]]
}

// otherNumbers name numbers that are neither secret nor sensitive.
var otherNumbers = token.NewSet(`order tracking invoice ticket part serial reference ref confirmation booking phone tel
	fax call hotline helpline isbn imei ean upc gtin barcode sku model case application appointment fee cost price
	zip postal error status timestamp transaction shipment parcel`)
