package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

// A restatement is a message that states a memory, gives its heart away, or does neither.
type restatement struct{ Memory, Role, Text, Label string }

func withholdingCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "withholding FILE", Short: "Measure how the unlinked copies of a memory are withheld and forgotten", Args: cobra.ExactArgs(1)}
	show := cmd.Flags().Bool("rows", false, "print what became of each row")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rows, err := readLines[restatement](args[0])
		if err != nil {
			return err
		}
		return withServer(cmd.Context(), func(server *daemon.Client) error {
			return measureWithholding(cmd.Context(), server, rows, *show, cmd.OutOrStdout())
		})
	}
	return cmd
}

var outcomes = []string{"withheld for a sensitive memory", "removed by a delete", "removed or withheld by a delete"}

func measureWithholding(ctx context.Context, server *daemon.Client, rows []restatement, show bool, out io.Writer) error {
	t := &timer{ctx: ctx, server: server}
	counts, hits := map[string]float64{}, map[[2]string]float64{}
	for n, row := range rows {
		if len(secrets.Find(row.Memory)) > 0 {
			continue // it cannot be stored
		}
		results := row.try(t, userOf(n))
		counts[row.Label]++
		for i, outcome := range outcomes {
			hits[[2]string{outcome, row.Label}] += point(results[i])
		}
		if show {
			fmt.Fprintln(out, row.Label, results, row.Memory, "|", row.Role+":", row.Text)
		}
	}
	if t.err != nil {
		return t.err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "\tstates it, %.0f\treveals it, %.0f\tneither, %.0f\n", counts["states"], counts["reveals"], counts["other"])
	for _, outcome := range outcomes {
		fmt.Fprint(table, outcome)
		for _, label := range []string{"states", "reveals", "other"} {
			fmt.Fprintf(table, "\t%.3f", hits[[2]string{outcome, label}]/counts[label])
		}
		fmt.Fprintln(table)
	}
	return table.Flush()
}

// try logs the message for a user of its own, stores the memory with no link to it, and
// returns each of the outcomes.
func (row restatement) try(t *timer, user string) []bool {
	var m recall.Memory
	var preview erase.Forgotten
	var turns browse.Turns
	t.call(http.MethodPost, "/v1/conversations/c/turns", fields{"user": user, "learn": false, "turns": []fields{{"role": row.Role, "content": row.Text}}}, nil)
	t.call(http.MethodPost, "/v1/memories", fields{"user": user, "content": row.Memory}, &m)
	t.call(http.MethodPost, "/v1/recall", fields{"user": user, "query": row.Text, "from": "all"}, nil) // which waits for the vectors
	t.call(http.MethodDelete, "/v1/memories/"+m.ID+"?dry_run=true&user="+user, nil, &preview)
	t.call(http.MethodPatch, "/v1/memories/"+m.ID, fields{"user": user, "sensitive": true}, nil)
	t.call(http.MethodGet, "/v1/conversations/c/turns?user="+user, nil, &turns)
	removed := len(preview.Copies.Removed) > 0
	return []bool{len(turns.Sensitive) > 0, removed, removed || len(preview.Copies.Withheld) > 0}
}
