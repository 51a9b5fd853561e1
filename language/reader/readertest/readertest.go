// Package readertest gives tests a reader.
package readertest

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
	"github.com/hyphel-memory/hyphel/language/reader"
)

var shared = sync.OnceValue(func() *reader.Reader {
	r := reader.New(hub.Options{Dir: os.Getenv("HYPHEL_MODELS"), Offline: true})
	go r.Load(context.Background()) // which returns once the model is loaded
	return r
})

// Shared returns the one reader that a package's tests share, with its model as
// [modeltest.Dir] finds it.
func Shared(t testing.TB) *reader.Reader {
	t.Helper()
	modeltest.Dir(t)
	if shared().Await(t.Context()) == nil {
		t.Fatalf("the reader's model did not load: %s", shared().Status().Error)
	}
	return shared()
}

// WithoutModel returns a reader whose model is missing.
func WithoutModel(t testing.TB) *reader.Reader {
	r := reader.New(hub.Options{Dir: t.TempDir()})
	ended, end := context.WithCancel(t.Context())
	end()
	r.Load(ended)
	return r
}
