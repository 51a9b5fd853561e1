package jobs_test

import (
	"context"
	"errors"
	"log/slog"
	"testing"
	"time"

	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/settings"
)

func TestWhatBecomesOfAJobThatFails(t *testing.T) {
	now := time.Date(2026, 6, 15, 12, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		run      func() error
		state    jobs.State
		attempts int
		due      time.Duration
	}{
		"it succeeds":       {func() error { return nil }, jobs.Done, 0, 0},
		"it fails":          {func() error { return errors.New("no") }, jobs.Pending, 1, jobs.FirstBackOff},
		"it panics":         {func() error { panic("no") }, jobs.Pending, 1, jobs.FirstBackOff},
		"it fails for good": {func() error { return jobs.ErrPermanent }, jobs.Failed, 1, jobs.FirstBackOff},
		"it is put off":     {func() error { return jobs.Postponement{Until: now.Add(time.Hour), Why: "later"} }, jobs.Pending, 0, time.Hour},
	} {
		store := graphtest.Open(t)
		source := settings.NewSource(store, func() time.Time { return now }, "UTC")
		queue := jobs.NewQueue(store, source, slog.New(slog.DiscardHandler))
		queue.Handlers = map[jobs.Task]jobs.Handler{jobs.Fade: func(context.Context, settings.Frame, *jobs.Job) error { return c.run() }}
		f, err := source.Frame(t.Context(), settings.Call{})
		if err != nil {
			t.Fatal(err)
		}
		job, err := queue.Submit(t.Context(), jobs.New(f, jobs.Fade, "", false), true)
		if err != nil || job.State != c.state || job.Attempts != c.attempts || job.DueAt.Sub(now) != c.due {
			t.Errorf("%s: %+v, %v", name, job, err)
		}
	}
}
