package api_test

import (
	"strings"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/api/apitest"
)

func wantNotice(t *testing.T, found apitest.Reply, words string) {
	t.Helper()
	if notices := found.Text("notices"); !strings.Contains(notices, words) || words == "" && notices != "" {
		t.Errorf("the notices are %q, want %q", notices, words)
	}
}

func TestADeepRecallReranksOrSaysWhyNot(t *testing.T) {
	s := start(t, apitest.RealReranker(t))
	question, deep := "Who does Marta report to?", J{"mode": "deep", "explain": true}
	answer, echo := s.Remember("Marta's manager is Olu, who runs the platform group"), s.Remember("Nobody knows who to report Marta's broken chair to")
	s.Remember("Refunds take five working days", J{"user": "shared"})
	s.Settle()
	s.OK("GET /v1/status").Want("reranker.state", "ready")
	fast := s.Recall(question, J{"explain": true})
	fast.Want("results.0.explain.rerank", 0).WantSet(recalled, answer, echo)

	for _, found := range []apitest.Reply{s.Recall(question, deep), s.Recall("How long does a refund take?", deep)} {
		if wantNotice(t, found, ""); found.Number("results.0.explain.rerank") < 0.1 {
			t.Errorf("the reranker added nothing to %s", found.Text("results.0.memory.content"))
		}
	}
	s.Recall("zxqv plorb", deep).Want("results.#", 0)
	wantNotice(t, s.Recall("Wem berichtet Marta eigentlich normalerweise?", deep), "language")

	s.Restart(func(o *api.Options) { o.RerankTimeout = time.Nanosecond })
	s.Settle()
	late := s.Recall(question, deep)
	wantNotice(t, late, "did not finish within 1ns")
	late.Want("results.*.score", fast.Number("results.0.score"), fast.Number("results.1.score"))

	s.Restart(func(o *api.Options) { o.Reranker, o.RerankTimeout = "none", 0 })
	wantNotice(t, s.Recall(question, deep), "reranker is unavailable")
}
