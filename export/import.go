package export

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
)

// Options say how to import.
type Options struct {
	// User gets the records. The default is the user that they were exported from.
	User            string
	IgnoreChecksums bool
	DryRun          bool // count, and store nothing
	Now             time.Time
	// Progress, if set, is told how many of a user's memories and turns are done.
	Progress func(done, total int)
}

// A Summary says what became of one user's export.
type Summary struct {
	User      string `json:"user"`
	Memories  Tally  `json:"memories"`
	Entities  Tally  `json:"entities"`
	Links     Tally  `json:"links"`
	Relations Tally  `json:"relations"`
	Turns     Tally  `json:"turns"`
	Redacted  int    `json:"redacted" jsonschema_description:"The records that had a secret taken out."`

	ID        string `json:"id,omitempty" jsonschema_description:"What undoes it. An import that added nothing has none."`
	Proposals int    `json:"proposals" jsonschema_description:"The facts from its conversations that now wait in the inbox. A dry run looks for none."`
}

// A Tally counts records of one kind.
type Tally struct {
	Added   int `json:"added"`
	Present int `json:"already_there"`
}

// Import restores each export among some files. It reads them all through
// first, and stores nothing if one is damaged. Records that the store already
// has stay as they are, so an import that was cut short can be run again.
func Import(ctx context.Context, store graph.Store, files fs.FS, o Options) ([]Summary, error) {
	folders := Find(files)
	switch {
	case len(folders) == 0:
		return nil, invalid("found no %s; give the folder that hyphel export wrote, or a ZIP of it", ManifestFile)
	case len(folders) > 1 && o.User != "":
		return nil, invalid("user: there are %d exports here; give the folder of the one to import for this user", len(folders))
	}
	var restorers []*restorer
	for _, folder := range folders {
		r, err := prepare(files, folder, o)
		if err != nil && len(folders) > 1 {
			err = fmt.Errorf("%s: %w", folder, err)
		}
		if err != nil {
			return nil, err
		}
		r.store, restorers = store, append(restorers, r)
	}
	summaries := make([]Summary, len(restorers))
	for i, r := range restorers {
		if err := r.restore(ctx); err != nil {
			return nil, err
		}
		summaries[i] = r.Summary
	}
	return summaries, nil
}

// Find returns the folders of the exports among some files: the topmost that
// have a manifest.
func Find(files fs.FS) []string {
	for _, pattern := range []string{"", "*/", "*/*/"} {
		found, _ := fs.Glob(files, pattern+ManifestFile)
		found = slices.DeleteFunc(found, func(name string) bool { return strings.HasPrefix(name, ".") })
		for i, name := range found {
			found[i] = path.Dir(name)
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// Among reports whether some files hold an export, even a damaged one. Other
// programs write a manifest.json too.
func Among(files fs.FS) bool {
	for _, folder := range append(Find(files), ".") {
		inside, err := fs.Sub(files, folder)
		if err != nil {
			continue
		}
		_, graphErr := fs.Stat(inside, graphFile)
		_, factsErr := fs.Stat(inside, factsFile)
		if m, _ := readManifest(inside); m.Format == formatName || graphErr == nil && factsErr == nil {
			return true
		}
	}
	return false
}

func prepare(all fs.FS, folder string, o Options) (*restorer, error) {
	files, err := fs.Sub(all, folder)
	if err != nil {
		return nil, err
	}
	m, err := readManifest(files)
	if err != nil {
		return nil, err
	}
	scope := graph.Scope{User: cmp.Or(o.User, m.User)}
	if err := cmp.Or(scope.Validate(), screen.Check(scope)); err != nil {
		return nil, err
	}
	for _, name := range dataFiles() {
		if !o.IgnoreChecksums {
			if err := verify(files, name, m.Files[name]); err != nil {
				return nil, err
			}
		}
	}
	outline, err := inspect(files)
	return &restorer{
		Summary: Summary{User: scope.Owner()}, files: files, outline: outline, now: o.Now, dryRun: o.DryRun, progress: o.Progress,
		format: m.FormatVersion, copied: scope.Owner() != m.User, entityIDs: map[string]string{},
	}, err
}
