package main

import (
	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "version", Short: "Print the version", Args: cobra.NoArgs,
		PersistentPreRun: func(*cobra.Command, []string) {}, // it works whatever the configuration
		RunE: func(*cobra.Command, []string) error {
			return a.say(fields{"version": api.Version(), "store_format": badgerstore.Format, "export_format": export.Format},
				"hyphel %s (store format %d, export format %d)", api.Version(), badgerstore.Format, export.Format)
		},
	}
}
