package jobs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	maxAttempts = 4
	// FirstBackOff is the wait after a first failure.
	FirstBackOff = 30 * time.Second // and four times as long each time
)

// ErrPermanent fails a job at once: the model answered, and would again.
var ErrPermanent = errors.New("the model's answer could not be used")

// A Postponement puts a job off, and is no failed attempt.
type Postponement struct {
	Until time.Time
	Why   string
}

func (p Postponement) Error() string { return p.Why }

// A Handler does one job. It counts what it did in job.Result, and leaves in job.Turns those
// that it dealt with.
type Handler func(ctx context.Context, f settings.Frame, job *Job) error

// A Queue stores jobs and runs them as they fall due. It is safe for concurrent use.
type Queue struct {
	*Scheduler
	// Handlers must be set before [Queue.Run].
	Handlers map[Task]Handler
	settings *settings.Source
}

// NewQueue returns the queue of a store's jobs.
func NewQueue(store graph.Store, source *settings.Source, log *slog.Logger) *Queue {
	return &Queue{Scheduler: NewScheduler(store, "job ", log), settings: source}
}

// Run runs jobs until ctx ends: what a crash left first, and then each as it falls due.
func (q *Queue) Run(ctx context.Context) {
	q.Scheduler.Run(ctx, q.settings.Now, func(user string) { q.runDue(ctx, user) })
}

// Submit stores a job, and with wait, runs it. A job that the caller stops waiting for goes
// on in the background.
func (q *Queue) Submit(ctx context.Context, job Job, wait bool) (Job, error) {
	release := func() {}
	if wait { // claimed before it is stored, or the worker could run it and keep the result
		var err error
		if release, err = q.Claim(ctx, job.ID); err != nil {
			return job, err
		}
	}
	defer q.Wake(job.User, job.DueAt)
	if err := q.store.Update(ctx, job.User, func(w graph.Writer) error { return Enqueue(w, job) }); err != nil || !wait {
		release()
		return job, err
	}
	return q.runClaimed(ctx, job.User, job.ID, true, release)
}

// Warn logs a failure of background work, unless the server is stopping.
func Warn(ctx context.Context, log *slog.Logger, doing string, err error) {
	if err != nil && ctx.Err() == nil {
		log.Warn("background work failed, and will be tried again", "doing", doing, "error", err)
	}
}

// runDue runs some of a user's jobs, and leaves the rest until others have had
// their turn.
func (q *Queue) runDue(ctx context.Context, user string) {
	list, err := q.OfUser(ctx, user)
	now := q.settings.Now()
	for i, job := range list {
		if job.DueAt.After(now) && isDue(job.DueAt, now) {
			list[i].DueAt = now
		}
	}
	slices.SortFunc(list, func(a, b Job) int { return a.DueAt.Compare(b.DueAt) })
	began := time.Now()
	for _, job := range slices.DeleteFunc(list, func(j Job) bool { return j.State == Failed }) {
		if job.DueAt.After(q.settings.Now()) || time.Since(began) > time.Second {
			q.Wake(user, job.DueAt)
			return
		}
		var release func()
		if release, err = q.tryClaim(ctx, job.ID); release != nil { // else a peer has it
			var ran Job
			if ran, err = q.runClaimed(ctx, user, job.ID, false, release); ran.State == Done {
				q.Wake(user, now) // for any job that it stored
			}
		}
		if err != nil {
			break
		}
	}
	if err != nil {
		Warn(ctx, q.log, "run a job", err)
		q.Wake(user, q.settings.Now().Add(FirstBackOff))
	}
}

// RunNow runs a job now, if it is still stored. A failure of the job itself is
// recorded in it, and is no error.
func (q *Queue) RunNow(ctx context.Context, user, id string) (job Job, err error) {
	release, err := q.Claim(ctx, id)
	if err != nil {
		return job, err
	}
	return q.runClaimed(ctx, user, id, true, release)
}

func (q *Queue) runClaimed(ctx context.Context, user, id string, early bool, release func()) (job Job, err error) {
	defer func() {
		if release(); job.State == Pending {
			q.Wake(user, job.DueAt)
		}
	}()
	found := false
	err = q.store.View(ctx, user, func(r graph.Reader) (err error) {
		job, found, err = Stored.Get(r, id)
		return err
	})
	if !found || !early && (job.State == Failed || !isDue(job.DueAt, q.settings.Now())) {
		return job, err
	}
	f, err := q.settings.Frame(ctx, job.Call)
	if err != nil {
		return job, err
	}
	job.Result = Outcome{}
	failure := q.perform(ctx, f.As(cmp.Or(job.Role, settings.RoleOwner)), &job)
	if ctx.Err() != nil {
		return job, ctx.Err()
	}
	ran := job
	return graph.Update(ctx, q.store, f.User, func(w graph.Writer) (Job, error) { return recordRun(w, ran, failure, q.settings.Now()) })
}

func (q *Queue) perform(ctx context.Context, f settings.Frame, job *Job) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("a fault in Hyphel (%T)", p)
		}
	}()
	handle, known := q.Handlers[job.Task]
	switch {
	case !f.MemoryEnabled:
		return nil
	case !known:
		return errors.New("this version of Hyphel does not know the job")
	}
	return handle(ctx, f, job)
}

// recordRun records a run. The stored job may have gained turns meanwhile.
func recordRun(w graph.Writer, ran Job, failure error, now time.Time) (Job, error) {
	job, found, err := Stored.Get(w, ran.ID)
	var later Postponement
	switch {
	case !found || err != nil:
		ran.State = Done
		return ran, err
	case errors.As(failure, &later):
		job.DueAt, job.Error = later.Until, later.Why
	case failure != nil:
		job.Error, job.DueAt = failure.Error(), now.Add(FirstBackOff<<(2*job.Attempts))
		if job.Attempts++; job.Attempts >= maxAttempts || errors.Is(failure, ErrPermanent) {
			job.State = Failed
		}
	default:
		job.Turns = slices.DeleteFunc(job.Turns, func(id string) bool { return slices.Contains(ran.Turns, id) })
		if job.State, job.Attempts, job.Error = Pending, 0, ""; len(job.Turns) == 0 {
			job.State, job.Result = Done, ran.Result
			return job, Stored.Delete(w, job.ID)
		}
	}
	err = Put(w, job)
	job.Result = ran.Result
	return job, err
}
