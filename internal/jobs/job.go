// Package jobs stores slow work and runs it in the background, with retries. A job outlasts a
// crash, and among several servers only one runs it. What each task does is left to its [Handler].
package jobs

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Task is a kind of job.
type Task string

// The tasks.
const (
	Extract     Task = "extract"     // find what will matter in a conversation's new turns
	Observe     Task = "observe"     // compress the older part of a long conversation
	Reflect     Task = "reflect"     // draw insights from observations
	Consolidate Task = "consolidate" // summarise old conversations, and merge near-duplicates
	Reconcile   Task = "reconcile"   // compare every memory with its neighbours again
	Compact     Task = "compact"     // archive the weakest memories of a scope that is over its size
	Fade        Task = "fade"        // count what has expired, and regulate emotion
	Reembed     Task = "reembed"     // make every vector again
	Reread      Task = "reread"      // read the memories that the reader's model has not

	// These need no stored job: a purge that is due is recorded in the store, and
	// an index is built at every start.
	Purge   Task = "purge"
	Reindex Task = "reindex"
)

// Values lists the tasks.
func (Task) Values() []string {
	return []string{string(Extract), string(Observe), string(Reflect), string(Consolidate), string(Reconcile), string(Compact), string(Fade), string(Reembed), string(Reread), string(Purge), string(Reindex)}
}

// A State says where a job stands.
type State string

// The states. A job that is done is not kept.
const (
	Pending State = "pending"
	Running State = "running"
	Failed  State = "failed" // until the owner retries or deletes it
	Done    State = "done"
)

// Values lists the states.
func (State) Values() []string {
	return []string{string(Pending), string(Running), string(Failed), string(Done)}
}

// A Job is slow work. It is stored before it starts, so it outlasts a crash. It
// holds ids, and its error quotes no turn, so deleting it calls for no purge.
type Job struct {
	ID           string    `json:"id"`
	Task         Task      `json:"job"`
	State        State     `json:"state"`
	Conversation string    `json:"conversation,omitempty"`
	Turns        []string  `json:"turns,omitempty" jsonschema_description:"Those that are still to be read."`
	UsesLLM      bool      `json:"uses_llm,omitempty"`
	Scheduled    bool      `json:"scheduled,omitempty" jsonschema_description:"The daily upkeep started it, not the owner."`
	CreatedAt    time.Time `json:"created_at"`
	DueAt        time.Time `json:"due_at"`
	Attempts     int       `json:"attempts"`
	Error        string    `json:"error,omitempty" jsonschema_description:"Why it failed, or was put off."`
	Result       Outcome   `json:"result,omitempty"`
	Memories     []string  `json:"memories,omitempty" jsonschema_description:"Of a dry run: the first 1,000 that it would archive."`

	settings.Call
	Role settings.Role `json:"role,omitempty" jsonschema_description:"Set when an agent's turns called for it."`
}

// An Outcome counts what a job did.
type Outcome map[string]int

// Stored are the jobs that are not done.
const Stored graph.ItemKind[Job] = graph.JobKind

// New returns a job that is due now. Its id is the same for the same work.
func New(f settings.Frame, task Task, conversation string, usesLLM bool) Job {
	key := []string{string(task), f.User, f.Project, f.Agent, conversation}
	if usesLLM {
		key = append(key, "llm")
	}
	var role settings.Role
	if !f.IsOwner() {
		role, key = f.Role, append(key, string(f.Role))
	}
	return Job{
		ID: graph.Digest(strings.Join(key, "\x00")), Task: task, State: Pending, Conversation: conversation, UsesLLM: usesLLM,
		CreatedAt: f.Clock, DueAt: f.Clock, Call: f.Call(), Role: role,
	}
}

// Enqueue stores a job. One for the same work takes its turns and its due time,
// and a fresh start if it had failed.
func Enqueue(w graph.Writer, job Job) error {
	old, _, err := Stored.Get(w, job.ID)
	if err != nil {
		return err
	}
	job.Turns, job.CreatedAt = slices.Concat(old.Turns, job.Turns), cmp.Or(old.CreatedAt, job.CreatedAt)
	return Put(w, job)
}

// Put stores a job as it is.
func Put(w graph.Writer, job Job) error { return Stored.Put(w, job.ID, job) }

// Jobs is a page of jobs.
type Jobs struct {
	Jobs []Job `json:"jobs"`
	paging.Rest
}

// A Listing asks for a page of jobs.
type Listing struct {
	State State `json:"state,omitempty"`
	paging.Page
}

// OfUser returns all of a user's jobs that are not done.
func (q *Queue) OfUser(ctx context.Context, user string) (list []Job, err error) {
	err = q.store.View(ctx, user, func(r graph.Reader) error {
		list, err = graph.Collect(Stored.All(r))
		return err
	})
	for i := range list {
		if q.isRunning(list[i].ID) {
			list[i].State = Running
		}
	}
	return list, err
}

// List lists a user's jobs that are not done, soonest first.
func (q *Queue) List(ctx context.Context, f settings.Frame, l Listing) (page Jobs, err error) {
	list, err := q.OfUser(ctx, f.User)
	if err != nil {
		return page, err
	}
	list = slices.DeleteFunc(list, func(j Job) bool { return l.State != "" && j.State != l.State })
	page.Jobs, page.Rest, err = paging.Cut(list, l.Page, false, func(j Job) paging.Key { return paging.Key{Rank: j.DueAt.UnixMicro(), ID: j.ID} })
	return page, err
}

func findJob(r graph.Reader, id string) (Job, error) {
	job, found, err := Stored.Get(r, id)
	if !found {
		return job, cmp.Or(err, graph.Errorf(graph.ErrNotFound, "no job has that id"))
	}
	return job, nil
}

// Retry makes a job due now, with all its attempts.
func (q *Queue) Retry(ctx context.Context, f settings.Frame, id string) (Job, error) {
	defer q.Wake(f.User, f.Clock)
	return graph.Update(ctx, q.store, f.User, func(w graph.Writer) (Job, error) {
		job, err := findJob(w, id)
		if err != nil {
			return job, err
		}
		job.State, job.Attempts, job.Error, job.DueAt = Pending, 0, "", f.Clock
		return job, Put(w, job)
	})
}

// Resume makes due now the jobs of a user that were put off for a reason.
func (q *Queue) Resume(ctx context.Context, user, why string) error {
	list, err := q.OfUser(ctx, user)
	if err != nil || !slices.ContainsFunc(list, func(j Job) bool { return j.Error == why }) {
		return err
	}
	now := q.settings.Now()
	defer q.Wake(user, now)
	return q.store.Update(ctx, user, func(w graph.Writer) error {
		for _, listed := range list {
			job, _, err := Stored.Get(w, listed.ID)
			if err == nil && job.Error == why {
				job.Error, job.DueAt = "", now
				err = Put(w, job)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Delete gives a job up. Its turns stay.
func (q *Queue) Delete(ctx context.Context, f settings.Frame, id string) error {
	return q.store.Update(ctx, f.User, func(w graph.Writer) error {
		if _, err := findJob(w, id); err != nil {
			return err
		}
		return Stored.Delete(w, id)
	})
}

// A Backlog counts one user's work.
type Backlog struct {
	Due    int // or running
	Soon   int // due within minutes, as an extraction that waits for idleness is
	Failed int
}

// Backlog counts one user's work.
func (q *Queue) Backlog(ctx context.Context, user string) (b Backlog, err error) {
	list, err := q.OfUser(ctx, user)
	now := q.settings.Now()
	for _, job := range list {
		switch {
		case job.State == Failed:
			b.Failed++
		case job.State == Running || isDue(job.DueAt, now):
			b.Due++
		case job.DueAt.Before(now.Add(5 * time.Minute)):
			b.Soon++
		}
	}
	return b, err
}
