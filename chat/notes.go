package chat

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn/summary"
)

const (
	maxNotes         = 4 << 10
	mostObservations = 20
)

// workingNotes are what a model, or the user, keeps at hand for one conversation.
// They are deleted with any of its turns, and with any memory that they repeat.
type workingNotes struct {
	Text   string   `json:"text"`
	Quotes []string `json:"quotes,omitempty"`
}

const notes graph.ItemKind[workingNotes] = "chat-notes"

func (x *exchange) setNotes(ctx context.Context, text string, quotes []string) error {
	if len(text) > maxNotes {
		return graph.CheckText("notes", text, maxNotes)
	}
	return x.Store.Update(ctx, x.frame.User, func(w graph.Writer) error {
		id := keyOf(x.frame, x.conversation).id()
		if text == "" {
			if err := notes.Delete(w, id); err != nil {
				return err
			}
			return w.Scrub()
		}
		return notes.Put(w, id, workingNotes{screen.Text(text), quotes}, append(slices.Clip(quotes), graph.TurnsOf(x.conversation))...)
	})
}

// readNotes returns the working notes, and the observations that were made of
// the conversation's older part.
func (x *exchange) readNotes(r graph.Reader, filter *audience.Filter) (lines []string, err error) {
	sourced, err := graph.FromConversation(r, x.conversation)
	for _, m := range sourced {
		if slices.Contains(m.Tags, summary.ObservationTag) && filter.ShownMemory(m) && filter.Text(m.ID, m.Project, m.Content) {
			lines = append(lines, m.Content)
		}
	}
	n, _, notesErr := notes.Get(r, keyOf(x.frame, x.conversation).id())
	// They copy memories and turns as a reply does, so the same is withheld of them.
	shown, shownErr := shownOf(filter, []graph.Turn{{Role: graph.RoleUser, Content: n.Text, Quotes: n.Quotes, Quoting: graph.Quotable}})
	if lines = last(lines, mostObservations); len(shown) > 0 {
		lines = append(lines, shown[0].Content)
	}
	return lines, cmp.Or(err, notesErr, shownErr)
}

func (x *exchange) workingNotes(ctx context.Context, text string) error {
	if text != "" {
		if strings.EqualFold(text, "clear") {
			text = ""
		}
		if err := x.setNotes(ctx, text, nil); err != nil {
			return err
		}
	}
	return x.filtered(ctx, func(r graph.Reader, filter *audience.Filter) error {
		lines, err := x.readNotes(r, filter)
		if len(lines) == 0 {
			x.say("This conversation has no working notes.")
		}
		for _, line := range lines {
			x.aside("Note: %s", fence.Line(line))
		}
		return err
	})
}
