package recall

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// No kind of memory below identity and pins may crowd out the next.
const (
	mostReminders = 10
	mostErrors    = 5
	mostRelevant  = 20
)

// A Prompt asks for the context of a message.
type Prompt struct {
	Message      string `json:"message,omitempty" jsonschema_description:"What the user said. Without it, the block has what is always in it."`
	MaxChars     int    `json:"max_chars,omitempty" jsonschema:"minimum=1,maximum=1000000" jsonschema_description:"The default is the context_chars setting, 4,000."`
	Conversation string `json:"conversation,omitempty" jsonschema_description:"The asking one, whose recent turns are not quoted. A cognitive profile takes its working memory."`
	Explain      bool   `json:"explain,omitempty" jsonschema_description:"Give the parts of each score."`
	Preview      bool   `json:"preview,omitempty" jsonschema_description:"Count nothing as recalled or reminded."`

	// History, if set, is all that the model has of its conversation, which is not quoted to it.
	History []string `json:"-"`
}

// A Context is what an assistant should know for a message.
type Context struct {
	Text    string   `json:"text" jsonschema_description:"A block for a system prompt. Empty while memory is off."`
	Trace   []Choice `json:"trace"`
	Notices []string `json:"notices,omitempty"`
	Waiting int      `json:"waiting,omitempty" jsonschema_description:"How many proposals wait for the owner, in all projects."`

	Hints      []Hint   `json:"hints,omitempty" jsonschema_description:"Under a cognitive profile, the near misses. They are not in the text."`
	Mechanisms []Effect `json:"mechanisms,omitempty"`
}

// WaitingInWords tells the owner, in one line, that proposals wait. It is empty if none does.
func (c Context) WaitingInWords() string {
	switch c.Waiting {
	case 0:
		return ""
	case 1:
		return "1 proposed memory waits in Hyphel's inbox. To review it, run: hyphel inbox"
	}
	return fmt.Sprintf("%d proposed memories wait in Hyphel's inbox. To review them, run: hyphel inbox", c.Waiting)
}

// Context builds the block for a message. It holds active memories, and after them
// what was said on the matter, as far as package audience allows.
func (x *Index) Context(ctx context.Context, f settings.Frame, p Prompt) (Context, error) {
	out := Context{Trace: []Choice{}}
	if len(p.Message) > graph.MaxTurnBytes {
		return out, graph.CheckText("message", p.Message, graph.MaxTurnBytes)
	}
	if !f.MemoryEnabled {
		out.Notices = []string{"memory is turned off"}
		return out, nil
	}
	asked := readQuestion(WithoutEchoes(p.Message), f.Now)
	if asked.smallTalk() {
		asked = readQuestion("", f.Now)
	}
	asked.inPassing = true
	if notice, err := x.prepare(ctx, f.User, &asked, true, *f.Quotes); err != nil {
		return out, err
	} else if notice != "" {
		out.Notices = append(out.Notices, notice)
	}
	defer x.priority.query()()
	b, filled, err := x.share(ctx, f, p, &asked)
	out.Text, out.Trace, out.Waiting, out.Hints, out.Mechanisms = b.text(), b.trace, filled.Waiting, filled.Hints, filled.Mechanisms
	if err == nil && !p.Preview {
		x.recordUseSoon(ctx, f, b.trace, out.Mechanisms)
	}
	return out, err
}

// fill fills a block from one user's records, and returns what a context has besides its block.
func (x *Index) fill(ctx context.Context, f settings.Frame, p Prompt, asked *question, b *block) (out Context, err error) {
	err = x.read(ctx, f.User, func(c *catalog, r graph.Reader) error {
		s, err := c.sieve(r, f, Filter{})
		if err != nil {
			return err
		}
		s.reader, out.Waiting = s.reader.For(audience.Prompting), len(c.proposals)
		m, err := x.mindFor(c, r, f, p.Conversation)
		ch := &chooser{catalog: c, mind: m, reader: r, frame: f, sieve: &s, block: b, seen: map[string]bool{}, hits: map[string]hit{}, explain: p.Explain, dated: asked.asksWhen}
		if err = cmp.Or(err, ch.fill(asked)); err == nil && m != nil {
			m.recalled(ch.chosen)
			out.Hints, err = m.hints(r, ch.chosen)
			out.Mechanisms = m.effects
		}
		// Small talk reads as blank, and gets no more than identity and pins.
		if err != nil || b.shared || asked.blank && strings.TrimSpace(p.Message) != "" {
			return err
		}
		quotes, err := c.quotes(r, f, quoting{
			question: asked, conversation: p.Conversation, texts: append(slices.Clip(p.History), p.Message), memories: ch.contents,
			room: b.quoteRoom(), most: quotePool, explain: p.Explain,
		})
		b.addQuotes(quotes, f.Now.Location())
		return err
	})
	return out, err
}

// A chooser fills a block from a catalog.
type chooser struct {
	*catalog
	reader   graph.Reader
	frame    settings.Frame
	sieve    *sieve
	block    *block
	seen     map[string]bool
	hits     map[string]hit
	explain  bool
	mind     *mind // nil without a cognitive profile
	chosen   []pick
	contents []string // of those
	dated    bool     // the message asks when
}

func (ch *chooser) fill(asked *question) error {
	var relevant, identity, pinned, errs, pressing []pick
	var hits []hit
	switch {
	case asked.blank:
	case ch.mind != nil:
		hits = ch.mind.rank(asked, ch.sieve, mostRelevant)
	default:
		hits = ch.rankMemories(asked, ch.sieve, 2*mostRelevant)
	}
	for _, h := range hits {
		relevant, ch.hits[h.entry.id] = append(relevant, h.pick), h
	}
	for e := range ch.standing {
		p, ok := ch.sieve.pick(e)
		switch v := e.current(); {
		case !ok:
		case v.layer == graph.LayerIdentity:
			identity = append(identity, p)
		case v.pinned:
			pinned = append(pinned, p)
		case v.category == graph.CategoryError:
			errs = append(errs, p)
		}
	}
	// Identity and pins keep one order, so that a model's prompt cache holds.
	for _, list := range [][]pick{identity, pinned} {
		slices.SortFunc(list, func(a, b pick) int {
			return cmp.Or(cmp.Compare(b.state().importance, a.state().importance), strings.Compare(a.entry.id, b.entry.id))
		})
	}
	slices.SortFunc(errs, func(a, b pick) int {
		return cmp.Or(cmp.Compare(ch.hits[b.entry.id].score, ch.hits[a.entry.id].score), cmp.Compare(b.state().since, a.state().since), strings.Compare(b.entry.id, a.entry.id))
	})
	reminders, err := ch.pressing(ch.reader, ch.frame, ch.sieve)
	for _, r := range reminders {
		pressing = append(pressing, ch.memories[r.ID].latest())
	}
	err = cmp.Or(err, ch.choose(AsIdentity, identity, len(identity)), ch.choose(AsPinned, pinned, len(pinned)))
	if ch.block.shared {
		pressing = nil // nobody could mark them as brought up
	} else {
		ch.block.write(nowLine(ch.frame))
	}
	if ch.mind != nil {
		ch.block.write(workingLines(ch.mind.WorkingMemory))
	}
	err = cmp.Or(err, ch.choose(AsReminder, pressing, mostReminders), ch.choose(AsError, errs, mostErrors), ch.choose(AsRelevant, relevant, mostRelevant))
	if ch.mind == nil {
		return err
	}
	// What found no room has lost too.
	ch.mind.others = append(slices.DeleteFunc(hits, func(h hit) bool { return slices.Contains(ch.chosen, h.pick) }), ch.mind.others...)
	if stray, came := ch.mind.stray(ch.sieve.now); came {
		err = cmp.Or(err, ch.choose(AsInvoluntary, []pick{stray.pick}, 1))
	}
	return err
}

// choose adds memories while there is room. One that is in an open conflict
// comes with the other side, or not at all.
func (ch *chooser) choose(reason Reason, picks []pick, most int) error {
	for _, p := range picks {
		if ch.seen[p.entry.id] || reason == AsRelevant && ch.restated(p.entry.id) {
			continue
		}
		if most--; most < 0 {
			break
		}
		sides := ch.sides(p)
		views, err := describePicks(ch.reader, ch.frame, sides...)
		if err != nil {
			return err
		}
		views = slices.DeleteFunc(views, func(m Memory) bool { return !ch.restricted.ShowsInContext(m.Memory) })
		var lines strings.Builder
		for _, m := range views {
			if ch.mind != nil && m.ID == p.entry.id {
				if gist, faded := ch.mind.gist(p, m, ch.sieve.now); faded {
					m.Content = "Gist: " + gist
				}
			}
			lines.WriteString(line(m, len(ch.rivals(m.ID)) > 0, ch.dated && reason == AsRelevant, ch.frame.Now))
		}
		fits := len(views) > 0 && ch.block.add(reason, lines.String())
		if fits {
			ch.chosen = append(ch.chosen, sides...)
		}
		for _, m := range views {
			choice := Choice{m.ID, m.Title, reason, m.Recall.Strength, rounded(ch.hits[m.ID].score), !fits, false, nil, nil}
			if fits {
				ch.contents = append(ch.contents, m.Content)
			}
			if h, scored := ch.hits[m.ID]; scored && ch.explain {
				choice.Explain = h.explain()
			}
			if m.ID != p.entry.id {
				choice.Reason = AsConflict
			}
			ch.seen[m.ID], ch.block.trace = true, append(ch.block.trace, choice)
		}
	}
	return nil
}

// rivals returns what is in open conflict with a memory, and may be shown.
func (ch *chooser) rivals(id string) (picks []pick) {
	for _, l := range ch.linksOf[id] {
		if ch.open(l, ch.sieve.reader, ch.sieve.now) {
			if p, ok := ch.sieve.pick(ch.memories[l.Other(id)]); ok {
				picks = append(picks, p)
			}
		}
	}
	return picks
}

// mostRivals keeps a flood of contradictions from making a memory too big to fit.
const mostRivals = 3

func (ch *chooser) sides(p pick) []pick {
	rivals := slices.DeleteFunc(ch.rivals(p.entry.id), func(r pick) bool { return ch.seen[r.entry.id] })
	return append([]pick{p}, rivals[max(0, len(rivals)-mostRivals):]...)
}

// restated reports whether a paraphrase of a memory has been chosen.
func (ch *chooser) restated(id string) bool {
	return slices.ContainsFunc(ch.linksOf[id], func(l graph.Link) bool { return l.Type == graph.Supports && l.Reason != "" && ch.seen[l.Other(id)] })
}
