// Command hyphel is Hyphel's server and its command line. Every command but
// serve is a client, which starts a server in the background if none runs.
package main

import (
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/daemon"
)

func main() { os.Exit(run()) }

// run returns the exit status: 0, or 2 for wrong use, or 1 for any other failure.
func run() int {
	a := newApp()
	cmd, err := a.rootCommand().ExecuteC()
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "hyphel:", printable(err.Error()))
	var refusal *daemon.Error
	switch {
	case !a.began || errors.As(err, new(usageError)):
		fmt.Fprintf(os.Stderr, "See: %s --help\n", cmd.CommandPath())
		return 2
	case errors.As(err, &refusal) && refusal.Status == http.StatusBadRequest:
		return 2
	}
	return 1
}

type usageError struct{ error }

func misuse(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func (a *app) rootCommand() *cobra.Command {
	var exporting bool
	var export exportFlags
	root := &cobra.Command{
		Use:   "hyphel",
		Short: "A long-term memory for AI assistants, which you can see, correct, erase and take away",
		Long: "Hyphel is a long-term memory for AI assistants, which you can see, correct, erase and take away.\n\n" +
			"With no command it serves. The other commands work whether or not a server is running.",
		Example: "  hyphel bootstrap\n  hyphel chat\n  hyphel remember \"We use React 19\"\n  hyphel recall \"frontend framework\"\n  hyphel --export-memory",
		Version: api.Version(), SilenceUsage: true, SilenceErrors: true,
		PersistentPreRunE: a.prepare,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if exporting {
				return a.export(cmd.Context(), export)
			}
			if cmd.Flags().Changed("out") || export.allUsers {
				return misuse("--out and --all-users go with --export-memory")
			}
			return a.serve(cmd.Context(), false)
		},
	}
	root.Flags().BoolVar(&exporting, "export-memory", false, "export one user's memory as JSON, like the export command")
	export.register(root.Flags())
	a.register(root.PersistentFlags())

	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, cmd := range commands {
			cmd.GroupID = title
			root.AddCommand(cmd)
		}
	}
	group("Talking:", a.bootstrapCommand(), a.chatCommand(), a.interviewCommand(), a.inboxCommand(), a.contextCommand())
	group("Every day:", a.rememberCommand(), a.askCommand(), a.recallCommand(), a.entityCommand(), a.queryCommand(), a.listCommand(), a.showCommand(), a.conversationsCommand())
	group("Reminders:", a.upcomingCommand(), a.doneCommand(), a.snoozeCommand())
	group("Correcting:", a.editCommand(), a.linkCommand(), a.unlinkCommand(), a.conflictsCommand(), a.forgetCommand())
	group("Assistants:", a.connectCommand(), a.mcpCommand(), a.hookCommand(), a.tokenCommand())
	group("Your data:", a.exportCommand(), a.importCommand(), a.importsCommand(), a.syncCommand(), a.backupCommand(), a.restoreCommand(), a.checkCommand(), a.purgeCommand())
	group("The server:", a.serveCommand(), a.openCommand(), a.demoCommand(), a.statusCommand(), a.embedderCommand(), a.doctorCommand(), a.settingsCommand(), a.usersCommand(), a.auditCommand(), a.migrateCommand(), a.jobsCommand(), a.toolsCommand(), a.stopCommand(), a.versionCommand())
	return root
}
