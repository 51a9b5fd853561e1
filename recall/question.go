package recall

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/recall/rank"
)

// Prepare makes a question ready for a search of memories, of turns, or of both. The notice
// says why it has no vector.
func (sr *Searcher) Prepare(ctx context.Context, user string, q *rank.Question, memories, turns bool) (notice string, err error) {
	if turns {
		if err := sr.Index.Read(ctx, user, func(c *index.Catalog, _ graph.Reader) error { rank.FindSpeakers(c, q); return nil }); err != nil {
			return "", err
		}
	}
	return sr.embedQuestion(ctx, user, q, memories, turns), nil
}

// embedQuestion gives a question its vector, or says why it has none.
func (sr *Searcher) embedQuestion(ctx context.Context, user string, q *rank.Question, memories, turns bool) (notice string) {
	const without = "searched by keywords, entities and time only, since "
	waiting, cancel := context.WithTimeout(ctx, index.EmbedWait)
	defer cancel()
	model := sr.Embedder.Await(waiting)
	switch {
	case model == nil:
		return without + "the embedding model is " + sr.Embedder.Status().State + "; the server's status says more"
	case model.Failing():
		return without + "the embedding model is failing"
	case !q.HasTopic() || !model.Understands(q.Topic) || len(q.Terms) > 0 && q.SmallTalk:
		return ""
	}
	sr.Index.Vectors.FinishShortQueue(ctx, user, memories, turns)
	embedding, cancel := context.WithTimeout(ctx, index.EmbedWait)
	defer cancel()
	defer sr.Index.Vectors.Prioritize()()
	var err error
	if memories {
		q.Vector, err = model.EmbedQuery(embedding, q.Topic)
	}
	if q.SpokenVector = q.Vector; err == nil && turns && (!memories || q.SpokenTopic != q.Topic) {
		q.SpokenVector, err = model.EmbedQuery(embedding, q.SpokenTopic)
	}
	if q.Baseline = model.Baseline; err != nil {
		return without + "the embedding model is failing"
	}
	return ""
}
