package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

var errNotConfirmed = errors.New("nothing was deleted; answer yes, or add --yes")

type deletion struct {
	Deleted int `json:"deleted"`
}

type forgotten struct {
	recall.Memory
	erase.Forgotten
}

func (a *app) forgetCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "forget [ID]", Short: "Delete memories for good", Args: cobra.MaximumNArgs(1),
		Long: "Delete one memory, those that a filter chooses, or all, with their versions and links. This cannot be undone.\n" +
			"The sentences that state them go too, from conversations and synced folders. Those that only may are withheld from assistants.\n" +
			"To put a memory away instead, use: hyphel edit ID --archive",
		Example: "  hyphel forget we-use-react-19\n  hyphel forget i-live-in-ghent --dry-run\n  hyphel forget --entity \"Sarah Chen\"\n  hyphel forget --all --conversations",
	}
	f := a.form(cmd)
	f.filters()
	f.toggle("all", "all", "every memory, or with --project every one of that project")
	conversations := cmd.Flags().Bool("conversations", false, "with --all: every conversation too")
	withTurn := cmd.Flags().Bool("with-turn", false, "with an id: all of the turn that the memory came from too")
	keepTurns := cmd.Flags().Bool("keep-turns", false, "remove nothing from conversations, and only withhold it from assistants")
	restore := cmd.Flags().Bool("restore-replaced", false, "with an id: make the memories that it replaced active again")
	dryRun := cmd.Flags().Bool("dry-run", false, "only show what would go")
	turn := cmd.Flags().String("turn", "", "delete only the turn with this `id`, and what was only inferred from it")
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask")
	return f.run(func(ctx context.Context, given fields, args []string) error {
		reach := fields{"keep_turns": *keepTurns, "dry_run": *dryRun}
		switch {
		case *keepTurns && (*withTurn || *conversations || *turn != ""), *dryRun && (*conversations || *turn != ""):
			return misuse("--keep-turns and --dry-run are for deleting memories, and not turns or conversations")
		case cmd.Flags().Changed("project") && a.scope.Project == "", cmd.Flags().Changed("user") && a.scope.User == "":
			return misuse("--project or --user is empty; give it a value, or leave it out")
		case *conversations && (given["all"] != true || len(given) > 1 || a.scope.Project != ""):
			return misuse("--conversations goes with --all alone; to delete one, use: hyphel conversations ID --forget")
		case *withTurn && len(args) == 0:
			return misuse("--with-turn goes with the id of one memory")
		case *restore && len(args) == 0:
			return misuse("--restore-replaced goes with the id of one memory")
		case cmd.Flags().Changed("turn") && (*turn == "" || len(args)+len(given) > 0):
			return misuse("--turn takes the id of a turn, and goes alone; to delete a memory with its turn, use --with-turn")
		case *turn != "":
			return a.forgetTurn(ctx, *turn, *yes)
		case len(args) == 1 && len(given) > 0:
			return misuse("give an id or filters, not both")
		case len(args) == 1:
			return a.forgetOne(ctx, args[0], reach.set("turn", *withTurn).set("restore", *restore), *yes)
		case len(given) == 0 && !cmd.Flags().Changed("project"):
			return misuse("give an id, a filter or --all")
		}
		for name, value := range given {
			if value == "" || value == nil {
				return misuse("the filter on %s is empty", name)
			}
		}
		maps.Copy(reach, a.everywhere(given))
		return a.forgetMany(ctx, reach, *conversations, *yes)
	})
}

// forgetOne asks only a person: a script that names an id means it.
func (a *app) forgetOne(ctx context.Context, id string, reach fields, yes bool) error {
	path := route("/v1/memories/%s", id)
	preview := func(m forgotten) {
		a.printf("To delete: %s\n", excerpt(m.Content))
		a.printCopies(m.Copies, false)
		for _, old := range m.Replaced {
			a.printf("It replaced: %s\n", excerpt(old.Content))
		}
	}
	if reach["dry_run"] == true {
		return report(ctx, a, http.MethodDelete, path, reach, preview)
	}
	if interactive() && !yes {
		m, err := call[forgotten](ctx, a, http.MethodDelete, path, maps.Clone(reach).set("dry_run", true))
		if err != nil {
			return err
		}
		if preview(m); !a.confirm("Delete it for good?") {
			return errNotConfirmed
		}
		if len(m.Replaced) > 0 && reach["restore"] != true {
			reach.set("restore", a.confirm("Make what it replaced active again?"))
		}
	}
	return report(ctx, a, http.MethodDelete, path, reach, func(m forgotten) {
		a.printf("Deleted %s.\n", m.ID)
		if m.SourceTurn == erase.TurnDeleted {
			a.printf("Deleted the turn that it came from.\n")
		}
		a.printCopies(m.Copies, true)
		for _, old := range m.Replaced {
			if reach["restore"] == true {
				a.printf("Active again: %s\n", excerpt(old.Content))
			} else {
				a.printf("Still retired: %s\nTo make it active again: hyphel edit %s --restore\n", excerpt(old.Content), old.ID)
			}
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
	preview := func(s erase.Swept) {
		a.printf("To delete: %s\n", count(s.Deleted, "memory", "memories"))
		a.printCopies(s.Copies, false)
	}
	if filter["dry_run"] == true {
		return report(ctx, a, http.MethodDelete, "/v1/memories", filter, preview)
	}
	found, err := call[erase.Swept](ctx, a, http.MethodDelete, "/v1/memories", maps.Clone(filter).set("dry_run", true))
	if err != nil {
		return err
	}
	what := count(found.Deleted, "memory", "memories")
	if conversations {
		what += " and every conversation"
	} else if !yes && !a.json {
		a.printCopies(found.Copies, false)
	}
	if !yes && (found.Deleted > 0 || conversations) && !a.confirm(fmt.Sprintf("Delete %s of user %s for good?", what, a.scope.Owner())) {
		return errNotConfirmed
	}
	if conversations {
		if err := a.forgetConversations(ctx); err != nil {
			return err
		}
	}
	return report(ctx, a, http.MethodDelete, "/v1/memories", filter, func(d erase.Swept) {
		a.printf("Deleted %s.\n", count(d.Deleted, "memory", "memories"))
		if a.printCopies(d.Copies, true); conversations {
			a.printf("Deleted every conversation.\n")
		} else if filter["all"] == true {
			a.printf("The rest of the conversations is kept. To delete them too, add --conversations.\n")
		}
	})
}

func (a *app) forgetConversations(ctx context.Context) error {
	for {
		page, err := call[browse.Conversations](ctx, a, http.MethodGet, "/v1/conversations", a.everywhere(fields{"limit": graph.MaxPage}))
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
