package main

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (a *app) showCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "show ID", Short: "Show one memory, by its id or slug", Args: cobra.ExactArgs(1)}
	history := cmd.Flags().Bool("history", false, "list what it superseded and what superseded it")
	versions := cmd.Flags().Bool("versions", false, "list it as it was after each edit")
	cmd.MarkFlagsMutuallyExclusive("history", "versions")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ctx, path := cmd.Context(), route("/v1/memories/%s", args[0])
		switch {
		case *history:
			return report(ctx, a, http.MethodGet, path+"/history", nil, a.printMemories)
		case *versions:
			return report(ctx, a, http.MethodGet, path+"/versions", nil, func(page browse.Memories) {
				for _, m := range page.Memories {
					a.printBrief(m, fmt.Sprint("version ", m.Version, " of ", a.clock.moment(m.UpdatedAt)))
				}
			})
		}
		return report(ctx, a, http.MethodGet, path, nil, a.printWhole)
	}
	return cmd
}

func (a *app) printWhole(m recall.Memory) {
	a.printMemory("", m)
	a.printField("slug", m.Slug)
	a.printField("said", a.clock.moment(m.SaidAt))
	if !m.ValidFrom.Equal(m.SaidAt) {
		a.printField("true from", a.clock.moment(m.ValidFrom))
	}
	if !m.ValidTo.IsZero() {
		a.printField("true until", a.clock.moment(m.ValidTo))
	}
	a.printField("source", strings.Join(strings.Fields(string(m.Source.Kind)+" "+m.Source.Agent+" "+m.Source.Link), " "))
	a.printField("confidence", fmt.Sprintf("%.2f", m.Confidence))
	a.printField("recalled", fmt.Sprintf("%s, strength %.2f", count(m.Recall.Count, "time", "times"), m.Recall.Strength))
	a.printField("version", fmt.Sprint(m.Version))
	for _, l := range m.Links {
		a.printField("link", strings.Replace(fmt.Sprintf("%s %s %s (link %s)", l.From, l.Type, l.To, l.ID), m.ID, "this", 1))
		a.printField("  because", l.Reason)
	}
}
