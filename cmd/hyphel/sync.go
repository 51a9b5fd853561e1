package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/mdsync"
)

const watchEvery = time.Second

func (a *app) syncCommand() *cobra.Command {
	var req mdsync.Request
	var watch bool
	cmd := &cobra.Command{
		Use: "sync DIR", Short: "Keep a folder of Markdown in step with the memory, both ways", Args: cobra.ExactArgs(1),
		Long: "Write MEMORY.md and a wiki into a folder, and take in what was changed there. A list item that you add becomes\n" +
			"a memory, one that you edit a new version, and one that you remove is archived. Other text is left alone.\n" +
			"An item is stored with the headings above it. Each sync lists the lines that it removed or changed.",
		Example: "  hyphel sync ~/notes/memory\n  hyphel sync . --project atlas --watch",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			switch {
			case args[0] == "":
				return misuse("the folder's name is empty")
			case req.MaxLines < 10:
				return misuse("--max-lines must be at least 10")
			}
			if req.Dir, err = filepath.Abs(args[0]); err != nil {
				return err
			}
			if watch {
				return a.watch(cmd.Context(), req)
			}
			return a.syncOnce(cmd.Context(), req)
		},
	}
	cmd.Flags().BoolVar(&watch, "watch", false, "keep syncing until interrupted")
	cmd.Flags().IntVar(&req.MaxLines, "max-lines", 200, "the most lines of MEMORY.md; the weakest memories are left out")
	cmd.Flags().BoolVar(&req.Sensitive, "sensitive", false, "write sensitive memories too")
	cmd.Flags().BoolVar(&req.Trust, "trust", false, "no agent edits this folder, so its lines are your own word")
	cmd.Flags().StringVar(&req.Missing, "missing", "", "for files that are missing or emptied: archive their memories, or restore the files")
	return cmd
}

func (a *app) sync(ctx context.Context, req mdsync.Request) (mdsync.Report, error) {
	f := fields{"dir": req.Dir, "max_lines": req.MaxLines}.set("sensitive", req.Sensitive).set("trust", req.Trust)
	return call[mdsync.Report](ctx, a, http.MethodPost, "/v1/sync", a.everywhere(f.set("missing", req.Missing).set("since", req.Since)))
}

func (a *app) syncOnce(ctx context.Context, req mdsync.Request) error {
	r, err := a.sync(ctx, req)
	if err == nil {
		err = a.printSync(r)
	}
	switch {
	case err != nil:
		return err
	case len(r.Missing) > 0 && interactive() && !a.json:
		question := fmt.Sprintf("Write them again (restore), or archive %s (archive)?", count(r.Unconfirmed, "memory", "memories"))
		if req.Missing = strings.ToLower(a.ask(question)); req.Missing == mdsync.Restore || req.Missing == mdsync.Archive {
			return a.syncOnce(ctx, req)
		}
		fallthrough
	case len(r.Missing) > 0:
		return errors.New(missingAdvice(r))
	case len(r.Refused) > 0:
		return fmt.Errorf("%s could not be synced; mend that, and sync again", count(len(r.Refused), "line or file", "lines or files"))
	}
	return nil
}

func missingAdvice(r mdsync.Report) string {
	return fmt.Sprintf("nothing was archived for those files; sync with --missing restore to write them again, or with --missing archive to archive %s",
		count(r.Unconfirmed, "memory", "memories"))
}

// watch syncs until it is interrupted, and says each thing once. It outlasts a server
// that restarts, but not a refusal.
func (a *app) watch(ctx context.Context, req mdsync.Request) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	for said := ""; ; {
		r, err := a.sync(ctx, req)
		refusal, refused := errors.AsType[*daemon.Error](err)
		standing := fmt.Sprint(err, r.Missing, r.Refused)
		switch {
		case ctx.Err() != nil:
		case err != nil && (req.Since == "" || refused && refusal.Status < http.StatusInternalServerError):
			return err
		case err != nil && standing != said:
			warn("hyphel: %v; trying again", err)
			said = standing
		case err == nil && !r.Skipped:
			if standing != said || len(syncChanges(r)) > 0 {
				if err := a.printSync(r); err != nil {
					return err
				}
				if len(r.Missing) > 0 {
					warn("hyphel: %s", missingAdvice(r))
				}
			}
			said, req.Since, req.Missing = standing, r.State, "" // an answer is for what was missing then
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(watchEvery):
		}
	}
}

func syncChanges(r mdsync.Report) (changes []string) {
	add := func(n int, one, many string) {
		if n > 0 {
			changes = append(changes, count(n, one, many))
		}
	}
	add(r.Added, "memory added", "memories added")
	add(r.Edited, "memory edited", "memories edited")
	add(r.Archived, "memory archived", "memories archived")
	add(r.Restored, "memory restored", "memories restored")
	add(r.Conflicts, "conflict (see: hyphel conflicts)", "conflicts (see: hyphel conflicts)")
	add(r.LinesRemoved, "line removed", "lines removed")
	add(r.LinesChanged, "line changed", "lines changed")
	add(len(r.Written), "file written", "files written")
	add(len(r.Removed), "file removed", "files removed")
	return changes
}

func (a *app) printSync(r mdsync.Report) error {
	if a.json {
		return a.printJSON(r)
	}
	if changes := syncChanges(r); len(changes) > 0 {
		a.printf("Synced %s: %s.\n", r.Dir, strings.Join(changes, ", "))
	} else {
		a.printf("Nothing changed in %s.\n", r.Dir)
	}
	if r.LeftOut > 0 {
		a.printf("MEMORY.md leaves out %s, which the wiki has.\n", count(r.LeftOut, "memory", "memories"))
	}
	a.printLineChanges(r)
	for _, remark := range slices.Concat(r.Notices, r.Refused) {
		if remark.Line > 0 {
			remark.File += fmt.Sprint(":", remark.Line)
		}
		warn("%s: %s", remark.File, remark.Reason)
	}
	if n := len(r.Missing); n > 5 {
		warn("Missing or emptied: %s and %d more", strings.Join(r.Missing[:5], ", "), n-5)
	} else if n > 0 {
		warn("Missing or emptied: %s", strings.Join(r.Missing, ", "))
	}
	return nil
}

// printLineChanges lists the lines that a sync took out of the files, or reworded.
func (a *app) printLineChanges(r mdsync.Report) {
	const most = 50
	shown := r.Lines[:min(len(r.Lines), most)]
	for _, c := range shown {
		a.printf("  %s %s:%d, since %s", c.Change, c.File, c.Line, c.Reason)
		if c.Text != "" {
			a.printf(": %s", c.Text)
		}
		a.printf("\n")
	}
	if more := r.LinesRemoved + r.LinesChanged - len(shown); more > 0 {
		a.printf("  and %d more; --json lists up to 1,000\n", more)
	}
}
