package main

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/recall"
)

func (a *app) jobsCommand() *cobra.Command {
	f := a.form(&cobra.Command{
		Use: "jobs", Short: "List the background jobs that are pending or failed, or run one", Args: cobra.NoArgs,
		Example: "  hyphel jobs\n  hyphel jobs retry ID\n  hyphel jobs run reconcile",
	})
	f.paging()
	tasks := slices.DeleteFunc(jobs.Extract.Values(), func(task string) bool { return task == string(jobs.Observe) })
	run := &cobra.Command{
		Use: "run JOB", Short: "Run a job now, and wait for it: " + strings.Join(tasks, ", "),
		ValidArgs: tasks, Args: cobra.MatchAll(cobra.ExactArgs(1), cobra.OnlyValidArgs), RunE: a.runJob,
	}
	run.Flags().Bool("dry-run", false, "for compact: only list what it would archive")
	retry := &cobra.Command{Use: "retry ID", Short: "Make a job due now", Args: cobra.ExactArgs(1), RunE: func(cmd *cobra.Command, args []string) error {
		return report(cmd.Context(), a, http.MethodPost, route("/v1/jobs/%s/retry", args[0]), nil, a.printJob)
	}}
	remove := &cobra.Command{Use: "delete ID", Short: "Give a job up; its turns stay", Args: cobra.ExactArgs(1), RunE: func(cmd *cobra.Command, args []string) error {
		return report(cmd.Context(), a, http.MethodDelete, route("/v1/jobs/%s", args[0]), nil, func(deletion) { a.printf("Deleted.\n") })
	}}
	f.cmd.AddCommand(run, retry, remove)
	return f.run(func(ctx context.Context, given fields, _ []string) error {
		return report(ctx, a, http.MethodGet, "/v1/jobs", given, func(page jobs.Jobs) {
			if page.Total == 0 {
				a.printf("No job is pending or failed.\n")
			}
			for _, job := range page.Jobs {
				a.printJob(job)
			}
			a.printRest(len(page.Jobs), page.Rest)
		})
	})
}

func (a *app) runJob(cmd *cobra.Command, args []string) error {
	dryRun, _ := cmd.Flags().GetBool("dry-run") // it is defined
	job, err := call[jobs.Job](cmd.Context(), a, http.MethodPost, route("/v1/maintenance/%s", args[0]), fields{}.set("dry_run", dryRun))
	switch {
	case err != nil:
		return err
	case a.json:
		err = a.printJSON(job)
	case dryRun:
		a.readClock(cmd.Context())
		a.printf("It would archive %s.\n", count(job.Result["archived"], "memory", "memories"))
		for _, id := range job.Memories {
			if m, err := call[recall.Memory](cmd.Context(), a, http.MethodGet, route("/v1/memories/%s", id), nil); err == nil {
				a.printBrief(m)
			}
		}
	default:
		a.readClock(cmd.Context())
		a.printJob(job)
	}
	if job.Error != "" {
		return fmt.Errorf("%s did not finish: %s", job.Task, job.Error)
	}
	return err
}

func (a *app) printJob(job jobs.Job) {
	a.printf("%s: %s\n", job.Task, job.State)
	if job.State != jobs.Done {
		a.printField("id", job.ID)
	}
	if job.State == jobs.Pending {
		a.printField("due", a.clock.moment(job.DueAt))
	}
	if job.Attempts > 0 {
		a.printField("attempts", fmt.Sprint(job.Attempts))
	}
	a.printField("in", job.Conversation)
	a.printField("result", tally(job.Result))
	a.printField("error", job.Error)
}
