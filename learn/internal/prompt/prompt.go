// Package prompt asks the LLM for a list in JSON, and repairs what a small model gets wrong in its answer.
package prompt

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/schema"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Model is the LLM as jobs use it: within each user's daily limit, and for answers in JSON.
type Model struct {
	store  graph.Store
	client llm.Client
}

// New returns a Model that counts its calls in a store.
func New(store graph.Store, client llm.Client) *Model { return &Model{store, client} }

// Available reports whether an LLM is configured.
func (m *Model) Available() bool { return m.client.URL != "" }

// A usage is how much jobs have used the LLM.
type usage struct {
	Day   string `json:"day"`
	Calls int    `json:"calls"`
	// Extracted is when each agent's last extraction began.
	Extracted map[string]time.Time `json:"extracted"`
}

const usageRecord graph.ItemKind[usage] = "llm-spending"

// dayOf is the clock in the owner's zone. A job's own zone would give jobs from two
// zones two different days, and each would start the count again.
func dayOf(f settings.Frame) time.Time {
	zone, _ := graph.Zone(cmp.Or(f.Timezone, settings.MachineZone()))
	return f.Clock.In(zone)
}

// changeUsage changes a user's spending, unless change postpones the job.
func (m *Model) changeUsage(ctx context.Context, f settings.Frame, change func(*usage) error) error {
	return m.store.Update(ctx, f.User, func(w graph.Writer) error {
		s, _, err := usageRecord.Get(w, "all")
		if today := dayOf(f).Format(time.DateOnly); s.Day != today {
			s.Day, s.Calls = today, 0
		}
		if err != nil {
			return err
		}
		if err := change(&s); err != nil {
			return err
		}
		return usageRecord.Put(w, "all", s)
	})
}

// Pace keeps one agent's extractions apart.
func (m *Model) Pace(ctx context.Context, f settings.Frame) error {
	return m.changeUsage(ctx, f, func(s *usage) error {
		last := s.Extracted[graph.Digest(f.Agent)]
		if next := last.Add(time.Duration(f.ExtractEverySeconds) * time.Second); next.After(f.Clock) && !last.After(f.Clock) {
			return jobs.Postponement{Until: next, Why: "waiting out extract_every_seconds"}
		}
		if s.Extracted == nil {
			s.Extracted = map[string]time.Time{}
		}
		s.Extracted[graph.Digest(f.Agent)] = f.Clock
		return nil
	})
}

func (m *Model) countCall(ctx context.Context, f settings.Frame) error {
	return m.changeUsage(ctx, f, func(s *usage) error {
		if s.Calls++; s.Calls <= f.LLMCallsPerDay {
			return nil
		}
		today := dayOf(f)
		midnight := time.Date(today.Year(), today.Month(), today.Day()+1, 0, 0, 0, 0, today.Location())
		return jobs.Postponement{Until: graph.Stamp(midnight), Why: "today's llm_calls_per_day are used up"}
	})
}

// A Question is one use of a model, whose answer is a list of T under one key.
type Question[T any] struct {
	Model, Guidance, Text string
	Key                   string
	// Repair gives an item the shape that was asked for, if it is near enough.
	Repair func(item any) any
	// Check reports what the schema cannot. It may be nil.
	Check func(T) error
}

// Ask returns a model's answer, mended and checked against T's schema. It asks a
// second time with the fault named, and then gives up with [jobs.ErrPermanent].
func Ask[T any](ctx context.Context, m *Model, f settings.Frame, q Question[T]) ([]T, error) {
	shape := map[string]any{
		"type": "object", "required": []string{q.Key}, "additionalProperties": false,
		"properties": map[string]any{q.Key: map[string]any{"type": "array", "items": schema.Inline[T](), "maxItems": mostAnswers}},
	}
	wanted, marshalErr := json.Marshal(shape)
	checker, err := schema.Compile(shape)
	if err := cmp.Or(marshalErr, err); err != nil {
		return nil, err
	}
	client := m.client
	client.Model = cmp.Or(q.Model, client.Model)
	request := llm.Request{
		Messages: []llm.Message{{Role: "system", Content: q.Guidance}, {Role: "user", Content: q.Text}},
		Schema:   wanted, Temperature: new(0.0), MaxTokens: 2000,
	}
	var fault error
	for range 2 {
		if err := m.countCall(ctx, f); err != nil {
			return nil, err
		}
		reply, err := client.Chat(ctx, request, func(string) {}) // streamed, so that a slow model is not taken for a silent one
		if err != nil {
			return nil, withoutServerMessage(err, client.Model)
		}
		var items []T
		if items, fault = q.read(reply.Content, checker); fault == nil {
			return items, nil
		}
		request.Messages = append(request.Messages, llm.Message{Role: "assistant", Content: reply.Content},
			llm.Message{Role: "user", Content: fmt.Sprintf("That could not be used: %v. Answer again, with only the JSON.", fault)})
	}
	return nil, fmt.Errorf("%w: %w", jobs.ErrPermanent, fault)
}

// withoutServerMessage leaves out a server's own message, which can quote the turns. A failed
// job is kept, and may outlast them.
func withoutServerMessage(err error, model string) error {
	if refusal, ok := errors.AsType[*llm.StatusError](err); ok {
		return fmt.Errorf("the LLM answered with status %d for model %s", refusal.Status, model)
	}
	if strings.Contains(err.Error(), "the endpoint reported an error") {
		return fmt.Errorf("the LLM answered with an error for model %s; its own log says which", model)
	}
	return err
}

// mostAnswers bounds a model that repeats itself.
const mostAnswers = 20

func (q Question[T]) read(answer string, checker *schema.Checker) ([]T, error) {
	list, err := listIn(answer, q.Key)
	if err != nil {
		return nil, err
	}
	list = list[:min(len(list), mostAnswers)]
	for i, item := range list {
		list[i] = q.Repair(item)
	}
	if err := checker.Check(map[string]any{q.Key: list}); err != nil {
		return nil, err
	}
	var items []T
	raw, err := json.Marshal(list)
	if err != nil || json.Unmarshal(raw, &items) != nil {
		return nil, errors.New("a number is out of range")
	}
	for _, item := range items {
		if q.Check != nil {
			err = cmp.Or(err, q.Check(item))
		}
	}
	return items, err
}
