// Command bench measures Hyphel's quality and speed. Data sets are given by
// path; docs/benchmarks.md says where they come from.
package main

import (
	"context"
	"os"
	"os/signal"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{Use: "bench", Short: "Measure Hyphel's quality and speed", SilenceUsage: true}
	root.AddCommand(locomoCommand(), encoderCommand(), entitiesCommand(), timesCommand(), updatesCommand(), memoraCommand(), hookCommand(), usersCommand(), importCommand())

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := root.ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}
