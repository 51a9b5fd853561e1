package main

import (
	"context"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/recall"
)

func (a *app) recallCommand() *cobra.Command {
	f := a.form(&cobra.Command{
		Use: "recall QUERY", Short: "Find what is relevant", Args: cobra.MinimumNArgs(1),
		Example: "  hyphel recall \"frontend framework\"\n  hyphel recall \"where does Sarah live\" --as-of March\n  hyphel recall \"the Lisbon trip\" --from turns",
	})
	f.filters()
	f.number("limit", "how many to show (default 10)")
	f.word("from", []string{"memories", "turns", "all"})
	f.word("mode", []string{"fast", "deep"})
	f.toggle("explain", "explain", "show the parts of each score")
	return f.run(func(ctx context.Context, given fields, args []string) (err error) {
		if given["query"], err = a.textOf(args); err != nil {
			return err
		}
		return report(ctx, a, http.MethodPost, "/v1/recall", a.everywhere(given).set("quotes", true), a.printResults)
	})
}

func (a *app) printResults(found recall.Results) {
	for _, notice := range found.Notices {
		warn("Note: %s.", notice)
	}
	if len(found.Results)+len(found.Quotes) == 0 {
		a.printf("Nothing relevant.\n")
	}
	for _, r := range found.Results {
		if score := fmt.Sprintf("%.2f", r.Score); r.Memory != nil {
			a.printBrief(*r.Memory, score)
		} else {
			a.printTurn(*r.Turn, score)
		}
		if r.Involuntary {
			a.printf("    (it came to mind unasked)\n")
		}
		if e := r.Explain; e != nil && e.Cognitive != nil {
			c := e.Cognitive
			a.printf("    similarity %.3f + strength %.3f + congruence %.3f + recency %.3f + activation %.3f + importance %.3f\n",
				c.Similarity, c.Strength, c.Congruence, c.Recency, c.Activation, c.Importance)
		} else if e != nil {
			a.printf("    (meaning %.3f + keywords %.3f + entities %.3f + time %.3f + recency %.3f + context %.3f + activation %.3f + rerank %.3f + prior %.3f) × confidence %.2f × strength %.2f\n",
				e.Meaning, e.Keywords, e.Entities, e.Time, e.Recency, e.Context, e.Activation, e.Rerank, e.Prior, e.Confidence, e.Strength)
		}
	}
	if len(found.Quotes) > 0 {
		a.printf("Said in past conversations, unconfirmed:\n")
	}
	for _, q := range found.Quotes {
		a.printf("  %s\n", q.Line(a.clock.now.Location()))
	}
	for _, hint := range found.Hints {
		a.printf("Nearly: %s\n", hint.Title)
	}
}
