package main

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (a *app) conversationsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "conversations [ID]", Short: "List conversations, or read or delete one", Args: cobra.MaximumNArgs(1),
		Long: "List conversations, or read or delete one. To search them, use: hyphel recall QUERY --from turns",
	}
	f := a.form(cmd)
	f.paging()
	forget := cmd.Flags().Bool("forget", false, "delete the conversation for good")
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	return f.run(func(ctx context.Context, given fields, args []string) error {
		switch {
		case len(args) == 0 && *forget:
			return misuse("name the conversation to delete")
		case len(args) == 0:
			return report(ctx, a, http.MethodGet, "/v1/conversations", a.everywhere(given), a.printConversations)
		case !*forget:
			return report(ctx, a, http.MethodGet, route("/v1/conversations/%s/turns", args[0]), given, a.printTranscript)
		case interactive() && !*yes && !a.confirm(fmt.Sprintf("Delete conversation %s for good?", args[0])):
			return errNotConfirmed
		}
		return report(ctx, a, http.MethodDelete, route("/v1/conversations/%s", args[0]), nil, func(d deletion) {
			a.printf("Deleted %s.\n", count(d.Deleted, "turn", "turns"))
		})
	})
}

func (a *app) printConversations(page browse.Conversations) {
	if len(page.Conversations) == 0 {
		a.printf("No conversations.\n")
	}
	for _, c := range page.Conversations {
		a.printf("%s · %s · %s", c.ID, count(c.Turns, "turn", "turns"), a.clock.moment(c.LastAt))
		if c.Project != "" {
			a.printf(" · 📁 %s", c.Project)
		}
		a.printf("\n")
		if about := cmp.Or(c.Title, c.Opening); about != "" {
			a.printf("    %s\n", about)
		}
	}
	a.printRest(len(page.Conversations), page.Rest)
}

func (a *app) printTranscript(page browse.Turns) {
	if page.Title != "" {
		a.printf("%s\n\n", page.Title)
	}
	for _, t := range page.Turns {
		a.printf("[%s] %s: %s\n", a.clock.moment(t.SaidAt), cmp.Or(t.Speaker, string(t.Role)), t.Content)
		if t.Quoting == graph.OffRecord {
			a.printf("    (off the record)\n")
		}
		for _, m := range t.NotOwn {
			a.printf("    (%s: %s)\n", map[graph.MarkKind]string{graph.Pasted: "taken as pasted", graph.Unreal: "not taken as fact"}[m.Kind], excerpt(t.Content[m.Start:m.End]))
		}
		for _, p := range t.Withheld {
			a.printf("    (withheld from assistants: %s)\n", excerpt(t.Content[p.Start:p.End]))
		}
	}
	a.printRest(len(page.Turns), page.Rest)
}
