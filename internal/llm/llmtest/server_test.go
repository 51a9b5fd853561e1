package llmtest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/llm/llmtest"
)

func TestScriptComesBeforeTheFallback(t *testing.T) {
	s := llmtest.New(t)
	ask := func() (llm.Reply, error) {
		return llm.Client{URL: s.URL}.Chat(t.Context(), llm.Request{Messages: []llm.Message{{Role: "user", Content: "echo"}}}, nil)
	}
	if _, err := ask(); err == nil || !strings.Contains(err.Error(), "no step left") {
		t.Errorf("with no script: %v", err)
	}
	s.Respond(func(r llm.Request) llmtest.Step { return llmtest.Step{Text: r.Messages[0].Content} })
	s.Script(llmtest.Step{Text: "one"}, llmtest.Step{Text: "two"})
	for _, want := range []string{"one", "two", "echo"} {
		if reply, err := ask(); err != nil || reply.Content != want {
			t.Errorf("reply = %q, %v; want %q", reply.Content, err, want)
		}
	}
}

func TestVectorsDependOnWordsAndModel(t *testing.T) {
	s := llmtest.New(t)
	embed := func(model, text string) []float32 {
		vectors, err := llm.Client{URL: s.URL, Model: model}.Embed(t.Context(), []string{text})
		if err != nil {
			t.Fatal(err)
		}
		return vectors[0]
	}
	if plain, sized := len(embed("fake", "")), len(embed("fake-768", "tea")); plain != 64 || sized != 768 {
		t.Errorf("sizes = %d and %d", plain, sized)
	}
	tea := embed("fake", "green tea")
	if !slices.Equal(tea, embed("fake", "Tea, green!")) {
		t.Error("the same words gave another vector")
	}
	if slices.Equal(tea, embed("fake", "loud jazz")) || slices.Equal(tea, embed("other", "green tea")) {
		t.Error("other words, or another model, gave the same vector")
	}
}
