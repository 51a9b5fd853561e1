package learn

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language/rules/salient"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	// observeAfter is how many turns leave a chat's history before they are observed.
	observeAfter = 20
	noteTurns    = 40
	noteLines    = 8

	// ObservationTag marks the notes that a model wrote.
	ObservationTag = "observation"
)

// A distillation says how much of a conversation has been turned into notes. A
// conversation that is only logged has none until the owner asks for it.
type distillation struct {
	Through int `json:"through"` // the first position that has not
	// Again is the evidence of notes that were withdrawn. Its turns are to be read again.
	Again []string `json:"again,omitempty"`
}

func (d distillation) covers(t graph.Turn) bool {
	return t.Position < d.Through && !slices.Contains(d.Again, t.ID)
}

const distilled graph.ItemKind[distillation] = "distilled"

// observeLong compresses the part of a conversation that a chat no longer shows
// the model.
func (l *Learner) observeLong(ctx context.Context, f settings.Frame, job *Job) error {
	if l.llm.URL == "" || f.StorePolicy == settings.Off {
		return nil
	}
	err := l.distil(ctx, f, job.Conversation, job.Result, func(t graph.Turn, c graph.Conversation) bool { return t.Position < c.Next-f.HistoryMessages })
	return cmp.Or(err, l.scheduleReflection(ctx, f))
}

// distil turns a conversation's next turns into notes, for as long as they are ripe.
func (l *Learner) distil(ctx context.Context, f settings.Frame, conversation string, outcome Outcome, ripe ripeness) error {
	for {
		var s stretch
		err := l.store.View(ctx, f.User, func(r graph.Reader) error { return s.read(r, conversation, ripe) })
		if err != nil || len(s.seen) == 0 {
			return err
		}
		draft, err := l.noteOn(ctx, f, s)
		if err != nil {
			return err
		}
		created, err := update(ctx, l, f, func(w graph.Writer) (created bool, err error) {
			if fresh, err := s.isFresh(w, conversation, ripe); !fresh { // it is read again
				return false, err
			}
			if draft.Content != "" {
				_, created, err = graph.Add(w, draft, f.Clock)
			}
			return created, cmp.Or(err, s.markDone(w, conversation))
		})
		if err != nil {
			return err
		}
		if created {
			outcome["notes"]++
		}
	}
}

// noteOn drafts a stretch's note, which has no content if nothing is worth it.
func (l *Learner) noteOn(ctx context.Context, f settings.Frame, s stretch) (graph.Draft, error) {
	if len(s.turns) == 0 {
		return graph.Draft{}, nil
	}
	first, last := s.turns[0], s.turns[len(s.turns)-1]
	said, _ := f.Local(first.SaidAt)
	note := Statement{
		Layer: graph.LayerConversations, Category: graph.CategoryNote, SaidAt: last.SaidAt,
		About:     graph.Span{From: slices.MinFunc(s.turns, bySaid).SaidAt, To: slices.MaxFunc(s.turns, bySaid).SaidAt.Add(time.Minute)},
		Source:    graph.Source{Kind: graph.FromConsolidation, Conversation: first.Conversation},
		Sensitive: slices.ContainsFunc(s.told, func(m graph.Memory) bool { return m.Sensitive }),
	}
	var lines []string
	var err error
	if l.llm.URL != "" && !note.Sensitive {
		note.Tags = []string{ObservationTag}
		lines, err = l.askObserver(ctx, f, s.turns)
	} else {
		lines = l.keyLines(f, s.turns)
	}
	if err != nil || len(lines) == 0 {
		return graph.Draft{}, err
	}
	note.Title = excerpt(said.Format("2 Jan 2006")+": "+lines[0], 100)
	note.Content = "Conversation of " + said.Format("Monday 2 January 2006") + ":\n- " + strings.Join(lines, "\n- ")
	Redact(&note)
	f.Project, f.Agent = first.Project, ""
	draft, err := l.draft(ctx, f, note)
	draft.Claims = nil // what was said once is not what holds now
	draft.Evidence = s.evidence()
	return draft, err
}

func bySaid(a, b graph.Turn) int { return a.SaidAt.Compare(b.SaidAt) }

func oneLine(text string) string {
	return excerpt(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r <= ' ' || r >= 0x7f && r <= 0xa0 }), " "), 300)
}

// keyLines is what the rules would keep of some turns, or else their longest.
func (l *Learner) keyLines(f settings.Frame, turns []graph.Turn) (lines []string) {
	var longest graph.Turn
	for _, t := range turns {
		if t.Role != graph.RoleUser {
			continue
		}
		said, _ := f.Local(t.SaidAt)
		for _, fact := range salient.Facts(t.Content, said, l.finder) {
			if line := oneLine(strings.TrimPrefix(t.Speaker+": ", ": ") + fact.Content); !slices.Contains(lines, line) {
				lines = append(lines, line)
			}
		}
		if len(t.Content) > len(longest.Content) {
			longest = t
		}
	}
	if len(lines) == 0 && len(strings.Fields(longest.Content)) >= 5 {
		return []string{oneLine(spokenLine(longest, otherExcerpt))}
	}
	return lines[:min(len(lines), 2*noteLines)]
}

func (l *Learner) askObserver(ctx context.Context, f settings.Frame, turns []graph.Turn) ([]string, error) {
	lines, err := ask(ctx, l, f, question[string]{
		model: f.WriterModel, guidance: data.Prompt("observer"), key: "observations",
		mend: func(item any) any { return mendFields(item, "content text observation")["content"] },
		text: numbered("Conversation:", turns, func(t graph.Turn) string {
			said, _ := f.Local(t.SaidAt)
			return said.Format("[2 Jan 2006] ") + spokenLine(t, otherExcerpt)
		}),
	})
	for i, line := range lines {
		lines[i] = oneLine(line)
	}
	lines = slices.Compact(slices.DeleteFunc(lines, func(line string) bool { return line == "" }))
	return lines[:min(len(lines), noteLines)], err
}
