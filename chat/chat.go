// Package chat is the conversation behind every door: slash commands, the
// interview's dialogue, and replies from an LLM or, with none, from memory alone.
// It stores through package learn and reads through package recall.
package chat

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/interview"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/learn/extract"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/learn/reminder"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/ask"
	"github.com/hyphel-memory/hyphel/recall/block"
	"github.com/hyphel-memory/hyphel/recall/browse"
	"github.com/hyphel-memory/hyphel/settings"
)

// Parts are what a chat reads and writes through.
type Parts struct {
	Store       graph.Store
	Index       *index.Index
	Reader      language.Reader
	Searcher    *recall.Searcher
	Asker       *ask.Asker
	Blocks      *block.Builder
	Browser     *browse.Browser
	Explorer    *browse.Explorer
	Writer      *learn.Writer
	Logger      *conversation.Logger
	Extractor   *extract.Extractor
	Inbox       *inbox.Reviewer
	Eraser      *erase.Eraser
	Reminders   *reminder.Reminders
	Interviewer *interview.Interviewer
	LLM         llm.Client // with no URL, there is no LLM
}

// A Chat holds every user's conversations. It is safe for concurrent use, and
// answers the messages of one conversation one at a time.
type Chat struct {
	Parts
	locks    conversationLocks
	unlogged unlogged
}

// A Message is what the user says next.
type Message struct {
	Conversation string `json:"conversation,omitempty" jsonschema_description:"Any name. The default is a new conversation."`
	Message      string `json:"message" jsonschema_description:"Plain text, or a command such as /help."`
	Incognito    bool   `json:"incognito,omitempty" jsonschema_description:"Write and recall nothing, from this message until /incognito off."`
}

// A Reply is the answer to a message.
type Reply struct {
	Conversation string           `json:"conversation"`
	Reply        string           `json:"reply" jsonschema_description:"Plain text."`
	Trace        []Step           `json:"trace" jsonschema_description:"What was done to answer, in order."`
	Project      string           `json:"project" jsonschema_description:"The conversation's, from now on."`
	Incognito    bool             `json:"incognito"`
	Logged       bool             `json:"logged" jsonschema_description:"Whether the message is now a turn. Help, and all that is said in incognito, is not."`
	Awaiting     Awaiting         `json:"awaiting,omitempty" jsonschema_description:"What the next message would answer."`
	Memories     []recall.Memory  `json:"memories,omitempty" jsonschema_description:"Those that the reply shows."`
	Proposals    []learn.Proposal `json:"proposals,omitempty" jsonschema_description:"Those that the reply asks about."`
	Notices      []string         `json:"notices,omitempty" jsonschema_description:"What made this reply less than it could be."`
}

// A Step is one thing that was done to answer.
type Step struct {
	Step     string          `json:"step" jsonschema_description:"Such as command, remember, recall, context, model, tool or learn."`
	Detail   string          `json:"detail"`
	MS       float64         `json:"duration_ms"`
	Memories []recall.Choice `json:"memories,omitempty"`
}

// Awaiting is a question that a reply ends with.
type Awaiting string

// The questions.
const (
	Confirmation Awaiting = "confirmation" // of a delete
	Verdict      Awaiting = "proposals"
	Topic        Awaiting = "topic" // of the interview
	Answer       Awaiting = "answer"
)

// Values lists the questions.
func (Awaiting) Values() []string {
	return []string{string(Confirmation), string(Verdict), string(Topic), string(Answer)}
}

func (m Message) validate(f settings.Frame) error {
	if f.Project == graph.AllProjects {
		return graph.Invalid("project: a conversation is in one project, or in none")
	}
	return cmp.Or(graph.CheckText("message", m.Message, graph.MaxTurnBytes), graph.Conversation{ID: m.Conversation}.Validate(),
		screen.Check(f.Scope, graph.Source{Conversation: m.Conversation}))
}

// Send answers a message. onText, if not nil, gets the reply's text as it is
// made. A command that cannot be carried out, or a model that is down, is no
// error: the reply says so.
func (c *Chat) Send(ctx context.Context, f settings.Frame, m Message, onText func(string)) (Reply, error) {
	m.Conversation = cmp.Or(m.Conversation, graph.NewID())
	if err := m.validate(f); err != nil {
		return Reply{}, err
	}
	unlock, err := c.locks.lock(ctx, keyOf(f, m.Conversation))
	if err != nil {
		return Reply{}, err
	}
	defer unlock()
	x, err := c.begin(ctx, f, m, onText)
	if err != nil {
		return Reply{}, err
	}
	err = x.respond(ctx)
	if deferred, ok := errors.AsType[*learn.Deferred](err); ok {
		x.step("inbox", "1 proposed")
		x.unsaid, x.reply.Proposals = true, append(x.reply.Proposals, deferred.Proposal) // a rejected one leaves no text behind
		x.say("%s.", language.Capitalised(deferred.Error()))
		err = nil
	} else if isRefusal(err) {
		x.step("refused", err.Error())
		x.say("I can't do that: %s.", strings.NewReplacer("content: ", "it ", "answer: ", "it ").Replace(err.Error()))
		err = nil
	}
	// What was done stays done, even if the caller has hung up.
	finishErr := x.finish(context.WithoutCancel(ctx))
	return x.reply, cmp.Or(err, finishErr)
}

func (x *exchange) respond(ctx context.Context) error {
	awaited := x.state.Awaiting
	x.state.Awaiting = ""
	if x.text == "" {
		x.unsaid, x.state.Awaiting = true, awaited
		x.say("That is a context block of my own, so there is nothing new in it.")
		return nil
	}
	if name, args, ok := splitCommand(x.text); ok {
		return x.command(ctx, name, args, awaited)
	}
	var err error
	if x.said, err = x.read(ctx, x.text); err != nil {
		return err
	}
	if x.silent() {
		return x.converseUnlogged(ctx)
	}
	if language.ReadOffRecord(x.text).This {
		return x.converseOffRecord(ctx)
	}
	for _, try := range []func(context.Context, Awaiting) (bool, error){x.confirm, x.judge, x.goOnWithInterview, x.obey} {
		if done, err := try(ctx, awaited); done || err != nil {
			return err
		}
	}
	return x.converse(ctx)
}

// converse answers an ordinary message, and learns from it.
func (x *exchange) converse(ctx context.Context) error {
	// First, so that the turn is kept whatever the model does.
	if err := x.logMessage(ctx, true); err != nil {
		return err
	}
	answered := false
	if x.LLM.URL != "" {
		var err error
		if answered, err = x.askModel(ctx); err != nil {
			return err
		}
	}
	if err := x.learnFromMessage(ctx); err != nil {
		return err
	}
	if answered {
		return x.offerLessons(ctx)
	}
	if err := x.answerFromMemory(ctx); err != nil {
		return err
	}
	if err := x.bringUpReminders(ctx); err != nil {
		return err
	}
	return x.offerLessons(ctx)
}

// converseOffRecord answers a message that asks not to be remembered.
func (x *exchange) converseOffRecord(ctx context.Context) error {
	if err := x.logMessage(ctx, false); err != nil {
		return err
	}
	x.step("memory", "off the record")
	if x.LLM.URL != "" {
		if answered, err := x.askModel(ctx); answered || err != nil {
			return err
		}
	}
	x.say("I won't remember that, and no assistant will be shown it. It stays in this conversation's log until you delete that.")
	return nil
}

// isRefusal reports whether an error is the user's to put right.
func isRefusal(err error) bool {
	for _, kind := range []error{graph.ErrInvalid, graph.ErrForbidden, graph.ErrNotFound, graph.ErrConflict, graph.ErrTooLarge, graph.ErrSecret} {
		if errors.Is(err, kind) {
			return true
		}
	}
	return false
}
