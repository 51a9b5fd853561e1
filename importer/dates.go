package importer

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// A DateOrder says how to read a date such as 01/02/2024.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
)

// Values lists the orders.
func (DateOrder) Values() []string { return []string{string(DayFirst), string(MonthFirst)} }

// A calendar reads the dates of one file.
type calendar struct {
	zone                 *time.Location
	given                DateOrder
	dayFirst, monthFirst bool // what the file's dates have shown
}

func (r *reader) calendar() *calendar {
	return &calendar{zone: cmp.Or(r.Zone, time.UTC), given: r.DateOrder}
}

var (
	clock = regexp.MustCompile(`(?i)(?:T|,?\s+(?:at\s+)?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?` +
		`\s*(Z|UTC|GMT)?\s*(?:([+-]\d\d):?(\d\d)?)?(?:\s+UTC|\s*\(.*\)|\s*\[.*\])?$`)
	yearFirst = regexp.MustCompile(`^(\d{4})(?:[-/.年] ?(\d{1,2})[-/.月] ?(\d{1,2})[日.]?|(\d\d)(\d\d))$`)
	yearLast  = regexp.MustCompile(`^(\d{1,2})([-/.]) ?(\d{1,2})[-/.] ?(\d{4}|\d\d)$`)
	spelled   = regexp.MustCompile(`(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?` +
		`(?:(\d{1,2})(?:st|nd|rd|th|\.)?[ /-]?(?:of )?([a-z]{3,9})\.?|([a-z]{3,9})\.?[ /-](\d{1,2})(?:st|nd|rd|th)?)(?:, ?|[ /-])?(\d{4}|\d\d)$`)
	months = strings.Fields("january february march april may june july august september october november december")
)

func whole(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// notice learns the file's order from a date that can only be read one way.
func (c *calendar) notice(text string) {
	if m := yearLast.FindStringSubmatch(clock.ReplaceAllString(oneLine(norm.NFKC.String(text)), "")); m != nil {
		first, second := whole(m[1]), whole(m[3])
		c.dayFirst = c.dayFirst || first > 12 && first <= 31 && second <= 12
		c.monthFirst = c.monthFirst || second > 12 && second <= 31 && first <= 12
	}
}

// read returns the zero time for a text that is empty, or stands for nothing.
func (c *calendar) read(field, text string) (time.Time, error) {
	if text = oneLine(norm.NFKC.String(text)); isBlank(text) || text == "0" {
		return time.Time{}, nil
	}
	t, problem := c.parse(text)
	if problem == "" && (t.Year() < 1900 || t.Year() > 2999) {
		problem = noDate
	}
	if problem != "" {
		return time.Time{}, fmt.Errorf("%s: %.40q %s", field, label(text), problem)
	}
	return t, nil
}

func isBlank(text string) bool {
	return slices.Contains([]string{"", "-", "null", "none", "nan", "nat", "na", "n/a", "#n/a"}, strings.ToLower(text))
}

// What can be wrong with a date.
const (
	noDate        = "is not a date; write it as 2024-03-31, or 2024-03-31T09:00:00Z"
	ambiguousDate = "could have the day or the month first; import again with --date-order dmy or mdy"
)

func (c *calendar) parse(text string) (_ time.Time, problem string) {
	if n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64); err == nil && !yearFirst.MatchString(text) {
		return c.counted(n)
	}
	var hour, minute, second, nanos int
	zone := c.zone
	if m := clock.FindStringSubmatch(text); m != nil {
		text, hour, minute, second, nanos = strings.TrimSuffix(text, m[0]), whole(m[1]), whole(m[2]), whole(m[3]), whole((m[4] + "000000000")[:9])
		if hour > 23 || minute > 59 || second > 60 || m[5] != "" && hour > 12 || whole(m[7]) > 14 || whole(m[7]) < -14 {
			return time.Time{}, noDate
		}
		if m[5] != "" {
			if hour %= 12; strings.EqualFold(m[5], "p") {
				hour += 12
			}
		}
		if m[6] != "" || m[7] != "" {
			zone = time.FixedZone("", 3600*whole(m[7])+60*whole(m[7][:min(1, len(m[7]))]+m[8]))
		}
	}
	year, month, day, problem := c.date(text)
	t := time.Date(year, time.Month(month), day, hour, minute, min(second, 59), nanos, zone)
	if problem == "" && (t.Day() != day || int(t.Month()) != month) {
		problem = noDate
	}
	return t, problem
}

// counted reads a spreadsheet's count of days, or Unix time in any of its units.
func (c *calendar) counted(n float64) (_ time.Time, problem string) {
	if n >= 20_000 && n < 80_000 {
		return time.Date(1899, 12, 30+int(n), 0, 0, int(math.Round(math.Mod(n, 1)*86400)), 0, c.zone), ""
	}
	for range 4 {
		if n >= 1e8 && n < 1e11 {
			return time.UnixMilli(int64(math.Round(n * 1000))).UTC(), ""
		}
		n /= 1000
	}
	return time.Time{}, noDate
}

func (c *calendar) date(text string) (year, month, day int, problem string) {
	if m := yearFirst.FindStringSubmatch(text); m != nil {
		return whole(m[1]), whole(m[2] + m[4]), whole(m[3] + m[5]), ""
	}
	if m := spelled.FindStringSubmatch(text); m != nil {
		name := strings.ToLower(m[2] + m[3])
		return fullYear(m[5]), 1 + slices.IndexFunc(months, func(month string) bool { return strings.HasPrefix(month, name) }), whole(m[1] + m[4]), ""
	}
	m := yearLast.FindStringSubmatch(text)
	if m == nil {
		return 0, 0, 0, noDate
	}
	year, first, second := fullYear(m[4]), whole(m[1]), whole(m[3])
	order := c.given
	switch {
	case first > 12 || first == second:
		order = DayFirst
	case second > 12:
		order = MonthFirst
	case order != "":
	case c.monthFirst && !c.dayFirst:
		order = MonthFirst
	case !c.monthFirst && (c.dayFirst || m[2] == "."): // nobody puts the month first with dots
		order = DayFirst
	default:
		return 0, 0, 0, ambiguousDate
	}
	if order == DayFirst {
		return year, second, first, ""
	}
	return year, first, second, ""
}

func fullYear(digits string) int {
	switch year := whole(digits); {
	case len(digits) > 2:
		return year
	case year < 69:
		return 2000 + year
	default:
		return 1900 + year
	}
}
