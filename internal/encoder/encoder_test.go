package encoder

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/internal/modeltest"
)

// A goldenCase is what testdata/reference.py made of a text.
type goldenCase struct {
	Text   string
	Tokens []int32
	Vector []byte
}

func readGolden(t testing.TB) (cases []goldenCase) {
	t.Helper()
	data, err := os.ReadFile("testdata/golden.json")
	check(t, err)
	check(t, json.Unmarshal(data, &cases))
	return cases
}

func (c goldenCase) vector() (v []float32) {
	for pair := range slices.Chunk(c.Vector, 2) {
		v = append(v, float32(int16(binary.LittleEndian.Uint16(pair)))/32767)
	}
	return v
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func mustLoad(t testing.TB, dir string) *Model {
	t.Helper()
	m, err := Load(dir)
	check(t, err)
	return m
}

func mustEmbed(t testing.TB, m *Model, texts ...string) [][]float32 {
	t.Helper()
	vectors, err := m.Embed(t.Context(), texts)
	check(t, err)
	if len(vectors) != len(texts) {
		t.Fatalf("got %d vectors for %d texts", len(vectors), len(texts))
	}
	return vectors
}

func onEachKernel(t *testing.T, m *Model, test func(*testing.T, *Model)) {
	for _, name := range Kernels() {
		t.Run(name, func(t *testing.T) {
			m, err := m.WithKernel(name)
			check(t, err)
			if m.Kernel() != name {
				t.Fatalf("the model runs on %s", m.Kernel())
			}
			test(t, m)
		})
	}
}

func cosine(a, b []float32) float64 {
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / math.Sqrt(aa*bb)
}

func TestTokensMatchTheReference(t *testing.T) {
	m := mustLoad(t, modeltest.Dir(t))
	for _, c := range readGolden(t) {
		if got := m.tokenizer.encode(c.Text, 256); !slices.Equal(got, c.Tokens) {
			t.Errorf("%q:\n got %v\nwant %v", c.Text, got, c.Tokens)
		}
		if got, want := m.Pieces(c.Text), len(c.Tokens)-2; want < 254 && got != want || got < want {
			t.Errorf("%q has %d pieces, want %d", c.Text, got, want)
		}
	}
}

func TestVectorsMatchTheReference(t *testing.T) {
	onEachKernel(t, mustLoad(t, modeltest.Dir(t)), func(t *testing.T, m *Model) {
		worst := 1.0
		for _, c := range readGolden(t) {
			got := mustEmbed(t, m, c.Text)[0]
			wantClose(t, fmt.Sprintf("%.40q", c.Text), got, c.vector(), 0.03)
			worst = min(worst, cosine(got, c.vector()))
		}
		if t.Logf("lowest cosine: %.8f", worst); worst < 0.99 {
			t.Error("want at least 0.99")
		}
	})
}

func TestDefaultModelKeepsItsFingerprint(t *testing.T) {
	if got := mustLoad(t, modeltest.Dir(t)).Fingerprint(); got != "0838de92a36e4030" {
		t.Errorf("the fingerprint is now %s, which would orphan every stored vector", got)
	}
}

func variedTexts() (texts []string) {
	for n := range 45 {
		texts = append(texts, strings.Repeat(string(rune('a'+n%3))+" ", n*7%45))
	}
	return texts
}

func TestVectorDoesNotDependOnItsBatchOrOnOtherCallers(t *testing.T) {
	onEachKernel(t, mustLoad(t, newTinyModel(1).write(t)), func(t *testing.T, m *Model) {
		texts := variedTexts()
		together := mustEmbed(t, m, texts...)
		var callers sync.WaitGroup
		for i, text := range texts {
			callers.Go(func() {
				if alone, err := m.Embed(t.Context(), []string{text}); err != nil || !slices.Equal(alone[0], together[i]) {
					t.Errorf("text %d has another vector alone (error: %v)", i, err)
				}
			})
		}
		callers.Wait()
	})
}

func TestAHelperChangesNoVectorAndEndsWithItsPass(t *testing.T) {
	m, before := mustLoad(t, modeltest.Dir(t)), runtime.NumGoroutine()
	for _, text := range variedTexts()[:6] {
		alone, err := m.Embed(WithThreads(t.Context(), 1), []string{text})
		check(t, err)
		helped, err := m.Embed(WithThreads(t.Context(), 2), []string{text})
		if check(t, err); !slices.Equal(alone[0], helped[0]) {
			t.Errorf("%q has another vector on two threads", text)
		}
	}
	for began := time.Now(); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Since(began) > time.Minute {
			t.Fatal("a helper is still spinning")
		}
	}
}

func TestKernelsAgreeOnAModelOfOddSizes(t *testing.T) {
	m := mustLoad(t, newTinyModel(1).write(t))
	portable, err := m.WithKernel("portable")
	check(t, err)
	want := slices.Concat(mustEmbed(t, portable, variedTexts()...)...)
	onEachKernel(t, m, func(t *testing.T, m *Model) {
		wantClose(t, "vectors", slices.Concat(mustEmbed(t, m, variedTexts()...)...), want, 0.01)
	})
	if _, err := m.WithKernel("abacus"); err == nil {
		t.Error("an unknown kernel was accepted")
	}
}

// endingContext ends after it has been asked a number of times.
type endingContext struct {
	context.Context
	asks int
}

func (c *endingContext) Err() error {
	if c.asks--; c.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestEmbedStopsBetweenLayersWhenCancelled(t *testing.T) {
	m := mustLoad(t, newTinyModel(1).write(t))
	for asks := range 3 { // before the text, and before each of two layers
		if _, err := m.Embed(&endingContext{t.Context(), asks}, []string{"a"}); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled at step %d: got %v", asks, err)
		}
	}
}

func BenchmarkEmbed(b *testing.B) {
	loaded := mustLoad(b, modeltest.Dir(b))
	for _, name := range Kernels() {
		m, err := loaded.WithKernel(name)
		check(b, err)
		for _, size := range []struct{ texts, tokens int }{{1, 8}, {1, 32}, {1, 256}, {14, 18}} {
			texts := slices.Repeat([]string{strings.Repeat("word ", size.tokens-2)}, size.texts)
			b.Run(fmt.Sprintf("%s/%dx%d", name, size.texts, size.tokens), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					mustEmbed(b, m, texts...)
				}
			})
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	dir := modeltest.Dir(b)
	b.ReportAllocs()
	for b.Loop() {
		mustLoad(b, dir)
	}
}
