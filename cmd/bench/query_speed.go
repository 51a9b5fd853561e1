package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/backup"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
	"github.com/hyphel-memory/hyphel/graph/pgstore"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/vec"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func querySpeedCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "query-speed", Short: "Time a three-step graph query beside a fast recall, on Badger and on PostgreSQL", Args: cobra.NoArgs}
	size := cmd.Flags().Int("memories", 100_000, "how many, each with one relation")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withBothStores(func(scratch, url string) error {
			if err := seedRelations(cmd.Context(), scratch, url, *size); err != nil {
				return err
			}
			binary, err := build(cmd.Context(), scratch)
			if err != nil {
				return err
			}
			for _, store := range [][2]string{{"Badger", ""}, {"PostgreSQL", url}} {
				if err := timeQueries(cmd.Context(), cmd.OutOrStdout(), binary, daemon.Dir(filepath.Join(scratch, store[0])), store[1]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return cmd
}

// relatedMemory returns the ith memory of a world of 5,000 people. The owner has three sisters in it, and likes a tenth of all things.
func relatedMemory(i int) graph.Draft {
	const people, sisters = 5000, 3
	person := func(n int) graph.Name { return graph.Name{Name: fmt.Sprint("Person", n%people), Type: "person"} }
	from, label, to := person(i), "likes", graph.Name{Name: fmt.Sprint("Thing", i/7), Type: "thing"}
	switch {
	case i < sisters:
		label, to = "sister_of", graph.OwnerEnd()
	case i >= people && i < people+people/2:
		label, to = "married_to", person(i+people/2)
	case i >= 2*people && i < 3*people:
		label, to = "works_at", graph.Name{Name: fmt.Sprint("Firm", i%300), Type: "org"}
	case i%10 == 0:
		from = graph.OwnerEnd()
	}
	return graph.Draft{Reading: graph.Reading{Names: []graph.Name{from, to}, Claims: []graph.Claim{{From: 0, To: 1, Label: label}}}, Memory: graph.Memory{
		Content: fmt.Sprintf("%s %s %s, note %d", from.Name, label, to.Name, i), Layer: graph.LayerPeople, Category: graph.CategoryFact, Trace: graph.Semantic,
		Importance: 0.5, Timezone: "UTC", Source: graph.Source{Kind: graph.FromUser}, SaidAt: saidAt(0),
	}}
}

// seedRelations writes straight to both stores. The vectors are random, which a scan takes as long over.
func seedRelations(ctx context.Context, scratch, url string, size int) (err error) {
	model, err := loadModel(ctx, embedder.Options{})
	if err != nil {
		return err
	}
	badger, err := badgerstore.Open(filepath.Join(scratch, "Badger", "store"))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, badger.Close()) }()
	postgres, err := pgstore.Open(ctx, url)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, postgres.Close()) }()
	places := make([]int, size)
	for i := range places {
		places[i] = i
	}
	for part := range slices.Chunk(places, seedPart) {
		_, err := graph.InBatches(ctx, badger, graph.DefaultUser, part, func(w graph.Writer, i int) (bool, error) {
			m, _, err := graph.Add(w, relatedMemory(i), graph.Stamp(time.Now()))
			if err != nil {
				return true, err
			}
			values := make([]float32, model.Size)
			for k := range values {
				values[k] = float32(rand.NormFloat64() / 19.6) // about of length 1
			}
			return true, w.PutVector(m.ID, graph.Vector{Text: graph.Digest(m.Content), Model: model.ID, Values: vec.Pack(values)})
		})
		if err != nil {
			return err
		}
	}
	return backup.CopyUser(ctx, badger, postgres, graph.DefaultUser)
}

func timeQueries(ctx context.Context, out io.Writer, binary string, home daemon.Dir, store string) (err error) {
	server := connect(binary, home, "--store", store)
	defer func() {
		_, stopErr := home.Stop(context.WithoutCancel(ctx))
		err = errors.Join(err, stopErr)
	}()
	if err := settle(ctx, server); err != nil {
		return err
	}
	pattern := fields{"match": []browse.QueryStep{{From: "?s", Label: "sister_of", To: "me"}, {From: "?s", Label: "married_to", To: "?h"}, {From: "?h", Label: "works_at", To: "?org"}}}
	var queries, recalls []time.Duration
	var rows browse.Rows
	for i := range 300 {
		began := time.Now()
		if err := server.Call(ctx, http.MethodPost, "/v1/graph/query", pattern, &rows); err != nil {
			return err
		}
		between := time.Now()
		if err := server.Call(ctx, http.MethodPost, "/v1/recall", fields{"query": fmt.Sprint("what was said about parcel ", i)}, new(any)); err != nil {
			return err
		}
		queries, recalls = append(queries, between.Sub(began)), append(recalls, time.Since(between))
	}
	query, recall := percentile(queries, 0.5), percentile(recalls, 0.5)
	fmt.Fprintf(out, "%-10s query (%d rows): median %v; recall: median %v; ratio %.2f\n", filepath.Base(string(home)), rows.Total, query, recall, float64(query)/float64(recall))
	return nil
}
