package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
)

func (a *app) restoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "restore FILE", Short: "Replace the whole store with a backup", Args: cobra.ExactArgs(1),
		Long: "Unpack a backup and check it, and only then put it in the store's place. All that was stored since is lost, and what was\n" +
			"deleted since comes back. To add an export to what is there, use import. With --store, the database must have no users.",
	}
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	anyway := cmd.Flags().Bool("despite-faults", false, "restore a backup of a store that had faults beyond repair")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		file, err := os.Open(args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		if _, err := api.VerifyBackup(cmd.Context(), io.NewSectionReader(file, 0, 1<<62)); err != nil { // before a server is stopped for it
			return fmt.Errorf("%s: %w; nothing was changed", args[0], err)
		}
		claim, err := a.dir().Claim(cmd.Context(), false)
		if err != nil {
			return err
		}
		defer claim.Release()
		var restored api.BackupContents
		err = api.Restore(cmd.Context(), file, a.config.Data, a.config.Store, func(c api.BackupContents, found api.Checkup) error {
			if restored = c; found.Left > 0 && !*anyway {
				a.printFaults(found)
				return fmt.Errorf("the backup has %s, so nothing was changed; to take it as it is, add --despite-faults", count(found.Left, "fault", "faults"))
			}
			_, noStore := os.Stat(filepath.Join(a.config.Data, "store"))
			question := fmt.Sprintf("Replace everything in %s with the backup of %s, which has %s?", a.config.Data, c.TakenAt.Local().Format("2 Jan 2006 15:04"), contentsInWords(c))
			if noStore == nil && a.config.Store == "" && !*yes && !a.confirm(question) {
				return errors.New("nothing was replaced; answer yes, or add --yes")
			}
			return nil
		})
		if err != nil {
			return err
		}
		return a.say(restored, "Restored %s.", contentsInWords(restored))
	}
	return cmd
}
