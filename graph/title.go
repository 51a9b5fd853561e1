package graph

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/internal/sentence"
)

const (
	titleLength     = 80
	leastTitleWords = 3
	slugWords       = 6
	slugLength      = 48
)

// titleOf is a text's first sentence, cut at a word if it is long.
// An opening as short as "Good news." takes the next sentence with it.
func titleOf(content string) string {
	words := firstLineWords(content)
	line := strings.Join(words[:min(len(words), titleLength)], " ") // more cannot fit
	for _, s := range sentence.Whole(line) {
		if strings.Count(line[:s.End], " ")+1 >= leastTitleWords {
			return clipTitle(line[:s.End])
		}
	}
	return clipTitle(line)
}

// format1TitleOf is the title that format 1 derived, which stored memories still have.
func format1TitleOf(content string) string {
	words := firstLineWords(content)
	for i, word := range words {
		if i >= 2 && len(word) > 4 && strings.ContainsAny(word[len(word)-1:], ".!?") {
			words = words[:i+1]
			break
		}
	}
	return clipTitle(strings.Join(words, " "))
}

// isDerivedTitle reports whether a title is one that any format derives from a text.
func isDerivedTitle(title, content string) bool {
	return title == titleOf(content) || title == format1TitleOf(content)
}

func firstLineWords(content string) []string {
	line, _, _ := strings.Cut(strings.TrimSpace(content), "\n")
	return strings.FieldsFunc(line, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) })
}

func clipTitle(text string) string {
	title := []rune(strings.TrimRight(text, ".。"))
	if len(title) <= titleLength {
		return cmp.Or(strings.TrimSpace(string(title)), "Untitled")
	}
	cut := string(title[:titleLength-1])
	if space := strings.LastIndexByte(cut, ' '); space > len(cut)/2 {
		cut = cut[:space]
	}
	return strings.TrimRight(cut, " ,;:") + "…"
}

// hasDerivedSlug reports whether a memory's slug was derived from its title. Format 1 kept
// letters such as ł, as [HandleKey] does.
func hasDerivedSlug(m Memory) bool {
	return slices.ContainsFunc([]string{NameKey(m.Title), HandleKey(m.Title)}, func(key string) bool {
		return m.Slug == slugOf(key) || m.Slug == slugOf(key)+slugSuffix(m.ID)
	})
}

// slugSuffix tells a memory's slug from another's with the same title.
func slugSuffix(id string) string { return "-" + Digest(id)[:8] }

// slugOf makes a slug from a title's key.
func slugOf(key string) string {
	words := strings.Fields(key)
	slug := []rune(strings.Join(words[:min(len(words), slugWords)], "-"))
	return cmp.Or(strings.TrimRight(string(slug[:min(len(slug), slugLength)]), "-"), "memory")
}

// assignTitleAndSlug fills in a missing title and slug, and makes sure that no other memory
// has the slug.
func assignTitleAndSlug(r Reader, m *Memory) error {
	m.Title = cmp.Or(strings.TrimSpace(m.Title), titleOf(m.Content))
	derived := m.Slug == ""
	if derived {
		m.Slug = slugOf(NameKey(m.Title))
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
	m.Slug += slugSuffix(m.ID)
	return nil
}
