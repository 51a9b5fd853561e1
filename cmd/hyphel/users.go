package main

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/paging"
)

func (a *app) usersCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "users", Short: "List the users, or erase one", Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
		return report(cmd.Context(), a, http.MethodGet, "/v1/users", nil, func(list struct{ Users []string }) {
			for _, user := range list.Users {
				a.printf("%s\n", user)
			}
		})
	}}
	erase := &cobra.Command{Use: "erase NAME", Short: "Delete all that is kept of a user, for good", Args: cobra.ExactArgs(1)}
	yes := erase.Flags().BoolP("yes", "y", false, "do not ask")
	erase.RunE = func(cmd *cobra.Command, args []string) error {
		if !*yes && !a.confirm(fmt.Sprintf("Delete every memory, conversation, setting and token of user %s for good?", args[0])) {
			return errNotConfirmed
		}
		return report(cmd.Context(), a, http.MethodDelete, route("/v1/users/%s", args[0]), nil, func(d deletion) {
			a.printf("Erased, with %s.\n", count(d.Deleted, "memory", "memories"))
		})
	}
	cmd.AddCommand(erase)
	return cmd
}

type auditPage struct {
	Entries []struct {
		At                            time.Time
		Operation, Token, Role, Agent string
		Changes                       []struct{ Type, ID string }
		Total                         int
	}
	paging.Rest
}

func (a *app) auditCommand() *cobra.Command {
	f := a.form(&cobra.Command{Use: "audit", Short: "List who changed what, newest first", Args: cobra.NoArgs})
	f.paging()
	f.toggle("server", "server", "the server's own log: tokens, its settings, and erased users")
	return f.run(func(ctx context.Context, given fields, _ []string) error {
		return report(ctx, a, http.MethodGet, "/v1/audit", given, func(page auditPage) {
			for _, e := range page.Entries {
				who := strings.Join(strings.Fields(e.Operation+" "+e.Role+" "+e.Agent), " · ")
				if e.Token != "" {
					who += " · token " + e.Token
				}
				a.printf("%s · %s\n", a.clock.moment(e.At), who)
				for _, change := range e.Changes {
					a.printf("    %s %s\n", change.Type, change.ID)
				}
				if more := e.Total - len(e.Changes); more > 0 {
					a.printf("    and %d more\n", more)
				}
			}
			a.printRest(len(page.Entries), page.Rest)
		})
	})
}
