package compare

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/hyphel-memory/hyphel/language"
)

// lowerIfRespelt lowers a conflict whose two values may be one value, written in two ways.
func (p pair) lowerIfRespelt(v language.Verdict) language.Verdict {
	o, n := outlineOf(p.older.clauses...), outlineOf(p.newer.clauses...)
	exact := func(w word) bool { return w.proper || w.kind != plain || len(rivals[w.term]) > 0 }
	was, is := o.words.minus(n.words).where(exact), n.words.minus(o.words).where(exact)
	switch {
	case v.Relation == language.Unrelated || len(was) == 0 || len(is) == 0 || o.negated() != n.negated() || n.some(func(c clause) bool { return c.changed }):
	case sameLetters(was, is), sameNumber(o.words, n.words), sameDate(o.words, n.words), sameSize(o.words, n.words), oneFamily(was, is):
		return language.Verdict{}
	case len(was) > 1 || len(is) > 1 || was[0].kind != plain || is[0].kind != plain:
	case oneTypo(was[0].text, is[0].text), isShortForm(was[0], is[0]), isShortForm(is[0], was[0]), sameSurname(o.all, was[0], n.all, is[0]), p.alike(was[0].text, is[0].text) >= 0.75:
		return onlyIf(v, false)
	}
	return v
}

// sameLetters reports whether two names differ only in accents, spaces and signs,
// as "Sao Paulo" and "São Paulo", or "AB 123" and "AB-123" do.
func sameLetters(a, b phrase) bool {
	x := only(unicode.IsLetter, a)
	return x != "" && x == only(unicode.IsLetter, b) && only(unicode.IsDigit, a) == only(unicode.IsDigit, b) &&
		strings.Count(a.String(), ".") == strings.Count(b.String(), ".")
}

func only(keep func(rune) bool, p phrase) string {
	return strings.Map(func(r rune) rune {
		if keep(r) {
			return r
		}
		return -1
	}, norm.NFD.String(p.String()))
}

// sameNumber finds one telephone or account number, grouped in two ways, or with and
// without its country's prefix.
func sameNumber(a, b phrase) bool {
	a, b = a.where(isFigure), b.where(isFigure)
	x, y := strings.TrimLeft(only(unicode.IsDigit, a), "0"), strings.TrimLeft(only(unicode.IsDigit, b), "0")
	if len(x) > len(y) {
		x, y = y, x
	}
	dotted := func(p phrase) bool { return strings.Count(p.String(), ".") >= 3 } // an IP address
	return len(x) >= 7 && (x == y || len(x) >= 9 && len(y)-len(x) <= 3 && strings.HasSuffix(y, x)) && !dotted(a) && only(unicode.IsLetter, a) == only(unicode.IsLetter, b)
}

// sameDate reports whether a date in figures, such as 3/4/2025, can be read as the
// other phrase's date, with the day or the month first.
func sameDate(a, b phrase) bool {
	parts := func(p phrase) (list []string, inFigures bool) {
		for _, w := range p {
			if month := slices.Index(months, w.term); w.kind == day && month >= 0 {
				list = append(list, monthNumbers[month])
			} else if slashedDate.MatchString(w.text) {
				for part := range strings.FieldsFuncSeq(w.text, func(r rune) bool { return !unicode.IsDigit(r) }) {
					list, inFigures = append(list, strings.TrimLeft(part, "0")), true
				}
			} else if w.kind == day && digits.MatchString(w.term) {
				list = append(list, strings.TrimLeft(w.term, "0"))
			}
		}
		return distinct(slices.DeleteFunc(list, func(part string) bool { return len(part) == 4 })), inFigures
	}
	years := func(p phrase) []string { return fullYear.FindAllString(p.String(), -1) }
	x, xFigures := parts(a)
	y, yFigures := parts(b)
	return xFigures != yFigures && slices.Equal(x, y) && (len(years(a)) == 0 || len(years(b)) == 0 || slices.Equal(years(a), years(b)))
}

// sameSize finds one size in two units, whether a gigabyte is 1,000 or 1,024 megabytes.
func sameSize(a, b phrase) bool {
	size := func(p phrase) (value float64, step int) {
		for _, w := range p {
			if step = slices.Index([]string{"kb", "mb", "gb", "tb"}, w.unit); step >= 0 {
				value, _ = strconv.ParseFloat(w.term, 64) // a code is 0
				return value, step
			}
		}
		return 0, 0
	}
	x, i := size(a)
	y, j := size(b)
	ratio := x / y * math.Pow(1000, float64(i-j))
	return i != j && ratio > 0.95 && ratio < 1.05
}

// oneFamily reports whether one value is a kind of the other, as Ubuntu is of Linux.
func oneFamily(a, b phrase) bool {
	holds := func(p, q phrase) bool { return len(p) == 1 && q.hasAny(families[p[0].term]) }
	return holds(a, b) || holds(b, a)
}

// oneTypo reports whether one key, missed, added, wrong or out of turn, makes one
// word of the other.
func oneTypo(a, b string) bool {
	x, y := []rune(a), []rune(b)
	if min(len(x), len(y)) < 3 {
		return false
	}
	for len(x) > 0 && len(y) > 0 && x[0] == y[0] {
		x, y = x[1:], y[1:]
	}
	for len(x) > 0 && len(y) > 0 && x[len(x)-1] == y[len(y)-1] {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	return len(x) <= 1 && len(y) <= 1 || len(x) == 2 && len(y) == 2 && x[0] == y[1] && x[1] == y[0]
}

// isShortForm reports whether one given name is cut from another, as Beth is from Elizabeth.
func isShortForm(short, long word) bool {
	return isPerson(long) && len(short.text) >= 3 && strings.Contains(long.text, short.text)
}

// sameSurname reports whether two given names stand before one surname, so that one
// may be the other's nickname.
func sameSurname(o phrase, a word, n phrase, b word) bool {
	i, j := o.index(a.term), n.index(b.term)
	return i+1 < len(o) && o[i+1].proper && o.at(i+1) == n.at(j+1) && (isPerson(a) || isPerson(b))
}
