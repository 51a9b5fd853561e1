package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
	"github.com/hyphel-memory/hyphel/graph/pgstore"
	"github.com/hyphel-memory/hyphel/graph/pgstore/pgtest"
	"github.com/hyphel-memory/hyphel/internal/daemon"
)

func usersCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "users", Short: "Time warm and cold recall with many users, on Badger and on PostgreSQL", Args: cobra.NoArgs}
	users, memories := cmd.Flags().Int("users", 1000, "how many"), cmd.Flags().Int("memories", 1000, "for each")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withBothStores(func(scratch, url string) error {
			return compareStores(cmd.Context(), scratch, url, *users, *memories)
		})
	}
	return cmd
}

// A crowd makes up sentences, and questions about them, from a seed.
type crowd struct{ *rand.Rand }

func (c crowd) pick(list string) string {
	items := strings.Split(list, ",")
	return items[c.IntN(len(items))]
}

func (c crowd) words() (who, did, what, where string) {
	return c.pick("Ana,Omar,Sarah,Tomas,Maya,Helena,Rui,Priya,Jonas,Mei") + " " + c.pick("Chen,Haddad,Brandt,Duarte,Costa,Okafor,Novak,Tanaka"),
		c.pick("review,repair,borrow,paint,order,cancel,return,insure"),
		c.pick("blue,spare,rented,antique,broken,shared,new,heavy") + " " + c.pick("bicycle,piano,tent,boiler,camera,sofa,kayak,printer,ladder,telescope,oven,van"),
		c.pick("Lisbon,Oslo,Berlin,Porto,Ghent,Kyoto,Lima,Accra")
}

func compareStores(ctx context.Context, scratch, url string, users, memories int) (err error) {
	binary, err := build(ctx, scratch)
	if err != nil {
		return err
	}
	homes := []daemon.Dir{daemon.Dir(filepath.Join(scratch, "badger")), daemon.Dir(filepath.Join(scratch, "postgres"))}
	var servers []*daemon.Client
	for i, store := range []string{"", url} {
		servers = append(servers, connect(binary, homes[i], "--store", store))
		defer func() { _, _ = homes[i].Stop(context.WithoutCancel(ctx)) }()
	}
	made := crowd{rand.New(rand.NewPCG(1, 1))}
	for i := 0; i < memories && err == nil; i++ {
		who, did, what, where := made.words()
		body := map[string]any{"content": fmt.Sprintf("%s had to %s the %s in %s, order %d", who, did, what, where, i), "layer": "conversations"}
		err = servers[0].Call(ctx, http.MethodPost, "/v1/memories", body, nil)
	}
	err = errors.Join(err, settle(ctx, servers[0]))
	if _, stopErr := homes[0].Stop(ctx); cmp.Or(err, stopErr) != nil {
		return cmp.Or(err, stopErr)
	}
	if err := multiply(ctx, filepath.Join(string(homes[0]), "store"), url, users); err != nil {
		return err
	}

	var cold, warm [2][]time.Duration
	ask := func(into *[2][]time.Duration, user int) {
		who, did, what, where := made.words()
		body := map[string]any{"user": fmt.Sprint("user", user), "query": fmt.Sprintf("Did %s %s the %s in %s?", who, did, what, where)}
		for _, i := range made.Perm(2) {
			began := time.Now()
			err = errors.Join(err, servers[i].Call(ctx, http.MethodPost, "/v1/recall", body, nil))
			into[i] = append(into[i], time.Since(began))
		}
	}
	err = errors.Join(settle(ctx, servers[0]), settle(ctx, servers[1]))
	for user := 0; user < users && err == nil; user++ {
		ask(&cold, user)
	}
	for n := 0; n < 1000 && err == nil; n++ {
		ask(&warm, users-1-made.IntN(min(users, 500)))
	}
	for i, name := range []string{"Badger", "PostgreSQL"} {
		var status api.Status
		err = errors.Join(err, servers[i].Call(ctx, http.MethodGet, "/v1/status", nil, &status))
		fmt.Printf("%-10s warm: median %v, p95 %v; cold: median %v, p95 %v; %.1f GB on disk\n%s", name, percentile(warm[i], 0.5), percentile(warm[i], 0.95),
			percentile(cold[i], 0.5), percentile(cold[i], 0.95), float64(status.DiskBytes)/1e9, footprint(ctx, servers[i]))
	}
	fmt.Printf("Warm recall on PostgreSQL takes %.2f times Badger's\n", float64(percentile(warm[1], 0.5))/float64(percentile(warm[0], 0.5)))
	return err
}

func footprint(ctx context.Context, server *daemon.Client) string {
	body, err := server.Send(ctx, http.MethodGet, "/metrics", "", func() io.Reader { return nil })
	if err != nil {
		return err.Error()
	}
	defer body.Close()
	metrics, _ := io.ReadAll(body) // what came is shown
	return "  " + strings.Join(regexp.MustCompile(`(?m)^(hyphel_index_|process_resident|go_memstats_heap_alloc_bytes ).*\n`).FindAllString(string(metrics), -1), "  ")
}

// multiply gives every user, in both stores, the records and vectors of the one that is there.
func multiply(ctx context.Context, dir, url string, users int) (err error) {
	local, err := badgerstore.Open(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, local.Close()) }()
	remote, err := pgstore.Open(ctx, url)
	if err != nil {
		return err
	}
	defer remote.Close()
	var memories []graph.Memory
	var entities []graph.Entity
	var vectors []graph.Embedding
	err = local.View(ctx, graph.DefaultUser, func(r graph.Reader) error {
		var errs [3]error
		memories, errs[0] = graph.Collect(r.Memories())
		entities, errs[1] = graph.Collect(r.Entities())
		vectors, errs[2] = graph.Collect(r.AllVectors())
		return errors.Join(errs[:]...)
	})
	fill := func(store graph.Store) (err error) {
		for user := 0; user < users && err == nil; user++ {
			name := fmt.Sprint("user", user)
			err = errors.Join(putAll(ctx, store, name, entities, graph.Writer.PutEntity), putAll(ctx, store, name, memories, graph.Writer.PutMemory),
				putAll(ctx, store, name, vectors, func(w graph.Writer, e graph.Embedding) error { return w.PutVector(e.ID, e.Vector) }),
				store.Update(ctx, name, func(w graph.Writer) error { return w.Log("user.seeded", "") }))
		}
		return err
	}
	filled := make(chan error)
	go func() { filled <- errors.Join(fill(remote), remote.Purge(ctx)) }() // its vacuum would otherwise run during the timing
	return errors.Join(err, fill(local), <-filled)
}

func putAll[T any](ctx context.Context, store graph.Store, user string, records []T, put func(graph.Writer, T) error) error {
	_, err := graph.InBatches(ctx, store, user, records, func(w graph.Writer, record T) (bool, error) { return true, put(w, record) })
	return err
}

// withBothStores runs fn with a scratch folder and the URL of an empty PostgreSQL database.
func withBothStores(fn func(scratch, url string) error) error {
	scratch, err := os.MkdirTemp("", "hyphel-bench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	db, err := pgtest.Start()
	if err != nil {
		return err
	}
	defer db.Close()
	url, err := db.Database()
	if err != nil {
		return err
	}
	return fn(scratch, url)
}
