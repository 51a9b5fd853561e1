// Package web holds the panel's built files. Their source is in src, and
// `make panel` builds them. Serving them is left to package api.
package web

import (
	"embed"
	"io/fs"
)

//go:embed dist
var built embed.FS

// Files returns index.html, and the files that it loads from /assets.
func Files() fs.FS {
	files, _ := fs.Sub(built, "dist") // the name is valid
	return files
}
