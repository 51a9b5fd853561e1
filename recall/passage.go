package recall

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/internal/terms"
)

// Passage returns the run of a long text's sentences, of about size bytes, that has the most of some terms,
// and of those that tie, the first.
func Passage(text string, wanted []string, size int) string {
	if len(text) <= size {
		return text
	}
	type piece struct {
		start, end int
		held       uint64 // a bit for each of the first wanted terms
	}
	var pieces []piece
	var stems terms.Stems
	text = text[:min(len(text), 64<<10)]
	for _, s := range sentence.Split(text) {
		p := piece{start: s.Start, end: s.End}
		for _, term := range stems.Of(text[p.start:p.end]) {
			if i := slices.Index(wanted, term); i >= 0 {
				p.held |= 1 << i
			}
		}
		pieces = append(pieces, p)
	}
	best, most := "", -1
	for i, run := range pieces {
		for _, next := range pieces[i+1:] {
			if next.end-run.start > size {
				break
			}
			run.end, run.held = next.end, run.held|next.held
		}
		if n := bits.OnesCount64(run.held); n > most {
			best, most = text[run.start:run.end], n
		}
	}
	return strings.ToValidUTF8(best, "")
}
