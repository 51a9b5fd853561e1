package reader

import (
	"strings"

	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/sentence"
)

// Of a very long message, the model reads this many bytes of the start and of the end. What
// lies between them was hardly typed.
const (
	maxStart = 16 << 10
	maxEnd   = 2 << 10
)

var openingTag = lazy.Compile(`^<([a-zA-Z][\w-]*)[^>]*>`)

// stretchesOf divides a message into what the model is to read, and what its form shows to be
// pasted: fenced code, quoted lines, and tagged blocks such as programs add to a prompt.
func stretchesOf(text string) (prose, pasted []sentence.Span) {
	const maxUnclosed = 20 // each costs a search of all that follows
	closer, at, unclosed := "", 0, 0
	for line := range strings.Lines(text) {
		span, trimmed := sentence.Span{Start: at, End: at + len(line)}, strings.TrimSpace(line)
		at = span.End
		isPasted := true
		switch tag := openingTag.FindStringSubmatch(trimmed[:min(len(trimmed), 200)]); {
		case closer != "":
			if strings.Contains(trimmed, closer) {
				closer = ""
			}
		case strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~"):
			if strings.Count(trimmed, trimmed[:3]) == 1 {
				closer = trimmed[:3]
			}
		case tag != nil:
			end := "</" + tag[1] + ">"
			if isPasted = unclosed < maxUnclosed && strings.Contains(text[span.Start:], end); !isPasted {
				unclosed++
			} else if !strings.Contains(trimmed, end) {
				closer = end
			}
		default:
			isPasted = strings.HasPrefix(trimmed, "> ")
		}
		if isPasted {
			pasted = extend(pasted, span)
		} else {
			prose = extend(prose, span)
		}
	}
	return withoutMiddle(text, prose), pasted
}

// extend adds a span to some that are in order, as part of the last if they touch.
func extend(spans []sentence.Span, next sentence.Span) []sentence.Span {
	if last := len(spans) - 1; last >= 0 && spans[last].End >= next.Start {
		spans[last].End = next.End
		return spans
	}
	return append(spans, next)
}

// withoutMiddle shortens spans that are too long in all. It cuts between sentences if it can.
func withoutMiddle(text string, spans []sentence.Span) (kept []sentence.Span) {
	total, before := 0, 0
	for _, s := range spans {
		total += s.End - s.Start
	}
	if total <= maxStart+maxEnd {
		return spans
	}
	for _, s := range spans {
		if head := s.Start + maxStart - before; head >= s.End {
			kept = append(kept, s)
		} else if head > s.Start {
			cut := strings.LastIndexAny(text[s.Start:head], ".!?\n")
			if cut < (head-s.Start)/2 {
				cut = strings.LastIndexByte(text[s.Start:head], ' ')
			}
			kept = append(kept, sentence.Span{Start: s.Start, End: s.Start + cut + 1})
		}
		if tail := s.Start + total - maxEnd - before; tail <= s.Start {
			kept = append(kept, s)
		} else if tail < s.End {
			if cut := strings.IndexAny(text[tail:s.End], ".!?\n"); cut >= 0 {
				kept = append(kept, sentence.Span{Start: tail + cut + 1, End: s.End})
			}
		}
		before += s.End - s.Start
	}
	return kept
}
