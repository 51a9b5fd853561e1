package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func updatesCommand() *cobra.Command {
	var misses bool
	cmd := &cobra.Command{
		Use:   "updates FILE...",
		Short: "Score what a second statement does to a first, through the real server",
		Long:  `Score what a second statement does to a first. A FILE is JSON lines of {"first", "second", "label", "kind"}, and a label is replaces, coexists or same.`,
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) (err error) {
			files := make([][]updatePair, len(paths))
			for i, path := range paths {
				if files[i], err = readPairs(path, i); err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
			}
			return withServer(cmd.Context(), func(server *daemon.Client) error {
				for i, pairs := range files {
					if err := playPairs(cmd.Context(), server, pairs); err != nil {
						return err
					}
					if err := scorePairs(cmd.OutOrStdout(), paths[i], pairs, misses); err != nil {
						return err
					}
				}
				return nil
			})
		},
	}
	cmd.Flags().BoolVar(&misses, "misses", false, "print each wrong answer")
	return cmd
}

// An updatePair is two statements of one user, and what came of them.
type updatePair struct {
	First, Second, Label, Kind string

	user    string
	ids     [2]string
	outcome pairOutcome
	reason  string
}

type pairOutcome string

const (
	pairApart      pairOutcome = "left apart"
	pairJoined     pairOutcome = "joined" // one memory, or two of which one supports or elaborates the other
	pairFlagged    pairOutcome = "flagged"
	pairSuperseded pairOutcome = "superseded"
	pairBackwards  pairOutcome = "second retired"
	pairRefused    pairOutcome = "refused" // for holding a secret; a replacement then counts as missed
)

func readPairs(path string, number int) (pairs []updatePair, err error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for lines := json.NewDecoder(bytes.NewReader(file)); lines.More(); {
		p := updatePair{user: fmt.Sprintf("file-%d-pair-%d", number+1, len(pairs)+1)}
		if err := lines.Decode(&p); err != nil {
			return nil, fmt.Errorf("pair %d: %w", len(pairs)+1, err)
		}
		if !slices.Contains([]string{"replaces", "coexists", "same"}, p.Label) {
			return nil, fmt.Errorf("pair %d: the label %q is not replaces, coexists or same", len(pairs)+1, p.Label)
		}
		pairs = append(pairs, p)
	}
	return pairs, nil
}

// playPairs tells the server each pair, five months apart, and notes the outcomes.
func playPairs(ctx context.Context, server *daemon.Client, pairs []updatePair) error {
	for side, said := range []string{"2025-01-15T12:00:00Z", "2025-06-16T12:00:00Z"} {
		for i, p := range pairs {
			var m recall.Memory
			told := map[string]any{"user": p.user, "content": []string{p.First, p.Second}[side], "said_at": said}
			var refusal *daemon.Error
			if err := server.Call(ctx, http.MethodPost, "/v1/memories", told, &m); errors.As(err, &refusal) && refusal.Code == "secret" {
				pairs[i].outcome = pairRefused
			} else if err != nil {
				return fmt.Errorf("%s: %w", p.user, err)
			}
			pairs[i].ids[side] = m.ID
		}
		if err := settle(ctx, server); err != nil {
			return err
		}
	}
	for i := range pairs {
		if err := pairs[i].readOutcome(ctx, server); err != nil {
			return err
		}
	}
	return nil
}

func (p *updatePair) readOutcome(ctx context.Context, server *daemon.Client) error {
	if p.outcome == pairRefused {
		return nil
	}
	var first, second recall.Memory
	var open browse.Conflicts
	for path, into := range map[string]any{"/v1/memories/" + p.ids[0]: &first, "/v1/memories/" + p.ids[1]: &second, "/v1/conflicts": &open} {
		if err := server.Call(ctx, http.MethodGet, path+"?user="+p.user, nil, into); err != nil {
			return err
		}
	}
	for _, l := range first.Links {
		p.reason = l.Reason
	}
	switch {
	case second.Lifecycle == graph.Superseded:
		p.outcome = pairBackwards
	case first.Lifecycle == graph.Superseded:
		p.outcome = pairSuperseded
	case len(open.Conflicts) > 0:
		p.outcome = pairFlagged
	case first.ID == second.ID || len(first.Links) > 0:
		p.outcome = pairJoined
	default:
		p.outcome = pairApart
	}
	return nil
}

// right says whether the outcome is the best one for the label.
func (p updatePair) right() bool {
	switch p.Label {
	case "replaces":
		return p.outcome == pairSuperseded
	case "same":
		return p.outcome == pairJoined
	}
	return p.outcome == pairApart || p.outcome == pairJoined
}

func scorePairs(out io.Writer, path string, pairs []updatePair, misses bool) error {
	fmt.Fprintf(out, "%s: %d pairs\n", path, len(pairs))
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(what, target string, labels []string, outcomes ...pairOutcome) {
		n, of := 0, 0
		for _, p := range pairs {
			if slices.Contains(labels, p.Label) {
				if of++; slices.Contains(outcomes, p.outcome) {
					n++
				}
			}
		}
		fmt.Fprintf(table, "  %s\t%d of %d\t%.1f%%\t%s\n", what, n, of, 100*float64(n)/float64(max(of, 1)), target)
	}
	stillTrue, replaces := []string{"coexists", "same"}, []string{"replaces"}
	// Any retirement counts as a loss, even in favour of a paraphrase.
	row("coexists and same: a true fact lost", "target at most 1%", stillTrue, pairSuperseded, pairBackwards)
	row("coexists and same: flagged", "target at most 10%", stillTrue, pairFlagged)
	row("replaces: superseded or flagged", "target at least 80%", replaces, pairSuperseded, pairFlagged)
	row("replaces: superseded", "target at least 50%", replaces, pairSuperseded)
	row("same: recognised", "no target", []string{"same"}, pairJoined)
	row("all: refused for holding a secret", "no target", slices.Concat(stillTrue, replaces), pairRefused)
	err := table.Flush()
	for _, p := range pairs {
		if misses && !p.right() {
			fmt.Fprintf(out, "%s (%s), but %s: %q then %q %s\n", p.Label, p.Kind, p.outcome, p.First, p.Second, p.reason)
		}
	}
	return err
}
