package chat

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
)

// report says what became of a memory. The numbers of the last list still hold.
func (x *exchange) report(ctx context.Context, what string, m graph.Memory, err error) error {
	if err != nil {
		return err
	}
	view, err := x.Browser.Describe(ctx, x.frame, m)
	x.state.Subject, x.reply.Memories = m.ID, append(x.reply.Memories, view)
	x.say("%s: %s", what, x.line(view))
	return err
}

func patching(what string, p learn.Patch) func(*exchange, context.Context, string) error {
	return on(func(x *exchange, ctx context.Context, m recall.Memory) error {
		p.ID = m.ID
		edited, err := x.Writer.Edit(ctx, x.frame, p)
		return x.report(ctx, what, edited, err)
	})
}

func (x *exchange) reword(ctx context.Context, args string) error {
	ref, text := cutWord(args)
	if text == "" {
		return graph.Invalid("give a number or a slug and the new words, as in /memory edit 2 Alice prefers Signal")
	}
	return patching("Edited", learn.Patch{Content: &text})(x, ctx, ref)
}

// cutLast takes a word off the end of a text, if it is there.
func cutLast(text, word string) (string, bool) {
	if words := strings.Fields(text); len(words) > 0 && strings.EqualFold(words[len(words)-1], word) {
		return strings.Join(words[:len(words)-1], " "), true
	}
	return text, false
}

func (x *exchange) markSensitive(ctx context.Context, args string) error {
	if ref, off := cutLast(args, "off"); off {
		return patching("No longer sensitive", learn.Patch{Sensitive: new(false)})(x, ctx, ref)
	}
	return patching("Kept out of every context", learn.Patch{Sensitive: new(true)})(x, ctx, args)
}

func (x *exchange) resolveTwo(ctx context.Context, a, b []string) (from, to recall.Memory, found bool, err error) {
	if from, found, err = x.resolve(ctx, strings.Join(a, " ")); found {
		to, found, err = x.resolve(ctx, strings.Join(b, " "))
	}
	return from, to, found, err
}

func (x *exchange) link(ctx context.Context, args string) error {
	words := strings.Fields(args)
	at := slices.IndexFunc(words, func(word string) bool { return slices.Contains(graph.Supports.Values(), strings.ToLower(word)) })
	if at == 2 && len(words) == 3 {
		words[1], words[2], at = words[2], words[1], 1
	}
	if at < 1 || at == len(words)-1 {
		return graph.Invalid("put one of %s between two memories, as in /memory link 2 supersedes 1", strings.Join(graph.Supports.Values(), ", "))
	}
	from, to, found, err := x.resolveTwo(ctx, words[:at], words[at+1:])
	if !found {
		return err
	}
	l, _, err := x.Writer.Link(ctx, x.frame, learn.Connection{From: from.ID, Type: graph.LinkType(strings.ToLower(words[at])), To: to.ID})
	if err == nil {
		x.say("Linked: %s\n  %s: %s", x.line(from), l.Type, x.line(to))
	}
	return err
}

func (x *exchange) unlink(ctx context.Context, args string) error {
	words := strings.Fields(args)
	if len(words) != 2 {
		return graph.Invalid("give two numbers or slugs, as in /memory unlink 1 2")
	}
	a, b, found, err := x.resolveTwo(ctx, words[:1], words[1:])
	if !found {
		return err
	}
	links := slices.DeleteFunc(a.Links, func(l graph.Link) bool { return l.Other(a.ID) != b.ID })
	if len(links) == 0 {
		return graph.Invalid("those two are not linked")
	}
	for _, l := range links {
		if _, err := x.Writer.Unlink(ctx, x.frame, l.ID); err != nil {
			return err
		}
	}
	a, errA := x.Browser.Memory(ctx, x.frame, a.ID)
	b, errB := x.Browser.Memory(ctx, x.frame, b.ID)
	x.say("Unlinked: %s\n  and: %s", x.line(a), x.line(b))
	return cmp.Or(errA, errB)
}

const settleHint = "/memory keep N retires the other side, and /memory keep N both keeps both."

func (x *exchange) conflicts(ctx context.Context, _ string) error {
	page, err := x.Browser.Conflicts(ctx, x.frame, paging.Page{Limit: listLength / 2})
	for _, c := range page.Conflicts {
		x.list(fmt.Sprintf("In conflict (%s):", cmp.Or(c.Reason, "linked by hand")), c.Memories)
	}
	if page.Total > 0 {
		x.say(settleHint)
	} else if err == nil {
		x.say("No memories are in conflict.")
	}
	return err
}

func isOpen(l graph.Link) bool { return l.Type == graph.Contradicts && l.ResolvedAt.IsZero() }

func (x *exchange) keep(ctx context.Context, args string) error {
	ref, both := cutLast(args, learn.KeepBoth)
	m, found, err := x.resolve(ctx, ref)
	if !found {
		return err
	}
	keep, what := m.ID, "Kept, in place of the other"
	if both {
		keep, what = learn.KeepBoth, "Kept, beside the other"
	}
	open := slices.DeleteFunc(m.Links, func(l graph.Link) bool { return !isOpen(l) })
	if len(open) == 0 {
		return graph.Invalid("that memory is in no conflict; /memory conflicts lists them")
	}
	for _, l := range open {
		if _, err = x.Writer.Resolve(ctx, x.frame, l.ID, keep); err != nil {
			break
		}
	}
	return x.report(ctx, what, m.Memory, err)
}
