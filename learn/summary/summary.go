// Package summary writes notes on old or long conversations, and with an LLM draws insights from
// those notes.
package summary

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/clip"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/learn/internal/notes"
	"github.com/hyphel-memory/hyphel/learn/internal/prompt"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Summarizer writes notes in background jobs. It is safe for concurrent use.
type Summarizer struct {
	store  graph.Store
	writer *learn.Writer
	inbox  *inbox.Reviewer
	queue  *jobs.Queue
	model  *prompt.Model
}

// New returns a Summarizer. A client with no URL stands for no LLM.
func New(writer *learn.Writer, in *inbox.Reviewer, queue *jobs.Queue, client llm.Client) *Summarizer {
	return &Summarizer{writer.Store, writer, in, queue, prompt.New(writer.Store, client)}
}

const (
	// ObserveAfter is how many turns leave a chat's history before they are observed.
	ObserveAfter = 20
	noteTurns    = 40
	noteLines    = 8

	// ObservationTag marks the notes that a model wrote.
	ObservationTag = "observation"
)

// Observe compresses the part of a conversation that a chat no longer shows
// the model.
func (sm *Summarizer) Observe(ctx context.Context, f settings.Frame, job *jobs.Job) error {
	if !sm.model.Available() || f.StorePolicy == settings.Off {
		return nil
	}
	err := sm.Summarize(ctx, f, job.Conversation, job.Result, func(t graph.Turn, c graph.Conversation) bool { return t.Position < c.Next-f.HistoryMessages })
	if err != nil {
		return err
	}
	return sm.ScheduleReflection(ctx, f)
}

// Summarize turns a conversation's next turns into notes, for as long as they are eligible.
func (sm *Summarizer) Summarize(ctx context.Context, f settings.Frame, conversation string, outcome jobs.Outcome, eligible Eligibility) error {
	for {
		var s segment
		err := sm.store.View(ctx, f.User, func(r graph.Reader) error { return s.read(r, conversation, eligible) })
		if err != nil || len(s.seen) == 0 {
			return err
		}
		draft, err := sm.noteOn(ctx, f, s)
		if err != nil {
			return err
		}
		created, err := learn.Update(ctx, sm.store, f, func(w graph.Writer) (created bool, err error) {
			if fresh, err := s.isFresh(w, conversation, eligible); !fresh { // it is read again
				return false, err
			}
			if draft.Content != "" {
				_, created, err = graph.Add(w, draft, f.Clock)
			}
			if err != nil {
				return created, err
			}
			return created, s.markDone(w, conversation)
		})
		if err != nil {
			return err
		}
		if created {
			outcome["notes"]++
		}
	}
}

// noteOn drafts a segment's note, which has no content if nothing is worth it.
func (sm *Summarizer) noteOn(ctx context.Context, f settings.Frame, s segment) (graph.Draft, error) {
	if len(s.turns) == 0 {
		return graph.Draft{}, nil
	}
	first, last := s.turns[0], s.turns[len(s.turns)-1]
	said, _ := f.Local(first.SaidAt)
	note := learn.Statement{
		Layer: graph.LayerConversations, Category: graph.CategoryNote, SaidAt: last.SaidAt,
		About:     graph.Span{From: slices.MinFunc(s.turns, bySaid).SaidAt, To: slices.MaxFunc(s.turns, bySaid).SaidAt.Add(time.Minute)},
		Source:    graph.Source{Kind: graph.FromConsolidation, Conversation: first.Conversation},
		Sensitive: slices.ContainsFunc(s.told, func(m graph.Memory) bool { return m.Sensitive }),
	}
	var lines []string
	var err error
	if sm.model.Available() && !note.Sensitive {
		note.Tags = []string{ObservationTag}
		lines, err = sm.askObserver(ctx, f, s.turns)
	} else {
		lines, err = sm.keyLines(ctx, f, s.turns)
	}
	if err != nil || len(lines) == 0 {
		return graph.Draft{}, err
	}
	note.Title = clip.Bytes(said.Format("2 Jan 2006")+": "+lines[0], 100)
	note.Content = "Conversation of " + said.Format("Monday 2 January 2006") + ":\n- " + strings.Join(lines, "\n- ")
	screen.Redact(&note)
	f.Project, f.Agent = first.Project, ""
	draft, err := sm.writer.Draft(ctx, f, note)
	draft.Claims = nil // what was said once is not what holds now
	draft.Evidence = s.evidence()
	return draft, err
}

func bySaid(a, b graph.Turn) int { return a.SaidAt.Compare(b.SaidAt) }

// keyLines is what the reader would keep of some turns, or else their longest.
func (sm *Summarizer) keyLines(ctx context.Context, f settings.Frame, turns []graph.Turn) (lines []string, err error) {
	var longest graph.Turn
	for _, t := range turns {
		if t.Role != graph.RoleUser {
			continue
		}
		said, _ := f.Local(t.SaidAt)
		facts, err := sm.writer.Reader.Read(ctx, t.Content, language.Context{Form: language.Message, Said: said, Group: true})
		if errors.Is(err, language.ErrNoModel) {
			return nil, learn.AwaitModel(f.Clock)
		} else if err != nil {
			return nil, err
		}
		for _, fact := range facts {
			if line := clip.Line(strings.TrimPrefix(t.Speaker+": ", ": ") + fact.Text); fact.IsOwn() && !fact.Sensitive && !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
		if len(t.Content) > len(longest.Content) {
			longest = t
		}
	}
	if len(lines) == 0 && len(strings.Fields(longest.Content)) >= 5 {
		return []string{clip.Line(prompt.SpokenLine(longest, prompt.OtherExcerpt))}, nil
	}
	return lines[:min(len(lines), 2*noteLines)], nil
}

func (sm *Summarizer) askObserver(ctx context.Context, f settings.Frame, turns []graph.Turn) ([]string, error) {
	lines, err := prompt.Ask(ctx, sm.model, f, prompt.Question[string]{
		Model: f.WriterModel, Guidance: data.Prompt("observer"), Key: "observations",
		Repair: func(item any) any { return prompt.RepairFields(item, "content text observation")["content"] },
		Text: prompt.Numbered("Conversation:", turns, func(t graph.Turn) string {
			said, _ := f.Local(t.SaidAt)
			return said.Format("[2 Jan 2006] ") + prompt.SpokenLine(t, prompt.OtherExcerpt)
		}),
	})
	for i, line := range lines {
		lines[i] = clip.Line(line)
	}
	lines = slices.Compact(slices.DeleteFunc(lines, func(line string) bool { return line == "" }))
	return lines[:min(len(lines), noteLines)], err
}

// Coverage says whether notes cover a conversation's turns: "no", "partly" or "yes".
func Coverage(r graph.Reader, c graph.Conversation) (string, error) {
	switch done, _, err := notes.Progresses.Get(r, graph.Digest(c.ID)); {
	case done.Through >= c.Next && len(done.Again) == 0:
		return "yes", err
	case done.Through > 0:
		return "partly", err
	default:
		return "no", err
	}
}
