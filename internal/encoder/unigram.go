package encoder

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	wordStart = "▁"
	// maxUnigramWord bounds the work on a text that has no spaces, in bytes.
	maxUnigramWord = 4096
	// unknownPenalty is how much less likely than the rarest piece an unknown character is.
	unknownPenalty = 10
)

// A unigram is SentencePiece's speller: it takes the likeliest pieces for each word.
// It cleans a text by SentencePiece's usual rule, NFKC, and not by the model's own table.
type unigram struct {
	pieces  map[string]piece
	unknown piece
	longest int // in bytes
}

type piece struct {
	id    int32
	score float32 // its log probability
}

func newUnigram(spec []byte, size int) (*tokenizer, error) {
	var file struct {
		Model struct {
			Type  string
			Vocab json.RawMessage
		}
	}
	var vocabulary [][2]any
	if err := json.Unmarshal(spec, &file); err != nil {
		return nil, err
	} else if file.Model.Type != "Unigram" {
		return nil, fmt.Errorf("its model is %q; only Unigram is supported, or WordPiece with a vocab.txt", file.Model.Type)
	} else if err := json.Unmarshal(file.Model.Vocab, &vocabulary); err != nil {
		return nil, err
	} else if len(vocabulary) > size {
		return nil, fmt.Errorf("it has %d pieces, but config.json says %d", len(vocabulary), size)
	}
	u := &unigram{pieces: make(map[string]piece, len(vocabulary))}
	for id, entry := range vocabulary {
		text, isText := entry[0].(string)
		score, isScore := entry[1].(float64)
		if !isText || !isScore {
			return nil, errors.New("an entry of its vocabulary is not a piece and a score")
		}
		u.pieces[text], u.longest = piece{int32(id), float32(score)}, max(u.longest, len(text))
		u.unknown.score = min(u.unknown.score, float32(score)-unknownPenalty)
	}
	t := &tokenizer{speller: u}
	for name, id := range map[string]*int32{"<s>": &t.cls, "</s>": &t.sep, "<unk>": &u.unknown.id, "<pad>": nil, "<mask>": nil} {
		special, ok := u.pieces[name]
		if delete(u.pieces, name); id != nil && !ok {
			return nil, fmt.Errorf("it has no %s", name)
		} else if id != nil {
			*id = special.id
		}
	}
	return t, nil
}

func (u *unigram) appendPieces(ids []int32, text string, limit int) []int32 {
	separates := func(r rune) bool {
		return unicode.IsSpace(r) || r >= '\u200b' && r <= '\u200f' || r == '▁' || r == '\ufeff' || r == utf8.RuneError
	}
	for field := range strings.FieldsFuncSeq(text, separates) {
		field = strings.Map(func(r rune) rune {
			if unicode.IsControl(r) {
				return -1
			}
			return r
		}, strings.ToValidUTF8(field[:min(len(field), maxUnigramWord)], ""))
		for word := range strings.FieldsSeq(norm.NFKC.String(field)) { // which can make spaces
			if ids = u.appendWord(ids, wordStart+word); len(ids) >= limit {
				return ids[:limit]
			}
		}
	}
	return ids
}

// appendWord is Viterbi's algorithm. A run of unknown characters is one piece.
func (u *unigram) appendWord(ids []int32, word string) []int32 {
	type step struct {
		total float64
		from  int
		id    int32
	}
	best := slices.Repeat([]step{{total: math.Inf(-1)}}, len(word)+1)
	best[0].total = 0
	for from, first := range word {
		shortest := from + utf8.RuneLen(first)
		for to := shortest; to <= max(shortest, min(len(word), from+u.longest)); to++ {
			p, known := u.pieces[word[from:to]]
			if !known && to == shortest {
				p, known = u.unknown, true
			}
			if total := best[from].total + float64(p.score); known && total > best[to].total {
				best[to] = step{total, from, p.id}
			}
		}
	}
	before := len(ids)
	for at := len(word); at > 0; at = best[at].from {
		if id := best[at].id; id != u.unknown.id || len(ids) == before || ids[len(ids)-1] != id {
			ids = append(ids, id)
		}
	}
	slices.Reverse(ids[before:])
	return ids
}
