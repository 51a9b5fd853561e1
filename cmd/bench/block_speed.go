package main

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/recall"
)

func blockSpeedCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "speed", Short: "Time a block beside a fast recall of the same turns", Args: cobra.NoArgs}
	turns := cmd.Flags().Int("turns", 100_000, "how many to log")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withServer(cmd.Context(), func(server *daemon.Client) error { return timeBlocks(cmd.Context(), server, *turns, cmd.OutOrStdout()) })
	}
	return cmd
}

// timeBlocks logs a life's sentences as conversations. A few of them are also stored as
// sensitive and as archived memories, so that the audience filter has work to do.
func timeBlocks(ctx context.Context, server *daemon.Client, turns int, out io.Writer) error {
	const perConversation, hiddenEvery = 20, 500
	l, t := newLife(seedOfMemories), &timer{ctx: ctx, server: server}
	h := history{}
	for n := range turns {
		it, _ := l.memory()
		it.Role, it.Conversation = []string{"user", "assistant"}[n%2], fmt.Sprint(n/perConversation)
		h.add(it)
	}
	for n := 0; n < turns; n += hiddenEvery {
		var m recall.Memory
		sensitive := n%(10*hiddenEvery) == 0
		if t.call(http.MethodPost, "/v1/memories", fields{"user": userOf(0), "content": h.items[n].Text, "sensitive": sensitive}, &m); !sensitive {
			t.call(http.MethodPatch, "/v1/memories/"+m.ID, fields{"user": userOf(0), "lifecycle": "archived"}, nil)
		}
	}
	if _, err := (exam{histories: []history{h}, learns: true}).ingest(ctx, server); err != nil {
		return err
	}
	var status api.Status
	t.call(http.MethodGet, "/v1/status?user="+userOf(0), nil, &status)
	var blocks, recalls []time.Duration
	quotes := 0
	for _, question := range newLife(seedOfQuestions).questions(timedQueries, turns) {
		var block recall.Context
		blocks = append(blocks, t.call(http.MethodPost, "/v1/context", fields{"user": userOf(0), "message": question, "now": saidAt(turns)}, &block))
		recalls = append(recalls, t.call(http.MethodPost, "/v1/recall", fields{"user": userOf(0), "query": question, "now": saidAt(turns), "from": "turns"}, nil))
		quotes += len(block.Trace)
	}
	if t.err != nil {
		return t.err
	}
	fmt.Fprintf(out, "%d turns, %d proposals, %d hidden memories; %.1f quotes in a block\n", status.Turns, status.Proposals, status.Memories, float64(quotes)/timedQueries)
	for _, share := range []float64{0.5, 0.95} {
		block, fast := percentile(blocks, share), percentile(recalls, share)
		fmt.Fprintf(out, "%.0fth percentile: block %v, fast recall %v, ratio %.2f\n", 100*share, block, fast, float64(block)/float64(fast))
	}
	return nil
}
