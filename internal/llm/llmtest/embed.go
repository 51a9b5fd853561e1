package llmtest

import (
	"crypto/sha256"
	"encoding/binary"
	"net/http"
	"strconv"
	"strings"
	"unicode"
)

const (
	defaultSize = 64
	maxSize     = 8192
)

func embeddings(w http.ResponseWriter, r *http.Request) {
	var body struct {
		Model string
		Input []string
	}
	if !receive(w, r, &body) {
		return
	}
	data := make([]object, len(body.Input))
	for i, text := range body.Input {
		data[i] = object{"index": i, "embedding": bagOfWords(body.Model, text)}
	}
	send(w, http.StatusOK, object{"data": data})
}

// bagOfWords counts each word in a dimension chosen by hash, so texts that
// share words are near. The model's name is hashed in: like real models, two
// of the same size give vectors that cannot be compared.
func bagOfWords(model, text string) []float32 {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	if len(words) == 0 {
		words = []string{""} // a zero vector has no direction
	}
	vector := make([]float32, size(model))
	for _, word := range words {
		sum := sha256.Sum256([]byte(model + "\x00" + word))
		vector[binary.BigEndian.Uint64(sum[:])%uint64(len(vector))]++
	}
	return vector
}

// size is the number that ends a model's name, as in "fake-768".
func size(model string) int {
	n, err := strconv.Atoi(model[len(strings.TrimRight(model, "0123456789")):])
	if err != nil || n < 1 || n > maxSize {
		return defaultSize
	}
	return n
}
