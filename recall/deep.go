package recall

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	// DefaultDeadline is how long a deep recall gives the reranker.
	DefaultDeadline = 3 * time.Second

	// How many of the fast ranking's best the reranker reads, and how much of each.
	memoryPool   = 30
	passageBytes = 500
	pairTokens   = 160
)

// rerank has the reranker read the best of a fast ranking, so that the search which
// follows has its scores as one more signal. If it cannot, it says why.
func (sr *Searcher) rerank(ctx context.Context, f settings.Frame, q Query, asked *rank.Question) (notice string, err error) {
	const instead = "this is the fast ranking, since the reranker "
	if len(asked.Terms) == 0 || f.Cognitive.On() && q.wantsMemories() {
		return "", nil // which rank by time, and by the profile's weights
	}
	if sr.Reranker == nil {
		return instead + "is turned off", nil
	}
	limited, cancel := context.WithTimeout(ctx, sr.Deadline)
	defer cancel()
	model := sr.Reranker.Await(limited)
	if model == nil {
		return instead + "is " + sr.Reranker.Status().State + "; the server's status says more", nil
	}
	if !reads(model, asked.Text) {
		return instead + "does not know the question's language", nil
	}
	ids, passages, err := sr.pool(ctx, f, q, *asked)
	if common, exists, sharedErr := sr.SharedFrame(ctx, f); err == nil && exists && q.wantsMemories() {
		more, theirs, poolErr := sr.pool(ctx, common, q.ofShared(), *asked)
		ids, passages, err = append(ids, more...), append(passages, theirs...), errors.Join(sharedErr, poolErr)
	}
	if err != nil {
		return "", err
	}
	scores, err := model.Score(limited, asked.Text, passages, pairTokens)
	if limited.Err() != nil && err != nil {
		return instead + "did not finish within " + sr.Deadline.String(), ctx.Err()
	} else if err != nil {
		return instead + "failed: " + err.Error(), nil
	}
	asked.Logits = rank.Logits{}
	for i, id := range ids {
		asked.Logits[id] = scores[i]
	}
	return "", nil
}

// reads reports whether a model has most of a text's plain words whole in its vocabulary.
func reads(model *embedder.Model, text string) bool {
	plain := slices.DeleteFunc(plainWord.FindAllString(text, 40), func(w string) bool { return len(w) < 3 || strings.ContainsAny(w, "0123456789'’") })
	known := 0
	for _, w := range plain {
		known += int(num.Bool(model.Pieces(w) == 1))
	}
	return len(plain) < 3 && model.Understands(text) || 5*known >= 2*len(plain) && known > 0
}

// pool returns the records that are worth the reranker's time, and what it is to read of each.
func (sr *Searcher) pool(ctx context.Context, f settings.Frame, q Query, asked rank.Question) (ids, passages []string, err error) {
	asked.Pooling = true
	err = sr.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		s, err := matcherFor(c, r, f, q, &asked)
		if err == nil && q.wantsMemories() {
			for _, h := range rank.Memories(c, &asked, &s, memoryPool) {
				m, found, err := index.LoadVersion(r, h.Entry.ID, h.Number)
				if err != nil {
					return err
				} else if found {
					ids, passages = append(ids, m.ID), append(passages, Passage(m.Content, asked.Terms, passageBytes))
				}
			}
		}
		if err == nil && q.wantsTurns() {
			for _, h := range rank.Turns(c, &asked, c.TurnMatcher(&s, q.Conversation), rank.TurnPool) {
				t, found, err := graph.Lookup(r.Turn(c.TurnOf[h.Doc].ID))
				if err != nil {
					return err
				}
				text := Passage(t.Content, asked.SpokenTerms, passageBytes)
				if t.Speaker != "" && len(asked.Speakers) > 0 {
					text = language.InThirdPerson(text, t.Speaker)
				}
				if found {
					ids, passages = append(ids, t.ID), append(passages, text)
				}
			}
		}
		return err
	})
	return ids, passages, err
}

var plainWord = lazy.Compile(`[\pL\pN]+(?:['’]\pL+)?`)
