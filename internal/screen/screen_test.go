package screen_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
)

func TestASecretIsFoundHoweverDeepItIs(t *testing.T) {
	type record struct {
		Notes []map[string]any `json:"notes"`
	}
	err := screen.Check(record{[]map[string]any{{"a": []string{"my password is hunter2plum!"}}}})
	if !errors.Is(err, graph.ErrSecret) || !strings.HasPrefix(err.Error(), "notes:") || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the error is %v", err)
	}
}
