package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/importer"
	"github.com/hyphel-memory/hyphel/importer/intake"
)

func (a *app) importCommand() *cobra.Command {
	f := a.form(&cobra.Command{
		Use: "import PATH", Short: "Bring in memory from a file, a folder or a ZIP", Args: cobra.ExactArgs(1),
		Long: "Bring in memory from a file, a folder or a ZIP. The format is known by its content:\n\n" +
			"  Hyphel's own export, which goes to the user that it came from unless --user names another\n" +
			"  ChatGPT and Claude exports, and Claude Code transcripts\n" +
			"  WhatsApp, Slack and Telegram exports, and chat logs in JSON or CSV\n" +
			"  mem0, OpenMemory, and the MCP reference memory server's file\n" +
			"  MEMORY.md, Markdown notes and plain text\n" +
			"  CSV and JSON Lines with a column called content, memory or text\n\n" +
			"Each item is stored with its title, headings and columns; --dry-run shows a sample of the texts.\n" +
			"What the store already has stays as it is, so importing again adds nothing, and finishes an import\n" +
			"that was cut short. The exit status is 1 if anything was skipped. hyphel imports lists and undoes imports.",
		Example: "  hyphel import ~/Downloads/chatgpt-export.zip\n  hyphel import ~/notes --dry-run\n  hyphel import facts.csv --project atlas --date-order dmy",
	})
	f.toggle("dry-run", "dry_run", "only say what it would do, with a sample of the texts")
	f.word("date-order", importer.DayFirst.Values())
	f.cmd.Flag("date-order").Usage = "dmy or mdy: how to read 01/02/2024, where a file does not show it"
	f.text("author", "of a table or a list, take only the records with this author or user_id")
	f.toggle("ignore-checksums", "ignore_checksums", "accept an export that was edited on purpose")
	return f.run(func(ctx context.Context, given fields, args []string) error {
		if order, set := given["date_order"]; set && order != "dmy" && order != "mdy" {
			return misuse("--date-order must be dmy or mdy")
		}
		result, err := a.send(ctx, args[0], given.set("project", a.scope.Project).set("stream", true))
		if err != nil {
			// The file is at fault, not the way that the command was used.
			return fmt.Errorf("%s: %s", args[0], err.Error())
		}
		if a.json {
			err = a.printJSON(result)
		} else {
			a.printImported(result)
		}
		if err == nil && result.Skipped > 0 {
			err = fmt.Errorf("skipped %s", count(result.Skipped, "record", "records"))
		}
		return err
	})
}

// send uploads a path, and follows the import to its end.
func (a *app) send(ctx context.Context, name string, given fields) (result api.Imported, err error) {
	p, err := pack(name, given)
	if err != nil {
		return result, err
	}
	given.set("repositories", p.repositories())
	answer, err := a.server.Send(ctx, http.MethodPost, withQuery("/v1/import", a.scoped(given)), "application/octet-stream", p.body)
	if err != nil {
		return result, err
	}
	defer answer.Close()
	if result, err = followImport(answer); err == nil {
		p.report(&result.Report)
	}
	return result, err
}

func followImport(answer io.Reader) (result api.Imported, err error) {
	bar := progressbar.NewOptions(1000, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetPredictTime(false),
		progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))))
	defer func() { _ = bar.Clear() }()
	lines, event := bufio.NewScanner(answer), ""
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		var data struct {
			api.ImportProgress
			Error struct{ Message string }
		}
		switch field, value, _ := strings.Cut(lines.Text(), ": "); {
		case field == "event":
			event = value
		case field != "data":
		case event == "done":
			return result, json.Unmarshal([]byte(value), &result)
		case json.Unmarshal([]byte(value), &data) == nil && event == "error":
			return result, errors.New(data.Error.Message)
		case data.Total > 0:
			bar.Describe(data.Stage)
			_ = bar.Set64(999 * data.Done / data.Total) // a full bar would stay full
		}
	}
	return result, errors.New("the server stopped before the end; import again to finish")
}

func (a *app) importsCommand() *cobra.Command {
	f := a.form(&cobra.Command{Use: "imports", Short: "List the imports, or undo one", Args: cobra.NoArgs})
	f.paging()
	f.cmd.AddCommand(&cobra.Command{
		Use: "undo ID", Short: "Delete for good what an import added", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return report(cmd.Context(), a, http.MethodDelete, route("/v1/imports/%s", args[0]), nil, func(u intake.Undone) {
				a.printf("Undone: deleted %s and %s.\n", count(u.Memories, "memory", "memories"), count(u.Turns, "turn", "turns"))
			})
		},
	})
	return f.run(func(ctx context.Context, given fields, _ []string) error {
		return report(ctx, a, http.MethodGet, "/v1/imports", given, func(page intake.Imports) {
			for _, i := range page.Imports {
				a.printf("%s · %s · %s · %s, %s", i.ID, a.clock.moment(i.StartedAt), strings.Join(i.Formats, ", "),
					count(i.Memories, "memory", "memories"), count(i.Turns, "turn", "turns"))
				if !i.Finished {
					a.printf(" · unfinished")
				}
				a.printf("\n")
			}
			if a.printRest(len(page.Imports), page.Rest); page.Total == 0 {
				a.printf("Nothing has been imported.\n")
			}
		})
	})
}
