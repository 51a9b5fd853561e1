package learn

import (
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/settings"
)

// UnreadMemories are those that were stored or reworded while the reader had no model.
const UnreadMemories graph.ItemKind[graph.Unread] = "unread"

// modelWait is how long a job that needs the reader's model is put off. Package reread makes it
// due as soon as the model is there.
const modelWait = 24 * time.Hour

// AwaitModel puts a job off until the reader has its model.
func AwaitModel(now time.Time) error {
	return jobs.Postponement{Until: now.Add(modelWait), Why: language.ErrNoModel.Error()}
}

// RereadJob returns the job that reads a user's memories again.
func RereadJob(user string, now time.Time) jobs.Job {
	return jobs.Job{
		ID: graph.Digest(string(jobs.Reread) + "\x00" + user), Task: jobs.Reread, State: jobs.Pending,
		CreatedAt: now, DueAt: now, Call: settings.Call{Scope: graph.Scope{User: user}},
	}
}

// queueReading has a memory read again once there is a model. u may be nil.
func queueReading(w graph.Writer, id string, u *graph.Unread, now time.Time) error {
	if u == nil {
		return nil
	}
	unread, job := *u, RereadJob(u.User, now)
	unread.Memory, job.DueAt, job.Error = id, now.Add(modelWait), language.ErrNoModel.Error()
	if err := UnreadMemories.Put(w, id, unread, id); err != nil {
		return err
	}
	return jobs.Enqueue(w, job)
}

// Unrelated lists, by id, the memories and the proposals of format 1 whose relations have not been read.
const Unrelated graph.ItemKind[string] = "unrelated"
