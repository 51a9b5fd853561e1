package main

import (
	"bytes"
	"context"
	"encoding/json"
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
			m, err := rememberUnlessSecret(ctx, server, fields{"user": p.user, "content": []string{p.First, p.Second}[side], "said_at": said})
			if err != nil {
				return fmt.Errorf("%s: %w", p.user, err)
			}
			if m.ID == "" {
				pairs[i].outcome = pairRefused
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
	for path, into := range map[string]any{"/v1/memories/" + p.ids[0]: &first, "/v1/memories/" + p.ids[1]: &second} {
		if err := server.Call(ctx, http.MethodGet, path+"?user="+p.user, nil, into); err != nil {
			return err
		}
	}
	var link graph.Link
	if i := slices.IndexFunc(first.Links, func(l graph.Link) bool { return l.Other(first.ID) == second.ID }); i >= 0 {
		link = first.Links[i]
	}
	switch p.reason = link.Reason; {
	case link.Type == graph.Supersedes && link.To == second.ID:
		p.outcome = pairBackwards
	case link.Type == graph.Supersedes:
		p.outcome = pairSuperseded
	case link.Type == graph.Contradicts:
		p.outcome = pairFlagged
	case first.ID == second.ID || link.ID != "":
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
	row := func(what string, labels []string, outcomes ...pairOutcome) {
		n, of := 0, 0
		for _, p := range pairs {
			if slices.Contains(labels, p.Label) {
				if of++; slices.Contains(outcomes, p.outcome) {
					n++
				}
			}
		}
		if of > 0 {
			fmt.Fprintf(table, "  %s\t%d of %d\t%.1f%%\n", what, n, of, 100*float64(n)/float64(of))
		}
	}
	stillTrue, replaces := []string{"coexists", "same"}, []string{"replaces"}
	// Any retirement counts as a loss, even in favour of a paraphrase.
	row("coexists and same: a true fact lost", stillTrue, pairSuperseded, pairBackwards)
	row("coexists and same: flagged", stillTrue, pairFlagged)
	row("replaces: superseded or flagged", replaces, pairSuperseded, pairFlagged)
	row("replaces: superseded", replaces, pairSuperseded)
	row("same: recognised", []string{"same"}, pairJoined)
	row("all: refused for holding a secret", slices.Concat(stillTrue, replaces), pairRefused)
	err := table.Flush()
	for _, p := range pairs {
		if misses && !p.right() {
			fmt.Fprintf(out, "%s (%s), but %s: %q then %q %s\n", p.Label, p.Kind, p.outcome, p.First, p.Second, p.reason)
		}
	}
	return err
}
