package entities

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

// A fuzzer that changes bytes seldom spells a phrase, so this test jumbles the
// words that the rules look for.
func TestJumbledPhrasesKeepThePromises(t *testing.T) {
	vocabulary := strings.Fields(`the the the a of of in in on on at by from to until between and for since before after due
		last next this past coming every each other first second 3rd 31st twenty two half quarter early mid end later rest
		ago now today tonight tomorrow yesterday morning night noon midnight day days week weeks weekend weekday month year
		hour minutes daily once Monday Fridays Sat May march Feb summer winter Christmas Q H 0 1 3 12 13 29 31 90 2020 2023
		9999 pm a.m. o'clock T Z s 's ' - - / . . , , : ? 年 月 日 下周 was will remind is not works uses sister my called
		Ines sarah chen Will Dr. van Bank Park Inc. Project Room iPhone Go Porto & Zorb`)
	random := rand.New(rand.NewPCG(1, 2))
	start := at(t, "America/Santiago", "2023-01-01 00:10")
	for range 10000 {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(vocabulary[random.IntN(len(vocabulary))])
			if random.IntN(5) > 0 {
				text.WriteByte(' ')
			}
		}
		checkTimes(t, text.String(), start.Add(time.Duration(random.IntN(2*365*24))*time.Hour))
		checkRepeats(t, text.String())
		checkNames(t, text.String())
	}
}
