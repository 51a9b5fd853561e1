package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/connect"
)

func (a *app) connectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "connect " + strings.Join(connect.Clients(), "|"), Short: "Give an assistant this memory", ValidArgs: connect.Clients(),
		Long: "Add Hyphel to an assistant's configuration, for all your projects. It shows the change, asks if it runs in a terminal,\n" +
			"and keeps a backup. The rest of the file stays as it is.",
		Example: "  hyphel connect claude-code\n  hyphel connect cursor --dry-run\n  hyphel connect codex --undo",
	}
	undo := cmd.Flags().Bool("undo", false, "take Hyphel out again")
	dryRun := cmd.Flags().Bool("dry-run", false, "only show the change")
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) != 1 || !slices.Contains(connect.Clients(), args[0]) {
			return misuse("name one of %s", strings.Join(connect.Clients(), ", "))
		}
		command, err := a.commandLine()
		if err != nil {
			return err
		}
		changes, err := connect.Plan(args[0], command, *undo)
		if err != nil {
			return err
		}
		result := fields{"changes": changes, "applied": false}
		switch a.printChanges(changes); {
		case len(changes) == 0 && *undo:
			return a.say(result, "Hyphel is not in the configuration of %s.", args[0])
		case len(changes) == 0:
			return a.say(result, "%s is connected already.", args[0])
		case *dryRun || !*yes && interactive() && !a.confirm("Make this change?"):
			return a.say(result, "Nothing was changed.")
		}
		for _, c := range changes {
			if err := c.Apply(); err != nil {
				return err
			}
		}
		if result["applied"] = true; *undo {
			return a.say(result, "Disconnected. Your memories stay.")
		}
		return a.say(result, "Connected. Restart %s to use it. To undo: hyphel connect %[1]s --undo", args[0])
	}
	return cmd
}

func (a *app) printChanges(changes []connect.Change) {
	for _, c := range changes {
		if a.json {
			return
		}
		if a.printf("%s\n  %s\n", c.Path, c.Summary); c.Backup != "" {
			a.printf("  with a backup in %s\n", c.Backup)
		}
	}
}

// commandLine runs this Hyphel from a program that has another PATH and none of
// this shell's variables.
func (a *app) commandLine() ([]string, error) {
	self, err := os.Executable()
	// A package manager's link outlasts an upgrade, and its target does not.
	if link, lookErr := exec.LookPath("hyphel"); lookErr == nil && filepath.IsAbs(link) {
		own, _ := os.Stat(self)
		if linked, _ := os.Stat(link); os.SameFile(own, linked) {
			self = link
		}
	}
	command := append([]string{self}, slices.DeleteFunc(a.config.Args(), func(arg string) bool { return strings.HasSuffix(arg, "=") })...)
	for _, flag := range [][]string{{"--user", a.scope.User}, {"--project", a.scope.Project}} {
		if flag[1] != "" {
			command = append(command, flag...)
		}
	}
	return command, err
}
