package recall

import (
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

type turnEntry struct {
	id               string
	thread           *thread // nil once deleted
	before, after    doc     // its neighbours in the conversation
	position         int
	role             graph.Role
	speaker, project string
	quoting          graph.Quoting
	asks             bool // it has a question near its end
	firstPerson      bool
	said, created    instant
	about            interval
}

// A thread is a conversation.
type thread struct {
	id     string
	last   doc
	length int // the terms of all its turns
}

func (c *catalog) putTurn(t graph.Turn) {
	digest := shortDigest(graph.Digest(t.Content))
	if d, ok := c.turns[t.ID]; ok && c.turnTexts.docs[d].digest == digest && c.turnOf[d].speaker == t.Speaker {
		c.oldTurns += int(truth(t.Quoting == "") - truth(c.turnOf[d].quoting == ""))
		c.turnOf[d].quoting = shared(t.Quoting)
		return
	}
	c.dropTurn(t.ID)
	th := c.threads[t.Conversation]
	if th == nil {
		th = &thread{id: t.Conversation, last: noDoc}
		c.threads[th.id] = th
	}
	d := c.turnTexts.add(c.stems.Of(t.Content), digest)
	e := turnEntry{
		id: t.ID, thread: th, before: th.last, after: noDoc, position: t.Position,
		role: shared(t.Role), speaker: shared(t.Speaker), project: shared(t.Project), quoting: shared(t.Quoting),
		asks: strings.Contains(t.Content[max(0, len(t.Content)-passageBytes):], "?"), firstPerson: tellsOfSpeaker(t.Content),
		said: at(t.SaidAt), created: at(t.CreatedAt), about: intervalOf(t.About),
	}
	for e.before != noDoc && c.turnOf[e.before].position > e.position {
		e.before, e.after = c.turnOf[e.before].before, e.before
	}
	c.turns[t.ID], c.turnOf = d, append(c.turnOf, e)
	c.turnTexts.setTimes(d, e.said, e.about)
	c.join(th, e.before, d)
	c.join(th, d, e.after)
	th.length += int(c.turnTexts.docs[d].length)
	c.speakers[e.speaker]++
	c.oldTurns += int(truth(e.quoting == ""))
}

// join makes two turns neighbours.
func (c *catalog) join(th *thread, first, second doc) {
	if first != noDoc {
		c.turnOf[first].after = second
	}
	if second != noDoc {
		c.turnOf[second].before = first
	} else {
		th.last = first
	}
}

func (c *catalog) dropTurn(id string) {
	d, ok := c.turns[id]
	if !ok {
		return
	}
	e := c.turnOf[d]
	c.join(e.thread, e.before, e.after)
	e.thread.length -= int(c.turnTexts.docs[d].length)
	if e.thread.last == noDoc {
		delete(c.threads, e.thread.id)
	}
	if c.speakers[e.speaker]--; c.speakers[e.speaker] == 0 {
		delete(c.speakers, e.speaker)
	}
	c.oldTurns -= int(truth(e.quoting == ""))
	delete(c.turns, id)
	c.turnOf[d] = turnEntry{}
	c.turnTexts.remove(d)
}
