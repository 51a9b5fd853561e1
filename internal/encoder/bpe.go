package encoder

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxBPEWord bounds the work on a text that has no spaces, in bytes. A longer word is cut up.
const maxBPEWord = 256

// A bpe is GPT-2's speller: it starts from a word's bytes, and joins pairs in a fixed order. Unlike
// the stock one, it reads any run of white space as one space.
type bpe struct {
	bytes  [256]int32
	merges map[[2]int32]merge
	word   *regexp.Regexp
}

type merge struct{ rank, id int32 }

func newBPE(spec []byte, size int) (*tokenizer, error) {
	var file struct {
		Model struct {
			Vocab  map[string]int32
			Merges []string
		}
	}
	if err := json.Unmarshal(spec, &file); err != nil {
		return nil, err
	}
	var missing error
	idOf := func(piece string) int32 {
		id, found := file.Model.Vocab[piece]
		if !found || id < 0 || int(id) >= size {
			missing = fmt.Errorf("its vocabulary of %d pieces lacks %q", size, piece)
		}
		return id
	}
	b := &bpe{merges: make(map[[2]int32]merge, len(file.Model.Merges)), word: regexp.MustCompile(`^(?:'(?:s|t|re|ve|m|ll|d)| ?\pL+| ?\pN+| ?[^ \pL\pN]+)`)}
	// A byte that is not a visible character stands in the vocabulary as one from U+0100 on.
	standIn := rune(0x100)
	for i := range b.bytes {
		r := rune(i)
		if r <= ' ' || r >= 0x7f && r <= 0xa0 || r == 0xad {
			r, standIn = standIn, standIn+1
		}
		b.bytes[i] = idOf(string(r))
	}
	for rank, pair := range file.Model.Merges {
		left, right, _ := strings.Cut(pair, " ")
		b.merges[[2]int32{idOf(left), idOf(right)}] = merge{int32(rank), idOf(left + right)}
	}
	t := &tokenizer{speller: b, cls: idOf("<s>"), sep: idOf("</s>")}
	return t, missing
}

func (b *bpe) appendPieces(ids []int32, text string, limit int) []int32 {
	space := ""
	for field := range strings.FieldsSeq(text) {
		for field = space + field; field != ""; {
			if len(ids) >= limit {
				return ids[:limit]
			}
			word := b.word.FindString(field[:min(len(field), maxBPEWord)])
			ids, field = append(ids, b.spell(word)...), field[len(word):]
		}
		space = " "
	}
	return ids[:min(len(ids), limit)]
}

func (b *bpe) spell(word string) []int32 {
	pieces := make([]int32, len(word))
	for i := range pieces {
		pieces[i] = b.bytes[word[i]]
	}
	for {
		at, best := -1, merge{}
		for i := range len(pieces) - 1 {
			if m, found := b.merges[[2]int32{pieces[i], pieces[i+1]}]; found && (at < 0 || m.rank < best.rank) {
				at, best = i, m
			}
		}
		if at < 0 {
			return pieces
		}
		pieces = slices.Replace(pieces, at, at+2, best.id)
	}
}
