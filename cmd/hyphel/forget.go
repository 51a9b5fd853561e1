package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
)

var errNotConfirmed = errors.New("nothing was deleted; answer yes, or add --yes")

type deletion struct {
	Deleted int `json:"deleted"`
}

type forgotten struct {
	recall.Memory
	SourceTurn learn.Fate `json:"source_turn"`
}

func (a *app) forgetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "forget [ID]", Short: "Delete memories for good", Args: cobra.MaximumNArgs(1),
		Long: "Delete one memory, those that a filter chooses, or all, with their versions and links. This cannot be undone.\n" +
			"To put a memory away instead, use: hyphel edit ID --archive",
		Example: "  hyphel forget we-use-react-19\n  hyphel forget i-live-in-ghent --with-turn\n  hyphel forget --entity \"Sarah Chen\"\n  hyphel forget --all --conversations",
	}
	f := a.form(cmd)
	f.filters()
	f.toggle("all", "all", "every memory, or with --project every one of that project")
	conversations := cmd.Flags().Bool("conversations", false, "with --all: every conversation too")
	withTurn := cmd.Flags().Bool("with-turn", false, "with an id: the turn that the memory came from too")
	turn := cmd.Flags().String("turn", "", "delete only the turn with this `id`, and what was only inferred from it")
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	return f.run(func(ctx context.Context, given fields, args []string) error {
		switch {
		case cmd.Flags().Changed("project") && a.scope.Project == "", cmd.Flags().Changed("user") && a.scope.User == "":
			return misuse("--project or --user is empty; give it a value, or leave it out")
		case *conversations && (given["all"] != true || len(given) > 1 || a.scope.Project != ""):
			return misuse("--conversations goes with --all alone; to delete one, use: hyphel conversations ID --forget")
		case *withTurn && len(args) == 0:
			return misuse("--with-turn goes with the id of one memory")
		case cmd.Flags().Changed("turn") && (*turn == "" || len(args)+len(given) > 0):
			return misuse("--turn takes the id of a turn, and goes alone; to delete a memory with its turn, use --with-turn")
		case *turn != "":
			return a.forgetTurn(ctx, *turn, *yes)
		case len(args) == 1 && len(given) > 0:
			return misuse("give an id or filters, not both")
		case len(args) == 1:
			return a.forgetOne(ctx, args[0], *withTurn, *yes)
		case len(given) == 0 && !cmd.Flags().Changed("project"):
			return misuse("give an id, a filter or --all")
		}
		for name, value := range given {
			if value == "" || value == nil {
				return misuse("the filter on %s is empty", name)
			}
		}
		return a.forgetMany(ctx, a.everywhere(given), *conversations, *yes)
	})
}

// forgetOne asks only a person: a script that names an id means it.
func (a *app) forgetOne(ctx context.Context, id string, withTurn, yes bool) error {
	path := route("/v1/memories/%s", id)
	if interactive() && !yes {
		m, err := call[recall.Memory](ctx, a, http.MethodGet, path, nil)
		if err != nil {
			return err
		}
		if !a.confirm(fmt.Sprintf("Delete \"%s\" for good?", excerpt(m.Content))) {
			return errNotConfirmed
		}
		if m.Source.Turn != "" && !withTurn {
			withTurn = a.confirm("Delete the turn that it came from too, with what else was only inferred from it?")
		}
	}
	return report(ctx, a, http.MethodDelete, path, fields{"turn": withTurn}, func(m forgotten) {
		a.printf("Deleted %s.\n", m.ID)
		switch m.SourceTurn {
		case learn.TurnDeleted:
			a.printf("Deleted the turn that it came from.\n")
		case learn.TurnKept:
			a.printf("The turn that it came from stays. To delete it: hyphel forget --turn %s\n", m.Source.Turn)
		}
	})
}

func (a *app) forgetTurn(ctx context.Context, id string, yes bool) error {
	if interactive() && !yes && !a.confirm(fmt.Sprintf("Delete turn %s for good?", id)) {
		return errNotConfirmed
	}
	return report(ctx, a, http.MethodDelete, route("/v1/turns/%s", id), nil, func(deletion) { a.printf("Deleted turn %s.\n", id) })
}

func (a *app) forgetMany(ctx context.Context, filter fields, conversations, yes bool) error {
	found, err := call[deletion](ctx, a, http.MethodDelete, "/v1/memories", maps.Clone(filter).set("dry_run", true))
	if err != nil {
		return err
	}
	what := count(found.Deleted, "memory", "memories")
	if conversations {
		what += " and every conversation"
	}
	if !yes && (found.Deleted > 0 || conversations) && !a.confirm(fmt.Sprintf("Delete %s of user %s for good?", what, a.scope.Owner())) {
		return errNotConfirmed
	}
	if conversations {
		if err := a.forgetConversations(ctx); err != nil {
			return err
		}
	}
	return report(ctx, a, http.MethodDelete, "/v1/memories", filter, func(d deletion) {
		a.printf("Deleted %s.\n", count(d.Deleted, "memory", "memories"))
		if conversations {
			a.printf("Deleted every conversation.\n")
		} else if filter["all"] == true {
			a.printf("Conversations are kept. To delete them too, add --conversations.\n")
		}
	})
}

func (a *app) forgetConversations(ctx context.Context) error {
	for {
		page, err := call[recall.Conversations](ctx, a, http.MethodGet, "/v1/conversations", a.everywhere(fields{"limit": graph.MaxPage}))
		if err != nil || len(page.Conversations) == 0 {
			return err
		}
		for _, c := range page.Conversations {
			if _, err := call[deletion](ctx, a, http.MethodDelete, route("/v1/conversations/%s", c.ID), nil); err != nil {
				return err
			}
		}
	}
}
