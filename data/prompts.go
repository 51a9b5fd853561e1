package data

import (
	"embed"
	"strings"
)

//go:embed prompts/*.txt
var promptFiles embed.FS

// Prompt returns prompts/<name>.txt. It panics if there is no such prompt, since
// they are fixed when the binary is built.
func Prompt(name string) string {
	file, err := promptFiles.ReadFile("prompts/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	return strings.TrimSpace(string(file))
}
