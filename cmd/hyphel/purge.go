package main

import (
	"net/http"

	"github.com/spf13/cobra"
)

func (a *app) purgeCommand() *cobra.Command {
	return &cobra.Command{
		Use: "purge", Short: "Remove deleted text from the data directory now", Args: cobra.NoArgs,
		Long: "Remove deleted text from the data directory now. The server also does so within a minute of a delete, and when it stops.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			return report(cmd.Context(), a, http.MethodPost, "/v1/maintenance/purge", nil, func(struct{}) {
				a.printf("Purged. Nothing that was deleted is left in %s. Passages that a delete listed as kept are still there.\n", a.config.Data)
			})
		},
	}
}
