package llm_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
)

func TestVectorsAreOrderedAndNormalised(t *testing.T) {
	c := answering(t, `{"data":[{"index":1,"embedding":[0,2]},{"index":0,"embedding":[3,4]}]}`)
	got, err := c.Embed(t.Context(), []string{"a", "b"})
	if want := [][]float32{{0.6, 0.8}, {0, 1}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("Embed = %v, %v; want %v", got, err, want)
	}
}

func TestBadVectorsAreRefused(t *testing.T) {
	for second, want := range map[string]string{
		``:                               "1 vectors for 2 texts",
		`,{"embedding":[1]}`:             "2 and 1 dimensions",
		`,{"embedding":[0,0]}`:           "zero",
		`,{"embedding":[1e200,0]}`:       "not finite",
		`,{"embedding":[NaN,0]}`:         "not OpenAI-compatible",
		`,{"index":0,"embedding":[1,0]}`: "index 0",
		`,{"index":2,"embedding":[1,0]}`: "index 2",
	} {
		_, err := answering(t, `{"data":[{"embedding":[1,0]}`+second+`]}`).Embed(t.Context(), []string{"a", "b"})
		wantError(t, err, want)
	}
}

func TestManyTextsKeepTheirOrder(t *testing.T) {
	c, _ := scripted(t)
	var texts []string
	for i := range 70 {
		texts = append(texts, fmt.Sprint("note ", i))
	}
	all, err := c.Embed(t.Context(), texts)
	if err != nil || len(all) != len(texts) {
		t.Fatalf("%d vectors, %v", len(all), err)
	}
	for i := range texts {
		if one, err := c.Embed(t.Context(), texts[i:i+1]); err != nil || !slices.Equal(one[0], all[i]) {
			t.Fatalf("text %d has another vector alone (%v)", i, err)
		}
	}
}
