package times

import (
	"strings"
	"time"
)

// zoneNames maps what people write after an hour to a zone. Most write CET or EST all year, and
// mean the clocks there. IST and CST have several meanings: see [timeWords.zoneAt].
var zoneNames = map[string]string{
	"utc": "UTC", "gmt": "UTC", "bst": "Europe/London", "uk": "Europe/London", "wet": "Europe/Lisbon",
	"cet": "Europe/Paris", "cest": "Europe/Paris", "eet": "Europe/Athens", "eest": "Europe/Athens", "msk": "Europe/Moscow",
	"et": "America/New_York", "est": "America/New_York", "edt": "America/New_York", "eastern": "America/New_York",
	"ct": "America/Chicago", "cst": "America/Chicago", "cdt": "America/Chicago", "central": "America/Chicago",
	"mt": "America/Denver", "mst": "America/Denver", "mdt": "America/Denver", "mountain": "America/Denver",
	"pt": "America/Los_Angeles", "pst": "America/Los_Angeles", "pdt": "America/Los_Angeles", "pacific": "America/Los_Angeles",
	"brt": "America/Sao_Paulo", "wat": "Africa/Lagos", "sast": "Africa/Johannesburg", "eat": "Africa/Nairobi",
	"ist": "Asia/Kolkata", "india": "Asia/Kolkata", "sgt": "Asia/Singapore", "hkt": "Asia/Hong_Kong", "jst": "Asia/Tokyo", "kst": "Asia/Seoul",
	"awst": "Australia/Perth", "aest": "Australia/Sydney", "aedt": "Australia/Sydney", "nzst": "Pacific/Auckland", "nzdt": "Pacific/Auckland",
}

// zoneAt reads "CET", "UTC+2", "Eastern time" or "Tokyo time" at word i. An abbreviation that the
// speaker's own clocks go by, as IST in Dublin, is the speaker's zone.
func (t timeWords) zoneAt(i int, said time.Time) (zone *time.Location, next int) {
	start := t.over(i, "(")
	w := t.word(start)
	closed := func(next int) int {
		if start > i {
			return t.over(next, ")")
		}
		return next
	}
	if hours, ok := t.digits(start+2, 1, 2); ok && t.is(start, "utc", "gmt") && t.joins(start+1, "+", "-") && hours <= 14 {
		offset, next := hours*3600, start+3
		if minutes, ok := t.digits(next+1, 2, 2); ok && t.joins(next, ":") {
			offset, next = offset+minutes*60, next+2
		}
		if t.is(start+1, "-") {
			offset = -offset
		}
		return time.FixedZone("", offset), closed(next)
	}
	if own, _ := said.Zone(); strings.EqualFold(own, w.text) && w.text != "" {
		return said.Location(), closed(start + 1)
	}
	// These are also words, or the names of places.
	isWord := t.is(start, "wet", "wat", "eat", "et", "ct", "mt", "pt", "uk", "india", "central", "mountain", "eastern", "pacific")
	inCapitals := w.capital && t.text[w.start:w.end] == strings.ToUpper(w.text)
	if name := zoneNames[w.text]; name != "" && (!isWord || inCapitals || t.is(start+1, "time") || len(w.text) > 5 && t.closes(start+1)) {
		zone, _ = time.LoadLocation(name)
		return zone, closed(t.over(start+1, "time"))
	}
	for end := start + 1; end <= start+2; end++ {
		if zone = t.cityZone(start, end); zone != nil {
			return zone, closed(end + 1)
		}
	}
	return nil, i
}

// cityZone returns the zone that is named after the city in some words, if "time" follows them.
func (t timeWords) cityZone(first, end int) *time.Location {
	if !t.is(end, "time") {
		return nil
	}
	var city []string
	for _, w := range t.words[first:end] {
		city = append(city, strings.ToUpper(w.text[:1])+w.text[1:])
	}
	for _, region := range []string{"Europe", "America", "Asia", "Africa", "Australia", "Pacific"} {
		if zone, err := time.LoadLocation(region + "/" + strings.Join(city, "_")); err == nil {
			return zone
		}
	}
	return nil
}
