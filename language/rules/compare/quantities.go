package compare

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	smallNumbers = strings.Fields(`zero one two three four five six seven eight nine ten eleven twelve thirteen
		fourteen fifteen sixteen seventeen eighteen nineteen twenty`)
	tens         = strings.Fields(`zero ten twenty thirty forty fifty sixty seventy eighty ninety`)
	ordinals     = strings.Fields(`zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth`)
	weekdays     = strings.Fields(`monday tuesday wednesday thursday friday saturday sunday`)
	months       = strings.Fields(`january february march april may june july august september october november december`)
	monthNumbers = strings.Fields(`1 2 3 4 5 6 7 8 9 10 11 12`)

	multipliers = map[string]float64{"k": 1e3, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
	currencies  = map[string]string{"$": "dollar", "€": "euro", "£": "pound", "¥": "yen"}
	// seconds lets "60 seconds" equal "1 minute", and "30 minutes" differ from "2 hours".
	seconds = map[string]float64{"ms": 0.001, "s": 1, "sec": 1, "second": 1, "min": 60, "minute": 60, "h": 3600,
		"hr": 3600, "hour": 3600, "day": 86400, "week": 7 * 86400, "month": 30 * 86400, "year": 360 * 86400}

	digits     = regexp.MustCompile(`^-?\d[\d,]*(\.\d+)?$`)
	hourMinute = regexp.MustCompile(`^(\d\d?)(?:[:.](\d\d))?$`)
	isoDate    = regexp.MustCompile(`^\d{4}-\d\d-\d\d$`)
	// slashedDate also matches an ISO date, and a day and month with no year.
	slashedDate = regexp.MustCompile(`^(?:\d{4}[-/]\d\d?[-/]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?)$`)
	fullYear    = regexp.MustCompile(`\b\d{4}\b`)
)

// quantities gives numbers, hours and days one spelling each, and finds what
// each number counts or identifies.
func quantities(words phrase) phrase {
	var out phrase
	for i := 0; i < len(words); i++ {
		w := words[i]
		if name, ok := dayName(words, i); ok {
			out = append(out, word{text: w.text, term: name, kind: day})
		} else if hour, n := clockAt(words, i); n > 0 {
			out = append(out, word{text: w.text, term: hour, kind: clock})
			i += n - 1
		} else if figure, n := numberAt(words, i); n > 0 {
			out = append(out, figure...)
			i += n - 1
		} else if currencies[w.text] == "" && w.text != "#" {
			out = append(out, w)
		}
	}
	for i := range out {
		if isFigure(out[i]) {
			place(out, i)
		}
	}
	return out
}

// place sets the unit or the label of the figure at i, or makes it part of a date.
func place(words phrase, i int) {
	w := &words[i]
	month := func(j int) bool {
		return j >= 0 && j < len(words) && words[j].kind == day && slices.Contains(months, words[j].term)
	}
	switch {
	case month(i - 1), month(i + 1), words.at(i+1) == "of" && month(i+2):
		w.kind = day
	case i+1 < len(words) && isContent(words[i+1]) && words[i+1].kind == plain && (i == 0 || !words[i-1].proper):
		w.unit = words[i+1].term
	case i > 0 && isContent(words[i-1]) && words[i-1].kind == plain && (!isVerb(words[i-1]) || !measureVerbs[words[i-1].term]):
		w.label = words[i-1].term
	}
}

func dayName(words phrase, i int) (string, bool) {
	w := words[i]
	if isoDate.MatchString(w.text) {
		return w.text, true
	}
	introduced := prepositions[words.at(i-1)] || digits.MatchString(words.at(i-1)) || digits.MatchString(words.at(i+1))
	for _, name := range weekdays {
		if strings.TrimSuffix(w.text, "s") == name || introduced && w.proper && len(w.text) >= 3 && strings.HasPrefix(name, w.text) {
			return name, true
		}
	}
	for _, name := range months {
		if w.text == name && (introduced || w.proper && !isPerson(w)) || introduced && !isPerson(w) && w.text == name[:3] {
			return name, true
		}
	}
	return "", false
}

// clockAt reads a time of day, and returns how many words it takes. The hour is
// on a twelve-hour dial, so that "at 3" equals "3pm" and "15:00".
func clockAt(words phrase, i int) (string, int) {
	m := hourMinute.FindStringSubmatch(words.at(i))
	if m == nil {
		return "", 0
	}
	hour, _ := strconv.Atoi(m[1])
	minute, _ := strconv.Atoi(m[2])
	n, half := 1, strings.ReplaceAll(words.at(i+1), ".", "")
	switch {
	case hour > 24:
		return "", 0
	case half == "am" || half == "pm" || half == "oclock":
		n = 2
	case strings.Contains(words.at(i), ":"):
	case words.at(i-1) != "at" || i+1 < len(words) && (isContent(words[i+1]) || words.at(i+1) == "%"):
		return "", 0
	}
	// The dial runs from 7:00 to 18:59; hours outside it are told apart.
	if half == "pm" && hour < 12 || half != "am" && hour < 7 && !strings.HasPrefix(m[1], "0") {
		hour += 12
	}
	return fmt.Sprintf("%d:%02d", hour, minute), n
}

// numberAt reads a number with its multiplier, and returns it with any unit that
// it spells anew, and how many words it takes.
func numberAt(words phrase, i int) (phrase, int) {
	w := words[i]
	value, ok := valueOf(words, i)
	if !ok {
		return nil, 0
	}
	n := 1
	if ones := slices.Index(smallNumbers[:10], words.at(i+1)); ones > 0 && slices.Contains(tens, w.text) {
		value, n = value+float64(ones), 2
	}
	for multipliers[words.at(i+n)] > 0 {
		value *= multipliers[words.at(i+n)]
		n++
	}
	unit, next := currencies[words.at(i-1)], words.at(i+n)
	switch scale := max(seconds[next], seconds[strings.TrimSuffix(next, "s")]); {
	case next == "st" || next == "nd" || next == "rd" || next == "th":
		w.ordinal, n = true, n+1
	case next == "%":
		unit, n = "percent", n+1
	case scale > 0 && words.at(i+n+1) == "old":
		unit = "old"
		if strings.HasPrefix(next, "year") {
			unit = "" // "I am 34" is "I am 34 years old"
		}
		n += 2
	case scale > 0 && !slices.Contains(ordinals, w.text):
		value, unit, n = value*scale, "duration", n+1
	}
	w.ordinal = w.ordinal || slices.Contains(ordinals, w.text)
	w.kind, w.term = number, strconv.FormatFloat(value, 'f', -1, 64)
	if n == 1 && digits.MatchString(w.text) { // version 3.10 is not 3.1, and a long id is exact
		w.term = strings.TrimSuffix(strings.ReplaceAll(w.text, ",", ""), ".00")
	}
	if unit == "" {
		return phrase{w}, n
	}
	return phrase{w, newWord(unit)}, n
}

func valueOf(words phrase, i int) (float64, bool) {
	text := words.at(i)
	if digits.MatchString(text) {
		value, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64)
		return value, err == nil
	}
	if text == "one" && (words.at(i+1) == "of" || words.at(i+1) == "day" || i+1 == len(words) || words[i+1].kind == mark) {
		return 0, false
	}
	if n := slices.Index(smallNumbers, text); n >= 0 {
		return float64(n), true
	}
	if n := slices.Index(tens, text); n >= 0 {
		return float64(10 * n), true
	}
	if n := slices.Index(ordinals, text); n > 0 && words.at(i-1) != "a" && words.at(i-1) != "per" {
		return float64(n), true
	}
	return 0, false
}
