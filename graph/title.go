package graph

import (
	"cmp"
	"strings"
	"unicode"
)

const (
	titleLength = 80
	slugWords   = 6
	slugLength  = 48
)

// titleOf is a text's first sentence, cut at a word if it is long.
func titleOf(content string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(content), "\n")
	words := strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
	for i, word := range words {
		// A short word that ends in a full stop is likely "Dr." or "e.g.".
		if i >= 2 && len(word) > 4 && strings.ContainsAny(word[len(word)-1:], ".!?") {
			words = words[:i+1]
			break
		}
	}
	title := []rune(strings.TrimRight(strings.Join(words, " "), ".。"))
	if len(title) <= titleLength {
		return cmp.Or(strings.TrimSpace(string(title)), "Untitled")
	}
	cut := string(title[:titleLength-1])
	if space := strings.LastIndexByte(cut, ' '); space > len(cut)/2 {
		cut = cut[:space]
	}
	return strings.TrimRight(cut, " ,;:") + "…"
}

func slugOf(title string) string {
	words := strings.Fields(NameKey(title))
	slug := []rune(strings.Join(words[:min(len(words), slugWords)], "-"))
	return cmp.Or(strings.TrimRight(string(slug[:min(len(slug), slugLength)]), "-"), "memory")
}

// name fills in a missing title and slug, and makes sure that no other memory
// has the slug.
func name(r Reader, m *Memory) error {
	m.Title = cmp.Or(strings.TrimSpace(m.Title), titleOf(m.Content))
	derived := m.Slug == ""
	if derived {
		m.Slug = slugOf(m.Title)
	}
	holders, err := r.MemoriesWith(slugKey(m.Slug))
	switch {
	case err != nil:
		return err
	case len(holders) == 0 || holders[0].ID == m.ID:
		return nil
	case !derived:
		return Errorf(ErrConflict, "slug: memory %s already has it; choose another", holders[0].ID)
	}
	m.Slug += "-" + Digest(m.ID)[:8]
	return nil
}
