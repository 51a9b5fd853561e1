package main

import (
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/inbox"
)

func memoraCommand() *cobra.Command {
	var misses bool
	cmd := &cobra.Command{
		Use: "memora weekly_sessions.jsonl.gz", Short: "Measure extraction with no LLM on Memora, through the real server", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			sessions, err := readMemora(args[0])
			if err != nil {
				return err
			}
			return withServer(cmd.Context(), func(server *daemon.Client) error {
				for i := range sessions {
					if err := sessions[i].extract(cmd.Context(), server, fmt.Sprint("session-", i+1)); err != nil {
						return err
					}
					if misses {
						sessions[i].printMiss(cmd.OutOrStdout())
					}
				}
				return printMemora(cmd.OutOrStdout(), sessions)
			})
		},
	}
	cmd.Flags().BoolVar(&misses, "misses", false, "print the errors of the even sessions; the odd ones stay unseen")
	return cmd
}

// A memoraSession is one conversation, and what the server proposed from it.
type memoraSession struct {
	ID        int    `json:"session_id"`
	Operation string `json:"operation"` // add, update, delete, or empty if it carries no fact
	Date      string `json:"date"`
	Turns     []struct {
		Speaker string `json:"speaker"`
		Message string `json:"message"`
		Shares  bool   `json:"share_memory"`
	} `json:"conversation"`

	proposals []inbox.Waiting
	marked    []string // the turns that carry the fact
}

func readMemora(path string) (sessions []memoraSession, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var in io.Reader = file
	if strings.HasSuffix(path, ".gz") {
		if in, err = gzip.NewReader(file); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	for rows := json.NewDecoder(in); rows.More(); {
		var s memoraSession
		if err := rows.Decode(&s); err != nil {
			return nil, fmt.Errorf("%s: row %d: %w", path, len(sessions)+1, err)
		}
		sessions = append(sessions, s)
	}
	return sessions, nil
}

// extract logs the session as a user of its own, so that no earlier proposal
// suppresses one of its own, and reads that user's inbox.
func (s *memoraSession) extract(ctx context.Context, server *daemon.Client, user string) error {
	day, err := time.Parse(time.DateOnly, s.Date)
	if err != nil {
		return fmt.Errorf("session %d: %w", s.ID, err)
	}
	var turns []conversation.Utterance
	for _, t := range s.Turns {
		role := graph.RoleAssistant
		if t.Speaker == "user_agent" {
			role = graph.RoleUser
		}
		if text := strings.TrimSpace(t.Message); text != "" {
			turns = append(turns, conversation.Utterance{Role: role, Content: text, SaidAt: day.Add(12 * time.Hour)})
			if t.Shares {
				s.marked = append(s.marked, text)
			}
		}
	}
	if err := server.Call(ctx, http.MethodPost, "/v1/conversations/1/turns", map[string]any{"user": user, "turns": turns}, &struct{}{}); err != nil {
		return err
	}
	if err := server.Call(ctx, http.MethodPost, "/v1/maintenance/extract", map[string]any{"user": user}, &struct{}{}); err != nil {
		return err
	}
	var inbox inbox.Inbox
	err = server.Call(ctx, http.MethodGet, "/v1/inbox?limit=100&user="+user, nil, &inbox)
	s.proposals = inbox.Proposals
	return err
}

func (s *memoraSession) isMarked(p inbox.Waiting) bool {
	return p.Turn != nil && slices.Contains(s.marked, p.Turn.Content)
}

func (s *memoraSession) printMiss(out io.Writer) {
	switch {
	case s.ID%2 != 0:
	case s.Operation == "add" && len(s.proposals) == 0:
		fmt.Fprintf(out, "missed\t%d\t%q\n", s.ID, s.marked)
	case s.Operation == "":
		for _, p := range s.proposals {
			fmt.Fprintf(out, "junk\t%d\t%q\n", s.ID, p.Content)
		}
	}
}

func printMemora(out io.Writer, sessions []memoraSession) error {
	rows := []string{
		"add a fact: with a proposal",
		"add a fact: with a proposal from a marked turn",
		"carry none: with a proposal",
		"change or drop a fact: with a proposal",
		"proposals: from a marked turn",
	}
	var hits, totals [5][3]int // by row; for all, the even and the odd
	for _, s := range sessions {
		count := func(row int, hit bool) {
			for _, column := range []int{0, 1 + s.ID&1} {
				if totals[row][column]++; hit {
					hits[row][column]++
				}
			}
		}
		switch s.Operation {
		case "add":
			count(0, len(s.proposals) > 0)
			count(1, slices.ContainsFunc(s.proposals, s.isMarked))
		case "":
			count(2, len(s.proposals) > 0)
		default:
			count(3, len(s.proposals) > 0)
		}
		for _, p := range s.proposals {
			count(4, s.isMarked(p))
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "conversations that\tall\teven (trained on)\todd (unseen)")
	for row, name := range rows {
		fmt.Fprint(table, "\n", name)
		for column, total := range totals[row] {
			fmt.Fprintf(table, "\t%.1f%% of %d", 100*float64(hits[row][column])/float64(max(total, 1)), total)
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}
