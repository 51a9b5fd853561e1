package data

import (
	"embed"
	"io/fs"
)

//go:embed interview/*.yaml
var interviewFiles embed.FS

// Interview returns the files of the built-in interview's sessions, in order.
func Interview() (files [][]byte) {
	names, _ := fs.Glob(interviewFiles, "interview/*.yaml") // the pattern is fixed
	for _, name := range names {
		file, _ := interviewFiles.ReadFile(name)
		files = append(files, file)
	}
	return files
}
