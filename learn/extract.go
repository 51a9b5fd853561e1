package learn

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/restate"
	"github.com/hyphel-memory/hyphel/language/rules/salient"
	"github.com/hyphel-memory/hyphel/settings"
)

// learnWait is how long a chat's reply waits for an LLM's extraction. What comes
// later is asked about after the next reply.
const learnWait = 3 * time.Second

// extractions returns the jobs that learn from new turns: only the user's, since
// an assistant's claims and a system's prompt say nothing of the user.
func (l *Learner) extractions(f settings.Frame, turns []graph.Turn) []Job {
	byRules, byLLM := newJob(f, Extract, turns[0].Conversation, false), newJob(f, Extract, turns[0].Conversation, true)
	var last time.Time
	ordered := false
	for _, t := range turns {
		if t.SaidAt.After(last) {
			last = t.SaidAt
		}
		switch {
		case t.Role != graph.RoleUser || len(t.Quotes) > 0 || t.Quoting == graph.OffRecord:
		case len(language.Orders(t.Content)) > 0:
			ordered, byRules.Turns = true, append(byRules.Turns, t.ID)
		case l.llm.URL != "" && len(strings.Fields(t.Content)) >= f.LLMMinWords:
			byLLM.Turns = append(byLLM.Turns, t.ID)
		default:
			byRules.Turns = append(byRules.Turns, t.ID)
		}
	}
	// A conversation that is logged after the event has idled already.
	if last.After(f.Clock) {
		last = f.Clock
	}
	byRules.DueAt = graph.Stamp(last.Add(time.Duration(f.ExtractIdleSeconds) * time.Second))
	if byLLM.DueAt = byRules.DueAt; ordered { // the user expects to find it in the inbox
		byRules.DueAt = f.Clock
	}
	return []Job{byRules, byLLM}
}

// scheduleLearning stores the jobs that new turns call for. Any turn puts off
// those that wait, since the conversation is not idle.
func (l *Learner) scheduleLearning(w graph.Writer, f settings.Frame, turns []graph.Turn) error {
	for _, job := range l.extractions(f, turns) {
		old, _, err := jobs.Get(w, job.ID)
		if err == nil && (len(job.Turns) > 0 || old.State == Pending && old.Attempts == 0) {
			err = enqueue(w, job)
		}
		if err != nil {
			return err
		}
	}
	last := turns[len(turns)-1]
	done, known, err := distilled.Get(w, graph.Digest(last.Conversation))
	if err == nil && !known {
		err = distilled.Put(w, graph.Digest(last.Conversation), done)
	}
	if err != nil || l.llm.URL == "" || last.Position+1-done.Through < f.HistoryMessages+observeAfter {
		return err
	}
	job := newJob(f, Observe, last.Conversation, true)
	if _, waiting, err := jobs.Get(w, job.ID); waiting || err != nil {
		return err
	}
	return enqueue(w, job)
}

// LearnNow learns from a conversation without waiting for it to idle.
func (l *Learner) LearnNow(ctx context.Context, f settings.Frame, conversation string) error {
	if _, err := l.runJob(ctx, f.User, newJob(f, Extract, conversation, false).ID); err != nil {
		return err
	}
	id := newJob(f, Extract, conversation, true).ID
	due, err := update(ctx, l, f, func(w graph.Writer) (bool, error) {
		job, found, err := jobs.Get(w, id)
		if !found || job.Error != "" {
			return false, err
		}
		job.DueAt = f.Clock
		return true, putJob(w, job)
	})
	l.agenda.note(f.User, f.Clock)
	for deadline := time.Now().Add(learnWait); due && err == nil && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		err = l.store.View(ctx, f.User, func(r graph.Reader) error {
			job, found, err := jobs.Get(r, id)
			due = found && job.Error == ""
			return err
		})
	}
	return err
}

func (l *Learner) extract(ctx context.Context, f settings.Frame, job *Job) error {
	if f.StorePolicy == settings.Off {
		return nil
	}
	withLLM, most := job.UsesLLM && l.llm.URL != "", PartSize
	if withLLM {
		most = writerTurns
	}
	job.Turns = job.Turns[:min(len(job.Turns), most)]
	turns, err := l.turnsOf(ctx, f, job.Turns)
	if err != nil || len(turns) == 0 {
		return err
	}
	var found []Proposal
	if withLLM {
		found, err = l.askWriter(ctx, f, turns)
	} else {
		found = l.byRules(f, turns)
	}
	for _, p := range slices.DeleteFunc(found, func(p Proposal) bool { return hasGap(p.Content) }) {
		p.drawnFrom = turns[slices.IndexFunc(turns, func(t graph.Turn) bool { return t.ID == p.Source.Turn })].Content
		fate, err := l.Propose(ctx, f, p)
		if err != nil {
			return err
		}
		job.Result[fate]++
	}
	return err
}

// hasGap reports whether a secret or private text was taken out of a statement, which then says nothing.
func hasGap(content string) bool {
	return strings.Contains(content, "[redacted ") || strings.Contains(content, language.PrivateMark)
}

func inferredFrom(t graph.Turn, content string) Statement {
	return Statement{Content: content, SaidAt: t.SaidAt, Source: graph.Source{Kind: graph.FromInference, Conversation: t.Conversation, Turn: t.ID}}
}

func (l *Learner) byRules(f settings.Frame, turns []graph.Turn) (found []Proposal) {
	// Among several speakers, "I" needs a name.
	several := slices.ContainsFunc(turns, func(t graph.Turn) bool { return t.Speaker != turns[0].Speaker })
	for _, t := range turns {
		for _, p := range l.proposalsOf(f, t, !several) {
			if several && t.Speaker != "" {
				p.Content = t.Speaker + " said: " + p.Content
			}
			found = append(found, p)
		}
	}
	return found
}

// proposalsOf returns what a turn asks to have remembered, and the other facts in it.
// Among several people, "remember to rest" is said to one of them, and is no order.
func (l *Learner) proposalsOf(f settings.Frame, t graph.Turn, toAssistant bool) (found []Proposal) {
	var orders []string
	if toAssistant {
		orders = language.Orders(t.Content)
	}
	said, _ := f.Local(t.SaidAt)
	var read restate.Tokenizer
	for _, fact := range salient.Facts(t.Content, said, l.finder) {
		p := Proposal{Action: Add, Statement: inferredFrom(t, fact.Content)}
		p.Category = graph.Category(fact.Category)
		// The rules also know a reminder's category and what a pronoun means, so their wording wins if it is whole.
		if i := slices.IndexFunc(orders, func(order string) bool {
			return restate.Share(read.Claims(fact.Content), read.Read(order, false)) > 0.5
		}); i >= 0 {
			if restate.Share(read.Claims(orders[i]), read.Read(fact.Content, false)) < 1 {
				continue
			}
			p.Requested, orders = true, slices.Delete(orders, i, i+1)
		}
		found = append(found, p)
	}
	for _, order := range orders {
		found = append(found, Proposal{Action: Add, Statement: inferredFrom(t, order), Requested: true})
	}
	return found
}
