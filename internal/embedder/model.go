package embedder

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path"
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

// A Model embeds texts, or if it is a reranker, scores them.
type Model struct {
	// ID labels stored vectors. Vectors with different labels are never compared.
	ID   string
	Size int
	// Baseline is the cosine of unrelated texts, which is near 0 for some models
	// and 0.7 for others.
	Baseline float32

	// Score is a reranker's [encoder.Model.Score].
	Score func(ctx context.Context, query string, passages []string, tokens int) ([]float32, error)
	// Adapted is all that a model with an adapter has.
	Adapted *encoder.Model

	queryPrefix, textPrefix string

	embed  func(context.Context, []string) ([][]float32, error)
	pieces func(word string) int // nil if the vocabulary is unknown

	mu       sync.Mutex
	failure  error
	failedAt time.Time
}

func local(ctx context.Context, o Options, m *encoder.Model) (*Model, error) {
	model := &Model{ID: o.Model + "@" + m.Fingerprint(), embed: m.Embed, pieces: m.Pieces, Score: m.Score}
	switch {
	case o.Adapter != nil && isAltered(o.Model, m):
		return nil, fmt.Errorf("what was found for %s is not the published model, which Hyphel's adapter is trained on", o.Model)
	case o.Adapter != nil:
		return &Model{Adapted: m}, nil
	case o.Reranker && m.Reranks():
		return model, nil
	case o.Reranker:
		return nil, fmt.Errorf("what was found for %s is not a cross-encoder", o.Model)
	case m.Reranks():
		return nil, fmt.Errorf("%s is a cross-encoder, and cannot embed", o.Model)
	}
	model.queryPrefix, model.textPrefix = prefixesOf(o.Model)
	return model, model.calibrate(ctx)
}

// prefixesOf gives what a family of models was trained to see before a query and a text.
func prefixesOf(name string) (query, text string) {
	switch name = strings.ToLower(path.Base(name)); {
	case strings.HasPrefix(name, "e5-"), strings.HasPrefix(name, "multilingual-e5-"):
		return "query: ", "passage: "
	case strings.HasPrefix(name, "nomic-embed-text"):
		return "search_query: ", "search_document: "
	}
	return "", ""
}

func remote(ctx context.Context, c llm.Client) (*Model, error) {
	model := &Model{embed: func(ctx context.Context, texts []string) ([][]float32, error) { return embedRemote(ctx, c, texts) }}
	model.queryPrefix, model.textPrefix = prefixesOf(c.Model)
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
		m.queryPrefix + "The ferry leaves at dawn", m.queryPrefix + "Compilers check types", m.queryPrefix + "Her soup needs salt",
		m.textPrefix + "Interest rates fell", m.textPrefix + "A violin has four strings", m.textPrefix + "Moss grows on stones",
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
	return m.embedAfter(ctx, m.textPrefix, texts)
}

// EmbedQuery is Embed for a text that is searched for.
func (m *Model) EmbedQuery(ctx context.Context, query string) ([]float32, error) {
	vectors, err := m.embedAfter(ctx, m.queryPrefix, []string{query})
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

func (m *Model) embedAfter(ctx context.Context, prefix string, texts []string) ([][]float32, error) {
	clipped := make([]string, len(texts))
	for i, text := range texts {
		clipped[i] = prefix + clip(strings.TrimSpace(text), maxText)
		if clipped[i] == "" && m.pieces == nil { // for which OpenAI refuses the whole request
			clipped[i] = "."
		}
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

// Pieces counts the tokens that a built-in model spells a word with. It is 0 for an endpoint's.
func (m *Model) Pieces(word string) int {
	if m.pieces == nil {
		return 0
	}
	return m.pieces(word)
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
