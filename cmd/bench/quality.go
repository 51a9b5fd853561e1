package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

// An exam is what some users have said, and questions about it.
type exam struct {
	groups    []string // of questions, as columns
	limit     int      // the results to ask for
	histories []history

	// For a block: prompts that need nothing from the histories, and whether turns are logged as usual.
	unrelated []string
	learns    bool
}

type history struct {
	items     []item
	questions []examQuestion
}

// An item is a turn, or if it has no conversation, a memory. Its id is its place in
// its history, and tells nothing.
type item struct {
	ID           string    `json:"id"`
	Text         string    `json:"text"`
	Speaker      string    `json:"speaker,omitempty"`
	Role         string    `json:"role,omitempty"`
	Conversation string    `json:"conversation,omitempty"`
	SaidAt       time.Time `json:"said_at,omitzero"`
}

type examQuestion struct {
	text    string
	now     time.Time
	groups  []string
	mark    func(found []item) float64
	inBlock func([]quoted) float64 // nil if a block is not marked on it
}

func (h *history) add(it item) string {
	it.ID = fmt.Sprint(len(h.items))
	h.items = append(h.items, it)
	return it.ID
}

// sample keeps every nth question, and the histories that those are about.
func (e *exam) sample(n int) {
	seen := 0
	for i := range e.histories {
		h := &e.histories[i]
		h.questions = slices.DeleteFunc(h.questions, func(examQuestion) bool { seen++; return (seen-1)%n != 0 })
	}
	e.histories = slices.DeleteFunc(e.histories, func(h history) bool { return len(h.questions) == 0 })
}

func userOf(history int) string { return fmt.Sprint("user", history) }

func examCommand(use, short string, read func(path string) (exam, error)) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1)}
	var (
		modes  = cmd.Flags().StringSlice("modes", []string{"fast", "deep"}, "Hyphel's, to measure")
		peers  = cmd.Flags().StringSlice("peers", nil, "to measure too: mem0, mempalace, hindsight")
		model  = cmd.Flags().String("embed-model", "", "Hyphel's, in place of the default")
		every  = cmd.Flags().Int("every", 1, "ask only every `n`th question")
		ablate = cmd.Flags().Bool("ablate", false, "also rank without each signal in turn")
	)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		e, err := read(args[0])
		if err != nil {
			return err
		}
		e.sample(max(*every, 1))
		sheet := &markSheet{exam: e}
		if len(*modes) > 0 {
			err = withServer(cmd.Context(), func(server *daemon.Client) error { return sheet.sitHyphel(cmd.Context(), server, *modes, *ablate) }, "--embed-model", *model)
		}
		for _, name := range *peers {
			if err == nil {
				err = sheet.sitPeer(cmd.Context(), name)
			}
		}
		return errors.Join(err, sheet.print(cmd.OutOrStdout()))
	}
	return cmd
}

// ingest stores every history, and returns the items by the server's ids.
func (e exam) ingest(ctx context.Context, server *daemon.Client) (map[string]item, error) {
	stored, began := map[string]item{}, time.Now()
	for n, h := range e.histories {
		for rest := h.items; len(rest) > 0; {
			first := rest[0]
			if first.Conversation == "" {
				var m recall.Memory
				if err := server.Call(ctx, http.MethodPost, "/v1/memories", fields{"user": userOf(n), "content": first.Text}, &m); err != nil {
					return nil, err
				}
				stored[m.ID], rest = first, rest[1:]
				continue
			}
			var turns []conversation.Utterance
			for _, it := range rest {
				if it.Conversation != first.Conversation {
					break
				}
				turns = append(turns, conversation.Utterance{Role: graph.Role(it.Role), Speaker: it.Speaker, Content: it.Text, SaidAt: it.SaidAt})
			}
			var logged browse.Turns
			if err := server.Call(ctx, http.MethodPost, "/v1/conversations/"+first.Conversation+"/turns", fields{"user": userOf(n), "turns": turns, "learn": e.learns}, &logged); err != nil {
				return nil, err
			}
			for i, t := range logged.Turns {
				stored[t.ID] = rest[i]
			}
			rest = rest[len(turns):]
		}
	}
	onDisk := time.Since(began)
	err := settle(ctx, server)
	fmt.Printf("%d texts: on disk at %.0f a second, searchable by meaning at %.0f\n",
		len(stored), float64(len(stored))/onDisk.Seconds(), float64(len(stored))/time.Since(began).Seconds())
	return stored, err
}

func (s *markSheet) sitHyphel(ctx context.Context, server *daemon.Client, modes []string, ablate bool) error {
	stored, err := s.ingest(ctx, server)
	if err != nil {
		return err
	}
	itemsOf := func(results []recall.Result) (items []item) {
		for _, r := range results[:min(len(results), s.limit)] {
			if r.Turn != nil {
				items = append(items, stored[r.Turn.ID])
			} else {
				items = append(items, stored[r.Memory.ID])
			}
		}
		return items
	}
	for _, mode := range modes {
		for n, h := range s.histories {
			for _, q := range h.questions {
				request := fields{"user": userOf(n), "query": q.text, "mode": mode, "limit": s.limit}
				if h.items[0].Conversation != "" {
					request["from"], request["now"] = "turns", q.now
				}
				if ablate {
					request["limit"], request["explain"] = max(s.limit, 50), true
				}
				var found recall.Results
				began := time.Now()
				if err := server.Call(ctx, http.MethodPost, "/v1/recall", request, &found); err != nil {
					return err
				}
				if !found.Semantic {
					return fmt.Errorf("a recall ran without the model: %v", found.Notices)
				}
				s.notices += len(found.Notices)
				s.record("Hyphel, "+mode, q, itemsOf(found.Results), time.Since(began))
				for signal, results := range withoutEach(found.Results) {
					s.recordLoss(mode+" without "+signal, q, itemsOf(found.Results), itemsOf(results))
				}
			}
		}
	}
	return nil
}

// withoutEach ranks explained turns again, without each signal that one of them has.
func withoutEach(results []recall.Result) map[string][]recall.Result {
	ranked := map[string][]recall.Result{}
	for _, r := range results {
		if r.Explain == nil {
			return nil
		}
		for signal := range maps.Keys(r.Explain.Signals) {
			if ranked[signal] == nil {
				less := func(r recall.Result) float64 { return r.Score - r.Explain.Signals[signal]*r.Explain.Confidence }
				ranked[signal] = slices.SortedStableFunc(slices.Values(results), func(a, b recall.Result) int { return cmp.Compare(less(b), less(a)) })
			}
		}
	}
	return ranked
}

func (s *markSheet) sitPeer(ctx context.Context, name string) (err error) {
	dir, err := os.MkdirTemp("", "hyphel-bench-")
	vectors, cacheErr := cachePath("peers", "vectors.sqlite")
	if err = cmp.Or(err, cacheErr); err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	p, err := startPeer(ctx, name, dir, "PEER_VECTOR_CACHE="+vectors)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.close()) }()
	fmt.Println(strings.TrimSpace(p.about))
	for n, h := range s.histories {
		if _, err := p.ask("add", fields{"user": userOf(n), "items": h.items}); err != nil {
			return err
		}
		for _, q := range h.questions {
			request := fields{"user": userOf(n), "query": q.text, "limit": s.limit}
			if !q.now.IsZero() {
				request["now"] = q.now
			}
			reply, err := p.ask("search", request)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			var found []item
			for _, id := range reply.IDs[:min(len(reply.IDs), s.limit)] {
				found = append(found, h.items[slices.IndexFunc(h.items, func(it item) bool { return it.ID == id })])
			}
			s.record(name, q, found, 0) // its vectors are cached, so its time says nothing
		}
	}
	return nil
}
