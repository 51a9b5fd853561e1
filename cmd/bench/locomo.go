package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
)

// locomoTuned is how many conversations, from the first, ranking may be tuned on.
const locomoTuned = 5

func locomoCommand() *cobra.Command {
	return &cobra.Command{
		Use: "locomo locomo10.json", Short: "Measure recall of LoCoMo's evidence turns, through the real server", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			samples, err := readLocomo(args[0])
			if err != nil {
				return err
			}
			return withServer(cmd.Context(), func(server *daemon.Client) error {
				run := locomoRun{server: server, out: cmd.OutOrStdout(), samples: samples, labels: map[string]string{}}
				if err := run.ingest(cmd.Context()); err != nil {
					return err
				}
				return run.ask(cmd.Context())
			})
		},
	}
}

type locomoRun struct {
	server  *daemon.Client
	out     io.Writer
	samples []locomoSample
	labels  map[string]string // from the server's turn ids to LoCoMo's, which it never sees
}

func locomoUser(sample int) string { return fmt.Sprint("pair-", sample+1) }

func (r *locomoRun) ingest(ctx context.Context) error {
	began := time.Now()
	for i, s := range r.samples {
		for n, sitting := range s.sittings {
			var turns []learn.Utterance
			for _, t := range sitting.turns {
				turns = append(turns, learn.Utterance{Role: graph.RoleUser, Speaker: t.Speaker, Content: strings.TrimSpace(t.Text + " " + t.Caption), SaidAt: sitting.at})
			}
			var logged recall.Turns
			err := r.server.Call(ctx, http.MethodPost, fmt.Sprintf("/v1/conversations/%d/turns", n+1),
				map[string]any{"user": locomoUser(i), "turns": turns, "learn": false}, &logged)
			if err != nil {
				return err
			}
			for k, t := range logged.Turns {
				r.labels[t.ID] = sitting.turns[k].ID
			}
		}
	}
	stored := time.Since(began)
	err := settle(ctx, r.server)
	turns := float64(len(r.labels))
	fmt.Fprintf(r.out, "ingest: %.0f turns, on disk at %.0f a second, searchable by meaning at %.0f a second\n",
		turns, turns/stored.Seconds(), turns/time.Since(began).Seconds())
	return err
}

func (r *locomoRun) ask(ctx context.Context) error {
	groups := []string{"all", "first five (tuned on)", "other five", "multi-hop", "temporal", "open-domain", "single-hop"}
	shares := map[string][]float64{}
	var times []time.Duration
	for i, s := range r.samples {
		for _, q := range s.questions {
			var found recall.Results
			began := time.Now()
			err := r.server.Call(ctx, http.MethodPost, "/v1/recall",
				map[string]any{"user": locomoUser(i), "query": q.Question, "from": "turns", "limit": 10, "now": s.sittings[len(s.sittings)-1].at}, &found)
			if times = append(times, time.Since(began)); err != nil {
				return err
			}
			if !found.Semantic {
				return fmt.Errorf("a recall ran without the model: %v", found.Notices)
			}
			hits := slices.DeleteFunc(found.Results, func(hit recall.Result) bool { return !slices.Contains(q.Evidence, r.labels[hit.Turn.ID]) })
			for _, group := range []string{groups[0], groups[1+min(i/locomoTuned, 1)], groups[2+max(q.Category, 1)]} {
				shares[group] = append(shares[group], float64(len(hits))/float64(len(q.Evidence)))
			}
		}
	}
	fmt.Fprintf(r.out, "recall latency: median %v, 95th percentile %v, with the query's embedding\n", percentile(times, 0.5), percentile(times, 0.95))
	fmt.Fprintf(r.out, "recall@10: %.3f\n\n", mean(shares["all"]))
	table := tabwriter.NewWriter(r.out, 0, 0, 2, ' ', 0)
	for _, group := range groups {
		fmt.Fprintf(table, "%s\t%d questions\t%.3f\n", group, len(shares[group]), mean(shares[group]))
	}
	return table.Flush()
}

func mean(values []float64) (sum float64) {
	for _, v := range values {
		sum += v / float64(len(values))
	}
	return sum
}
