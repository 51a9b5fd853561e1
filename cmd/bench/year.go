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
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/recall"
)

// A yearLine is a user's message, or a question that is asked after them all.
type yearLine struct {
	At, Conversation, Text string
	// Stale is in the words of a fact that changes, and Current in those of the change. A fact that
	// never changes has only Current.
	Ask, Stale, Current string
	// Needs has words of each step of a question that takes several.
	Needs []string
	// For an ask: its kind, words of each message that answers it, and words of a right answer.
	Kind             string
	Evidence, Answer []string
}

func yearCommand() *cobra.Command {
	var misses, accept bool
	cmd := &cobra.Command{
		Use:   "year FILE",
		Short: "Score the context blocks after a chat in which facts change, with nothing accepted",
		Long:  `A FILE is JSON lines of {"at", "conversation", "text"}, and then of {"ask", "stale", "current"} or {"ask", "needs"}.`,
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return afterYear(cmd.Context(), args[0], accept, func(server *daemon.Client, lines []yearLine) error {
				return scoreYear(cmd.Context(), cmd.OutOrStdout(), server, lines, misses)
			})
		},
	}
	cmd.Flags().BoolVar(&misses, "misses", false, "print each block that lacks the current fact")
	cmd.Flags().BoolVar(&accept, "accept", false, "accept every proposal first")
	return cmd
}

// afterYear runs fn on a server that has been told a file's messages.
func afterYear(ctx context.Context, path string, accept bool, fn func(*daemon.Client, []yearLine) error) error {
	file, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var lines []yearLine
	for decoder := json.NewDecoder(bytes.NewReader(file)); decoder.More(); {
		if lines = append(lines, yearLine{}); decoder.Decode(&lines[len(lines)-1]) != nil {
			return fmt.Errorf("%s: line %d is not in that format", path, len(lines))
		}
	}
	return withServer(ctx, func(server *daemon.Client) error {
		if err := playYear(ctx, server, lines); err != nil {
			return err
		}
		if accept {
			if err := acceptAll(ctx, server); err != nil {
				return err
			}
		}
		return fn(server, lines)
	})
}

func playYear(ctx context.Context, server *daemon.Client, lines []yearLine) error {
	for _, line := range lines {
		if line.Text == "" {
			continue
		}
		turns := map[string]any{"turns": []map[string]string{{"role": "user", "content": line.Text, "said_at": line.At}}}
		if err := server.Call(ctx, http.MethodPost, "/v1/conversations/"+line.Conversation+"/turns", turns, new(any)); err != nil {
			return err
		}
	}
	return settle(ctx, server)
}

func acceptAll(ctx context.Context, server *daemon.Client) error {
	var waiting struct{ Proposals []struct{ ID string } }
	if err := server.Call(ctx, http.MethodGet, "/v1/inbox?limit=1000", nil, &waiting); err != nil {
		return err
	}
	for _, p := range waiting.Proposals {
		var refusal *daemon.Error // as when an earlier one has settled it
		if err := server.Call(ctx, http.MethodPost, "/v1/inbox/"+p.ID+"/accept", nil, new(any)); err != nil && !errors.As(err, &refusal) {
			return err
		}
	}
	return settle(ctx, server)
}

func scoreYear(ctx context.Context, out io.Writer, server *daemon.Client, lines []yearLine, misses bool) error {
	outcomes := map[string]int{}
	for _, line := range lines {
		if line.Ask == "" {
			continue
		}
		var block recall.Context
		if err := server.Call(ctx, http.MethodPost, "/v1/context", map[string]any{"message": line.Ask, "preview": true}, &block); err != nil {
			return err
		}
		has := func(words string) bool { return strings.Contains(strings.ToLower(block.Text), strings.ToLower(words)) }
		if len(line.Needs) > 0 {
			lacking := slices.DeleteFunc(slices.Clone(line.Needs), has)
			if outcomes[fmt.Sprint("steps ", len(lacking) == 0)]++; misses && len(lacking) > 0 {
				fmt.Fprintf(out, "%s needs %q, lacks %q\n", line.Ask, line.Needs, lacking)
			}
			continue
		}
		outcome := fmt.Sprint("changed ", has(line.Current), has(line.Stale))
		if line.Stale == "" {
			outcome = fmt.Sprint("unchanged ", has(line.Current))
		}
		if outcomes[outcome]++; misses && !has(line.Current) {
			fmt.Fprintf(out, "%s (stale %q, current %q)\n%s\n\n", line.Ask, line.Stale, line.Current, block.Text)
		}
	}
	if asked := outcomes["steps true"] + outcomes["steps false"]; asked > 0 {
		fmt.Fprintf(out, "Questions of several steps: %d of %d blocks have every step\n", outcomes["steps true"], asked)
		return nil
	}
	fmt.Fprintf(out, "Facts that changed: %d blocks have only the current one, %d both, %d only the stale one, %d neither\n",
		outcomes["changed true false"], outcomes["changed true true"], outcomes["changed false true"], outcomes["changed false false"])
	fmt.Fprintf(out, "Facts that did not: %d blocks have it, %d lack it\n", outcomes["unchanged true"], outcomes["unchanged false"])
	return nil
}
