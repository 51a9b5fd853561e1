package main

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/learn/toolstats"
)

func (a *app) toolsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "tools", Short: "Report how agents' tool calls have gone", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return report(cmd.Context(), a, http.MethodGet, "/v1/tools", a.everywhere(fields{}), a.printTools)
		},
	}
	f := a.form(&cobra.Command{
		Use: "record TOOL", Short: "Record a tool call; with --error it failed", Args: cobra.ExactArgs(1),
		Example: "  hyphel tools record deploy --error \"missing AWS_REGION\" --duration-ms 420 --arguments '{\"env\":\"prod\"}'",
	})
	f.text("error", "what the failure said")
	f.fraction("duration-ms", "how long it took")
	f.text("arguments", "a JSON object")
	f.toggle("sensitive", "sensitive", "keep only the keys of the arguments")
	record := f.run(func(ctx context.Context, given fields, args []string) error {
		given["tool"], given["outcome"] = args[0], "success"
		if _, failed := given["error"]; failed {
			given["outcome"] = "failure"
		}
		if text, ok := given["arguments"].(string); ok {
			given["arguments"] = typed(text)
		}
		return report(ctx, a, http.MethodPost, "/v1/tools/calls", given.set("project", a.scope.Project), func(c toolstats.LoggedCall) {
			a.printf("Recorded a %s of %s.\n", c.Outcome, c.Tool)
		})
	})
	cmd.AddCommand(record, &cobra.Command{
		Use: "forget TOOL", Short: "Delete the record of a tool's calls", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(cmd.Context(), a, http.MethodDelete, route("/v1/tools/%s", args[0]), a.everywhere(fields{}), func(d deletion) {
				a.printf("Deleted %s.\n", count(d.Deleted, "call", "calls"))
			})
		},
	})
	return cmd
}

func (a *app) printTools(list struct{ Tools []toolstats.ToolReport }) {
	if len(list.Tools) == 0 {
		a.printf("No tool call has been recorded.\n")
	}
	for _, t := range list.Tools {
		a.printf("%s: %s, %.0f%% succeeded, %.0f ms on average\n", t.Tool, count(t.Calls, "call", "calls"), 100*t.SuccessRate, t.MeanMS)
		for _, message := range byCount(t.Errors) {
			a.printf("  %d× %s\n", t.Errors[message], excerpt(message))
		}
	}
}
