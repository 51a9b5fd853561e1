package times

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/entities/internal/token"
	"github.com/hyphel-memory/hyphel/internal/lang"
)

// A relativeDate is a word such as "ayer" or "nächste Woche".
type relativeDate struct {
	language, phrase string
	unit             grain
	offset           int
}

// relativeDates has the longest first, so that "avant-hier" is not read as "hier".
var relativeDates = sync.OnceValue(func() (all []relativeDate) {
	for line := range strings.Lines(data.RelativeDates) {
		fields := strings.Split(strings.TrimSpace(line), "\t")
		unit, _ := unitNamed(fields[1])
		offset, _ := strconv.Atoi(fields[2]) // the file is generated
		all = append(all, relativeDate{fields[0], fields[3], unit, offset})
	}
	slices.SortStableFunc(all, func(a, b relativeDate) int { return len(b.phrase) - len(a.phrase) })
	return all
})

// beforeMorning are the words after which "Morgen" and "mañana" mean the morning.
var beforeMorning = token.NewSet(`guten heute gestern am jeden la esta cada goede god`)

// inOtherLanguage returns the first relative date of a text that is not English. If its language is not
// known, only a word of five letters or more counts, or one that opens it.
func (r *timeReader) inOtherLanguage() (_ phrase, found bool) {
	const longest = 1000 // bytes
	if len(r.text) > longest || lang.IsSurelyEnglish(r.text) {
		return phrase{}, false
	}
	// The offsets need a lower case of the same length, which İ lacks.
	code, lower := lang.Of(r.text), strings.ToLower(strings.ReplaceAll(r.text, "İ", "Í"))
	if len(lower) != len(r.text) {
		return phrase{}, false
	}
	for _, d := range relativeDates() {
		own := d.phrase
		if strings.Contains(lower, "’") {
			own = strings.ReplaceAll(own, "'", "’")
		}
		at := strings.Index(lower, own)
		if at < 0 || !standsAlone(lower, at, at+len(own)) || !d.fits(code, at == 0) {
			continue
		}
		if before := strings.Fields(lower[:at]); d.offset == 1 && d.unit == day && len(before) > 0 && beforeMorning[before[len(before)-1]] {
			continue
		}
		p, zone := unitOf(r.now, d.unit, d.offset), r.said.Location()
		return phrase{Span: Span{From: inZone(p.from, zone), To: inZone(p.to, zone), Start: at, End: at + len(own)}, zone: zone}, true
	}
	return phrase{}, false
}

func (d relativeDate) fits(code string, opens bool) bool {
	first, _ := utf8.DecodeRuneInString(d.phrase)
	if d.language == code || !unicode.Is(unicode.Latin, first) || code == "da" && d.language == "nb" {
		return true
	}
	return code == lang.English && d.phrase != "hier" && !strings.HasPrefix(d.phrase, "i ") && (len(d.phrase) >= 5 || opens && len(d.phrase) > 3)
}

// standsAlone reports whether some bytes of a text are whole words, or are in a script without spaces.
func standsAlone(text string, start, end int) bool {
	first, _ := utf8.DecodeRuneInString(text[start:])
	before, _ := utf8.DecodeLastRuneInString(text[:start])
	after, _ := utf8.DecodeRuneInString(text[end:])
	return !token.IsSpacedLetter(first) || !unicode.IsLetter(before) && !unicode.IsLetter(after)
}
