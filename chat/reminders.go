package chat

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/reminder"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

// ahead reads the time that some words name, which lies in the future.
func (x *exchange) ahead(words string) (times.Span, bool) {
	for _, lead := range []string{"it will be ", "it will be in "} {
		if span, ok := times.About(lead+words, x.frame.Now); ok && span.To.After(x.frame.Now) {
			return span, true
		}
	}
	return times.Span{}, false
}

// upcoming lists reminders and plans, within the time that some words name.
func (x *exchange) upcoming(ctx context.Context, words string) error {
	u, err := x.Browser.Upcoming(ctx, x.frame, browse.Horizon{})
	if err != nil {
		return err
	}
	span, limited := x.ahead(words)
	var reminders, plans, sensitive []recall.Memory
	sort := func(into *[]recall.Memory, m recall.Memory, from, to time.Time) {
		switch {
		case limited && m.MissedAt.IsZero() && (!from.Before(span.To) || to.Before(span.From)):
		case m.Sensitive:
			sensitive = append(sensitive, m)
		case len(*into) < listLength:
			*into = append(*into, m)
		}
	}
	for _, r := range u.Reminders {
		sort(&reminders, r.Memory, r.DueAt, r.DueAt)
	}
	for _, m := range u.Plans {
		sort(&plans, m, m.About.From, m.About.To.Add(-time.Second))
	}
	x.step("upcoming", count(len(reminders), "reminder", "reminders")+", "+count(len(plans), "plan", "plans"), choices(slices.Concat(reminders, plans)...)...)
	x.list("Reminders:", reminders)
	x.list("Plans:", plans)
	if len(reminders)+len(plans)+len(sensitive) == 0 {
		x.say("Nothing is coming up.")
	}
	x.mentionSensitive(len(sensitive))
	return nil
}

// bringUpReminders does without a model what a context block asks of one. What
// is overdue comes up once in a conversation.
func (x *exchange) bringUpReminders(ctx context.Context) error {
	pressing, err := x.Browser.Pressing(ctx, x.frame)
	var unsaid []recall.Memory
	var marks []recall.Choice
	for _, r := range pressing {
		if r.State == recall.Overdue && slices.Contains(x.state.Reminded, r.ID) {
			continue
		}
		if r.State == recall.Overdue {
			x.state.Reminded = append(slices.Clip(last(x.state.Reminded, listLength)), r.ID)
		}
		if !slices.Contains(x.quotes, r.ID) {
			unsaid = append(unsaid, r.Memory)
		}
		marks = append(marks, recall.Choice{ID: r.ID, Title: r.Title, Reason: recall.AsReminder, Strength: r.Recall.Strength})
	}
	if err != nil || len(marks) == 0 {
		return err
	}
	x.list("A reminder (/memory done N, or /memory snooze N):", unsaid)
	x.step("reminders", count(len(marks), "reminder", "reminders")+" brought up", marks...)
	return x.Searcher.Uses.Record(ctx, x.frame, marks)
}

func (x *exchange) done(ctx context.Context, m recall.Memory) error {
	done, err := x.Reminders.Complete(ctx, x.frame, m.ID)
	return x.report(ctx, "Done", done, err)
}

func (x *exchange) snooze(ctx context.Context, args string) error {
	ref, words := cutWord(args)
	words = strings.TrimPrefix(strings.TrimPrefix(words, "until "), "for ")
	span, dated := x.ahead(words)
	if words != "" && !dated {
		return graph.Invalid("give a number or a slug and a time to come, as in /memory snooze 1 until Monday")
	}
	return on(func(x *exchange, ctx context.Context, m recall.Memory) error {
		snoozed, err := x.Reminders.Snooze(ctx, x.frame, reminder.Snooze{ID: m.ID, Until: span.From})
		return x.report(ctx, "Snoozed", snoozed, err)
	})(x, ctx, ref)
}
