package learn

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/schema"
	"github.com/hyphel-memory/hyphel/settings"
)

// A spending is how much jobs have used the LLM.
type spending struct {
	Day   string `json:"day"`
	Calls int    `json:"calls"`
	// Extracted is when each agent's last extraction began.
	Extracted map[string]time.Time `json:"extracted"`
}

const spent graph.ItemKind[spending] = "llm-spending"

// dayOf is the clock in the owner's zone. A job's own zone would give jobs from two
// zones two different days, and each would start the count again.
func dayOf(f settings.Frame) time.Time {
	zone, _ := settings.Zone(cmp.Or(f.Timezone, settings.MachineZone()))
	return f.Clock.In(zone)
}

// spend changes a user's spending, unless change postpones the job.
func (l *Learner) spend(ctx context.Context, f settings.Frame, change func(*spending) error) error {
	return l.store.Update(ctx, f.User, func(w graph.Writer) error {
		s, _, err := spent.Get(w, "all")
		if today := dayOf(f).Format(time.DateOnly); s.Day != today {
			s.Day, s.Calls = today, 0
		}
		if err := cmp.Or(err, change(&s)); err != nil {
			return err
		}
		return spent.Put(w, "all", s)
	})
}

// pace keeps one agent's extractions apart.
func (l *Learner) pace(ctx context.Context, f settings.Frame) error {
	return l.spend(ctx, f, func(s *spending) error {
		last := s.Extracted[graph.Digest(f.Agent)]
		if next := last.Add(time.Duration(f.ExtractEverySeconds) * time.Second); next.After(f.Clock) && !last.After(f.Clock) {
			return postponement{next, "waiting out extract_every_seconds"}
		}
		if s.Extracted == nil {
			s.Extracted = map[string]time.Time{}
		}
		s.Extracted[graph.Digest(f.Agent)] = f.Clock
		return nil
	})
}

func (l *Learner) countCall(ctx context.Context, f settings.Frame) error {
	return l.spend(ctx, f, func(s *spending) error {
		if s.Calls++; s.Calls <= f.LLMCallsPerDay {
			return nil
		}
		today := dayOf(f)
		midnight := time.Date(today.Year(), today.Month(), today.Day()+1, 0, 0, 0, 0, today.Location())
		return postponement{graph.Stamp(midnight), "today's llm_calls_per_day are used up"}
	})
}

// A question is one use of a model, whose answer is a list of T under one key.
type question[T any] struct {
	model, guidance, text string
	key                   string
	// mend gives an item the shape that was asked for, if it is near enough.
	mend func(item any) any
	// check reports what the schema cannot. It may be nil.
	check func(T) error
}

// ask returns a model's answer, mended and checked against T's schema. It asks a
// second time with the fault named, and then gives up with [errNonsense].
func ask[T any](ctx context.Context, l *Learner, f settings.Frame, q question[T]) ([]T, error) {
	shape := map[string]any{
		"type": "object", "required": []string{q.key}, "additionalProperties": false,
		"properties": map[string]any{q.key: map[string]any{"type": "array", "items": schema.Inline[T](), "maxItems": mostAnswers}},
	}
	wanted, marshalErr := json.Marshal(shape)
	checker, err := schema.Compile(shape)
	if err := cmp.Or(marshalErr, err); err != nil {
		return nil, err
	}
	client := l.llm
	client.Model = cmp.Or(q.model, client.Model)
	request := llm.Request{
		Messages: []llm.Message{{Role: "system", Content: q.guidance}, {Role: "user", Content: q.text}},
		Schema:   wanted, Temperature: new(0.0), MaxTokens: 2000,
	}
	var fault error
	for range 2 {
		if err := l.countCall(ctx, f); err != nil {
			return nil, err
		}
		reply, err := client.Chat(ctx, request, func(string) {}) // streamed, so that a slow model is not taken for a silent one
		if err != nil {
			return nil, unquoted(err, client.Model)
		}
		var items []T
		if items, fault = q.read(reply.Content, checker); fault == nil {
			return items, nil
		}
		request.Messages = append(request.Messages, llm.Message{Role: "assistant", Content: reply.Content},
			llm.Message{Role: "user", Content: fmt.Sprintf("That could not be used: %v. Answer again, with only the JSON.", fault)})
	}
	return nil, fmt.Errorf("%w: %w", errNonsense, fault)
}

// unquoted leaves out a server's own message, which can quote the turns. A failed
// job is kept, and may outlast them.
func unquoted(err error, model string) error {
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

func (q question[T]) read(answer string, checker *schema.Checker) ([]T, error) {
	list, err := listIn(answer, q.key)
	if err != nil {
		return nil, err
	}
	list = list[:min(len(list), mostAnswers)]
	for i, item := range list {
		list[i] = q.mend(item)
	}
	if err := checker.Check(map[string]any{q.key: list}); err != nil {
		return nil, err
	}
	var items []T
	raw, err := json.Marshal(list)
	if cmp.Or(err, json.Unmarshal(raw, &items)) != nil {
		return nil, errors.New("a number is out of range")
	}
	for _, item := range items {
		if q.check != nil {
			err = cmp.Or(err, q.check(item))
		}
	}
	return items, err
}
