package main

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A clock is the present, in the owner's time zone.
type clock struct{ now time.Time }

// readClock asks the server for the owner's zone, once. If it cannot, the
// request that follows reports why.
func (a *app) readClock(ctx context.Context) {
	if !a.clock.now.IsZero() {
		return
	}
	name := a.config.Timezone
	if !a.config.Flags.Changed("timezone") {
		current, _ := call[settings.Settings](ctx, a, http.MethodGet, "/v1/settings", nil)
		name = current.Timezone
	}
	zone, _ := graph.Zone(cmp.Or(name, settings.MachineZone()))
	a.clock.now = time.Now().In(zone)
}

func (c clock) day(t time.Time) string { return t.In(c.now.Location()).Format("Mon 2 Jan 2006") }

func (c clock) moment(t time.Time) string {
	return t.In(c.now.Location()).Format("Mon 2 Jan 2006 15:04")
}

// A timeFlag is a time as a person types it: in RFC 3339, as a date, or in words.
type timeFlag struct {
	flag, field, usage string
	ahead              bool // "Friday" is the next one, not the last
	end                bool // a day or a month stands for its end, not its start
}

func (a *app) parseTime(ctx context.Context, t timeFlag, text string) (string, error) {
	if _, err := time.Parse(time.RFC3339, text); err == nil {
		return text, nil
	}
	a.readClock(ctx)
	now := a.clock.now
	for _, layout := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02 15:04:05", "2006-01-02 15:04"} {
		if at, err := time.ParseInLocation(layout, text, now.Location()); err == nil {
			return at.Format(time.RFC3339), nil
		}
	}
	lead, read := "what happened ", times.Asked
	if t.ahead {
		lead, read = "it will be ", times.About
	}
	// A bare month or year is a time only after "in". All the words must count.
	for _, phrase := range []string{lead + text, lead + "in " + text, lead + "on " + text} {
		span, ok := read(phrase, now)
		if !ok || span.End < len(phrase) || span.Start > len(phrase)-len(text)+len("on ") {
			continue
		}
		if t.end && !span.Clock {
			return graph.Stamp(span.To.Add(-time.Second)).In(now.Location()).Format(time.RFC3339), nil
		}
		return span.From.Format(time.RFC3339), nil
	}
	return "", misuse("--%s: give a date such as 2026-03-01, a time such as 2026-03-01T09:00:00Z, or words such as \"last Tuesday\"", t.flag)
}
