package times

import (
	"strings"
	"time"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// numeric reads a date in digits, if there is only one way to read it.
func (r *timeReader) numeric(i int, f viewpoint) (period, bool) {
	a, okA := r.digits(i, 1, 4)
	if y, _ := r.digits(i+2, 4, 4); a >= 1 && a <= 12 && r.joins(i+1, "/") && r.isYear(i+2) {
		p := monthsFrom(y, a, 1, month)
		p.doubtful = true
		return p.upTo(i + 3), true
	}
	b, okB := r.digits(i+2, 1, 2)
	if !okA || !okB || !r.joins(i+1, "-", "/", ".") || r.is(i-1, "version", "v", "release", "build") {
		return period{}, false
	}
	mark := r.word(i + 1).text
	c, whole := r.digits(i+4, 1, 4)
	whole = whole && r.joins(i+3, mark)
	if r.isYear(i) {
		p, ok := dayOn(a, b, c)
		if whole && r.joins(i+5, "t") {
			return r.timestamp(i)
		}
		return p.upTo(i + 5), ok && whole && (mark != "." || len(r.word(i+2).text) == 2 && len(r.word(i+4).text) == 2)
	}
	// Only dots fix the order: nobody writes the month first with them.
	if a <= 12 && b <= 12 && a != b && mark != "." {
		return period{}, false
	}
	d, m := a, b
	if b > 12 {
		d, m = b, a
	}
	switch {
	case whole && r.isYear(i+4):
		p, ok := dayOn(c, m, d)
		return p.upTo(i + 5), ok
	case whole:
		p, ok := dayOn(r.fullYear(c), m, d)
		return p.upTo(i + 5), ok && mark == "/" && len(r.word(i+4).text) == 2
	}
	p, ok := f.annual(m, d)
	withPreposition := r.is(i-1, "on", "by", "due", "until", "before", "since") || WeekdayNumber(r.word(i-1).text) > 0
	return p.upTo(i + 3), ok && mark == "/" && withPreposition && (a != 24 || b != 7) && !r.counts(i+3)
}

// timestamp reads RFC 3339, with or without the seconds and the zone.
func (r *timeReader) timestamp(i int) (period, bool) {
	start := r.words[i].start
	for next := min(i+17, len(r.words)); next >= i+9; next-- {
		text := r.text[start:r.words[next-1].end]
		if len(text) > len(time.RFC3339Nano) {
			continue
		}
		for n, layout := range []string{time.RFC3339, "2006-01-02T15:04Z07:00", "2006-01-02T15:04:05", "2006-01-02T15:04"} {
			if t, err := time.Parse(layout, text); err == nil {
				return period{from: t, to: t.Add(defaultDuration), next: next, absolute: n < 2}, true
			}
		}
	}
	return period{}, false
}

// firstHanByte is the lowest byte that starts a common Chinese character in UTF-8.
const firstHanByte = 0xe4

// eastAsian reads the commonest relative words of Chinese and Japanese, and dates
// with 年, 月 and 日.
func (r *timeReader) eastAsian(i int) (period, bool) {
	rest := r.text[r.words[i].start:]
	if token.IsDigit(rest[0]) {
		return r.eastAsianDate(i)
	}
	if rest[0] < firstHanByte {
		return period{}, false
	}
	for _, known := range eastAsianWords {
		for _, word := range known.words {
			if strings.HasPrefix(rest, word) {
				return unitOf(r.now, known.grain, known.n).upTo(i + utf8.RuneCountInString(word)), true
			}
		}
	}
	return period{}, false
}

var eastAsianWords = []struct {
	words []string
	grain grain
	n     int
}{
	{[]string{"前天", "一昨日"}, day, -2},
	{[]string{"昨天", "昨日", "昨晚", "昨夜"}, day, -1},
	{[]string{"今天", "今日", "今晚", "今夜", "今朝"}, day, 0},
	{[]string{"明天", "明日"}, day, 1},
	{[]string{"后天", "後天", "明後日"}, day, 2},
	{[]string{"上周末", "先週末"}, weekend, -1},
	{[]string{"这周末", "本周末", "今週末"}, weekend, 0},
	{[]string{"下周末", "来週末"}, weekend, 1},
	{[]string{"上周", "上週", "上星期", "上个星期", "先週"}, week, -1},
	{[]string{"这周", "這週", "本周", "今週"}, week, 0},
	{[]string{"下周", "下週", "下星期", "下个星期", "来週"}, week, 1},
	{[]string{"上个月", "上個月", "先月"}, month, -1},
	{[]string{"这个月", "本月", "今月"}, month, 0},
	{[]string{"下个月", "下個月", "来月"}, month, 1},
	{[]string{"去年", "昨年"}, year, -1},
	{[]string{"今年"}, year, 0},
	{[]string{"明年", "来年"}, year, 1},
}

func (r *timeReader) eastAsianDate(i int) (period, bool) {
	f, y := r.viewpointAt(i), 0
	if r.isYear(i) && r.is(i+1, "年") {
		y, _ = r.digits(i, 4, 4)
		f, i = viewpoint{at: date(y, 1, 1), tense: future}, i+2
	}
	m, ok := r.digits(i, 1, 2)
	if !ok || !r.is(i+1, "月") || m < 1 || m > 12 {
		return monthsFrom(y, 1, 12, year).upTo(i), y > 0
	}
	if d, ok := r.digits(i+2, 1, 2); ok && r.is(i+3, "日", "号", "號") {
		p, ok := f.annual(m, d)
		return p.upTo(i + 4), ok && (y == 0 || p.from.Year() == y)
	}
	p, ok := f.yearly(m, 1, month)
	return p.upTo(i + 2), ok
}
