// Package texttest has the texts and checks that the tests of the finders share.
package texttest

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

// AwkwardTexts seed every fuzz target.
func AwkwardTexts() []string {
	return []string{"", "\x00", "a\x00B \xff\xfe C", "ȺȺȺȺn't", "İ'S", strings.Repeat("(", 300), "'s 's ’s", "...--::", "東京で会議をした"}
}

// CheckBounds fails unless start and end bound whole characters of text, at or
// after at. It returns end.
func CheckBounds(t *testing.T, text string, at, start, end int) int {
	t.Helper()
	if start < at || end <= start || end > len(text) {
		t.Fatalf("bounds %d:%d after %d in %q", start, end, at, text)
	}
	if utf8.ValidString(text) && !utf8.ValidString(text[start:end]) {
		t.Fatalf("bounds %d:%d split a character of %q", start, end, text)
	}
	return end
}

// Jumbles returns texts of the words that the rules look for, in random order. A fuzzer
// that changes bytes seldom spells a phrase.
func Jumbles(n int) []string {
	vocabulary := strings.Fields(`the the the a of of in in on on at by from to until between and for since before after due
		last next this past coming every each other first second 3rd 31st twenty two half quarter early mid end later rest
		ago now today tonight tomorrow yesterday morning night noon midnight day days week weeks weekend weekday month year
		hour minutes daily once Monday Fridays Sat May march Feb summer winter Christmas Q H 0 1 3 12 13 29 31 90 2020 2023
		9999 pm a.m. o'clock T Z s 's ' - - / . . , , : ? 年 月 日 下周 was will remind is not works uses sister my called
		Ines sarah chen Will Dr. van Bank Park Inc. Project Room iPhone Go Porto & Zorb`)
	random, texts := rand.New(rand.NewPCG(1, 2)), make([]string, n)
	for i := range texts {
		for range 1 + random.IntN(8) {
			texts[i] += vocabulary[random.IntN(len(vocabulary))]
			if random.IntN(5) > 0 {
				texts[i] += " "
			}
		}
	}
	return texts
}
