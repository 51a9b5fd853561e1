package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/durable"
)

func (a *app) backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "backup [FILE]", Short: "Write everything in the store to one file", Args: cobra.MaximumNArgs(1),
		Long: "Write every user's memories, conversations, inbox, interview progress, settings and tokens to one file, while the server\n" +
			"runs, and print its path. In a folder, it is named for the time. What you delete later stays in it.",
	}
	out := cmd.Flags().String("out", "", "the file or folder, in place of the argument")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path, err := filepath.Abs(cmp.Or(append(args, *out, ".")...))
		if info, statErr := os.Stat(path); statErr == nil && info.IsDir() {
			path = filepath.Join(path, time.Now().Format("hyphel-2006-01-02-150405.backup"))
		} else if statErr == nil {
			return fmt.Errorf("%s is there already; name another file", path)
		}
		if err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return err
		}
		// It is filled under another name, so that it is never there half written.
		draft, err := os.CreateTemp(filepath.Dir(path), ".hyphel-backup-")
		if err != nil {
			return err
		}
		defer os.Remove(draft.Name())
		defer draft.Close()
		body, err := a.server.Send(cmd.Context(), http.MethodGet, "/v1/backup", "", func() io.Reader { return nil })
		if err != nil {
			return err
		}
		defer body.Close()
		if _, err := io.Copy(draft, body); errors.As(err, new(*fs.PathError)) {
			return fmt.Errorf("the backup could not be written, and is not kept: %w; make room, or name a file on another disk", err)
		} else if err != nil {
			return fmt.Errorf("the backup was cut short, and is not kept: %w; see: hyphel check", err)
		}
		contents, err := api.VerifyBackup(cmd.Context(), io.NewSectionReader(draft, 0, 1<<62))
		if err := errors.Join(err, draft.Sync(), draft.Close()); err != nil {
			return err
		}
		if err := os.Rename(draft.Name(), path); err != nil {
			return err
		}
		if err := durable.SyncDir(filepath.Dir(path)); err != nil {
			return err
		}
		warn("Backed up %s.", contentsInWords(contents))
		return a.say(fields{"path": path, "contents": contents}, "%s", path)
	}
	return cmd
}

func contentsInWords(c api.BackupContents) string {
	return fmt.Sprintf("%s and %s of %s", count(c.Memories, "memory", "memories"), count(c.Turns, "turn", "turns"), count(c.Users, "user", "users"))
}
