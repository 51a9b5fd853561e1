package rank

import (
	"slices"

	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/recall/pattern"
)

// What states a question's last step comes just before the best other hit, and the steps that lead there just after.
const (
	AnswerShare = 1.1
	StepShare   = 0.9
	// TrailEvidence stands in for the best hit's if that is less.
	TrailEvidence = 0.5
)

// withTrail adds the memories that state the relations which a question goes through.
func withTrail(c *index.Catalog, hits []Hit, t pattern.Trail, s *index.Matcher, score func(index.Pick) Hit) []Hit {
	var best float32
	for _, h := range hits {
		best = max(best, h.Evidence())
	}
	if len(t.Answers) > 0 {
		best = max(best, TrailEvidence)
	}
	// With no relation for an answer, it is the best hit that has a word of the question and is about whom that means.
	if at := slices.IndexFunc(hits, func(h Hit) bool {
		return h.Keywords > 0 && !slices.Contains(t.Steps, index.Source{Memory: h.Entry.ID}) &&
			slices.ContainsFunc(h.Version().Entities, func(e *index.EntityEntry) bool { return slices.Contains(t.Reached, e.Root()) })
	}); at >= 0 {
		hits[at] = lifted(hits[at], AnswerShare*best)
	}
	for i, source := range slices.Concat(t.Answers, t.Steps) {
		e, share := c.Memories[source.Memory], float32(StepShare)
		if e == nil {
			continue
		}
		p, ok := s.Match(e)
		if !ok {
			continue
		}
		at := slices.IndexFunc(hits, func(h Hit) bool { return h.Entry == e })
		if at < 0 {
			at, hits = len(hits), append(hits, score(p))
		}
		if i < len(t.Answers) {
			share = AnswerShare
		}
		hits[at] = lifted(hits[at], share*best)
	}
	return hits
}

func lifted(h Hit, evidence float32) Hit {
	h.Activation += max(0, evidence-h.Evidence())
	return h.Scored()
}
