package recall

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/internal/modeltest"
	"github.com/hyphel-memory/hyphel/language/reader/readertest"
	"github.com/hyphel-memory/hyphel/settings"
)

// An exam is a store of our own fixtures, and questions with the text that answers each.
type exam struct {
	*graphtest.Graph
	t       *testing.T
	answers map[string]string
}

// sit returns the questions whose answer is not among the first three, and those that
// have no answer and find something.
func (e exam) sit(from, mode string) (missed, noisy []string) {
	t := e.t
	model := embedder.New(embedder.Options{Hub: hub.Options{Dir: modeltest.Dir(t)}})
	x := &Searcher{Index: index.New(e.Store, model), Embedder: model, Reader: readertest.WithoutModel(t)}
	x.Reranker, x.Deadline = embedder.New(embedder.Options{Reranker: true, Hub: hub.Options{Dir: modeltest.RerankerDir(t)}}), time.Minute
	model.Load(t.Context())
	x.Reranker.Load(t.Context())
	f, err := settings.NewSource(e.Store, func() time.Time { return e.Now }, "UTC").Frame(t.Context(), settings.Call{})
	for n := 1; n > 0 && err == nil; {
		n, err = x.Index.Vectors.EmbedSome(t.Context(), e.User, true, true)
	}
	for question, answer := range e.answers {
		found, recallErr := x.Recall(t.Context(), f, Query{Query: question, Limit: 3, From: from, Mode: mode})
		if err := cmp.Or(err, recallErr); err != nil {
			t.Fatal(err)
		}
		answers := func(r Result) bool {
			return r.Turn != nil && r.Turn.Content == answer || r.Memory != nil && r.Memory.Content == answer
		}
		if answer == "" && len(found.Results) > 0 {
			noisy = append(noisy, question)
		} else if answer != "" && !slices.ContainsFunc(found.Results, answers) {
			missed = append(missed, question)
		}
	}
	return missed, noisy
}

// readExam calls add with each line's text, which may be empty.
func readExam(t *testing.T, path string, add func(g *graphtest.Graph, line string) (stored string)) exam {
	t.Parallel()
	e := exam{graphtest.New(t), t, map[string]string{}}
	file, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(file)) {
		if parts := strings.Split(line, "|"); !strings.HasPrefix(line, "#") {
			stored := add(e.Graph, strings.TrimSpace(parts[0]))
			for _, question := range parts[1:] {
				e.answers[strings.TrimSpace(question)] = stored
			}
		}
	}
	return e
}

// The limits here are what the ranking reaches, and one more for the rounding of another
// processor, so a change that makes it worse fails.

func TestQuestionsInOtherWordsFindTheirFacts(t *testing.T) {
	e := readExam(t, "testdata/facts.txt", func(g *graphtest.Graph, fact string) string {
		if fact != "" {
			g.Add(fact, g.Now)
		}
		return fact
	})
	for _, mode := range []string{"fast", "deep"} {
		if missed, noisy := e.sit("memories", mode); len(missed) > 4 || len(noisy) > 3 {
			t.Errorf("%s: no answer in the first three for %q; results for %q, which have no answer", mode, missed, noisy)
		}
	}
}

func TestQuestionsInOtherWordsFindTheirTurns(t *testing.T) {
	conversation := 0
	e := readExam(t, "testdata/talks.txt", func(g *graphtest.Graph, line string) string {
		speaker, text, said := strings.Cut(line, ": ")
		if !said {
			conversation++
			return ""
		}
		g.Update(func(w graph.Writer) error {
			_, err := graph.Append(w, "", []graph.Turn{{ID: graph.NewID(), SaidAt: g.Now, Conversation: fmt.Sprint(conversation), Role: graph.RoleUser, Speaker: speaker, Content: text}}, g.Now)
			return err
		})
		return text
	})
	for mode, most := range map[string]int{"fast": 2, "deep": 2} {
		if missed, _ := e.sit("turns", mode); len(missed) > most {
			t.Errorf("%s: no answer in the first three for %q", mode, missed)
		}
	}
}

func TestTheRerankerReadsThePartOfALongTextThatHasTheWords(t *testing.T) {
	filler := strings.Repeat("Nothing much happened that day. ", 40)
	for _, text := range []string{filler + "The ferry was late. " + filler, strings.Repeat("é", 900) + " ferry was late"} {
		if got := Passage(text, []string{"ferri", "late"}, passageBytes); !strings.Contains(got, "ferry was late") || len(got) > passageBytes || !utf8.ValidString(got) {
			t.Errorf("got %q", got)
		}
	}
}
