// Package judgetest gives tests a judge.
package judgetest

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/judge"
)

var shared = sync.OnceValue(func() *judge.Judge {
	j := judge.New(hub.Options{Dir: os.Getenv("HYPHEL_MODELS"), Offline: true})
	go j.Run(context.Background(), nil) // which returns once the model is loaded
	return j
})

// Shared returns the one judge that a package's tests share, with its model as
// [modeltest.JudgeDir] finds it.
func Shared(t testing.TB) *judge.Judge {
	t.Helper()
	modeltest.JudgeDir(t)
	if !shared().Loaded() { // so that no test waits for it against a deadline
		pair := language.Pair{Older: language.Statement{Text: "It is warm"}, Newer: language.Statement{Text: "It is cold"}}
		if _, err := shared().Compare(t.Context(), pair); err != nil {
			t.Fatalf("the judge's model did not load: %v: %s", err, shared().Status().Error)
		}
	}
	return shared()
}
