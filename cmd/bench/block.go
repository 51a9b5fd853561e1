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
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/recall"
)

func blockCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "block", Short: "Measure the context block, with default settings and nothing accepted"}
	cmd.AddCommand(
		blockExam("locomo locomo10.json", "Measure the share of LoCoMo's evidence turns that the block holds whole", readLocomo),
		blockExam("longmemeval FILE", "Measure how often the block holds a short answer from a user's turn", readLongMemEval),
		blockExam("life FILE", "Measure the same for one invented life", readLife),
		blockSpeedCommand(),
	)
	return cmd
}

// A quoted is what a block holds of one item.
type quoted struct {
	item
	passage string
}

// holdsAnswer marks a block 1 if it has an answer within a passage of one of some items.
// An answer such as "7" would also be found in any date.
func holdsAnswer(answer string, ids []string) func([]quoted) float64 {
	return func(block []quoted) float64 {
		return point(slices.ContainsFunc(block, func(q quoted) bool { return slices.Contains(ids, q.ID) && hasFolded(q.passage, answer) }))
	}
}

func hasFolded(text, part string) bool {
	return strings.Contains(strings.ToLower(fence.Line(text)), strings.ToLower(fence.Line(part)))
}

func blockExam(use, short string, read func(path string) (exam, error)) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1)}
	unrelated := cmd.Flags().String("unrelated", "cmd/bench/testdata/life-unseen.json", "a life's `file`, whose unrelated prompts are sent to each history")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e, err := read(args[0])
		if err != nil {
			return err
		}
		if e.unrelated == nil {
			life, err := readLife(*unrelated)
			if err != nil {
				return err
			}
			e.unrelated = life.unrelated
		}
		for i := range e.histories {
			e.histories[i].questions = slices.DeleteFunc(e.histories[i].questions, func(q examQuestion) bool { return q.inBlock == nil })
		}
		e.sample(1)
		e.learns = true
		sheet := &blockSheet{markSheet: markSheet{exam: e}}
		if err := withServer(cmd.Context(), func(server *daemon.Client) error { return sheet.sit(cmd.Context(), server) }); err != nil {
			return err
		}
		return sheet.print(cmd.OutOrStdout())
	}
	return cmd
}

// A blockSheet adds up how the blocks of an exam did.
type blockSheet struct {
	markSheet
	sizes, unrelatedSizes []int // in characters, beyond what every block holds
	recallTimes           []time.Duration
}

const blockRow = "in the block"

func (s *blockSheet) sit(ctx context.Context, server *daemon.Client) error {
	stored, err := s.ingest(ctx, server)
	if err != nil {
		return err
	}
	t := &timer{ctx: ctx, server: server}
	for n, h := range s.histories {
		ask := func(message string, now time.Time) (block recall.Context, took time.Duration) {
			took = t.call(http.MethodPost, "/v1/context", fields{"user": userOf(n), "message": message, "now": now}, &block)
			s.notices += len(block.Notices)
			return block, took
		}
		now := h.questions[0].now
		standing, _ := ask("ok", now) // small talk gets only what every block holds
		beyond := func(block recall.Context) int {
			return utf8.RuneCountInString(block.Text) - utf8.RuneCountInString(standing.Text)
		}
		for _, prompt := range s.unrelated {
			block, _ := ask(prompt, now)
			s.unrelatedSizes = append(s.unrelatedSizes, beyond(block))
		}
		for _, q := range h.questions {
			block, took := ask(q.text, q.now)
			var held []quoted
			for _, choice := range block.Trace {
				if quote := choice.Quote; quote != nil && strings.Contains(block.Text, quote.Text) {
					held = append(held, quoted{stored[quote.Turn], quote.Text})
				}
			}
			s.note(blockRow, q, q.inBlock(held), took)
			s.sizes = append(s.sizes, beyond(block))
			s.recallTimes = append(s.recallTimes, t.call(http.MethodPost, "/v1/recall", fields{"user": userOf(n), "query": q.text, "now": q.now, "from": "turns"}, nil))
		}
	}
	return t.err
}

func (s *blockSheet) print(out io.Writer) error {
	if err := s.markSheet.print(out); err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\nCharacters beyond what every block holds\tblocks\twith none\tmedian\t90th percentile")
	for i, sizes := range [][]int{s.sizes, s.unrelatedSizes} {
		slices.Sort(sizes)
		none, _ := slices.BinarySearch(sizes, 1)
		fmt.Fprintf(table, "%s\t%d\t%.3f\t%d\t%d\n", []string{"questions", "unrelated prompts"}[i],
			len(sizes), float64(none)/float64(len(sizes)), sizes[len(sizes)/2], sizes[len(sizes)*9/10])
	}
	fmt.Fprintf(table, "A fast recall of turns for the same questions: median %v\n", percentile(s.recallTimes, 0.5))
	return table.Flush()
}
