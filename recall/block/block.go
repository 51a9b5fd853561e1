// Package block builds the context block: what an assistant is told for a message, within a budget of characters.
package block

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/quote"
	"github.com/hyphel-memory/hyphel/recall/rank"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Builder builds context blocks. It is safe for concurrent use.
type Builder struct{ searcher *recall.Searcher }

// NewBuilder returns a Builder that ranks as a searcher does.
func NewBuilder(searcher *recall.Searcher) *Builder { return &Builder{searcher} }

// Build builds the block for a message. It holds active memories, and after them
// what was said on the matter, as far as package audience allows.
func (bd *Builder) Build(ctx context.Context, f settings.Frame, p recall.Prompt) (recall.Context, error) {
	out := recall.Context{Trace: []recall.Choice{}}
	if len(p.Message) > graph.MaxTurnBytes {
		return out, graph.CheckText("message", p.Message, graph.MaxTurnBytes)
	}
	if !f.MemoryEnabled {
		out.Notices = []string{"memory is turned off"}
		return out, nil
	}
	asked, err := rank.ReadQuestion(ctx, bd.searcher.Reader, fence.WithoutEchoes(p.Message), f.Now)
	if err == nil && asked.SmallTalk {
		asked, err = rank.ReadQuestion(ctx, bd.searcher.Reader, "", f.Now)
	}
	if err != nil {
		return out, err
	}
	asked.Incidental = true
	if notice, err := bd.searcher.Prepare(ctx, f.User, &asked, true, *f.Quotes); err != nil {
		return out, err
	} else if notice != "" {
		out.Notices = append(out.Notices, notice)
	}
	defer bd.searcher.Index.Vectors.Prioritize()()
	b, filled, err := bd.share(ctx, f, p, &asked)
	out.Text, out.Trace, out.Waiting, out.Hints, out.Mechanisms = b.text(), b.trace, filled.Waiting, filled.Hints, filled.Mechanisms
	if err == nil && !p.Preview {
		bd.searcher.Uses.RecordSoon(ctx, f, b.trace, out.Mechanisms)
	}
	return out, err
}

// fill fills a block from one user's records, and returns what a context has besides its block.
func (bd *Builder) fill(ctx context.Context, f settings.Frame, p recall.Prompt, asked *rank.Question, b *draft) (out recall.Context, err error) {
	err = bd.searcher.Index.Read(ctx, f.User, func(c *index.Catalog, r graph.Reader) error {
		s, err := c.Matcher(r, f, index.Filter{})
		if err != nil {
			return err
		}
		s.Reader, s.Applying, out.Waiting = s.Reader.For(audience.Prompting), true, len(c.Proposals)
		if err := recall.Follow(c, r, &s, asked, *f.Quotes && !b.shared); err != nil {
			return err
		}
		ranker, err := bd.searcher.RankerFor(c, r, f, p.Conversation)
		if err != nil {
			return err
		}
		ch := &chooser{Catalog: c, ranker: ranker, reader: r, frame: f, matcher: &s, block: b, seen: map[string]bool{}, hits: map[string]rank.Hit{}, explain: p.Explain, dated: asked.AsksWhen}
		if err := ch.fill(asked); err != nil {
			return err
		}
		out.Hints, out.Mechanisms, err = ranker.Finish(r, ch.chosen)
		// Small talk reads as blank, and gets no more than identity and pins.
		if err != nil || b.shared || asked.Blank && strings.TrimSpace(p.Message) != "" {
			return err
		}
		quotes, err := quote.Choose(c, r, f, quote.Request{
			Question: asked, Conversation: p.Conversation, Texts: append(slices.Clip(p.History), p.Message), Memories: ch.contents,
			Room: b.quoteRoom(), Most: quote.Pool, Explain: p.Explain,
		})
		b.addQuotes(quotes, f.Now.Location())
		return err
	})
	return out, err
}
