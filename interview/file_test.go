package interview

import (
	"errors"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
)

func FuzzParse(f *testing.F) {
	f.Add([]byte("# Work\n- What do you do?\n2. Where?\n"))
	f.Add([]byte("```yaml\nTitle: Work\nquestions:\n\t- &q Where?\n\t- {id: 2, text: *q, memory: 'In {answer}', 1: .nan}\n```"))
	f.Add([]byte(`["Who?", {"Text": "Why?", "list": true}]`))
	f.Add([]byte("\xff\xfeW\x00?\x00"))
	f.Fuzz(func(t *testing.T, file []byte) {
		s, err := Parse("mine.txt", file)
		if err == nil {
			_, err = s.complete()
		}
		if err != nil && !errors.Is(err, graph.ErrInvalid) && !errors.Is(err, graph.ErrSecret) {
			t.Errorf("the error is not the file's: %v", err)
		}
	})
}
