package main

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (a *app) linkCommand() *cobra.Command {
	types := graph.Supports.Values()
	return &cobra.Command{
		Use: "link FROM TYPE TO", Short: "Link two memories", Args: cobra.ExactArgs(3),
		Long:    "Link two memories, by their ids or slugs. TYPE is one of " + strings.Join(types, ", ") + ".",
		Example: "  hyphel link ines-lives-in-oslo supersedes ines-lives-in-porto",
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 1 {
				return types, cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if !slices.Contains(types, args[1]) && slices.Contains(types, args[2]) {
				args[1], args[2] = args[2], args[1]
			}
			return report(cmd.Context(), a, http.MethodPost, "/v1/links", fields{"from": args[0], "type": args[1], "to": args[2]}, func(l graph.Link) {
				a.printf("Linked: %s %s %s\nTo undo it: hyphel unlink %s\n", args[0], l.Type, args[2], l.ID)
			})
		},
	}
}

func (a *app) unlinkCommand() *cobra.Command {
	return &cobra.Command{
		Use: "unlink LINK", Short: "Delete a link, and restore what it retired or concealed", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(cmd.Context(), a, http.MethodDelete, route("/v1/links/%s", args[0]), nil, func(l graph.Link) {
				a.printf("Unlinked: %s no longer %s %s\n", l.From, l.Type, l.To)
			})
		},
	}
}

func (a *app) conflictsCommand() *cobra.Command {
	f := a.form(&cobra.Command{
		Use: "conflicts [CONFLICT --keep ID|both]", Short: "List the memories that contradict each other, or settle a pair", Args: cobra.MaximumNArgs(1),
	})
	f.paging()
	f.text("keep", "the memory that supersedes the other, or both")
	return f.run(func(ctx context.Context, given fields, args []string) error {
		if _, keeping := given["keep"]; keeping != (len(args) == 1) {
			return misuse("to settle a conflict, give its id and --keep")
		} else if keeping {
			return report(ctx, a, http.MethodPost, route("/v1/conflicts/%s/resolve", args[0]), given, func(graph.Link) { a.printf("Settled.\n") })
		}
		return report(ctx, a, http.MethodGet, "/v1/conflicts", a.everywhere(given), func(page browse.Conflicts) {
			if len(page.Conflicts) == 0 {
				a.printf("No conflicts.\n")
			}
			for _, c := range page.Conflicts {
				a.printf("Conflict %s\n", strings.TrimSuffix(c.ID+": "+c.Reason, ": "))
				a.printBrief(c.Memories[0])
				a.printBrief(c.Memories[1])
				a.printf("\n")
			}
			a.printRest(len(page.Conflicts), page.Rest)
		})
	})
}
