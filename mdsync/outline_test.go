package mdsync

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAnyOutlineStaysAsItWasWrittenAndSettles(t *testing.T) {
	fewRepeatableChecks()
	shapes := []string{
		"# Top%d", "## Part%d", "## Never %d", "### Inner%d", "## Notes", "**Bold%d**", "Lead%d:", "Some prose %d.", "---", "", "",
		"- word%d", "- word%d", "- The word%d is a long enough line.", "  - word%d", "    - word%d", "- ~~word%d~~", "1. word%d", "- [ ] word%d",
	}
	p, dir := newParts(t), t.TempDir()
	rapid.Check(t, func(t *rapid.T) {
		w, written := p.world(t, dir), []string{}
		for round := range 3 {
			for i, shape := range rapid.SliceOfN(rapid.SampledFrom(shapes), 1, 8).Draw(t, "lines") {
				line := strings.Replace(shape, "%d", fmt.Sprint(100+10*round+i), 1)
				if w.add(indexFile, line); strings.Contains(shape, "%d") {
					written = append(written, line)
				}
			}
			r := w.sync()
			w.want(r.Edited+r.Archived+len(r.Refused) == 0, "got %+v", r)
			w.remember(fmt.Sprintf("Told%c is from outside", 'a'+round))
			w.want(w.sync().Edited == 0, "a new memory changed a line's setting")
			w.wantSettled()
			shown := strings.Split(anyComment.ReplaceAllString(w.read(indexFile), ""), "\n")
			for _, line := range written {
				w.want(slices.Contains(shown, line), "%q is gone", line)
			}
		}
	})
}
