package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/graph/pgstore"
)

func (a *app) migrateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "migrate --to URL|DIR", Short: "Copy the whole store to PostgreSQL, or back", Args: cobra.NoArgs,
		Long: "Copy every user, with settings, tokens and vectors, to a database or a data directory that has no users, and check that the\n" +
			"exports are the same. It stops this directory's server; stop any other yourself. The old store is left as it is.",
		Example: "  hyphel migrate --to postgres://hyphel@db/hyphel\n  hyphel migrate --store postgres://hyphel@db/hyphel --to ~/hyphel-copy",
	}
	to := cmd.Flags().String("to", "", "the address of a PostgreSQL database, or a data directory")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		from, next := cmp.Or(a.config.Store, a.config.Data), "set store in hyphel.yaml, or HYPHEL_STORE, to that address"
		if !pgstore.IsURL(*to) {
			if *to == "" || strings.Contains(*to, "://") {
				return misuse("--to: give an address that starts with postgres://, or a data directory")
			}
			if *to, err = filepath.Abs(*to); err == nil {
				err = os.MkdirAll(*to, 0o700)
			}
			next = "run Hyphel with --data " + *to + ", and no --store"
		}
		if err == nil && *to == from {
			return misuse("--to: that is the store in use")
		} else if err != nil {
			return err
		}
		claim, err := a.dir().Claim(cmd.Context(), false)
		if err != nil {
			return err
		}
		defer claim.Release()
		users := 0
		if err := api.Migrate(cmd.Context(), from, *to, a.config.Data, func(string) { users++ }); err != nil {
			return fmt.Errorf("%w; the old store is unchanged", err)
		}
		return a.say(fields{"users": users}, "Copied %s, and each export is the same from both stores.\nTo use the copy, %s.", count(users, "user", "users"), next)
	}
	return cmd
}
