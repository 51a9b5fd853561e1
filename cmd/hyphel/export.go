package main

import (
	"archive/zip"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/durable"
)

type exportFlags struct {
	out      string
	allUsers bool
}

func (e *exportFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&e.out, "out", "data", "the folder to write memory_export_YYYY-MM-DD into")
	flags.BoolVar(&e.allUsers, "all-users", false, "export every user, each into a folder inside that one")
}

func (a *app) exportCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use: "export", Short: "Write a user's memory as JSON files", Args: cobra.NoArgs,
		Long: "Write one snapshot of a user's memory as JSON files, and print their folder.\n" +
			"An earlier export of the same day that differs is kept beside it.",
	}
	flags.register(cmd.Flags())
	format := cmd.Flags().String("format", "json", "json, or graphml for only the entities and relations, in one file that Gephi and Neo4j read")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		switch strings.ToLower(*format) {
		case "json":
			return a.export(cmd.Context(), flags)
		case "graphml":
			return a.exportGraphML(cmd.Context(), flags)
		}
		return misuse("--format must be json or graphml")
	}
	return cmd
}

func (a *app) export(ctx context.Context, flags exportFlags) error {
	folders, err := a.exportFolders(ctx, flags.allUsers)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(flags.out, 0o700); err != nil {
		return err
	}
	// It is filled under another name, so that it is never there half written.
	draft, err := os.MkdirTemp(flags.out, ".memory_export_")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)
	for folder, user := range folders {
		if err := a.download(ctx, user, filepath.Join(draft, folder)); err != nil {
			return err
		}
	}
	a.readClock(ctx)
	path, err := filepath.Abs(filepath.Join(flags.out, "memory_export_"+a.clock.now.Format("2006-01-02")))
	if err == nil {
		err = publish(draft, path)
	}
	if err != nil {
		return err
	}
	return a.say(fields{"path": path}, "%s", path)
}

// exportFolders returns the user of each folder to write.
func (a *app) exportFolders(ctx context.Context, allUsers bool) (map[string]string, error) {
	if allUsers && a.scope.User != "" {
		return nil, misuse("give --user or --all-users, not both")
	}
	known, err := call[struct{ Users []string }](ctx, a, http.MethodGet, "/v1/users", nil)
	if err != nil || !allUsers {
		if err == nil && !slices.Contains(known.Users, a.scope.Owner()) {
			warn("Note: user %s has stored nothing, so the export is empty.", a.scope.Owner())
		}
		return map[string]string{".": a.scope.Owner()}, err
	}
	folders := map[string]string{}
	for _, user := range known.Users {
		folders[folderOf(user)] = user
	}
	return folders, nil
}

var unsafeInPath = regexp.MustCompile(`[^a-z0-9_-]+|^(con|prn|aux|nul|com\d|lpt\d)$`)

// folderOf is a name that every file system takes, and that no other user gets.
func folderOf(user string) string {
	safe := unsafeInPath.ReplaceAllString(strings.ToLower(user), "_")
	if safe == user {
		return user
	}
	return safe[:min(len(safe), 60)] + "." + graph.Digest(user)[:12]
}

func (a *app) download(ctx context.Context, user, dir string) error {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	body, err := a.server.Send(ctx, http.MethodGet, withQuery("/v1/export", fields{"user": user}), "", func() io.Reader { return nil })
	if err != nil {
		return err
	}
	defer body.Close()
	spool := filepath.Join(dir, ".zip")
	if err := save(spool, body); err != nil {
		return fmt.Errorf("the export was cut short, and nothing was written: %w", err)
	}
	archive, err := zip.OpenReader(spool)
	if err != nil {
		return err
	}
	for _, file := range archive.File {
		var content io.ReadCloser
		if err == nil {
			content, err = file.Open()
		}
		if err == nil {
			err = errors.Join(save(filepath.Join(dir, filepath.Base(file.Name)), content), content.Close())
		}
	}
	return errors.Join(err, archive.Close(), os.Remove(spool), durable.SyncDir(dir))
}

func save(path string, content io.Reader) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(f, content)
	return errors.Join(err, f.Sync(), f.Close())
}

// publish moves a finished export into place. What was there may be the only
// copy of something, so it is kept unless it is the same.
func publish(draft, path string) error {
	if _, err := os.Lstat(path); err == nil {
		if sameFiles(draft, path) {
			return nil
		}
		aside := path
		for n := 1; err == nil; n++ {
			aside = fmt.Sprintf("%s.earlier-%d", path, n)
			_, err = os.Lstat(aside)
		}
		if err := os.Rename(path, aside); err != nil {
			return err
		}
		warn("Note: today's earlier export is now in %s.", aside)
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	return durable.SyncDir(filepath.Dir(path))
}

// sameFiles reports whether a folder has each file of a draft, as it is.
func sameFiles(draft, path string) bool {
	drafted, _ := filepath.Glob(filepath.Join(draft, "*", export.ManifestFile))
	existing, _ := filepath.Glob(filepath.Join(path, "*", export.ManifestFile))
	return len(drafted) == len(existing) && fs.WalkDir(os.DirFS(draft), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		a, errA := sumOf(filepath.Join(draft, name))
		b, errB := sumOf(filepath.Join(path, name))
		if a != b {
			return errors.New("differs")
		}
		return cmp.Or(errA, errB)
	}) == nil
}

func sumOf(path string) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	sum := sha256.New()
	_, err = io.Copy(sum, f)
	return string(sum.Sum(nil)), err
}
