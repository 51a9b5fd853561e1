package main

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
)

func (a *app) editCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "edit ID [TEXT]", Short: "Change, pin, archive or restore a memory", Args: cobra.MinimumNArgs(1),
		Long:    "Change a memory. Its earlier version is kept. --tag and --entity replace the whole list, and an empty value clears a field.",
		Example: "  hyphel edit we-use-react-19 \"We use React 19.2\"\n  hyphel edit we-use-react-19 --pin=false --archive",
	}
	f := a.form(cmd)
	f.attributes()
	f.text("content", "the new text, like TEXT")
	f.fraction("confidence", "from 0 to 1")
	f.number("version", "refuse the edit if the memory has moved on from this version")
	add(f, "move-to", "project", cmd.Flags().String("move-to", "", "move it to a project, or with an empty name to global"))
	archive := cmd.Flags().Bool("archive", false, "put it away, out of recall")
	restore := cmd.Flags().Bool("restore", false, "make it active again, if it is archived or expired or its successor was deleted")
	cmd.MarkFlagsMutuallyExclusive("archive", "restore")
	return f.run(func(ctx context.Context, given fields, args []string) (err error) {
		if len(args) > 1 {
			if given["content"], err = a.textOf(args[1:]); err != nil {
				return err
			}
		}
		if *archive {
			given["lifecycle"] = graph.Archived
		} else if *restore {
			given["lifecycle"] = graph.Active
		}
		if len(given) == 0 {
			return misuse("give the new text, or a flag that says what to change")
		}
		return report(ctx, a, http.MethodPatch, route("/v1/memories/%s", args[0]), given, func(m recall.Memory) { a.printMemory("Changed: ", m) })
	})
}
