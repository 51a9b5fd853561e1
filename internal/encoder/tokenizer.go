package encoder

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
)

// A tokenizer turns a text into the numbers of its pieces, as Hugging Face's would,
// except that no text can spell a special token: "[SEP]" is a word between brackets.
type tokenizer struct {
	speller
	cls, sep int32
}

type speller interface {
	// appendPieces appends the pieces of text, and stops reading it once ids holds
	// limit of them.
	appendPieces(ids []int32, text string, limit int) []int32
}

// readTokenizer reads a WordPiece vocabulary, or else a Unigram or BPE one. It also returns
// the text that stands for it in a fingerprint.
func readTokenizer(dir string, c config) (*tokenizer, string, error) {
	var t *tokenizer
	vocabulary, err := readVocabulary(filepath.Join(dir, "vocab.txt"), c.Vocabulary)
	if errors.Is(err, fs.ErrNotExist) {
		spec, specErr := readSmallFile(filepath.Join(dir, "tokenizer.json"))
		if specErr == nil {
			read := newUnigram
			if c.Type == roberta {
				read = newBPE
			}
			if t, err = read(spec, c.Vocabulary); err != nil {
				return nil, "", fmt.Errorf("tokenizer.json: %w", err)
			}
			return t, string(spec), nil
		}
	}
	if err == nil {
		t, err = newWordPiece(vocabulary, c.text)
	}
	if err != nil {
		return nil, "", fmt.Errorf("vocab.txt: %w", err)
	}
	return t, strings.Join(vocabulary, "\n"), nil
}

// encode returns [CLS], the first pieces of text and [SEP]: limit ids at most.
func (t *tokenizer) encode(text string, limit int) []int32 {
	ids := append(make([]int32, 0, min(limit, len(text)/3+8)), t.cls)
	return append(t.appendPieces(ids, text, limit-1), t.sep)
}
