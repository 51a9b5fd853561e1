// Package extract finds what is worth keeping in a user's turns, with the reader or with an LLM, and
// hands it to the inbox.
package extract

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/learn/internal/notes"
	"github.com/hyphel-memory/hyphel/learn/internal/prompt"
	"github.com/hyphel-memory/hyphel/learn/summary"
	"github.com/hyphel-memory/hyphel/settings"
)

// An Extractor learns from conversations in background jobs. It is safe for concurrent use.
type Extractor struct {
	store   graph.Store
	reader  language.Reader
	inbox   *inbox.Reviewer
	queue   *jobs.Queue
	model   *prompt.Model
	related Related
}

// Related returns up to limit active memories that are not sensitive: all that there are, or
// if there are more, those that bear on some texts.
type Related func(ctx context.Context, f settings.Frame, texts []string, limit int) ([]graph.Memory, error)

// New returns an Extractor. A client with no URL stands for no LLM.
func New(writer *learn.Writer, in *inbox.Reviewer, queue *jobs.Queue, client llm.Client, related Related) *Extractor {
	return &Extractor{writer.Store, writer.Reader, in, queue, prompt.New(writer.Store, client), related}
}

// learnWait is how long a chat's reply waits for an LLM's extraction. What comes
// later is asked about after the next reply.
const learnWait = 3 * time.Second

// extractions returns the jobs that learn from new turns: only the user's, since an assistant's
// claims and a system's prompt say nothing of the user. The LLM's gets its turns from the reader's.
func extractions(f settings.Frame, turns []graph.Turn) []jobs.Job {
	byReader, byLLM := jobs.New(f, jobs.Extract, turns[0].Conversation, false), jobs.New(f, jobs.Extract, turns[0].Conversation, true)
	var last time.Time
	ordered := false
	for _, t := range turns {
		if t.SaidAt.After(last) {
			last = t.SaidAt
		}
		if t.Role == graph.RoleUser && len(t.Quotes) == 0 && t.Quoting != graph.OffRecord {
			ordered, byReader.Turns = ordered || language.MayOrder(t.Content), append(byReader.Turns, t.ID)
		}
	}
	// A conversation that is logged after the event has idled already.
	if last.After(f.Clock) {
		last = f.Clock
	}
	byReader.DueAt = graph.Stamp(last.Add(time.Duration(f.ExtractIdleSeconds) * time.Second))
	if byLLM.DueAt = byReader.DueAt; ordered { // the user expects to find it in the inbox
		byReader.DueAt = f.Clock
	}
	return []jobs.Job{byReader, byLLM}
}

// Schedule stores the jobs that new turns call for. Any turn puts off
// those that wait, since the conversation is not idle.
func (ex *Extractor) Schedule(w graph.Writer, f settings.Frame, turns []graph.Turn) error {
	for _, job := range extractions(f, turns) {
		old, _, err := jobs.Stored.Get(w, job.ID)
		if err == nil && (len(job.Turns) > 0 || old.State == jobs.Pending && old.Attempts == 0) {
			err = jobs.Enqueue(w, job)
		}
		if err != nil {
			return err
		}
	}
	last := turns[len(turns)-1]
	done, known, err := notes.Progresses.Get(w, graph.Digest(last.Conversation))
	if err == nil && !known {
		err = notes.Progresses.Put(w, graph.Digest(last.Conversation), done)
	}
	if err != nil || !ex.model.Available() || last.Position+1-done.Through < f.HistoryMessages+summary.ObserveAfter {
		return err
	}
	job := jobs.New(f, jobs.Observe, last.Conversation, true)
	if _, waiting, err := jobs.Stored.Get(w, job.ID); waiting || err != nil {
		return err
	}
	return jobs.Enqueue(w, job)
}

// LearnNow learns from a conversation without waiting for it to idle.
func (ex *Extractor) LearnNow(ctx context.Context, f settings.Frame, conversation string) error {
	if _, err := ex.queue.RunNow(ctx, f.User, jobs.New(f, jobs.Extract, conversation, false).ID); err != nil {
		return err
	}
	id := jobs.New(f, jobs.Extract, conversation, true).ID
	due, err := learn.Update(ctx, ex.store, f, func(w graph.Writer) (bool, error) {
		job, found, err := jobs.Stored.Get(w, id)
		if !found || job.Error != "" {
			return false, err
		}
		job.DueAt = f.Clock
		return true, jobs.Put(w, job)
	})
	ex.queue.Wake(f.User, f.Clock)
	for deadline := time.Now().Add(learnWait); due && err == nil && time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		err = ex.store.View(ctx, f.User, func(r graph.Reader) error {
			job, found, err := jobs.Stored.Get(r, id)
			due = found && job.Error == ""
			return err
		})
	}
	return err
}

// Run is the handler of [jobs.Extract].
func (ex *Extractor) Run(ctx context.Context, f settings.Frame, job *jobs.Job) error {
	withLLM, most := job.UsesLLM && ex.model.Available(), graph.BatchSize
	if withLLM {
		most = writerTurns
	}
	if f.StorePolicy == settings.Off {
		return nil
	}
	job.Turns = job.Turns[:min(len(job.Turns), most)]
	turns, err := conversation.LearnableTurns(ctx, ex.store, f.User, job.Turns)
	if err != nil || len(turns) == 0 {
		return err
	}
	read, err := ex.readAll(ctx, f, turns)
	switch unread := errors.Is(err, language.ErrNoModel); {
	case unread && !ex.model.Available():
		return learn.AwaitModel(f.Clock)
	case err != nil && !unread:
		return err
	case withLLM:
		return ex.runWithLLM(ctx, f, job, turns, slices.DeleteFunc(read, isOrder))
	case unread:
		return ex.handOverUnread(ctx, f, job, turns)
	case ex.model.Available():
		if read, err = ex.handOver(ctx, f, job, turns, read); err != nil {
			return err
		}
	}
	return ex.propose(ctx, f, job, read)
}

// isOrder reports whether the user said what to do with a statement, or corrected one. It then
// keeps its own words, and is not sent to an LLM.
func isOrder(p learn.Proposal) bool { return p.Requested || p.Sensitive || p.Revises != "" }

func (ex *Extractor) propose(ctx context.Context, f settings.Frame, job *jobs.Job, proposals []learn.Proposal) error {
	for _, p := range proposals {
		fate, err := ex.inbox.Propose(ctx, f, p)
		if err != nil {
			return err
		}
		if fate != "" {
			job.Result[fate]++
		}
	}
	return nil
}

// HasGap reports whether a secret or private text was taken out of a statement, which then says nothing.
func HasGap(content string) bool {
	return strings.Contains(content, "[redacted ") || strings.Contains(content, language.PrivateMark)
}

func inferredFrom(t graph.Turn, content string) learn.Statement {
	return learn.Statement{Content: content, SaidAt: t.SaidAt, Source: graph.Source{Kind: graph.FromInference, Conversation: t.Conversation, Turn: t.ID}}
}
