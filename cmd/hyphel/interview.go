package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/chat"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/interview"
)

func (a *app) interviewCommand() *cobra.Command {
	var listing bool
	var file, unwanted string
	cmd := &cobra.Command{
		Use: "interview [TOPIC]", Short: "Answer some questions, so that assistants know you",
		Long:    "Answer questions on a topic in your own words, or say skip, back or stop. It goes on where you stopped.",
		Example: "  hyphel interview\n  hyphel interview goals\n  hyphel interview --add travel.yaml",
		RunE: func(cmd *cobra.Command, args []string) error {
			switch ctx, flags := cmd.Context(), cmd.Flags(); {
			case len(args) > 0 && (listing || flags.Changed("add") || flags.Changed("remove")):
				return misuse("give a topic or a flag, not both")
			case listing:
				return report(ctx, a, http.MethodGet, "/v1/interviews", fields{}.set("project", a.scope.Project), a.printSessions)
			case flags.Changed("add"):
				return a.addSession(ctx, file)
			case flags.Changed("remove"):
				return report(ctx, a, http.MethodDelete, route("/v1/interviews/%s", unwanted), nil, func(deletion) { a.printf("Removed. Its answers stay.\n") })
			}
			return a.interview(cmd.Context(), strings.Join(args, " "))
		},
	}
	cmd.Flags().BoolVar(&listing, "list", false, "list the topics, with your progress")
	cmd.Flags().StringVar(&file, "add", "", "add a topic from a `file`: YAML, JSON, or one question on each line")
	cmd.Flags().StringVar(&unwanted, "remove", "", "remove a `topic` that you added")
	cmd.MarkFlagsMutuallyExclusive("list", "add", "remove")
	return cmd
}

// interview is a chat that ends when no more is asked.
func (a *app) interview(ctx context.Context, topic string) error {
	d := &dialogue{app: a, project: a.scope.Project}
	if err := d.send(ctx, "/interview "+topic); err != nil {
		return err
	}
	return d.run(ctx, func(r chat.Reply) bool { return r.Awaiting != "" })
}

func (a *app) printSessions(list struct{ Sessions []interview.Progress }) {
	for _, s := range list.Sessions {
		a.printf("%-14s %d of %d  %s. %s\n", s.ID, s.Answered, len(s.Questions), s.Title, s.Description)
	}
}

func (a *app) addSession(ctx context.Context, name string) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, graph.MaxTurnBytes+1))
	if err != nil {
		return err
	}
	if len(raw) > graph.MaxTurnBytes {
		return fmt.Errorf("%s: is over the limit of 1 MiB", name)
	}
	s, err := interview.Parse(name, raw)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	request := fields{"title": s.Title, "questions": append([]interview.Question{}, s.Questions...)}
	request.set("id", s.ID).set("description", s.Description).set("layer", string(s.Layer)).set("category", string(s.Category))
	return report(ctx, a, http.MethodPost, "/v1/interviews", request, func(p interview.Progress) {
		a.printf("Added %s, with %s:\n", p.Title, count(len(p.Questions), "question", "questions"))
		for _, q := range p.Questions {
			a.printf("  %s\n", q.Text)
		}
		a.printf("To start: hyphel interview %s\n", p.ID)
	})
}
