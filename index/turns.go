package index

import (
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index/corpus"
	"github.com/hyphel-memory/hyphel/internal/num"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
)

// A TurnEntry is what queries need of a turn.
type TurnEntry struct {
	ID               string
	Thread           *Thread    // nil once deleted
	Before, After    corpus.Doc // its neighbours in the conversation
	Position         int
	Role             graph.Role
	Speaker, Project string
	Quoting          graph.Quoting
	Asks             bool // it has a question near its end
	FirstPerson      bool
	Said, created    graph.Instant
	About            graph.Interval
}

// A Thread is a conversation.
type Thread struct {
	id     string
	Last   corpus.Doc
	Length int // the terms of all its turns
}

func (c *Catalog) putTurn(t graph.Turn) {
	const endBytes = 500
	digest := corpus.ShortDigest(graph.Digest(t.Content))
	if d, ok := c.Turns[t.ID]; ok && c.TurnTexts.Docs[d].Digest == digest && c.TurnOf[d].Speaker == t.Speaker {
		c.OldTurns += int(num.Bool(t.Quoting == "") - num.Bool(c.TurnOf[d].Quoting == ""))
		c.TurnOf[d].Quoting = intern(t.Quoting)
		return
	}
	c.dropTurn(t.ID)
	th := c.Threads[t.Conversation]
	if th == nil {
		th = &Thread{id: t.Conversation, Last: corpus.NoDoc}
		c.Threads[th.id] = th
	}
	d := c.TurnTexts.Add(c.stems.Of(t.Content), digest)
	e := TurnEntry{
		ID: t.ID, Thread: th, Before: th.Last, After: corpus.NoDoc, Position: t.Position,
		Role: intern(t.Role), Speaker: intern(t.Speaker), Project: intern(t.Project), Quoting: intern(t.Quoting),
		Asks: strings.Contains(t.Content[max(0, len(t.Content)-endBytes):], "?"), FirstPerson: language.FirstPerson(t.Content),
		Said: graph.At(t.SaidAt), created: graph.At(t.CreatedAt), About: graph.IntervalOf(t.About),
	}
	for e.Before != corpus.NoDoc && c.TurnOf[e.Before].Position > e.Position {
		e.Before, e.After = c.TurnOf[e.Before].Before, e.Before
	}
	c.Turns[t.ID], c.TurnOf = d, append(c.TurnOf, e)
	c.TurnTexts.SetTimes(d, e.Said, e.About)
	c.join(th, e.Before, d)
	c.join(th, d, e.After)
	th.Length += int(c.TurnTexts.Docs[d].Length)
	c.Speakers[e.Speaker]++
	c.OldTurns += int(num.Bool(e.Quoting == ""))
}

// join makes two turns neighbours.
func (c *Catalog) join(th *Thread, first, second corpus.Doc) {
	if first != corpus.NoDoc {
		c.TurnOf[first].After = second
	}
	if second != corpus.NoDoc {
		c.TurnOf[second].Before = first
	} else {
		th.Last = first
	}
}

func (c *Catalog) dropTurn(id string) {
	d, ok := c.Turns[id]
	if !ok {
		return
	}
	e := c.TurnOf[d]
	c.join(e.Thread, e.Before, e.After)
	e.Thread.Length -= int(c.TurnTexts.Docs[d].Length)
	if e.Thread.Last == corpus.NoDoc {
		delete(c.Threads, e.Thread.id)
	}
	if c.Speakers[e.Speaker]--; c.Speakers[e.Speaker] == 0 {
		delete(c.Speakers, e.Speaker)
	}
	c.OldTurns -= int(num.Bool(e.Quoting == ""))
	delete(c.Turns, id)
	c.TurnOf[d] = TurnEntry{}
	c.TurnTexts.Remove(d)
}

// AnswersQuestion reports whether a turn follows another speaker's question.
func (c *Catalog) AnswersQuestion(d corpus.Doc) bool {
	t := &c.TurnOf[d]
	if t.Before == corpus.NoDoc {
		return false
	}
	before := &c.TurnOf[t.Before]
	return before.Asks && (before.Role != t.Role || before.Speaker != t.Speaker)
}

// A TurnMatcher is a matcher for turns.
type TurnMatcher struct {
	Among  corpus.Bitmap // nil for all
	Admits func(corpus.Doc) bool
}

// TurnMatcher lets a turn pass for an entity by naming it or being said by it, since a
// turn has no entities.
func (c *Catalog) TurnMatcher(s *Matcher, conversation string) *TurnMatcher {
	var among corpus.Bitmap
	if s.Entity != "" {
		among = c.naming(s)
	}
	if conversation != "" {
		own := c.TurnTexts.NewBitmap()
		if th := c.Threads[conversation]; th != nil {
			for d := th.Last; d != corpus.NoDoc; d = c.TurnOf[d].Before {
				own.Set(d)
			}
		}
		among = among.And(own)
	}
	return &TurnMatcher{among, func(d corpus.Doc) bool { return (among == nil || among.Has(d)) && s.MatchTurn(&c.TurnOf[d]) }}
}

func (c *Catalog) naming(s *Matcher) corpus.Bitmap {
	names := []string{s.Entity}
	if _, name, isHandle := strings.Cut(s.Entity, ":"); isHandle {
		names[0] = name
	}
	for _, e := range s.family {
		names = append(names, NameKeys(e.Entity)...)
	}
	naming, speakers := c.TurnTexts.NewBitmap(), map[string]bool{}
	for _, name := range names {
		for i, word := range c.TurnTexts.Containing(terms.Asked(name)) {
			naming[i] |= word
		}
		for speaker := range c.Speakers {
			speakers[speaker] = speakers[speaker] || speaker != "" && graph.NameKey(speaker) == graph.NameKey(name)
		}
	}
	for d := range c.TurnOf {
		if speakers[c.TurnOf[d].Speaker] {
			naming.Set(corpus.Doc(d))
		}
	}
	return naming
}
