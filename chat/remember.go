package chat

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
)

var forgetCue = regexp.MustCompile(`(?is)^(?:(?:hey|ok|okay|oh|also|and),? )*(?:(?:can|could|would|will) you )?(?:please,? )?forget (?:that|(?:that|about|what i (?:said|told you) about) (.+?))[.!?]*$`)

// obey carries out a plain-language order to remember, remind or forget.
func (x *exchange) obey(ctx context.Context, _ Awaiting) (bool, error) {
	if m := forgetCue.FindStringSubmatch(x.text); m != nil && !strings.EqualFold(m[1], "it") && (m[1] != "" || x.stored.Subject != "") {
		x.step("command", "/memory forget")
		return true, on((*exchange).askToForget)(x, ctx, m[1])
	}
	r, ok := language.ReadOrder(x.text)
	if ok && r.Topic {
		_, dated := times.About(x.text, x.frame.Now)
		_, repeats := times.Repeats(x.text)
		ok = dated || repeats // "Remind me about Sarah" is a question
	}
	if !ok {
		return false, nil
	}
	return true, x.remember(ctx, r)
}

func (x *exchange) rememberText(ctx context.Context, text string) error {
	if r, ok := language.ReadOrder("remember " + text); ok {
		return x.remember(ctx, r)
	}
	if slices.Contains([]string{"", "that", "this"}, plain(text)) {
		return invalid("say what to remember, as in /memory Remember that Alice prefers email")
	}
	return x.remember(ctx, language.Order{Content: text})
}

func (x *exchange) remember(ctx context.Context, r language.Order) error {
	s := learn.Statement{Content: r.Content, Source: graph.Source{Conversation: x.conversation}}
	// What announces a secret may be in the words that were cut.
	if err := learn.Screen(learn.Statement{Content: language.WithoutPrivate(x.text)}); err != nil {
		return err
	}
	if r.Reminder {
		// The order's own words are what put "on Friday" in the future.
		read, err := x.learner.Preview(ctx, x.frame, learn.Statement{Content: "Remind me to " + r.Content, Category: graph.CategoryReminder})
		if err != nil {
			return err
		}
		s.Category, s.About, s.DueAt, s.Repeat = graph.CategoryReminder, read.About, read.DueAt, read.Repeat
	}
	stored, created, err := x.learner.Remember(ctx, x.frame, s)
	if err != nil {
		return err
	}
	heading := map[bool]string{true: "Remembered: ", false: "Already known: "}[created]
	err = x.showStored(ctx, heading, stored.ID)
	if r.Reminder && stored.DueAt.IsZero() {
		x.say("It names no time, so it is never due. Add one, such as \"on Friday\", and I will bring it up.")
	}
	return err
}

// showStored says a new memory, with what it turned out to replace or contradict.
func (x *exchange) showStored(ctx context.Context, heading, id string) error {
	x.quote(id)
	x.learner.Settle(ctx, x.frame.User)
	m, err := x.index.Memory(ctx, x.frame, id)
	if err != nil {
		return err
	}
	x.step("remember", "stored with source "+string(m.Source.Kind), choices(m)...)
	err = x.card(ctx, heading, m)
	if slices.ContainsFunc(m.Links, isOpen) {
		x.say(settleHint)
	}
	return err
}
