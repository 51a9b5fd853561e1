package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/hub"
)

const (
	encoderTokens = 32
	encoderTarget = 10 // times the speed of the portable kernel
)

func encoderCommand() *cobra.Command {
	var (
		models hub.Options
		rounds int
	)
	cmd := &cobra.Command{
		Use:   "encoder",
		Short: "Time a 32-token embedding on each kernel that this processor has",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if rounds < 1 {
				return errors.New("--rounds must be at least 1")
			}
			dir, err := hub.Fetch(cmd.Context(), hub.DefaultEmbedder, models)
			if err != nil {
				return err
			}
			model, err := encoder.Load(dir)
			if err != nil {
				return err
			}
			times, err := timeKernels(cmd.Context(), model, rounds)
			if err != nil {
				return err
			}
			return printKernels(cmd.OutOrStdout(), times)
		},
	}
	cmd.Flags().StringVar(&models.Dir, "models", os.Getenv("HYPHEL_MODELS"), "read the model from this `folder`")
	cmd.Flags().IntVar(&rounds, "rounds", 30, "embeddings to time on each kernel")
	return cmd
}

// timeKernels returns each kernel's times, shortest first. The kernels take
// turns, so that other load on the machine falls on them alike.
func timeKernels(ctx context.Context, model *encoder.Model, rounds int) (map[string][]time.Duration, error) {
	text := []string{strings.Repeat("word ", encoderTokens-2)} // [CLS] and [SEP] are the other two
	times := map[string][]time.Duration{}
	for round := range rounds + 1 {
		for _, name := range encoder.Kernels() {
			m, err := model.WithKernel(name)
			if err != nil {
				return nil, err
			}
			start := time.Now()
			if _, err := m.Embed(ctx, text); err != nil {
				return nil, err
			}
			if round > 0 { // the first warms up
				times[name] = append(times[name], time.Since(start))
			}
		}
	}
	for _, list := range times {
		slices.Sort(list)
	}
	return times, nil
}

func printKernels(out io.Writer, times map[string][]time.Duration) error {
	median := func(kernel string) float64 { return times[kernel][len(times[kernel])/2].Seconds() }
	fmt.Fprintf(out, "%s: %d tokens on one core, %d rounds\n\n", hub.DefaultEmbedder, encoderTokens, len(times["portable"]))
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "kernel\tmedian ms\tbest ms\tspeed-up\t")
	for _, name := range encoder.Kernels() {
		fmt.Fprintf(table, "%s\t%.1f\t%.1f\t%.1fx\t\n", name, 1000*median(name), 1000*times[name][0].Seconds(), median("portable")/median(name))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	used := encoder.Kernels()[0]
	_, err := fmt.Fprintf(out, "\nHyphel uses %s here: %.1f times as fast as the portable path (target: at least %d).\n",
		used, median("portable")/median(used), encoderTarget)
	return err
}
