package encoder

import (
	"slices"
	"strings"
	"testing"
)

func tinyTokenizer(t testing.TB, rules textRules) *tokenizer {
	tok, err := newWordPiece(tinyVocabulary(), rules)
	check(t, err)
	return tok
}

func TestTokenizerSpellsAwkwardTexts(t *testing.T) {
	uncased, cased := textRules{true, true, true}, textRules{splitCJK: true}
	for _, c := range []struct {
		rules      textRules
		text, want string
	}{
		{uncased, "abc ÁB", "ab ##c ab"},
		{uncased, "abz c", "[UNK] c"},
		{uncased, "a\xff\xc3b \xe4\xb8", "ab"},
		{uncased, "[SEP]", "[ sep ]"},
		{uncased, "a中b", "a 中 b"},
		{uncased, strings.Repeat("a", 1<<20) + " b", "[UNK] b"},
		{uncased, "a" + strings.Repeat("\u0301", 1<<19) + "b", "ab"},
		{uncased, "a a a a a abc", "a a a a a ab"},
		{cased, "A é [SEP]", "A é [ [UNK] ]"},
		{textRules{}, "a中b", "[UNK]"},
	} {
		var pieces []string
		for _, id := range tinyTokenizer(t, c.rules).encode(c.text, 8) {
			pieces = append(pieces, tinyVocabulary()[id])
		}
		if got, want := strings.Join(pieces, " "), "[CLS] "+c.want+" [SEP]"; got != want {
			t.Errorf("%.30q: got %s, want %s", c.text, got, want)
		}
	}
}

func TestHugeTextNeedsLittleMemory(t *testing.T) {
	tok := tinyTokenizer(t, textRules{true, true, true})
	for _, unit := range []string{"a ", "a", "(", "中", "\xff"} {
		text := strings.Repeat(unit, 1<<20/len(unit))
		if n := testing.AllocsPerRun(1, func() { tok.encode(text, 256) }); n > 300 {
			t.Errorf("1 MiB of %q took %v allocations", unit, n)
		}
	}
}

func FuzzTokenizer(f *testing.F) {
	for _, c := range readGolden(f) {
		f.Add(c.Text, true, true)
	}
	f.Add("İ\xff[SEP]\xed\xa0\x80", true, false)
	f.Fuzz(func(t *testing.T, text string, lower, stripAccents bool) {
		tok := tinyTokenizer(t, textRules{lower, stripAccents, true})
		all := tok.appendPieces(nil, text, 1<<30)
		if len(all) > 2*len(text) || slices.Contains(all, tok.cls) || slices.Contains(all, tok.sep) {
			t.Fatalf("the text became %v", all)
		}
		want := slices.Concat([]int32{tok.cls}, all[:min(len(all), 14)], []int32{tok.sep})
		if got := tok.encode(text, 16); !slices.Equal(got, want) {
			t.Fatalf("cut to 16 tokens it is %v, want %v", got, want)
		}
	})
}
