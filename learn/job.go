package learn

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Task is a kind of job.
type Task string

// The tasks.
const (
	Extract     Task = "extract"     // find what will matter in a conversation's new turns
	Observe     Task = "observe"     // compress the older part of a long conversation
	Reflect     Task = "reflect"     // draw insights from observations
	Consolidate Task = "consolidate" // distil old conversations, and merge near-duplicates
	Reconcile   Task = "reconcile"   // compare every memory with its neighbours again
	Compact     Task = "compact"     // archive the weakest memories of a scope that is over its size
	Fade        Task = "fade"        // count what has expired, and regulate emotion
	Reembed     Task = "reembed"     // make every vector again

	// These need no stored job: a purge that is due is recorded in the store, and
	// an index is built at every start.
	Purge   Task = "purge"
	Reindex Task = "reindex"
)

// Values lists the tasks.
func (Task) Values() []string {
	return []string{string(Extract), string(Observe), string(Reflect), string(Consolidate), string(Reconcile), string(Compact), string(Fade), string(Reembed), string(Purge), string(Reindex)}
}

// A JobState says where a job stands.
type JobState string

// The states. A job that is done is not kept.
const (
	Pending JobState = "pending"
	Running JobState = "running"
	Failed  JobState = "failed" // until the owner retries or deletes it
	Done    JobState = "done"
)

// Values lists the states.
func (JobState) Values() []string {
	return []string{string(Pending), string(Running), string(Failed), string(Done)}
}

// A Job is slow work. It is stored before it starts, so it outlasts a crash. It
// holds ids, and its error quotes no turn, so deleting it calls for no purge.
type Job struct {
	ID           string    `json:"id"`
	Task         Task      `json:"job"`
	State        JobState  `json:"state"`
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

const jobs graph.ItemKind[Job] = graph.JobKind

func newJob(f settings.Frame, task Task, conversation string, usesLLM bool) Job {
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

// enqueue stores a job. One for the same work takes its turns and its due time,
// and a fresh start if it had failed.
func enqueue(w graph.Writer, job Job) error {
	old, _, err := jobs.Get(w, job.ID)
	if err != nil {
		return err
	}
	job.Turns, job.CreatedAt = slices.Concat(old.Turns, job.Turns), cmp.Or(old.CreatedAt, job.CreatedAt)
	return putJob(w, job)
}

func putJob(w graph.Writer, job Job) error { return jobs.Put(w, job.ID, job) }

// Jobs is a page of jobs.
type Jobs struct {
	Jobs []Job `json:"jobs"`
	recall.Rest
}

// A JobListing asks for a page of jobs.
type JobListing struct {
	State JobState `json:"state,omitempty"`
	recall.Page
}

func (l *Learner) jobsOf(ctx context.Context, user string) (list []Job, err error) {
	err = l.store.View(ctx, user, func(r graph.Reader) error {
		list, err = graph.Collect(jobs.All(r))
		return err
	})
	for i := range list {
		if l.agenda.isRunning(list[i].ID) {
			list[i].State = Running
		}
	}
	return list, err
}

// Jobs lists a user's jobs that are not done, soonest first.
func (l *Learner) Jobs(ctx context.Context, f settings.Frame, q JobListing) (page Jobs, err error) {
	list, err := l.jobsOf(ctx, f.User)
	if err != nil {
		return page, err
	}
	list = slices.DeleteFunc(list, func(j Job) bool { return q.State != "" && j.State != q.State })
	page.Jobs, page.Rest, err = recall.Cut(list, q.Page, false, func(j Job) recall.Place { return recall.Place{Rank: j.DueAt.UnixMicro(), ID: j.ID} })
	return page, err
}

func findJob(r graph.Reader, id string) (Job, error) {
	job, found, err := jobs.Get(r, id)
	if !found {
		return job, cmp.Or(err, graph.Errorf(graph.ErrNotFound, "no job has that id"))
	}
	return job, nil
}

// RetryJob makes a job due now, with all its attempts.
func (l *Learner) RetryJob(ctx context.Context, f settings.Frame, id string) (Job, error) {
	defer l.agenda.note(f.User, f.Clock)
	return update(ctx, l, f, func(w graph.Writer) (Job, error) {
		job, err := findJob(w, id)
		if err != nil {
			return job, err
		}
		job.State, job.Attempts, job.Error, job.DueAt = Pending, 0, "", f.Clock
		return job, putJob(w, job)
	})
}

// DeleteJob gives a job up. Its turns stay.
func (l *Learner) DeleteJob(ctx context.Context, f settings.Frame, id string) error {
	return l.store.Update(ctx, f.User, func(w graph.Writer) error {
		if _, err := findJob(w, id); err != nil {
			return err
		}
		return jobs.Delete(w, id)
	})
}

// A Backlog counts one user's work.
type Backlog struct {
	Due    int // or running
	Soon   int // due within minutes, as an extraction that waits for idleness is
	Failed int
}

// Backlog counts one user's work.
func (l *Learner) Backlog(ctx context.Context, user string) (b Backlog, err error) {
	list, err := l.jobsOf(ctx, user)
	now := l.settings.Now()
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
	waiting, countErr := l.uncompared(ctx, user, graph.LogLength)
	b.Due += len(waiting)
	return b, cmp.Or(err, countErr)
}
