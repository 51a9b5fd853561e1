package main

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
)

func (a *app) checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "check", Short: "Verify the whole store", Args: cobra.NoArgs,
		Long: "Verify every user's checksums, versions, links, lineage, entities and indexes. The exit status is 1 if a fault is left.",
	}
	repair := cmd.Flags().Bool("repair", false, "make again what is derived; no memory or turn is changed")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		found, err := call[api.Checkup](cmd.Context(), a, http.MethodPost, "/v1/check", fields{}.set("repair", *repair))
		if err != nil {
			return err
		}
		a.printFaults(found)
		verdict := map[bool]string{true: "no faults", false: "repaired"}[len(found.Faults) == 0]
		if found.Left == 0 {
			return a.say(found, "Checked %s: %s.", count(found.Users, "user", "users"), verdict)
		}
		way := "restore a backup, or export what is left and import it into a new data directory"
		if slices.ContainsFunc(found.Faults, func(f api.Fault) bool { return f.State == "repairable" }) {
			way = "run: hyphel check --repair"
		}
		if a.json {
			err = a.printJSON(found)
		}
		if err != nil {
			return err
		}
		return fmt.Errorf("%s left; %s", count(found.Left, "fault is", "faults are"), way)
	}
	return cmd
}

func (a *app) printFaults(found api.Checkup) {
	for _, f := range found.Faults {
		if !a.json {
			a.printf("%s: %s (%s)\n", strings.TrimSpace(cmp.Or(f.User, "the server")+" "+f.ID), f.Problem, strings.ReplaceAll(f.State, "_", " "))
		}
	}
}
