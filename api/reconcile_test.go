package api_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/hyphel-memory/hyphel/api/apitest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
)

// behindItsBack stops the server, writes to its store, and starts it again.
func behindItsBack(t *testing.T, s *apitest.Server, write func(graph.Writer) error) {
	t.Helper()
	s.Stop()
	store, err := badgerstore.Open(filepath.Join(s.Data, "store"))
	if err != nil {
		t.Fatal(err)
	}
	if err := store.Update(t.Context(), "me", write); err != nil {
		t.Error(err)
	}
	if err := store.Close(); err != nil {
		t.Fatal(err)
	}
	s.Restart()
}

// addUncompared stores a memory as an import does, with nothing compared.
func addUncompared(w graph.Writer, s *apitest.Server, content string, daysAgo int, source graph.Source) (graph.Memory, error) {
	m, _, err := graph.Add(w, graph.Draft{Memory: graph.Memory{
		Content: content, Layer: graph.LayerFacts, Category: graph.CategoryFact, Trace: graph.Semantic,
		Source: source, SaidAt: s.Now().AddDate(0, 0, -daysAgo),
	}}, s.Now())
	return m, err
}

func TestReconcilingFindsWhatConversationsDisagreeAndAgreeOn(t *testing.T) {
	s := start(t)
	ids := map[string]string{}
	behindItsBack(t, s, func(w graph.Writer) error {
		for i, content := range []string{inPorto, "I drive a Skoda", "Ana works at Acme", inOslo, "I drive a Honda", "Ana works for Acme"} {
			m, err := addUncompared(w, s, content, 100-i, graph.Source{Kind: graph.FromInference, Conversation: fmt.Sprint("talk-", i)})
			if ids[content] = m.ID; err != nil {
				return err
			}
		}
		return nil
	})
	job := s.OK("POST /v1/maintenance/reconcile")
	job.Want("state", "done")

	s.OK("GET /v1/memories?lifecycle=superseded").Want(remembered, inPorto)
	s.OK("GET /v1/conflicts").WantSet("conflicts.*.memories.*.content", "I drive a Skoda", "I drive a Honda")
	if agreed := s.OK("GET /v1/memories/" + ids["Ana works at Acme"]).Number("confidence"); agreed <= graph.FromInference.Confidence() {
		t.Errorf("what two conversations agree on has the confidence %v", agreed)
	}
	s.OK("POST /v1/maintenance/reconcile").Want("result.compared", 5).Want("result.supersedes").Want("result.contradicts").Want("result.supports")
}

func TestEachIndependentSourceRaisesConfidence(t *testing.T) {
	s := start(t)
	by := func(agent string) J { return J{"agent": agent, "source": J{"kind": "agent"}} }
	m := s.Remember("Ana works at Acme", by("scout"))
	s.Remember("Ana works at Acme", by("scout")).Want("id", m).Want("confidence", 0.5)
	repeated := s.Remember("Ana works at Acme", by("clerk")).Want("id", m).Number("confidence")
	s.Advance(fortnight)
	s.Remember("Ana works for Acme", by("judge"))
	if reworded := s.OK("GET " + at(m)).Number("confidence"); repeated <= 0.5 || reworded <= repeated {
		t.Errorf("confidence went from 0.5 to %v with a second witness, and to %v with a third", repeated, reworded)
	}
}

func TestComparisonsThatACrashLeftAreMadeAtStart(t *testing.T) {
	s := start(t)
	const pairs = 20 // more than a read would work through by itself
	places := strings.Fields("bakery library pool gym museum bridge tunnel pharmacy cinema market school harbour airport zoo theatre canteen garage park bank clinic")
	behindItsBack(t, s, func(w graph.Writer) error {
		for i := range 2 * pairs {
			m, err := addUncompared(w, s, fmt.Sprintf("The %s is %s", places[i/2], []string{"open", "now closed"}[i%2]), 50-i, graph.Source{Kind: graph.FromUser})
			if err == nil {
				err = graph.ItemKind[J]("uncompared").Put(w, m.ID, J{"memory": m.ID, "version": m.Version}, m.ID)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
	s.Settle()
	if got := len(s.OK("GET /v1/memories?lifecycle=superseded").All(listed)); got < pairs*3/4 { // the judge may doubt a few
		t.Errorf("%d of %d changes were noticed", got, pairs)
	}
}

func TestWhatWasComparedWithNoModelIsComparedAgainWithOne(t *testing.T) {
	s := start(t)
	s.Remember("The sofa is broken", saidAt(january))
	s.Remember("Our couch has been repaired", saidAt(may))
	s.OK("GET /v1/links").Want("links")
	s.Restart(apitest.RealModel(t))
	apitest.Await(t, "the link", func() bool { return s.OK("GET /v1/links").Text("links.#") == "1" })
}

func TestReembeddingReplacesEveryVector(t *testing.T) {
	s := start(t, apitest.FakeModel(t, "fake-64"))
	m := s.Remember("The ferry runs at dawn")
	s.OK("POST /v1/conversations/c/turns", J{"learn": false, "turns": []J{{"role": "user", "content": "The lichen is slow"}}})
	s.Settle()
	var good []byte
	behindItsBack(t, s, func(w graph.Writer) error {
		vectors, err := w.Vectors(m.ID())
		if err != nil {
			return err
		}
		good = slices.Clone(vectors[0].Values)
		slices.Reverse(vectors[0].Values[4:]) // as if the model had changed under its name
		return w.PutVector(m.ID(), vectors[0])
	})
	s.OK("POST /v1/maintenance/reembed").Want("state", "done").Want("result.embedded", 2)
	behindItsBack(t, s, func(w graph.Writer) error {
		vectors, err := w.Vectors(m.ID())
		if len(vectors) != 1 || !slices.Equal(vectors[0].Values, good) {
			t.Errorf("the memory has %d vectors, or still the wrong one", len(vectors))
		}
		return err
	})
}

func TestReembeddingWithNoModelFailsVisibly(t *testing.T) {
	s := start(t)
	s.Remember("The ferry runs at dawn")
	wantHolds(t, s.OK("POST /v1/maintenance/reembed").Text("error"), "embedding model")
	s.OK("GET /v1/jobs").Want("jobs.*.job", "reembed")
}
