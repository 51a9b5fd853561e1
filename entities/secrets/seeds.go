package secrets

import (
	"slices"
	"strings"

	"github.com/blinklabs-io/go-bip39/wordlists"

	"github.com/hyphel-memory/hyphel/entities/internal/token"
)

// A wallet's recovery phrase has at least this many words, and the words of
// the BIP-39 list have these lengths.
const (
	fewestSeedWords  = 12
	shortestSeedWord = 3
	longestSeedWord  = 8
)

// isSeedWord reports whether word is on the English list of BIP-39, which is sorted.
func isSeedWord(word string) bool {
	_, ok := slices.BinarySearch(wordlists.English, strings.ToLower(word))
	return ok
}

// nextListed returns the start of the word that comes next in a list after i,
// past spaces, commas, quotes, bullets and numbering. It returns -1 if the list ends.
func nextListed(text string, i int) int {
	for limit := min(len(text), i+32); i < limit; i++ {
		switch c := text[i]; {
		case token.IsLetter(c):
			return i
		case c == ' ':
		case c == '"' && isJSONKey(text, i):
			return -1
		case lineBreak(text, i) == 2:
			i++
		case c == '.' || c == ':' || c == ')':
			if !token.IsDigit(token.ByteAt(text, i-1)) {
				return -1
			}
		case !token.IsSpace(c) && !token.IsDigit(c) && !token.OneOf(c, `,;-|*#("'\`):
			return -1
		}
	}
	return -1
}

// bareSeeds finds twelve or more words of the BIP-39 list in a row. No prose
// reads so, as the list lacks "the", "and", "of", "is" and inflected forms.
func bareSeeds(text string) []Secret {
	var found []Secret
	for i := 0; i < len(text); {
		if !token.IsLetter(text[i]) {
			i += max(1, lineBreak(text, i))
			continue
		}
		// Most rows are ruled out by the lengths of their words, with no look-up.
		start := i
		count, end := readRow(text, i, func(w string) bool { return len(w) >= shortestSeedWord && len(w) <= longestSeedWord })
		if count >= fewestSeedWords {
			found = append(found, seedsIn(text[:end], start)...)
		}
		i = token.Skip(text, end, token.IsLetter)
	}
	return found
}

// seedsIn finds the phrases in a row of short words, which runs from i to the end of text.
func seedsIn(text string, i int) []Secret {
	var found []Secret
	for i >= 0 {
		count, end := readRow(text, i, isSeedWord)
		if count >= fewestSeedWords && isVaried(text[i:end]) {
			found = append(found, Secret{kindSeed, i, end})
		}
		i = nextListed(text, token.Skip(text, end, token.IsLetter))
	}
	return found
}

// isVaried tells a phrase from a few words that are said again and again.
func isVaried(row string) bool {
	words := strings.FieldsFunc(strings.ToLower(row), func(r rune) bool { return r < 'a' || r > 'z' })
	slices.Sort(words)
	return len(slices.Compact(words)) > fewestSeedWords/2
}

// readRow counts the listed words from i on that are ok, and returns the end of the last, or i.
func readRow(text string, i int, ok func(word string) bool) (count, end int) {
	for end = i; i >= 0; i = nextListed(text, end) {
		stop := token.Skip(text, i, token.IsLetter)
		if !ok(text[i:stop]) {
			break
		}
		count, end = count+1, stop
	}
	return count, end
}

// seedQualifiers make a label of "phrase", "words" or "seed".
var seedQualifiers = token.NewSet(`seed recovery backup secret mnemonic wallet`)

// labelledSeed reads the phrase after a label that ends at i. With a label, the
// words may be mistyped or from another wallet's list.
func labelledSeed(text string, i int) (Secret, bool) {
	const reach, mostWords = 80, 25
	for limit := min(len(text), i+reach); i < limit; i++ {
		if token.OneOf(text[i], "?![") && !token.HasPrefix(text[i:], `["`, "['") {
			break
		}
		linked := token.HasSuffix(text[:i], ":", "=", " is", " are", " was", "\n", "[", "```")
		start := nextListed(text, i)
		if !linked || start < 0 || start == i && token.IsLetter(text[i-1]) {
			continue
		}
		seen, listed := 0, 0
		count, end := readRow(text, start, func(w string) bool {
			if seen++; seen > mostWords {
				return false
			}
			if isSeedWord(w) {
				listed++
				return true
			}
			return len(w) >= shortestSeedWord && len(w) <= 12 && token.AllBytes(w, token.IsLower) && !token.FunctionWords[w]
		})
		if count >= fewestSeedWords && listed*4 >= count {
			return Secret{kindSeed, start, end}, true
		}
	}
	return Secret{}, false
}
