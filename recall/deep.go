package recall

import (
	"context"
	"errors"
	"math/bits"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	// DefaultDeadline is how long a deep recall gives the reranker.
	DefaultDeadline = 3 * time.Second

	// How many of the fast ranking's best the reranker reads, and how much of each.
	turnPool, memoryPool = 50, 30
	passageBytes         = 500
	pairTokens           = 160

	// lowestLogit is about what the reranker gives a text that has nothing to do with a question.
	lowestLogit = -11.5
)

// logits are the reranker's scores, by the id of a memory or a turn.
type logits map[string]float32

// above says how far a record is above the lowest, or 0 if it was not read.
func (l logits) above(id string) float32 {
	if logit, read := l[id]; read {
		return max(0, logit-lowestLogit)
	}
	return 0
}

// rerank has the reranker read the best of a fast ranking, so that the search which
// follows has its scores as one more signal. If it cannot, it says why.
func (x *Index) rerank(ctx context.Context, f settings.Frame, q Query, asked *question) (notice string, err error) {
	const instead = "this is the fast ranking, since the reranker "
	if len(asked.terms) == 0 || f.Cognitive.On() && q.wantsMemories() {
		return "", nil // which rank by time, and by the profile's weights
	}
	if x.Reranker == nil {
		return instead + "is turned off", nil
	}
	limited, cancel := context.WithTimeout(ctx, x.Deadline)
	defer cancel()
	model := x.Reranker.Await(limited)
	if model == nil {
		return instead + "is " + x.Reranker.Status().State + "; the server's status says more", nil
	}
	if !reads(model, asked.text) {
		return instead + "does not know the question's language", nil
	}
	ids, passages, err := x.pool(ctx, f, q, *asked)
	if common, exists, sharedErr := x.sharedFrame(ctx, f); err == nil && exists && q.wantsMemories() {
		more, theirs, poolErr := x.pool(ctx, common, q.ofShared(), *asked)
		ids, passages, err = append(ids, more...), append(passages, theirs...), errors.Join(sharedErr, poolErr)
	}
	if err != nil {
		return "", err
	}
	scores, err := model.Score(limited, asked.text, passages, pairTokens)
	if limited.Err() != nil && err != nil {
		return instead + "did not finish within " + x.Deadline.String(), ctx.Err()
	} else if err != nil {
		return instead + "failed: " + err.Error(), nil
	}
	asked.logits = logits{}
	for i, id := range ids {
		asked.logits[id] = scores[i]
	}
	return "", nil
}

// reads reports whether a model has most of a text's plain words whole in its vocabulary.
func reads(model *embedder.Model, text string) bool {
	plain := slices.DeleteFunc(word.FindAllString(text, 40), func(w string) bool { return len(w) < 3 || strings.ContainsAny(w, "0123456789'’") })
	known := 0
	for _, w := range plain {
		known += int(truth(model.Pieces(w) == 1))
	}
	return len(plain) < 3 && model.Understands(text) || 5*known >= 2*len(plain) && known > 0
}

// pool returns the records that are worth the reranker's time, and what it is to read of each.
func (x *Index) pool(ctx context.Context, f settings.Frame, q Query, asked question) (ids, passages []string, err error) {
	asked.pooling = true
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		s, err := c.sieveFor(r, f, q, &asked)
		if err == nil && q.wantsMemories() {
			for _, h := range c.rankMemories(&asked, &s, memoryPool) {
				m, found, err := loadVersion(r, h.entry.id, h.version)
				if err != nil {
					return err
				} else if found {
					ids, passages = append(ids, m.ID), append(passages, passage(m.Content, asked.terms))
				}
			}
		}
		if err == nil && q.wantsTurns() {
			for _, h := range c.rankTurns(&asked, c.turnSieve(&s, q.Conversation), turnPool) {
				t, found, err := graph.Lookup(r.Turn(c.turnOf[h.doc].id))
				if err != nil {
					return err
				}
				text := passage(t.Content, asked.spokenTerms)
				if t.Speaker != "" && len(asked.speakers) > 0 {
					text = inThirdPerson(text, t.Speaker)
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

// passage returns the run of a long text's sentences that has the most of some terms,
// and of those that tie, the first.
func passage(text string, wanted []string) string {
	if len(text) <= passageBytes {
		return text
	}
	type piece struct {
		start, end int
		held       uint64 // a bit for each of the first wanted terms
	}
	var pieces []piece
	var stems terms.Stems
	text = text[:min(len(text), 64<<10)]
	for start := 0; start < len(text); {
		p := piece{start: start, end: start + sentenceLength(text[start:])}
		for _, term := range stems.Of(text[p.start:p.end]) {
			if i := slices.Index(wanted, term); i >= 0 {
				p.held |= 1 << i
			}
		}
		pieces, start = append(pieces, p), p.end
	}
	best, most := "", -1
	for i, run := range pieces {
		for _, next := range pieces[i+1:] {
			if next.end-run.start > passageBytes {
				break
			}
			run.end, run.held = next.end, run.held|next.held
		}
		if n := bits.OnesCount64(run.held); n > most {
			best, most = text[run.start:run.end], n
		}
	}
	return strings.ToValidUTF8(best, "")
}

// sentenceLength counts the bytes of a text's first sentence or line, but at most a passage's.
func sentenceLength(text string) int {
	for i := 1; i < min(len(text), passageBytes); i++ {
		if text[i] == '\n' || text[i] == ' ' && (strings.IndexByte(".!?", text[i-1]) >= 0 || i > passageBytes-50) {
			return i + 1
		}
	}
	return min(len(text), passageBytes)
}
