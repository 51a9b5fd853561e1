package chat

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
)

// obey carries out a plain-language order to remember, remind or forget.
func (x *exchange) obey(ctx context.Context, _ Awaiting) (bool, error) {
	switch {
	case x.said.Act == language.Forget && (x.said.Text != "" || x.stored.Subject != ""):
		x.step("command", "/memory forget")
		return true, on((*exchange).askToForget)(x, ctx, x.said.Text)
	case ordersToStore(x.said):
		return true, x.remember(ctx, x.said)
	}
	return false, nil
}

func ordersToStore(s language.Statement) bool {
	return s.Act == language.Remember || s.Act == language.Remind
}

func (x *exchange) rememberText(ctx context.Context, text string) error {
	order, err := x.read(ctx, "remember "+text)
	switch {
	case err != nil:
		return err
	case ordersToStore(order):
		return x.remember(ctx, order)
	case slices.Contains([]string{"", "that", "this"}, language.Plain(text)):
		return graph.Invalid("say what to remember, as in /memory Remember that Alice prefers email")
	}
	return x.remember(ctx, language.Statement{Act: language.Remember, Text: text})
}

func (x *exchange) remember(ctx context.Context, r language.Statement) error {
	s := learn.Statement{Content: r.Text, Sensitive: r.Sensitive, Source: graph.Source{Conversation: x.conversation}}
	// What announces a secret may be in the words that were cut.
	if err := screen.Check(learn.Statement{Content: language.WithoutPrivate(x.text)}); err != nil {
		return err
	}
	if r.Act == language.Remind {
		// The order's own words are what put "on Friday" in the future.
		read, err := x.Writer.Draft(ctx, x.frame, learn.Statement{Content: "Remind me: " + r.Text, Category: graph.CategoryReminder})
		if err != nil {
			return err
		}
		s.Category, s.About, s.DueAt, s.Repeat = graph.CategoryReminder, read.About, read.DueAt, read.Repeat
	}
	stored, created, err := x.Writer.Remember(ctx, x.frame, s)
	if err != nil {
		return err
	}
	heading := map[bool]string{true: "Remembered: ", false: "Already known: "}[created]
	err = x.showStored(ctx, heading, stored.ID)
	if r.Act == language.Remind && stored.DueAt.IsZero() {
		x.say("It names no time, so it is never due. Add one, such as \"on Friday\", and I will bring it up.")
	}
	return err
}

// showStored says a new memory, with what it turned out to replace or contradict.
func (x *exchange) showStored(ctx context.Context, heading, id string) error {
	x.quote(id)
	x.Writer.CatchUp(ctx, x.frame.User)
	m, err := x.Browser.Memory(ctx, x.frame, id)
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
