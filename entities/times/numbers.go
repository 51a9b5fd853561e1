package times

import (
	"slices"
	"strconv"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// digits returns the value of word i if it has from fewest to most digits.
func (t timeWords) digits(i, fewest, most int) (int, bool) {
	w := t.word(i).text
	if len(w) < fewest || len(w) > most || !token.IsDigit(w[0]) {
		return 0, false
	}
	n, err := strconv.Atoi(w)
	return n, err == nil
}

var (
	smallNumbers = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen
		fourteen fifteen sixteen seventeen eighteen nineteen`)
	smallOrdinals = strings.Fields(`zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
		twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth`)
	tens = strings.Fields(`twenty thirty forty fifty sixty seventy eighty ninety`)
)

// number reads "3", "three" or "twenty-five".
func (t timeWords) number(i int) (n, next int, ok bool) {
	if n, ok := t.digits(i, 1, 3); ok {
		return n, i + 1, true
	}
	if ten := slices.Index(tens, t.word(i).text); ten >= 0 {
		j := t.over(i+1, "-")
		if unit := slices.Index(smallNumbers[:10], t.word(j).text); unit > 0 {
			return 20 + 10*ten + unit, j + 1, true
		}
		return 20 + 10*ten, i + 1, true
	}
	n = slices.Index(smallNumbers, t.word(i).text)
	return n, i + 1, n > 0
}

// ordinal reads "3rd", "third" or "twenty-first".
func (t timeWords) ordinal(i int) (n, next int, ok bool) {
	if n, ok := t.digits(i, 1, 2); ok {
		return n, i + 2, n > 0 && t.word(i+1).glued && t.is(i+1, "st", "nd", "rd", "th")
	}
	if t.is(i, "thirtieth") {
		return 30, i + 1, true
	}
	if ten := slices.Index(tens[:2], t.word(i).text); ten >= 0 {
		j := t.over(i+1, "-")
		unit := slices.Index(smallOrdinals[:10], t.word(j).text)
		return 20 + 10*ten + unit, j + 1, unit > 0
	}
	n = slices.Index(smallOrdinals, t.word(i).text)
	return n, i + 1, n > 0
}
