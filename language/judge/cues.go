package judge

import (
	_ "embed"
	"strings"
	"sync"
)

// cueLines has a word of a change on each line, and after it words of the facts that such changes
// changed. train/judge/cues.py learns them from the examples.
//
//go:embed cues.txt
var cueLines string

var cuesOf = sync.OnceValue(func() map[string]string {
	cues := map[string]string{}
	for line := range strings.Lines(cueLines) {
		word, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		cues[word] = rest
	}
	return cues
})

// Cues returns more words to search by for the statements that a text may change.
func (*Judge) Cues(text string) string {
	if len(text) > maxBytes {
		return ""
	}
	var found []string
	for _, word := range strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if cues := cuesOf()[word]; cues != "" {
			found = append(found, cues)
		}
	}
	return strings.Join(found, " ")
}
