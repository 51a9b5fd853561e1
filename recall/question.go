package recall

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall/pattern"
	"github.com/hyphel-memory/hyphel/recall/rank"
)

// longestFollowed is the most bytes of a question whose relations are read.
const longestFollowed = 400

// Prepare makes a question ready for a search of memories, of turns, or of both. The notice
// says why it has no vector.
func (sr *Searcher) Prepare(ctx context.Context, user string, q *rank.Question, memories, turns bool) (notice string, err error) {
	var types map[string]string
	leads := memories && !q.Direct && len(q.Text) <= longestFollowed
	err = sr.Index.Read(ctx, user, func(c *index.Catalog, _ graph.Reader) error {
		if turns {
			rank.FindSpeakers(c, q)
		}
		if leads {
			types, leads = c.LeadsIn(q.Words)
			leads = leads || q.Answering
		}
		return nil
	})
	if err != nil {
		return "", err
	}
	var reading errgroup.Group
	if leads {
		reading.Go(func() error { return sr.readClaims(ctx, q, types) })
	}
	notice = sr.embedQuestion(ctx, user, q, memories, turns)
	return notice, reading.Wait()
}

// readClaims gives a question the relations that it goes through. types has those of the names in it that are known.
func (sr *Searcher) readClaims(ctx context.Context, q *rank.Question, types map[string]string) error {
	read, err := sr.Reader.Read(ctx, q.Text, language.Context{Form: language.Pattern, Known: func(name string) (string, bool) {
		typ, known := types[graph.NameKey(name)]
		return typ, known
	}})
	if err != nil {
		return err
	}
	if q.Claims = read[0].Relations; !language.FirstPerson(q.Text) && !sentence.IsQuestion(q.Text) { // bare keywords are not about the speaker
		q.Claims = slices.DeleteFunc(q.Claims, func(c language.Claim) bool { return c.From.Kind == language.Speaker || c.To.Kind == language.Speaker })
	}
	return nil
}

// Follow gives a question its trail in a catalog, through waiting proposals too if they may be quoted.
func Follow(c *index.Catalog, r graph.Reader, s *index.Matcher, q *rank.Question, quotes bool) (err error) {
	if q.Trail = (pattern.Trail{}); len(q.Claims) > 0 {
		q.Trail, err = pattern.Follow(c.Network(r, s, quotes), q.Claims)
	}
	return err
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
