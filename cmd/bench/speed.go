package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/embedder"
)

const (
	seedOfQuestions = 2
	bulkTexts       = 2000
	// peerPatience is how long a peer gets for the queries or the writes at one size.
	peerPatience = 12 * time.Second
	// mostForMem0 is a size at which it already takes gigabytes, and seconds for a search.
	mostForMem0 = 100_000

	medianRecall = "recall, median ms"
)

// A speedRun holds figures by system and measure, and then by size.
type speedRun struct {
	stock
	binary  string
	sizes   []int
	rows    [][2]string
	figures map[[2]string]map[int]float64
}

func (r *speedRun) note(system, measure string, size int, figure float64) {
	row := [2]string{system, measure}
	if r.figures[row] == nil {
		r.rows, r.figures[row] = append(r.rows, row), map[int]float64{}
	}
	r.figures[row][size] = figure
}

func (r *speedRun) noteTimes(system, measure string, size int, times []time.Duration) {
	r.note(system, measure+", median ms", size, percentile(times, 0.5).Seconds()*1000)
	r.note(system, measure+", 95th percentile ms", size, percentile(times, 0.95).Seconds()*1000)
}

func speedCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "speed", Short: "Time recall, writes and starting as a store grows, beside the peers", Args: cobra.NoArgs}
	var (
		sizes    = cmd.Flags().IntSlice("sizes", []int{1000, 10_000, 100_000, 1_000_000}, "of the stores, in memories")
		peers    = cmd.Flags().StringSlice("peers", []string{"chroma", "mem0", "reference"}, "to measure too")
		peersTo  = cmd.Flags().Int("peers-to", 1_000_000, "the largest size for them")
		keep     = cmd.Flags().String("keep", "", "a `folder` to keep the seeded stores in, for the next run")
		seedOnly = cmd.Flags().Bool("seed-only", false, "fill that folder, and measure nothing")
		plot     = cmd.Flags().String("plot", "", "write recall against size to this SVG `file`")
	)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		scratch, err := os.MkdirTemp("", "hyphel-bench-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		r := &speedRun{stock: stock{dir: cmp.Or(*keep, scratch)}, sizes: *sizes, figures: map[[2]string]map[int]float64{}}
		if r.binary, err = build(ctx, scratch); err == nil {
			r.model, err = loadModel(ctx, embedder.Options{})
		}
		if err != nil {
			return err
		}
		if err := os.MkdirAll(r.dir, 0o755); err != nil {
			return err
		}
		for _, size := range r.sizes {
			for _, system := range append([]string{"Hyphel"}, *peers...) {
				if err == nil && (system == "Hyphel" || size <= *peersTo && (system != "mem0" || size <= mostForMem0)) {
					err = r.measure(ctx, system, size, *seedOnly)
				}
			}
		}
		if err == nil && *plot != "" {
			err = os.WriteFile(*plot, r.plot(), 0o644)
		}
		return errors.Join(err, r.print())
	}
	return cmd
}

func (r *speedRun) measure(ctx context.Context, system string, size int, seedOnly bool) (err error) {
	var dir string
	if system == "Hyphel" {
		dir, err = r.hyphel(ctx, size)
	} else {
		dir, err = r.peer(ctx, system, size)
	}
	defer os.RemoveAll(dir)
	if err != nil || seedOnly {
		return err
	}
	flushDisks()
	if system == "Hyphel" {
		return r.timeHyphel(ctx, dir, size)
	}
	return r.timePeer(ctx, system, dir, size)
}

// timePeer takes the time inside a peer's own calls, so it pays for no transport.
func (r *speedRun) timePeer(ctx context.Context, name, dir string, size int) (err error) {
	l, began := newLife(seedOfQuestions), time.Now()
	p, err := startPeer(ctx, name, dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.close()) }()
	repeat := func(op string, most int, request func(i int) fields) (times []time.Duration) {
		for i, began := 0, time.Now(); err == nil && i < most && (i < 10 || time.Since(began) < peerPatience); i++ {
			var reply peerReply
			reply, err = p.ask(op, request(i))
			times = append(times, reply.took())
		}
		return times
	}
	questions := l.questions(1+timedQueries, size)
	search := func(i int) fields { return fields{"user": graph.DefaultUser, "query": questions[i], "limit": 10} }
	repeat("search", 1, search)
	r.note(name, "start until the first recall, s", size, time.Since(began).Seconds())
	r.noteTimes(name, "recall", size, repeat("search", timedQueries, func(i int) fields { return search(1 + i) }))
	status, statusErr := p.ask("status", fields{})
	r.note(name, "resident MB", size, float64(status.Resident)/1e6)
	more := l.more(50, size)
	r.noteTimes(name, "remember", size, repeat("add", len(more), func(i int) fields { return fields{"user": graph.DefaultUser, "items": more[i : i+1]} }))
	if size == slices.Min(r.sizes) && name != "reference" { // which embeds nothing
		took := repeat("add", 1, func(int) fields { return fields{"user": graph.DefaultUser, "items": l.more(bulkTexts, size)} })
		if err == nil {
			r.note(name, "bulk ingest, a second", size, bulkTexts/took[0].Seconds())
		}
	}
	return cmp.Or(err, statusErr)
}

func (r *speedRun) print() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "\t")
	for _, size := range r.sizes {
		fmt.Fprint(table, "\t", size)
	}
	for _, row := range slices.SortedStableFunc(slices.Values(r.rows), func(a, b [2]string) int { return cmp.Compare(a[1], b[1]) }) {
		fmt.Fprintf(table, "\n%s\t%s", row[1], row[0])
		for _, size := range r.sizes {
			fmt.Fprint(table, "\t")
			if figure, measured := r.figures[row][size]; measured && figure >= 100 {
				fmt.Fprintf(table, "%.0f", figure)
			} else if measured {
				fmt.Fprint(table, strconv.FormatFloat(figure, 'g', 3, 64))
			}
		}
	}
	fmt.Fprintln(table)
	return table.Flush()
}

// flushDisks keeps the writing of a store's copy out of the timings, where there is a way to.
func flushDisks() { _ = exec.Command("sync").Run() }
