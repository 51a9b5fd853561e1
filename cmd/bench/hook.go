package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/daemon"
)

func hookCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "hook", Short: "Time a prompt hook against hyphel version and the recall itself", Args: cobra.NoArgs}
	memories := cmd.Flags().Int("memories", 10000, "how many to store first")
	runs := cmd.Flags().Int("runs", 200, "how often to time each")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withBinary(cmd.Context(), func(binary string, data daemon.Dir, server *daemon.Client) error {
			if err := errors.Join(fill(cmd.Context(), server, *memories), settle(cmd.Context(), server)); err != nil {
				return err
			}
			return timeHook(cmd.Context(), binary, data, server, *runs)
		})
	}
	return cmd
}

// madeUp returns the nth of some statements that all differ, and a prompt about it.
func madeUp(n int) (statement, prompt string) {
	pick := func(words string, by int) string {
		list := strings.Split(words, ",")
		return list[n/by%len(list)]
	}
	who := pick("Alice,Bruno,Chen,Dana,Emeka,Farah,Goran,Hana,Ines,Jonas", 1)
	did := pick("reviewed,rewrote,profiled,documented,tested,deployed,designed,debugged,simplified,audited", 10)
	what := pick("billing,search,login,export,upload,invoice,calendar,checkout,inventory,reporting", 100) + " " +
		pick("queue,cache,schema,dashboard,parser,scheduler,client,index,gateway,worker", 1000)
	return fmt.Sprintf("%s %s the %s in ticket %d", who, did, what, n), fmt.Sprintf("What should I know about the %s before I ask %s?", what, who)
}

func fill(ctx context.Context, server *daemon.Client, memories int) error {
	failures := make([]error, 16)
	var writers sync.WaitGroup
	for w := range failures {
		writers.Go(func() {
			for n := w; n < memories && failures[w] == nil; n += len(failures) {
				statement, _ := madeUp(n)
				failures[w] = server.Call(ctx, http.MethodPost, "/v1/memories", map[string]string{"content": statement}, nil)
			}
		})
	}
	writers.Wait()
	return errors.Join(failures...)
}

// timeHook takes the three in turn, so that a busy moment weighs on all alike.
func timeHook(ctx context.Context, binary string, data daemon.Dir, server *daemon.Client, runs int) error {
	repository := filepath.Join(filepath.Dir(binary), "repository")
	if err := os.MkdirAll(filepath.Join(repository, ".git"), 0o700); err != nil {
		return err
	}
	names := []string{"hyphel version", "POST /v1/context", "hyphel hook"}
	times := make([][]time.Duration, len(names))
	for run := range runs {
		_, prompt := madeUp(37 * run)
		for i, step := range []func() error{
			func() error { return exec.CommandContext(ctx, binary, "version").Run() },
			func() error {
				return server.Call(ctx, http.MethodPost, "/v1/context", map[string]string{"message": "Tell me: " + prompt}, nil)
			},
			func() error {
				hook := exec.CommandContext(ctx, binary, "hook", "--data", string(data))
				hook.Stdin = strings.NewReader(fmt.Sprintf(`{"hook_event_name":"UserPromptSubmit","session_id":"bench","cwd":%q,"prompt":%q}`, repository, prompt))
				out, err := hook.CombinedOutput()
				if err == nil && !bytes.Contains(out, []byte("in ticket")) { // it exits 0 even when it fails
					err = fmt.Errorf("the hook gave no memory: %s", out)
				}
				return err
			},
		} {
			began := time.Now()
			err := step()
			times[i] = append(times[i], time.Since(began))
			if err := errors.Join(err, settle(ctx, server)); err != nil {
				return err
			}
		}
	}
	for i, name := range names {
		fmt.Printf("%-17s median %v, p95 %v\n", name, percentile(times[i], 0.5), percentile(times[i], 0.95))
	}
	took, allowed := percentile(times[2], 0.5), 3*percentile(times[0], 0.5)+percentile(times[1], 0.5)
	if fmt.Printf("3 × version + context is %v\n", allowed); took > allowed {
		return errors.New("the hook takes longer than that")
	}
	return nil
}
