package embedder

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/llm"
)

const (
	// maxText is more than a small model reads, and keeps a request small.
	maxText = 4000
	// restAfterFailure spares each query the wait for an endpoint that is down.
	restAfterFailure = 5 * time.Second
)

// A Model embeds texts.
type Model struct {
	// ID labels stored vectors. Vectors with different labels are never compared.
	ID   string
	Size int
	// Baseline is the cosine of unrelated texts, which is near 0 for some models
	// and 0.7 for others.
	Baseline float32

	embed  func(context.Context, []string) ([][]float32, error)
	pieces func(word string) int // nil if the vocabulary is unknown

	mu       sync.Mutex
	failure  error
	failedAt time.Time
}

func local(ctx context.Context, name string, m *encoder.Model) (*Model, error) {
	model := &Model{ID: name + "@" + m.Fingerprint(), embed: m.Embed, pieces: m.Pieces}
	return model, model.calibrate(ctx)
}

func remote(ctx context.Context, c llm.Client) (*Model, error) {
	model := &Model{embed: func(ctx context.Context, texts []string) ([][]float32, error) { return embedRemote(ctx, c, texts) }}
	err := model.calibrate(ctx)
	model.ID = fmt.Sprintf("%s@%d", c.Model, model.Size)
	return model, err
}

// embedRemote shortens a text that the endpoint finds too long, so that it does
// not hold up the texts behind it for good. Servers differ in how they say so.
func embedRemote(ctx context.Context, c llm.Client, texts []string) ([][]float32, error) {
	vectors, err := c.Embed(ctx, texts)
	status := &llm.StatusError{}
	if !errors.As(err, &status) {
		return vectors, err
	}
	switch status.Status {
	case http.StatusBadRequest, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusInternalServerError:
	default:
		return nil, err
	}
	if len(texts) == 1 {
		if len(texts[0]) < 200 {
			return nil, err
		}
		return embedRemote(ctx, c, []string{clip(texts[0], len(texts[0])/2)})
	}
	vectors = nil
	for _, half := range [][]string{texts[:len(texts)/2], texts[len(texts)/2:]} {
		part, err := embedRemote(ctx, c, half)
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, part...)
	}
	return vectors, nil
}

func clip(text string, size int) string {
	return strings.ToValidUTF8(text[:min(len(text), size)], "")
}

func (m *Model) calibrate(ctx context.Context) error {
	vectors, err := m.embed(ctx, []string{
		"The ferry leaves at dawn", "Compilers check types", "Her soup needs salt",
		"Interest rates fell", "A violin has four strings", "Moss grows on stones",
	})
	if err != nil {
		return err
	}
	var sum, pairs float32
	for i, a := range vectors {
		for _, b := range vectors[:i] {
			for k := range a {
				sum += a[k] * b[k]
			}
			pairs++
		}
	}
	m.Size, m.Baseline = len(vectors[0]), min(max(sum/pairs, 0), 0.95)
	return nil
}

// Embed returns a unit vector for the start of each text.
func (m *Model) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	clipped := make([]string, len(texts))
	for i, text := range texts {
		clipped[i] = clip(strings.TrimSpace(text), maxText)
	}
	vectors, err := m.embed(ctx, clipped)
	for _, v := range vectors {
		if len(v) != m.Size {
			vectors, err = nil, fmt.Errorf("the model now gives %d dimensions, not %d; restart Hyphel to embed again", len(v), m.Size)
		}
	}
	// The built-in encoder is only ever slow, and a caller's leaving is no fault.
	if ctx.Err() == nil || m.pieces == nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.failure, m.failedAt = err, time.Now()
	}
	return vectors, err
}

// Failing reports whether the model failed a moment ago.
func (m *Model) Failing() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.failure != nil && time.Since(m.failedAt) < restAfterFailure
}

func (m *Model) lastError() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.failure == nil {
		return ""
	}
	return m.failure.Error()
}

// Understands reports whether a text has a word that the model knows. A model
// spells other words from fragments, and then finds any two such texts alike.
func (m *Model) Understands(text string) bool {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		if m.pieces == nil {
			return true
		}
		letters := []rune(word)
		if n := m.pieces(word); unicode.Is(unicode.Latin, letters[0]) && len(letters) > 1 && (n == 1 || 5*n <= 2*len(letters)-1) {
			return true
		}
	}
	return false
}
