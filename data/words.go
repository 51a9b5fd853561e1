package data

import (
	"embed"
	"strings"
)

//go:embed words/*.txt
var wordFiles embed.FS

// Words returns the entries of words/<list>.txt, in lower case. In the file,
// white space separates entries, an underscore stands for a space within one,
// and a line that starts with # is a comment. It panics if there is no such
// list, since the lists are fixed when the binary is built.
func Words(list string) []string {
	file, err := wordFiles.ReadFile("words/" + list + ".txt")
	if err != nil {
		panic(err)
	}
	var words []string
	for line := range strings.Lines(string(file)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for entry := range strings.FieldsSeq(line) {
			words = append(words, strings.ReplaceAll(entry, "_", " "))
		}
	}
	return words
}
