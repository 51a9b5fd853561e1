package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/sentence"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

// A fullStore is a store that is full of sentences from unrelated conversations.
type fullStore struct {
	told, skipped, seeded int
	keep, pairs           string
	misses                bool
}

func fullStoreCommand() *cobra.Command {
	var c fullStore
	cmd := &cobra.Command{
		Use:   "full-store LONGMEMEVAL",
		Short: "Count the false alarms, and time the comparisons, in a store of unrelated sentences",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			scratch, err := os.MkdirTemp("", "hyphel-bench-")
			if err != nil {
				return err
			}
			defer os.RemoveAll(scratch)
			c.keep = cmp.Or(c.keep, scratch)
			return c.run(cmd.Context(), cmd.OutOrStdout(), args[0], scratch)
		},
	}
	cmd.Flags().IntVar(&c.told, "sentences", 10000, "how many of the users' sentences to store through the API")
	cmd.Flags().IntVar(&c.skipped, "skip", 0, "how many to pass over first")
	cmd.Flags().IntVar(&c.seeded, "seeded", 0, "how many other sentences the store starts with, not compared")
	cmd.Flags().StringVar(&c.keep, "keep", "", "a `folder` that keeps the seeded store for another run")
	cmd.Flags().StringVar(&c.pairs, "pairs", "", "then tell the store each change of a `file` of pairs, one at a time")
	cmd.Flags().BoolVar(&c.misses, "misses", false, "print each wrong answer")
	return cmd
}

// sentencesOf returns the distinct sentences of some roles, in an order that is fixed and has no meaning.
func sentencesOf(e exam, role string) []string {
	byDigest := map[string]string{}
	for _, h := range e.histories {
		for _, it := range h.items {
			for _, span := range sentence.Split(it.Text) {
				if text := span.Of(it.Text); it.Role == role && len(text) >= 20 && len(text) <= 300 {
					byDigest[graph.Digest(text)] = text
				}
			}
		}
	}
	var texts []string
	for _, digest := range slices.Sorted(maps.Keys(byDigest)) {
		texts = append(texts, byDigest[digest])
	}
	return texts
}

func (c fullStore) run(ctx context.Context, out io.Writer, path, scratch string) (err error) {
	e, err := readLongMemEval(path)
	if err != nil {
		return err
	}
	own := sentencesOf(e, "user")
	if len(own) < c.skipped+c.told {
		return fmt.Errorf("%s has only %d sentences of users", path, len(own))
	}
	// A kept store is known by its size alone, so it has none of the sentences that any run tells.
	const mostTold = 12_000
	if c.seeded > 0 && c.skipped+c.told > mostTold {
		return fmt.Errorf("with --seeded, --skip and --sentences may add up to %d", mostTold)
	}
	others := append(slices.Clone(own[min(mostTold, len(own)):]), sentencesOf(e, "assistant")...)
	dir, err := c.seed(ctx, others[:min(len(others), c.seeded)])
	if err != nil {
		return err
	}
	binary, err := build(ctx, scratch)
	if err != nil {
		return err
	}
	server := connect(binary, daemon.Dir(dir))
	defer func() {
		_, stopErr := daemon.Dir(dir).Stop(context.WithoutCancel(ctx))
		err = errors.Join(err, stopErr)
	}()
	if err := settle(ctx, server); err != nil {
		return err
	}
	began := time.Now()
	if err := rememberAll(ctx, server, own[c.skipped:][:c.told]); err != nil {
		return err
	}
	fmt.Fprintf(out, "%d sentences after %d: %.0f a second until compared\n", c.told, c.seeded, float64(c.told)/time.Since(began).Seconds())
	if err := c.countAlarms(ctx, out, server); err != nil || c.pairs == "" {
		return err
	}
	return c.tellChanges(ctx, out, server)
}

func (c fullStore) seed(ctx context.Context, texts []string) (string, error) {
	s := stock{dir: c.keep}
	return s.copyOf("sentences", len(texts), func(dir string) (err error) {
		if s.model, err = loadModel(ctx, embedder.Options{}); err != nil {
			return err
		}
		store, err := badgerstore.Open(filepath.Join(dir, "store"))
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, store.Close()) }()
		for part := range slices.Chunk(texts, seedPart) {
			items := make([]item, len(part))
			for i, text := range part {
				items[i] = item{Text: text, SaidAt: saidAt(0)}
			}
			vectors, err := s.model.Embed(ctx, part)
			if err != nil {
				return err
			}
			if err := s.write(ctx, store, items, make([][]graph.Name, len(part)), vectors); err != nil {
				return err
			}
		}
		return nil
	})
}

// rememberAll stores texts from several clients at once, and waits until they are compared.
func rememberAll(ctx context.Context, server *daemon.Client, texts []string) error {
	const clients = 8
	group, writing := errgroup.WithContext(ctx)
	group.SetLimit(clients)
	for _, text := range texts {
		group.Go(func() error {
			_, err := rememberUnlessSecret(writing, server, fields{"content": text})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return settle(ctx, server)
}

// rememberUnlessSecret returns a memory with no id if the text is refused for holding a secret.
func rememberUnlessSecret(ctx context.Context, server *daemon.Client, told fields) (m recall.Memory, err error) {
	var refusal *daemon.Error
	if err = server.Call(ctx, http.MethodPost, "/v1/memories", told, &m); errors.As(err, &refusal) && refusal.Code == "secret" {
		return m, nil
	}
	return m, err
}

func (c fullStore) countAlarms(ctx context.Context, out io.Writer, server *daemon.Client) error {
	var open browse.Conflicts
	var retired browse.Memories
	for path, into := range map[string]any{"/v1/conflicts?limit=200": &open, "/v1/memories?lifecycle=superseded&limit=200": &retired} {
		if err := server.Call(ctx, http.MethodGet, path, nil, into); err != nil {
			return err
		}
	}
	fmt.Fprintf(out, "%d conflicts, %d retired\n", open.Total, retired.Total)
	if c.misses {
		for _, conflict := range open.Conflicts {
			fmt.Fprintf(out, "conflict: %q and %q\n", conflict.Memories[0].Content, conflict.Memories[1].Content)
		}
		for _, m := range retired.Memories {
			fmt.Fprintf(out, "retired: %q\n", m.Content)
		}
	}
	return nil
}

// tellChanges measures whether the old fact is found among all the others. Each pair is archived before the next.
func (c fullStore) tellChanges(ctx context.Context, out io.Writer, server *daemon.Client) error {
	pairs, err := readPairs(c.pairs, 0)
	if err != nil {
		return err
	}
	pairs = slices.DeleteFunc(pairs, func(p updatePair) bool { return p.Label != "replaces" })
	for i := range pairs {
		pairs[i].user = graph.DefaultUser
		if err := playPairs(ctx, server, pairs[i:i+1]); err != nil {
			return err
		}
		for _, id := range slices.DeleteFunc(pairs[i].ids[:], func(id string) bool { return id == "" }) {
			if err := server.Call(ctx, http.MethodPatch, "/v1/memories/"+id, fields{"lifecycle": graph.Archived}, new(any)); err != nil {
				return err
			}
		}
	}
	return scorePairs(out, c.pairs, pairs, c.misses)
}
