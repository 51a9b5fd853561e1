package main

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api/auth"
	"github.com/hyphel-memory/hyphel/settings"
)

func (a *app) tokenCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "token", Short: "Make, list and revoke tokens for other programs", Args: cobra.NoArgs, RunE: a.listTokens}
	f := a.form(&cobra.Command{
		Use: "create --role owner|agent|reader", Short: "Make a token, and print it this once", Args: cobra.NoArgs,
		Long: "Make a token, and print it this once.\n\n--agent is the name that it reads and writes under. --user is the only user that it\n" +
			"reaches, or * for any; the default is me, and * for an owner.",
		Example: "  hyphel token create --role agent --agent support-bot\n  hyphel token create --role reader --user alice",
	})
	f.word("role", settings.RoleOwner.Values())
	create := f.run(func(ctx context.Context, given fields, _ []string) error {
		return report(ctx, a, http.MethodPost, "/v1/tokens", given, func(t auth.Token) { a.printf("%s\n", t.Secret) })
	})
	cmd.AddCommand(create, &cobra.Command{Use: "list", Short: "List the tokens", Args: cobra.NoArgs, RunE: a.listTokens}, &cobra.Command{
		Use: "revoke ID", Short: "Revoke a token", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(cmd.Context(), a, http.MethodDelete, route("/v1/tokens/%s", args[0]), nil, func(deletion) { a.printf("Revoked.\n") })
		},
	})
	return cmd
}

func (a *app) listTokens(cmd *cobra.Command, _ []string) error {
	return report(cmd.Context(), a, http.MethodGet, "/v1/tokens", nil, func(list struct{ Tokens []auth.Token }) {
		if len(list.Tokens) == 0 {
			a.printf("There are none but the owner's, in the data directory. To make one: hyphel token create --role agent\n")
		}
		for _, t := range list.Tokens {
			if a.printf("%s  %-6s  %s  user %s", t.ID, t.Role, a.clock.day(t.CreatedAt), t.User); t.Agent != "" {
				a.printf(", as %s", t.Agent)
			}
			a.printf("\n")
		}
	})
}
