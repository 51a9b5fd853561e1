package prompt

import (
	"fmt"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/clip"
	"github.com/hyphel-memory/hyphel/internal/fence"
)

// The most bytes of a user's turn, and of any other, that a prompt holds.
const (
	TurnExcerpt  = 3000
	OtherExcerpt = 400
)

// Numbered returns a fenced list of items, numbered from 1.
func Numbered[T any](heading string, items []T, text func(T) string) string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = fmt.Sprintf("%d. %s", i+1, clip.Bytes(text(item), TurnExcerpt))
	}
	if len(lines) == 0 {
		return heading + " none"
	}
	return fence.Block(heading, lines)
}

// SpokenLine returns a turn after its speaker, cut to a size.
func SpokenLine(t graph.Turn, size int) string {
	who := string(t.Role)
	if t.Speaker != "" {
		who += " " + t.Speaker
	}
	return who + ": " + clip.Bytes(t.Content, size)
}
