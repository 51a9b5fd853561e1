package learn

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/internal/salient"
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
	for _, t := range turns {
		if t.SaidAt.After(last) {
			last = t.SaidAt
		}
		switch {
		case t.Role != graph.RoleUser || len(t.Quotes) > 0:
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
	byLLM.DueAt = byRules.DueAt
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

// turnsOf returns those of some turns that are still stored.
func (l *Learner) turnsOf(ctx context.Context, user string, ids []string) (turns []graph.Turn, err error) {
	err = l.store.View(ctx, user, func(r graph.Reader) error {
		for _, id := range ids {
			t, found, err := graph.Lookup(r.Turn(id))
			if err != nil {
				return err
			}
			if found {
				turns = append(turns, t)
			}
		}
		return nil
	})
	return turns, err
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
	turns, err := l.turnsOf(ctx, f.User, job.Turns)
	if turns = slices.DeleteFunc(turns, func(t graph.Turn) bool { return len(t.Quotes) > 0 }); err != nil || len(turns) == 0 {
		return err
	}
	var found []Proposal
	if withLLM {
		found, err = l.askWriter(ctx, f, turns)
	} else {
		found = l.byRules(f, turns)
	}
	// With its secret taken out, a statement says nothing.
	for _, p := range slices.DeleteFunc(found, func(p Proposal) bool { return strings.Contains(p.Content, "[redacted ") }) {
		fate, err := l.Propose(ctx, f, p)
		if err != nil {
			return err
		}
		job.Result[fate]++
	}
	return err
}

func inferredFrom(t graph.Turn, content string) Statement {
	return Statement{Content: content, SaidAt: t.SaidAt, Source: graph.Source{Kind: graph.FromInference, Conversation: t.Conversation, Turn: t.ID}}
}

func (l *Learner) byRules(f settings.Frame, turns []graph.Turn) (found []Proposal) {
	// Among several speakers, "I" needs a name.
	several := slices.ContainsFunc(turns, func(t graph.Turn) bool { return t.Speaker != turns[0].Speaker })
	for _, t := range turns {
		said, _ := f.Local(t.SaidAt)
		for _, fact := range salient.Facts(t.Content, said, l.finder) {
			if several && t.Speaker != "" {
				fact.Content = t.Speaker + " said: " + fact.Content
			}
			p := Proposal{Action: Add, Statement: inferredFrom(t, fact.Content)}
			p.Category = graph.Category(fact.Category)
			found = append(found, p)
		}
	}
	return found
}
