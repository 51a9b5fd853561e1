package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/encoder"
	"github.com/hyphel-memory/hyphel/internal/hub"
)

func encoderCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "encoder", Short: "Time each kernel that this processor has, beside ONNX Runtime in float32", Args: cobra.NoArgs}
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		ctx := cmd.Context()
		var models [2]*encoder.Model
		for i, name := range []string{hub.DefaultEmbedder, hub.DefaultReranker} {
			dir, err := hub.Fetch(ctx, name, hub.Options{})
			if err == nil {
				models[i], err = encoder.Load(dir)
			}
			if err != nil {
				return err
			}
		}
		scratch, err := os.MkdirTemp("", "hyphel-bench-")
		if err != nil {
			return err
		}
		defer os.RemoveAll(scratch)
		onnx, err := startPeer(ctx, "onnx", scratch)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, onnx.close()) }()
		fmt.Println(onnx.about)
		return compareEncoders(ctx, models[0], models[1], onnx)
	}
	return cmd
}

// compareEncoders has them take turns, so that other load on the machine falls on them alike.
func compareEncoders(ctx context.Context, embedder, reranker *encoder.Model, onnx *peer) error {
	l, kernels := newLife(seedOfQuestions), encoder.Kernels()
	kernels = kernels[:max(1, len(kernels)-1)] // the portable one would take minutes
	memories := func(n int) (texts []string) {
		for _, it := range l.more(n, 1000) {
			texts = append(texts, it.Text)
		}
		return texts
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	var cosines []float32
	for _, task := range []struct {
		name            string
		threads, rounds int
		texts           int // 0 for a query
		rerank          bool
	}{
		{"a query", 1, 100, 0, false}, {"a query", 2, 100, 0, false}, {"128 memories", 1, 7, 128, false}, {"128 memories", 2, 7, 128, false}, {"reranking 30", 2, 15, 30, true},
	} {
		times, limited := map[string][]time.Duration{}, encoder.WithThreads(ctx, task.threads)
		for range task.rounds {
			op, query, texts := "embed", l.questions(1, 1000), memories(task.texts)
			model := embedder
			if task.rerank {
				op, model = "rerank", reranker
			} else if task.texts == 0 {
				texts = query
			}
			reference, err := onnx.ask(op, fields{"query": query[0], "texts": texts, "threads": task.threads, "tokens": 160})
			times["onnx"] = append(times["onnx"], reference.took())
			for _, kernel := range kernels {
				m, kernelErr := model.WithKernel(kernel)
				if err = cmp.Or(err, kernelErr); err != nil {
					return err
				}
				var vectors [][]float32
				began := time.Now()
				if task.rerank {
					_, err = m.Score(limited, query[0], texts, 160)
				} else {
					vectors, err = m.Embed(limited, texts)
				}
				times[kernel] = append(times[kernel], time.Since(began))
				for i, v := range vectors {
					cosines = append(cosines, dot(v, reference.Vectors[i]))
				}
			}
			if err != nil {
				return err
			}
		}
		theirs := percentile(times["onnx"], 0.5)
		fmt.Fprintf(table, "%s\t%d threads\tonnx %v", task.name, task.threads, theirs)
		for _, kernel := range kernels {
			ours := percentile(times[kernel], 0.5)
			fmt.Fprintf(table, "\t%s %v (%.1fx)", kernel, ours, float64(theirs)/float64(ours))
		}
		fmt.Fprintln(table)
	}
	slices.Sort(cosines)
	fmt.Fprintf(table, "cosine with ONNX Runtime's vectors: median %.4f, lowest %.4f\n", cosines[len(cosines)/2], cosines[0])
	return table.Flush()
}

func dot(a, b []float32) (sum float32) {
	for i, x := range a {
		sum += x * b[i]
	}
	return sum
}
