package encoder

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// A wordPiece is BERT's speller.
type wordPiece struct {
	rules         textRules
	starts        map[string]int32 // pieces that start a word
	continuations map[string]int32 // "##" pieces, without the prefix
	longest       int              // the longest piece, in bytes
	unk           int32
}

// readVocabulary returns the pieces of a model that has size word vectors.
func readVocabulary(path string, size int) ([]string, error) {
	data, err := readSmallFile(path)
	if err != nil {
		return nil, err
	}
	var pieces []string
	for line := range strings.Lines(string(data)) {
		pieces = append(pieces, strings.TrimRight(line, "\r\n"))
	}
	// Some models round their number of word vectors up, to 128 at most.
	if len(pieces) > size || len(pieces) < size && (size%8 != 0 || size-len(pieces) >= 128) {
		return nil, fmt.Errorf("it has %d pieces, but config.json says %d", len(pieces), size)
	}
	return pieces, nil
}

func newWordPiece(vocabulary []string, rules textRules) (*tokenizer, error) {
	t := &wordPiece{
		rules:         rules,
		starts:        make(map[string]int32, len(vocabulary)),
		continuations: make(map[string]int32),
	}
	for id, piece := range vocabulary {
		if rest, ok := strings.CutPrefix(piece, "##"); ok {
			t.continuations[rest] = int32(id)
		} else {
			t.starts[piece] = int32(id)
		}
		t.longest = max(t.longest, len(piece))
	}
	whole := &tokenizer{speller: t}
	for name, id := range map[string]*int32{"[CLS]": &whole.cls, "[SEP]": &whole.sep, "[UNK]": &t.unk} {
		var ok bool
		if *id, ok = t.starts[name]; !ok {
			return nil, fmt.Errorf("it has no %s, so it is not a WordPiece vocabulary", name)
		}
	}
	return whole, nil
}

func (t *wordPiece) appendPieces(ids []int32, text string, limit int) []int32 {
	for word := range t.rules.words(text) {
		if ids = t.appendWord(ids, word); len(ids) >= limit {
			return ids[:limit]
		}
	}
	return ids
}

// appendWord spells a word, taking the longest piece at each step. If a step
// finds none, the whole word is [UNK].
func (t *wordPiece) appendWord(ids []int32, word []byte) []int32 {
	if utf8.RuneCount(word) > maxWordRunes {
		return append(ids, t.unk)
	}
	before, pieces := len(ids), t.starts
	for len(word) > 0 {
		n := min(len(word), t.longest)
		for ; n > 0; n-- {
			if id, ok := pieces[string(word[:n])]; ok {
				ids = append(ids, id)
				break
			}
		}
		if n == 0 {
			return append(ids[:before], t.unk)
		}
		word, pieces = word[n:], t.continuations
	}
	return ids
}
