package discover

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // browsers keep their history in SQLite
)

const mostDomains = 10

// histories are where browsers keep them, below the home folder, by their query.
var histories = map[string][]string{
	"SELECT url, visit_count FROM urls": {
		".config/google-chrome/*/History", ".config/chromium/*/History", ".config/microsoft-edge/*/History", ".config/BraveSoftware/*/*/History",
		"snap/chromium/common/chromium/*/History", "Library/Application Support/Google/Chrome/*/History", "Library/Application Support/Microsoft Edge/*/History",
		"Library/Application Support/BraveSoftware/*/*/History", "AppData/Local/*/*/User Data/*/History",
	},
	"SELECT url, visit_count FROM moz_places": {
		".mozilla/firefox/*/places.sqlite", ".config/mozilla/firefox/*/places.sqlite", "snap/firefox/common/.mozilla/firefox/*/places.sqlite",
		"Library/Application Support/Firefox/Profiles/*/places.sqlite", "AppData/Roaming/Mozilla/Firefox/Profiles/*/places.sqlite",
	},
	"SELECT url, visit_count FROM history_items": {"Library/Safari/History.db"},
}

// Browser finds the most visited domains in the browsers of a home folder. It
// keeps no path of any address. The error names the histories that it could not
// read; the findings are those of the rest.
func Browser(ctx context.Context, home string) (findings []Finding, err error) {
	visits := map[string]int{}
	for query, patterns := range histories {
		for _, pattern := range patterns {
			files, _ := fs.Glob(os.DirFS(home), pattern) // the patterns are fixed
			for _, file := range files {
				if readErr := countVisits(ctx, filepath.Join(home, file), query, visits); readErr != nil {
					err = errors.Join(err, fmt.Errorf("cannot read %s: %w", file, readErr))
				}
			}
		}
	}
	for _, domain := range leading(visits, mostDomains) {
		findings = append(findings, Finding{"domain " + domain[:min(len(domain), 150)], "Often visits " + domain, "facts", true})
	}
	return findings, err
}

func countVisits(ctx context.Context, file, query string, visits map[string]int) error {
	// As immutable, since a running browser holds the lock, and nothing may be written beside it.
	name := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/"), RawQuery: "mode=ro&immutable=1"}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return err
	}
	defer db.Close()
	rows, err := db.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var address sql.NullString
		var n sql.NullInt64
		if err := rows.Scan(&address, &n); err != nil {
			return err
		}
		u, err := url.Parse(address.String)
		if err == nil && n.Int64 > 0 && strings.HasPrefix(u.Scheme, "http") && strings.Contains(u.Hostname(), ".") && net.ParseIP(u.Hostname()) == nil {
			visits[strings.TrimPrefix(strings.ToLower(u.Hostname()), "www.")] += int(n.Int64)
		}
	}
	return rows.Err()
}
