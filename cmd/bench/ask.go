package main

import (
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/recall/ask"
)

// An askScore counts, by the kind of question, those asked, those whose first evidence is right, and those whose answer is.
type askScore struct {
	asked, evidenced, worded map[string]int
	wrong                    int
	times                    []time.Duration
	misses                   io.Writer
}

func askCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "ask FILE...", Short: "Score the answers to questions about a chat", Args: cobra.MinimumNArgs(1),
		Long: `A FILE is JSON lines of {"at", "conversation", "text"}, and then of {"ask", "kind", "evidence", "answer"}.`,
	}
	misses, accept := cmd.Flags().Bool("misses", false, "print each wrong answer; never for an unseen set"), cmd.Flags().Bool("accept", false, "accept every proposal first")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s := askScore{asked: map[string]int{}, evidenced: map[string]int{}, worded: map[string]int{}, misses: io.Discard}
		if *misses {
			s.misses = cmd.OutOrStdout()
		}
		for _, path := range args {
			err := afterYear(cmd.Context(), path, *accept, func(server *daemon.Client, lines []yearLine) error { return s.score(cmd.Context(), server, lines) })
			if err != nil {
				return err
			}
		}
		s.print(cmd.OutOrStdout())
		return nil
	}
	return cmd
}

func (s *askScore) score(ctx context.Context, server *daemon.Client, lines []yearLine) error {
	for _, line := range lines {
		if line.Ask == "" {
			continue
		}
		var got ask.Answer
		began := time.Now()
		if err := server.Call(ctx, http.MethodPost, "/v1/ask", fields{"question": line.Ask}, &got); err != nil {
			return err
		}
		s.times = append(s.times, time.Since(began))
		right, first := !got.Answered && line.Kind == "none", ""
		if got.Answered {
			first = got.Evidence[0].Text
			right = hasAny(saidIn(got.Evidence[0], lines), line.Evidence)
		}
		if s.asked[line.Kind]++; right {
			s.evidenced[line.Kind]++
		} else if got.Answered && line.Kind != "none" {
			s.wrong++
		}
		worded := right && (line.Kind == "none" || hasAny(got.Answer+" "+monthIn(got.Answer), line.Answer))
		if worded {
			s.worded[line.Kind]++
		} else {
			fmt.Fprintf(s.misses, "%s %v: %s => %q from %q; want %q from %q\n", line.Kind, right, line.Ask, got.Answer, first, line.Answer, line.Evidence)
		}
	}
	return nil
}

// saidIn returns the message that some evidence came from, which no other shares its time with.
func saidIn(e ask.Evidence, lines []yearLine) string {
	for _, line := range lines {
		if at, err := time.Parse(time.RFC3339, line.At); err == nil && at.Equal(e.SaidAt) {
			return line.Text
		}
	}
	return ""
}

func hasAny(text string, pieces []string) bool {
	return slices.ContainsFunc(pieces, func(piece string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(piece)) })
}

// monthIn returns the first month and year of an answer as in 2025-03, or nothing.
func monthIn(answer string) string {
	words := strings.Fields(strings.NewReplacer(",", " ", "(", " ", ")", " ").Replace(answer))
	for i := 1; i < len(words); i++ {
		if month, err := time.Parse("Jan 2006", words[i-1][:min(3, len(words[i-1]))]+" "+words[i]); err == nil {
			return month.Format("2006-01")
		}
	}
	return ""
}

func (s *askScore) print(out io.Writer) {
	var asked, evidenced, worded int
	for _, kind := range slices.Sorted(maps.Keys(s.asked)) {
		fmt.Fprintf(out, "%-6s of %3d: first evidence right %3d, answer too %3d\n", kind, s.asked[kind], s.evidenced[kind], s.worded[kind])
		if kind != "none" {
			asked, evidenced, worded = asked+s.asked[kind], evidenced+s.evidenced[kind], worded+s.worded[kind]
		}
	}
	share := func(n, of int) float64 { return float64(n) / float64(max(of, 1)) }
	fmt.Fprintf(out, "With an answer: first evidence right %.3f, answer too %.3f, other evidence %.3f. With none: says so %.3f. Median %v\n",
		share(evidenced, asked), share(worded, asked), share(s.wrong, asked), share(s.evidenced["none"], s.asked["none"]), percentile(s.times, 0.5))
}
