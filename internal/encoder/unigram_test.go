package encoder

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const tinyUnigram = `{"model":{"type":"Unigram","vocab":[["<s>",0],["<pad>",0],["</s>",0],["<unk>",0],
	["▁",-2],["a",-3],["b",-3],["▁a",-2],["ab",-1],["▁ab",-9],["bb",-1],["<",-3],["é",-3]]}}`

func TestUnigramTakesTheLikeliestPieces(t *testing.T) {
	tok, err := newUnigram([]byte(tinyUnigram), 17)
	check(t, err)
	for text, want := range map[string]string{
		"ab":             "[4 8]", // and not the longest
		"abb a":          "[7 10 7]",
		"a中文b":           "[7 3 6]",
		"\uff41 e\u0301": "[7 4 12]",
		"a\x07b\u200ba":  "[4 8 7]",
		"<s>":            "[4 11 3]",
		" \n\xff":        "[]",
	} {
		if got := fmt.Sprint(tok.appendPieces(nil, text, 100)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestAModelWithNoWordPiecesReadsItsUnigrams(t *testing.T) {
	m := newTinyModel(1)
	delete(m, "vocab.txt")
	m["tokenizer.json"] = tinyUnigram
	if v := mustEmbed(t, mustLoad(t, m.write(t)), "ab", "a b"); slices.Equal(v[0], v[1]) {
		t.Error("two texts have one vector")
	}
	for damage, want := range map[[2]string]string{{"Unigram", "BPE"}: "only Unigram", {"</s>", "x"}: "no </s>", {`["a",-3]`, `[1,2]`}: "not a piece"} {
		m["tokenizer.json"] = strings.Replace(tinyUnigram, damage[0], damage[1], 1)
		if _, err := Load(m.write(t)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func FuzzUnigram(f *testing.F) {
	f.Add("ab ▁a\xff\ufdfa</s>")
	tok, err := newUnigram([]byte(tinyUnigram), 17)
	check(f, err)
	f.Fuzz(func(t *testing.T, text string) {
		if ids := tok.appendPieces(nil, text, 64); len(ids) > 64 || len(ids) > 0 && slices.Min(ids) < 3 {
			t.Fatalf("the text became %v", ids)
		}
	})
}
