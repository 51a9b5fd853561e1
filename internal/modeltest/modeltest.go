// Package modeltest gives tests the real models.
package modeltest

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/internal/hub"
)

// Dir returns the default embedder's folder: the one in $HYPHEL_MODELS if that
// is set, or else the one in the user's cache, which it fetches if need be. When
// the model cannot be had the test is skipped, or fails if CI is "true", so that
// a green build always means that the model was tested.
func Dir(t testing.TB) string {
	t.Helper()
	return dirOf(t, hub.DefaultEmbedder)
}

// RerankerDir is Dir for the default reranker.
func RerankerDir(t testing.TB) string {
	t.Helper()
	return dirOf(t, hub.DefaultReranker)
}

// JudgeDir is Dir for the judge's base model.
func JudgeDir(t testing.TB) string {
	t.Helper()
	return dirOf(t, hub.Judge)
}

func dirOf(t testing.TB, model string) string {
	t.Helper()
	o := hub.Options{Dir: os.Getenv("HYPHEL_MODELS")}
	if dir, ok := hub.Find(model, o); ok {
		return dir
	}
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	dir, err := hub.Fetch(ctx, model, o)
	if err != nil {
		stop := t.Skipf
		if os.Getenv("CI") == "true" {
			stop = t.Fatalf
		}
		stop("this test needs the model %s (HYPHEL_MODELS can name a folder of models): %v", model, err)
	}
	return dir
}
