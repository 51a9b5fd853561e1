package main

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/recall"
)

func (a *app) inboxCommand() *cobra.Command {
	f := a.form(&cobra.Command{
		Use: "inbox", Short: "List what was learned from conversations, and waits for your yes", Args: cobra.NoArgs,
		Example: "  hyphel inbox\n  hyphel inbox accept ID --content \"In my own words\"\n  hyphel inbox reject --all",
	})
	f.paging()
	f.text("conversation", "only those from this conversation")
	f.cmd.AddCommand(a.verdictCommand("accept", "Store proposals"), a.verdictCommand("reject", "Delete proposals; they are not made again"))
	return f.run(func(ctx context.Context, given fields, _ []string) error {
		return report(ctx, a, http.MethodGet, "/v1/inbox", a.everywhere(given), a.printInbox)
	})
}

func (a *app) printInbox(page inbox.Inbox) {
	for _, p := range page.Proposals {
		if p.Action == learn.ActionRemove {
			a.printf("Archive: %s\n", excerpt(p.Current))
		} else if a.printf("%s\n", excerpt(p.Content)); p.Current != "" && p.Action != learn.ActionAmend {
			a.printf("    in place of: %s\n", excerpt(p.Current))
		}
		for _, older := range p.Changes {
			a.printf("    seems to change: %s\n", excerpt(older))
		}
		a.printf("    %s · %s/%s · %s", p.ID, p.Layer, p.Category, a.clock.day(p.SaidAt))
		if p.Requested {
			a.printf(" · you asked for this")
		}
		if p.Outdated {
			a.printf(" · later words replace it")
		}
		if p.Project != "" {
			a.printf(" · 📁 %s", p.Project)
		}
		if p.Source.Agent != "" {
			a.printf(" · by %s", p.Source.Agent)
		}
		if a.printf("\n"); p.Turn != nil && p.Turn.Content != p.Content {
			a.printf("    from: %s\n", excerpt(p.Turn.Content))
		}
	}
	if a.printRest(len(page.Proposals), page.Rest); page.Total == 0 {
		a.printf("Nothing waits for your yes.\n")
	} else {
		a.printf("To decide: hyphel inbox accept|reject ID..., or --all\n")
	}
}

func (a *app) verdictCommand(verb, short string) *cobra.Command {
	cmd := &cobra.Command{Use: verb + " [ID]...", Short: short}
	f := a.form(cmd)
	all := cmd.Flags().Bool("all", false, "every proposal, or with --project every one that it sees")
	conversation := cmd.Flags().String("conversation", "", "every proposal from this conversation")
	if verb == "accept" {
		f.text("content", "your own wording")
		f.word("layer", graph.LayerFacts.Values())
		f.word("category", graph.CategoryFact.Values())
		f.list("tag", "tags", "a tag; give it again for more")
		f.toggle("pin", "pinned", "pin it")
		f.toggle("sensitive", "sensitive", "keep it out of context blocks")
	}
	return f.run(func(ctx context.Context, changes fields, ids []string) error {
		type counts struct{ Accepted, Rejected int }
		tell := func(c counts) {
			a.printf("%s %sed.\n", count(c.Accepted+c.Rejected, "proposal", "proposals"), verb)
		}
		switch bulk := *all || *conversation != ""; {
		case bulk == (len(ids) > 0):
			return misuse("give ids, or else --all or --conversation")
		case len(ids) == 1 && verb == "accept":
			return report(ctx, a, http.MethodPost, route("/v1/inbox/%s/accept", ids[0]), changes, func(m recall.Memory) { a.printStored(ctx, "Accepted: ", m) })
		case len(changes) > 0:
			return misuse("changes go with one id")
		case len(ids) == 1:
			return report(ctx, a, http.MethodPost, route("/v1/inbox/%s/reject", ids[0]), nil, tell)
		}
		return report(ctx, a, http.MethodPost, "/v1/inbox/"+verb, a.everywhere(fields{"ids": ids}.set("all", *all).set("conversation", *conversation)), tell)
	})
}
