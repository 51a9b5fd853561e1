package conversation

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

const (
	// retryWithin is how long the same first message counts as a retry. After
	// that, it has been said again.
	retryWithin = time.Hour
	// mostTraced is how far back a history is searched for a turn that was logged.
	mostTraced = 100
)

// A Transcript is a conversation as a client holds it, which sends all of it with
// each message.
type Transcript struct {
	// Conversation may be empty. Then the history says which one goes on.
	Conversation string
	// History is never logged. If it is not in the log, it was deleted, or said
	// while memory was off, or somewhere else.
	History []Utterance
	// Latest is what the user has said since the assistant last spoke.
	Latest []Utterance
}

// A Bookmark is where a user's turn was logged.
type Bookmark struct {
	Conversation string    `json:"conversation"`
	Position     int       `json:"position"`
	At           time.Time `json:"at"`
}

// Bookmarks are kept under digests of what was said, so all of a conversation's go
// when any of its turns does.
const Bookmarks graph.ItemKind[Bookmark] = "bookmark"

// A turnKeys is the two keys of a user's turn. whole stands for it with all that came
// before. near stands for it and the turn before it, and so outlasts a client's
// trimming of its history.
type turnKeys struct{ whole, near string }

// keys has one trail for each turn of the user.
func (t Transcript) keys(f settings.Frame) (trails []turnKeys) {
	scope := graph.Digest(fmt.Sprintf("%q %q %q", f.Project, f.Agent, t.Conversation))
	whole, before := scope, ""
	for _, u := range slices.Concat(t.History, t.Latest) {
		said := graph.Digest(string(u.Role) + ":" + screen.Message(u.Content))
		if whole = graph.Digest(whole + said); u.Role == graph.RoleUser {
			trails = append(trails, turnKeys{whole, graph.Digest(scope + before + said + "near")})
		}
		before = said
	}
	return trails
}

// CheckTranscript reports what would keep a transcript's turns from being logged.
func (lg *Logger) CheckTranscript(ctx context.Context, f settings.Frame, t Transcript) error {
	c := graph.Conversation{ID: cmp.Or(t.Conversation, "new"), Project: f.Project}
	if err := cmp.Or(c.Validate(), screen.Check(f.Scope, graph.Source{Conversation: c.ID})); err != nil || t.Conversation == "" {
		return err
	}
	return lg.store.View(ctx, f.User, func(r graph.Reader) error { return audience.MayJoin(r, f, c.ID) })
}

// LogLatest logs a transcript's latest turns, unless an earlier try did. It
// returns the place of the user's last turn, or nothing if that is not logged.
func (lg *Logger) LogLatest(ctx context.Context, f settings.Frame, t Transcript) (Bookmark, error) {
	if !f.MemoryEnabled {
		return Bookmark{}, nil
	}
	fresh := cmp.Or(t.Conversation, "proxy-"+graph.NewID())
	trails, turns := t.keys(f), make([][]graph.Turn, len(t.Latest))
	earlier, latest := trails[:len(trails)-len(t.Latest)], trails[len(trails)-len(t.Latest):]
	for i, u := range t.Latest {
		var err error
		if turns[i], err = lg.ReadTurns(f, Exchange{Conversation: fresh, Turns: []Utterance{u}}); err != nil {
			return Bookmark{}, err
		}
	}
	defer lg.queue.Wake(f.User, f.Clock)
	mark, err := learn.Update(ctx, lg.store, f, func(w graph.Writer) (Bookmark, error) {
		mark, logged, err := resume(w, f, earlier, latest)
		if err != nil {
			return mark, err
		}
		for i := logged; i < len(turns); i++ {
			for _, turn := range turns[i] { // none, if it was only an echo
				turn.Conversation = cmp.Or(mark.Conversation, fresh)
				if mark, err = lg.appendTurn(w, f, turn); err != nil {
					return mark, err
				}
				for _, key := range []string{latest[i].whole, latest[i].near} {
					if err := Bookmarks.Put(w, key, mark, graph.TurnsOf(mark.Conversation)); err != nil {
						return mark, err
					}
				}
			}
		}
		return mark, nil
	})
	// The model is sent the private text of every turn again, and may repeat any of it.
	for _, u := range slices.Concat(t.History, t.Latest) {
		lg.private.record(f.User, mark.Conversation, u.Content)
	}
	return mark, err
}

// resume finds the last of a user's turns that is logged, and says how many of the
// latest ones are.
func resume(r graph.Reader, f settings.Frame, earlier, latest []turnKeys) (_ Bookmark, logged int, _ error) {
	before, err := lastBookmark(r, earlier)
	if err != nil {
		return before, 0, err
	}
	for i, t := range slices.Backward(latest) {
		mark, found, err := Bookmarks.Get(r, t.whole)
		if found && len(earlier) == 0 {
			found, err = stillOpen(r, f, mark)
		}
		// A bookmark that is older than its history is from another time that all this was said.
		if err != nil || found && !before.At.After(mark.At) {
			return mark, i + 1, err
		}
	}
	return before, 0, nil
}

func lastBookmark(r graph.Reader, trails []turnKeys) (Bookmark, error) {
	for _, t := range slices.Backward(trails[max(0, len(trails)-mostTraced):]) {
		for _, key := range []string{t.whole, t.near} {
			if mark, found, err := Bookmarks.Get(r, key); found || err != nil {
				return mark, err
			}
		}
	}
	return Bookmark{}, nil
}

// stillOpen reports whether a first message could be sent again as a retry: it is
// recent, and the user has not gone on from it.
func stillOpen(r graph.Reader, f settings.Frame, mark Bookmark) (bool, error) {
	for t, err := range r.Turns(mark.Conversation, mark.Position+1) {
		if err != nil || t.Role == graph.RoleUser {
			return false, err
		}
	}
	return f.Clock.Sub(mark.At) < retryWithin, nil
}

// LogReply logs the assistant's reply to a turn, unless it has already given
// that reply, or the conversation has been deleted.
func (lg *Logger) LogReply(ctx context.Context, f settings.Frame, to Bookmark, reply string) error {
	if to.Conversation == "" || !f.MemoryEnabled {
		return nil
	}
	turns, err := lg.ReadTurns(f, Exchange{Conversation: to.Conversation, Turns: []Utterance{{Role: graph.RoleAssistant, Content: reply}}})
	if len(turns) == 0 {
		return err
	}
	defer lg.queue.Wake(f.User, f.Clock)
	_, err = learn.Update(ctx, lg.store, f, func(w graph.Writer) (Bookmark, error) {
		if _, found, err := graph.Lookup(w.Conversation(to.Conversation)); !found {
			return to, err
		}
		for t, err := range w.Turns(to.Conversation, to.Position+1) {
			if err != nil || t.Role == graph.RoleAssistant && t.Content == turns[0].Content {
				return to, err
			}
		}
		return lg.appendTurn(w, f, turns[0])
	})
	return err
}

func (lg *Logger) appendTurn(w graph.Writer, f settings.Frame, t graph.Turn) (Bookmark, error) {
	if err := audience.MayJoin(w, f, t.Conversation); err != nil {
		return Bookmark{}, err
	}
	stored, err := AppendTurns(w, f.Agent, []graph.Turn{t}, f.Clock)
	if err != nil {
		return Bookmark{}, err
	}
	if f.StorePolicy != settings.Off {
		err = lg.schedule(w, f, stored)
	}
	return Bookmark{t.Conversation, stored[0].Position, f.Clock}, err
}
