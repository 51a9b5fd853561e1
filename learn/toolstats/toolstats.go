// Package toolstats counts the calls of an agent's tools, and turns a failure into a known error.
package toolstats

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities/secrets"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/clip"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Recorder records tool calls. It is safe for concurrent use.
type Recorder struct{ Writer *learn.Writer }

const (
	callsKept    = 50 // for each tool and project
	maxArguments = 1000
	maxErrorText = 300
)

// A ToolCall is one use of a tool by an agent.
type ToolCall struct {
	Tool       string         `json:"tool"`
	Outcome    string         `json:"outcome" jsonschema:"enum=success,enum=failure"`
	Error      string         `json:"error,omitempty" jsonschema_description:"What a failure said."`
	DurationMS float64        `json:"duration_ms,omitempty" jsonschema:"minimum=0,maximum=1000000000"`
	Arguments  map[string]any `json:"arguments,omitempty" jsonschema_description:"Only their keys are kept if they hold a secret, or sensitive is set. Their values are then hidden in the error too."`
	Sensitive  bool           `json:"sensitive,omitempty"`
}

// A LoggedCall is what is kept of a tool call.
type LoggedCall struct {
	ID         string    `json:"id"`
	Tool       string    `json:"tool"`
	Outcome    string    `json:"outcome"`
	Error      string    `json:"error,omitempty"`
	DurationMS float64   `json:"duration_ms"`
	Arguments  string    `json:"arguments,omitempty" jsonschema_description:"As JSON, or only their keys."`
	Agent      string    `json:"agent,omitempty"`
	At         time.Time `json:"at"`
	Memory     string    `json:"memory,omitempty" jsonschema_description:"The error memory that it made, repeated or retired."`
}

// A counters counts one tool's calls in one project.
type counters struct {
	Tool     string   `json:"tool"`
	Project  string   `json:"project"`
	Calls    int      `json:"calls"`
	Failures int      `json:"failures"`
	TotalMS  float64  `json:"total_ms"`
	Timed    int      `json:"timed"` // the calls that gave a duration
	Recent   []string `json:"recent"`
}

const (
	toolCounters graph.ItemKind[counters]   = "tool"
	toolCalls    graph.ItemKind[LoggedCall] = "tool-call"
	// failures hold, by a keyed hash of a call, the id of its error memory.
	failures graph.ItemKind[string] = "tool-failure"
)

// keepable returns what may be stored of a call's arguments, whose JSON is whole, and
// of its error. An error often quotes the arguments, so what is left out of them is
// taken out of it too.
func (c ToolCall) keepable(whole string) (arguments, failure string) {
	if c.Outcome == "failure" {
		failure = screen.Text(clip.Bytes(c.Error, 100*maxErrorText))
	}
	if len(c.Arguments) == 0 {
		return "", clip.Line(failure)
	}
	if c.Sensitive || len(secrets.Find(whole)) > 0 || screen.Check(c.Arguments) != nil {
		whole = "keys: " + strings.Join(slices.Sorted(maps.Keys(c.Arguments)), ", ")
		failure = withoutValues(failure, c.Arguments)
	}
	return screen.Text(clip.Bytes(whole, maxArguments)), clip.Line(failure)
}

// withoutValues hides a call's values in a text. One of under four bytes stays, as
// it would be found in any word.
func withoutValues(text string, arguments map[string]any) string {
	values := slices.DeleteFunc(leaves(arguments), func(v string) bool { return len(v) < 4 || !strings.Contains(text, v) })
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) }) // one may start with another
	var pairs []string
	for _, v := range values {
		pairs = append(pairs, v, "[hidden]")
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// leaves returns the strings and numbers in a JSON value.
func leaves(value any) (found []string) {
	switch v := value.(type) {
	case string:
		return []string{v}
	case float64:
		return []string{strconv.FormatFloat(v, 'f', -1, 64)}
	case map[string]any:
		return leaves(slices.Collect(maps.Values(v)))
	case []any:
		for _, item := range v {
			found = append(found, leaves(item)...)
		}
	}
	return found
}

// Record counts a tool call. A failure becomes one error memory however often
// it repeats, which is archived when the same call succeeds.
func (rc *Recorder) Record(ctx context.Context, f settings.Frame, c ToolCall) (LoggedCall, error) {
	if len(c.Arguments) == 0 {
		c.Arguments = nil // {} and none are one call
	}
	var whole strings.Builder
	out := json.NewEncoder(&whole)
	out.SetEscapeHTML(false)
	err := cmp.Or(out.Encode(c.Arguments), graph.CheckText("tool", c.Tool, graph.MaxNameLength), screen.Check(ToolCall{Tool: c.Tool}))
	if err != nil {
		return LoggedCall{}, err
	}
	call := LoggedCall{ID: graph.NewID(), Tool: c.Tool, Outcome: c.Outcome, DurationMS: c.DurationMS, Agent: f.Agent, At: graph.Stamp(f.Now)}
	call.Arguments, call.Error = c.keepable(strings.TrimSpace(whole.String()))
	// The draft also checks the scope of a call that succeeded.
	f.Trust = graph.FromToolError
	lesson := learn.Statement{
		Content: screen.Text(call.errorMemory()), Layer: graph.LayerFacts, Category: graph.CategoryError, Source: graph.Source{Kind: graph.FromToolError},
	}
	draft, err := rc.Writer.Draft(ctx, f, lesson)
	if err != nil {
		return call, err
	}
	draft.Reading, draft.About = graph.Reading{}, graph.Span{} // a log line's words are no names or dates
	if why := learn.ApprovalReasonToAdd(f, draft.Memory); why != "" {
		return rc.recordForReview(ctx, f, call, learn.DeferDraft(why, lesson, draft, ""))
	}
	return learn.Update(ctx, rc.Writer.Store, f, func(w graph.Writer) (LoggedCall, error) {
		signature, err := learn.KeyedHash(w, strings.Join([]string{f.Project, c.Tool, whole.String()}, "\x00"))
		if err == nil {
			call.Memory, err = trackFailure(w, signature, c.Outcome == "failure", draft, f.Clock)
		}
		if err != nil {
			return call, err
		}
		return call, countCall(w, f.Project, call)
	})
}

// recordForReview counts a call, and leaves a failure's memory to the owner.
func (rc *Recorder) recordForReview(ctx context.Context, f settings.Frame, call LoggedCall, lesson error) (LoggedCall, error) {
	_, err := learn.Update(ctx, rc.Writer.Store, f, func(w graph.Writer) (LoggedCall, error) { return call, countCall(w, f.Project, call) })
	if err != nil || call.Outcome != "failure" {
		return call, err
	}
	return learn.Update(ctx, rc.Writer.Store, f, func(graph.Writer) (LoggedCall, error) { return call, lesson })
}

func (c LoggedCall) errorMemory() string {
	text := "The tool " + c.Tool + " failed"
	if c.Arguments != "" {
		text += " with " + clip.Bytes(c.Arguments, maxErrorText)
	}
	if c.Error != "" {
		text += ": " + c.Error
	}
	return text
}

// trackFailure returns the id of the call's error memory, if it has one.
func trackFailure(w graph.Writer, signature string, failed bool, draft graph.Draft, now time.Time) (string, error) {
	id, known, err := failures.Get(w, signature)
	if err != nil || !known && !failed {
		return "", err
	}
	if !known {
		m, _, err := graph.Add(w, draft, now)
		if err != nil {
			return m.ID, err
		}
		return m.ID, failures.Put(w, signature, m.ID, m.ID)
	}
	m, err := w.Memory(id)
	switch {
	case err != nil:
	case failed && m.Lifecycle == graph.Archived && graph.ProtectionReason(m, draft.Source) == "":
		if m, err = graph.Transition(w, m, graph.Active, now); err == nil {
			_, err = graph.Edit(w, m, nil, now)
		}
	case !failed && m.Lifecycle == graph.Active && graph.ProtectionReason(m, draft.Source) == "":
		_, err = learn.Archive(w, m, now)
	}
	return id, err
}

func countCall(w graph.Writer, project string, call LoggedCall) error {
	key := graph.Digest(project + "\x00" + call.Tool)
	t, _, err := toolCounters.Get(w, key)
	if err != nil {
		return err
	}
	t.Tool, t.Project, t.Calls, t.TotalMS, t.Recent = call.Tool, project, t.Calls+1, t.TotalMS+call.DurationMS, append(t.Recent, call.ID)
	if call.Outcome == "failure" {
		t.Failures++
	}
	if call.DurationMS > 0 {
		t.Timed++
	}
	if len(t.Recent) > callsKept {
		if err := toolCalls.Delete(w, t.Recent[0]); err != nil {
			return err
		}
		t.Recent = t.Recent[1:]
	}
	if err := toolCounters.Put(w, key, t); err != nil {
		return err
	}
	return toolCalls.Put(w, call.ID, call, strings.Fields(call.Memory)...)
}
