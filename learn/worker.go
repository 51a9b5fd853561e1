package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	maxAttempts  = 4
	firstBackOff = 30 * time.Second // and four times as long each time
)

// errNonsense fails a job at once: the model answered, and would again.
var errNonsense = errors.New("the model's answer could not be used")

// A postponement puts a job off, and is no failed attempt.
type postponement struct {
	until time.Time
	why   string
}

func (p postponement) Error() string { return p.why }

// Run does the background work until ctx ends: what a crash left first, and then
// each job as it falls due.
func (l *Learner) Run(ctx context.Context) {
	// Comparing has its own worker, so that it never waits for an LLM.
	var workers sync.WaitGroup
	workers.Go(func() { l.comparing.work(ctx, l.settings.Now, func(user string) { l.compareWaiting(ctx, user) }) })
	workers.Go(func() { l.agenda.work(ctx, l.settings.Now, func(user string) { l.runDue(ctx, user) }) })
	workers.Go(func() { l.keepUp(ctx) })
	workers.Go(func() { l.findWork(ctx) })
	workers.Wait()
}

// takeOverEvery is how often a server looks for work that a peer has left.
const takeOverEvery = 2 * time.Second

func (l *Learner) findWork(ctx context.Context) {
	for {
		users, err := l.store.Busy(ctx)
		for _, user := range users {
			l.agenda.note(user, time.Time{})
			l.comparing.note(user, time.Time{})
		}
		if l.warn(ctx, "look for work", err); err == nil && l.store.Peers() == nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(takeOverEvery):
		}
	}
}

func (l *Learner) warn(ctx context.Context, doing string, err error) {
	if err != nil && ctx.Err() == nil {
		l.log.Warn("background work failed, and will be tried again", "doing", doing, "error", err)
	}
}

// runDue runs some of a user's jobs, and leaves the rest until others have had
// their turn.
func (l *Learner) runDue(ctx context.Context, user string) {
	list, err := l.jobsOf(ctx, user)
	now := l.settings.Now()
	for i, job := range list {
		if job.DueAt.After(now) && isDue(job.DueAt, now) {
			list[i].DueAt = now
		}
	}
	slices.SortFunc(list, func(a, b Job) int { return a.DueAt.Compare(b.DueAt) })
	began := time.Now()
	for _, job := range slices.DeleteFunc(list, func(j Job) bool { return j.State == Failed }) {
		if job.DueAt.After(l.settings.Now()) || time.Since(began) > time.Second {
			l.agenda.note(user, job.DueAt)
			return
		}
		var release func()
		if release, err = l.agenda.tryClaim(ctx, job.ID); release != nil { // else a peer has it
			_, err = l.runClaimed(ctx, user, job.ID, false, release)
		}
		if err != nil {
			break
		}
	}
	if err != nil {
		l.warn(ctx, "run a job", err)
		l.agenda.note(user, l.settings.Now().Add(firstBackOff))
	}
}

// runJob runs a job now, if it is still stored. A failure of the job itself is
// recorded in it, and is no error.
func (l *Learner) runJob(ctx context.Context, user, id string) (job Job, err error) {
	release, err := l.agenda.claim(ctx, id)
	if err != nil {
		return job, err
	}
	return l.runClaimed(ctx, user, id, true, release)
}

func (l *Learner) runClaimed(ctx context.Context, user, id string, early bool, release func()) (job Job, err error) {
	defer func() {
		if release(); job.State == Pending {
			l.agenda.note(user, job.DueAt)
		}
	}()
	found := false
	err = l.store.View(ctx, user, func(r graph.Reader) (err error) {
		job, found, err = jobs.Get(r, id)
		return err
	})
	if !found || !early && (job.State == Failed || !isDue(job.DueAt, l.settings.Now())) {
		return job, err
	}
	f, err := l.settings.Frame(ctx, job.Call)
	if err != nil {
		return job, err
	}
	job.Result = Outcome{}
	failure := l.perform(ctx, f.As(cmp.Or(job.Role, settings.RoleOwner)), &job)
	if ctx.Err() != nil {
		return job, ctx.Err()
	}
	ran := job
	return update(ctx, l, f, func(w graph.Writer) (Job, error) { return conclude(w, ran, failure, l.settings.Now()) })
}

// perform leaves in job.Turns those that it dealt with.
func (l *Learner) perform(ctx context.Context, f settings.Frame, job *Job) (err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("a fault in Hyphel (%T)", p)
		}
	}()
	switch {
	case !f.MemoryEnabled:
		return nil
	case job.Task == Extract:
		if err := l.extract(ctx, f, job); err != nil {
			return err
		}
		return l.age(ctx, f, job.Result)
	case job.Task == Compact:
		return l.compact(ctx, f, job.Result)
	case job.Task == Fade:
		return l.fade(ctx, f, job.Result)
	case job.Task == Observe:
		return l.observeLong(ctx, f, job)
	case job.Task == Reflect:
		return l.reflect(ctx, f, job)
	case job.Task == Consolidate:
		return l.consolidate(ctx, f, job)
	case job.Task == Reconcile:
		return l.reconcile(ctx, f, job)
	case job.Task == Reembed:
		job.Result["embedded"], err = l.index.Reembed(ctx, f.User)
		return err
	}
	return errors.New("this version of Hyphel does not know the job")
}

// conclude records a run. The stored job may have gained turns meanwhile.
func conclude(w graph.Writer, ran Job, failure error, now time.Time) (Job, error) {
	job, found, err := jobs.Get(w, ran.ID)
	var later postponement
	switch {
	case !found || err != nil:
		ran.State = Done
		return ran, err
	case errors.As(failure, &later):
		job.DueAt, job.Error = later.until, later.why
	case failure != nil:
		job.Error, job.DueAt = failure.Error(), now.Add(firstBackOff<<(2*job.Attempts))
		if job.Attempts++; job.Attempts >= maxAttempts || errors.Is(failure, errNonsense) {
			job.State = Failed
		}
	default:
		job.Turns = slices.DeleteFunc(job.Turns, func(id string) bool { return slices.Contains(ran.Turns, id) })
		if job.State, job.Attempts, job.Error = Pending, 0, ""; len(job.Turns) == 0 {
			job.State, job.Result = Done, ran.Result
			return job, jobs.Delete(w, job.ID)
		}
	}
	err = putJob(w, job)
	job.Result = ran.Result
	return job, err
}
