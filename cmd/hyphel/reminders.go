package main

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (a *app) upcomingCommand() *cobra.Command {
	f := a.form(&cobra.Command{Use: "upcoming", Short: "List reminders and plans, soonest first", Args: cobra.NoArgs})
	f.number("days", "look only this far ahead")
	f.number("limit", "how many of each to show")
	return f.run(func(ctx context.Context, given fields, _ []string) error {
		return report(ctx, a, http.MethodGet, "/v1/upcoming", a.everywhere(given), func(u browse.Upcoming) {
			if len(u.Reminders)+len(u.Plans) == 0 {
				a.printf("Nothing is coming up.\n")
			}
			for _, r := range u.Reminders {
				a.printBrief(r.Memory)
			}
			for _, m := range u.Plans {
				a.printBrief(m)
			}
		})
	})
}

func (a *app) doneCommand() *cobra.Command {
	return &cobra.Command{
		Use: "done ID", Short: "Tick off a reminder", Args: cobra.ExactArgs(1),
		Long: "Tick off a reminder, which archives it. One that repeats moves on to its next time.",
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(cmd.Context(), a, http.MethodPost, route("/v1/memories/%s/done", args[0]), nil, func(m recall.Memory) { a.printMemory("Done: ", m) })
		},
	}
}

func (a *app) snoozeCommand() *cobra.Command {
	f := a.form(&cobra.Command{Use: "snooze ID", Short: "Put a reminder off", Args: cobra.ExactArgs(1), Example: "  hyphel snooze call-the-bank --until Monday"})
	f.time(timeFlag{flag: "until", field: "until", usage: "when to bring it up again (default in a day)", ahead: true})
	return f.run(func(ctx context.Context, given fields, args []string) error {
		return report(ctx, a, http.MethodPost, route("/v1/memories/%s/snooze", args[0]), given, func(m recall.Memory) {
			a.printf("Snoozed until %s: %s\n", a.clock.moment(m.SnoozedUntil), excerpt(m.Content))
		})
	})
}
