package chat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// An exchange is one message, and its reply as it is made.
type exchange struct {
	*Chat
	frame         settings.Frame
	conversation  string
	text          string
	said          language.Statement // text as it was read; zero for a command
	state, stored state

	reply  Reply
	onText func(string)
	lap    time.Time

	// The log. A turn that copies a memory names it, so that deleting the memory
	// deletes the turn. What copies anything else is said aside, and not logged.
	turn       graph.Turn // the message, once it is logged
	logged     strings.Builder
	quotes     []string
	modelSpoke bool // so a later context may quote the reply
	unsaid     bool // neither the message nor the reply is logged

	lessons lessons
}

func (c *Chat) begin(ctx context.Context, f settings.Frame, m Message, onText func(string)) (*exchange, error) {
	x := &exchange{Chat: c, frame: f, conversation: m.Conversation, text: strings.TrimSpace(fence.WithoutEchoes(m.Message)), onText: onText, lap: time.Now()}
	x.reply = Reply{Conversation: m.Conversation, Trace: []Step{}}
	err := x.view(ctx, func(r graph.Reader) (err error) {
		x.stored, _, err = states.Get(r, keyOf(f, m.Conversation).id())
		if err != nil {
			return err
		}
		if err := f.Role.Require(settings.RoleAgent); err != nil {
			return err
		}
		return audience.MayJoin(r, f, m.Conversation)
	})
	x.state = x.stored
	x.state.Incognito = x.state.Incognito || m.Incognito
	x.frame.Project = cmp.Or(f.Project, x.state.Project)
	return x, err
}

func (x *exchange) view(ctx context.Context, fn func(graph.Reader) error) error {
	return x.Store.View(ctx, x.frame.User, fn)
}

// read returns the main act of a message.
func (x *exchange) read(ctx context.Context, text string) (language.Statement, error) {
	around := language.Context{Form: language.Reply, Said: x.frame.Now}
	if asked := map[Awaiting]string{Confirmation: "Delete it for good?", Verdict: "Should I remember this?"}[x.stored.Awaiting]; asked != "" {
		around.Earlier = []language.Turn{{Text: asked}}
	}
	found, err := x.Reader.Read(ctx, text, around)
	if err != nil {
		return language.Statement{}, err
	}
	return found[0], nil
}

// silent reports whether nothing may be written or recalled.
func (x *exchange) silent() bool { return x.state.Incognito || !x.frame.MemoryEnabled }

// write adds to the reply, as it is.
func (x *exchange) write(text string) {
	if x.reply.Reply += text; x.onText != nil && text != "" {
		x.onText(text)
	}
}

// gap returns what separates the next paragraph from a text.
func gap(text string) string {
	if text == "" {
		return ""
	}
	return "\n\n"
}

// aside adds a paragraph that is not logged.
func (x *exchange) aside(format string, args ...any) {
	x.write(gap(x.reply.Reply) + fmt.Sprintf(format, args...))
}

// say adds a paragraph.
func (x *exchange) say(format string, args ...any) {
	x.aside(format, args...)
	x.logged.WriteString(gap(x.logged.String()) + fmt.Sprintf(format, args...))
}

// quote notes that the reply holds the text of a memory.
func (x *exchange) quote(id string) {
	if !slices.Contains(x.quotes, id) {
		x.quotes = append(x.quotes, id)
	}
}

// quoteOwn is quote for a memory that may be a shared one, which no turn can follow.
func (x *exchange) quoteOwn(m recall.Memory) {
	if m.User == x.frame.User {
		x.quote(m.ID)
	}
}

// step adds what was done since the last step to the trace.
func (x *exchange) step(name, detail string, memories ...recall.Choice) {
	now := time.Now()
	x.reply.Trace = append(x.reply.Trace, Step{name, detail, float64(now.Sub(x.lap).Microseconds()) / 1000, memories})
	x.lap = now
}

func (x *exchange) notice(notices ...string) {
	for _, notice := range notices {
		if !slices.Contains(x.reply.Notices, notice) {
			x.reply.Notices = append(x.reply.Notices, notice)
		}
	}
}

func (x *exchange) log(ctx context.Context, role graph.Role, text string, learning bool, quotes []string) (graph.Turn, error) {
	text = strings.ToValidUTF8(strings.ReplaceAll(text[:min(len(text), graph.MaxTurnBytes)], "\x00", ""), "")
	if strings.TrimSpace(text) == "" {
		return graph.Turn{}, nil
	}
	turns, err := x.Logger.Log(ctx, x.frame, conversation.Exchange{
		Conversation: x.conversation, Turns: []conversation.Utterance{{Role: role, Content: text}}, Learn: &learning, Quotes: quotes,
		Quotable: role == graph.RoleAssistant && x.modelSpoke,
	})
	if len(turns) == 0 {
		return graph.Turn{}, err
	}
	return turns[0], err
}

// logMessage logs the user's turn. One that is logged after it was carried out
// is a command, and so a copy of the memories that it was about.
func (x *exchange) logMessage(ctx context.Context, learning bool) (err error) {
	x.turn, err = x.log(ctx, graph.RoleUser, x.text, learning, x.quotes)
	return err
}

// finish logs what is not logged yet, and saves the state.
func (x *exchange) finish(ctx context.Context) (err error) {
	x.reply.Project, x.reply.Incognito, x.reply.Awaiting = x.frame.Project, x.state.Incognito, x.state.Awaiting
	if !x.silent() {
		x.unlogged.drop(keyOf(x.frame, x.conversation))
		x.state.Project = x.frame.Project
	}
	if !x.silent() && !x.unsaid {
		if x.turn.ID == "" {
			err = x.logMessage(ctx, false)
		}
		if x.reply.Logged = x.turn.ID != ""; err == nil {
			_, err = x.log(ctx, graph.RoleAssistant, x.logged.String(), false, x.quotes)
		}
	}
	if reflect.DeepEqual(x.state, x.stored) {
		return err
	}
	var needs []string
	if !x.frame.IsOwner() && !x.state.Incognito { // Forget knows only the owner's side
		needs = []string{graph.TurnsOf(x.conversation)}
	}
	// Even if the log failed, or an earlier question would still wait for its yes.
	return errors.Join(err, x.Store.Update(ctx, x.frame.User, func(w graph.Writer) error {
		return states.Put(w, keyOf(x.frame, x.conversation).id(), x.state, needs...)
	}))
}
