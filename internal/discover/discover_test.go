package discover_test

import (
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/discover"
)

func create(t *testing.T, root, name, content string) string {
	t.Helper()
	path := filepath.Join(root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

func want(t *testing.T, findings []discover.Finding, contents ...string) {
	t.Helper()
	var got []string
	for _, f := range findings {
		got = append(got, f.Content)
	}
	if !slices.Equal(got, contents) {
		t.Errorf("got %q, want %q", got, contents)
	}
}

func TestRepositoriesAreFoundWithTheirOwnLanguages(t *testing.T) {
	root := t.TempDir()
	for _, name := range strings.Fields("atlas/.git/HEAD atlas/a.go atlas/b.go atlas/web/c.ts atlas/node_modules/x/.git/HEAD atlas/node_modules/x/d.js work/notes/.git plain/e.py") {
		create(t, root, name, "")
	}
	findings, err := discover.Repositories(root)
	if want(t, findings, "Works on the repository atlas, written in Go and TypeScript", "Works on the repository notes"); err != nil {
		t.Error(err)
	}
	if _, err := discover.Repositories(filepath.Join(root, "missing")); err == nil {
		t.Error("a missing folder gave no error")
	}
}

func TestOnlyDomainsAreTakenFromBrowsers(t *testing.T) {
	home := filepath.Join(t.TempDir(), "a [b] #c")
	for name, rows := range map[string]string{
		".config/chromium/Default/History:urls":       `('https://www.example.org/private?q=1', 3), ('http://127.0.0.1:80/', 90), ('file:///etc/a.b', 90), (NULL, NULL)`,
		".mozilla/firefox/x/places.sqlite:moz_places": `('https://example.org/b', 3), ('https://ana:pw@docs.example.com/', 5), ('https://never.example/', 0)`,
	} {
		file, table, _ := strings.Cut(name, ":")
		db, err := sql.Open("sqlite", create(t, home, file, ""))
		if err == nil {
			_, err = db.ExecContext(t.Context(), "CREATE TABLE "+table+" (url, visit_count); INSERT INTO "+table+" VALUES "+rows)
		}
		if err != nil || db.Close() != nil {
			t.Fatal(err)
		}
	}
	create(t, home, "Library/Safari/History.db", strings.Repeat("damaged ", 100))
	findings, err := discover.Browser(t.Context(), home)
	if want(t, findings, "Often visits example.org", "Often visits docs.example.com"); err == nil || !strings.Contains(err.Error(), "Safari") {
		t.Errorf("got %v, want the damaged file named", err)
	}
	if slices.ContainsFunc(findings, func(f discover.Finding) bool { return !f.Sensitive }) {
		t.Error("a domain is not sensitive")
	}
}
