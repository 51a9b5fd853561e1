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
	root.AddCommand(
		examCommand("locomo locomo10.json", "Measure recall@10 of LoCoMo's evidence turns", readLocomo),
		examCommand("longmemeval FILE", "Measure all@5 of LongMemEval's evidence conversations", readLongMemEval),
		examCommand("facts FILE", "Measure how short facts are found by questions in other words", readFacts),
	)
	root.AddCommand(blockCommand(), yearCommand(), askCommand(), relationsCommand(), querySpeedCommand(), fullStoreCommand(), withholdingCommand(), messagesCommand())
	root.AddCommand(speedCommand(), soakCommand(), encoderCommand(), entitiesCommand(), timesCommand(), updatesCommand(), memoraCommand(), readingCommand(), hookCommand(), usersCommand(), importCommand())

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := root.ExecuteContext(ctx)
	stop()
	if err != nil {
		os.Exit(1)
	}
}
