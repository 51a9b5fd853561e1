package chat

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/inbox"
	"github.com/hyphel-memory/hyphel/settings"
)

var (
	verdict = regexp.MustCompile(`^(?:(yes|y|accept|keep|only|no|n|reject) ?)?(all|none|\d+(?: (?:and )?\d+)*)?$`)
	rewords = regexp.MustCompile(`(?is)^edit(?:\s+(\d+))?[:\s]+(.+)$`)
)

// lessons are what a message taught.
type lessons struct {
	proposed []learn.Proposal
	stored   []string // without asking, as the policy allows
}

func (l lessons) any() bool { return len(l.proposed)+len(l.stored) > 0 }

func (x *exchange) learnFromMessage(ctx context.Context) (err error) {
	if x.frame.StorePolicy == settings.Off {
		return nil
	}
	if err = x.Extractor.LearnNow(ctx, x.frame, x.conversation); err != nil {
		return err
	}
	if x.lessons.proposed, err = x.Inbox.Unasked(ctx, x.frame, x.conversation); err != nil {
		return err
	}
	err = x.view(ctx, func(r graph.Reader) error {
		sourced, err := graph.FromConversation(r, x.conversation)
		for _, m := range sourced {
			if m.Source.Turn == x.turn.ID {
				x.lessons.stored = append(x.lessons.stored, m.ID)
			}
		}
		return err
	})
	x.step("learn", fmt.Sprintf("%d proposed, %d stored", len(x.lessons.proposed), len(x.lessons.stored)))
	return err
}

func (x *exchange) offerLessons(ctx context.Context) error {
	for _, id := range x.lessons.stored {
		if err := x.showStored(ctx, "Remembered: ", id); err != nil {
			return err
		}
	}
	return x.offer(ctx, "Should I remember this?", x.lessons.proposed)
}

// offer asks about proposals without logging them, so that a rejected one leaves no text behind.
func (x *exchange) offer(ctx context.Context, heading string, proposals []learn.Proposal) error {
	if len(proposals) == 0 {
		return nil
	}
	x.state.Offered, x.state.Awaiting, x.reply.Proposals = nil, Verdict, proposals
	lines := []string{heading}
	for i, p := range proposals {
		line := shorten(p.Content, lineLength)
		if p.Target != "" && p.Action != learn.ActionAmend {
			target, _, err := graph.Lookup(x.Browser.Memory(ctx, x.frame, p.Target))
			if err != nil {
				return err
			}
			if line += " (in place of: " + shorten(target.Content, lineLength) + ")"; p.Action == learn.ActionRemove {
				line = "Archive: " + shorten(target.Content, lineLength)
			}
		}
		lines, x.state.Offered = append(lines, fmt.Sprintf("%3d. %s", i+1, line)), append(x.state.Offered, p.ID)
	}
	if !x.frame.IsOwner() {
		x.state.Offered, x.state.Awaiting, lines[0] = nil, "", "Waiting in the inbox for the owner's yes:"
		x.aside("%s", strings.Join(lines, "\n"))
	} else if len(proposals) == 1 {
		x.aside("%s\n  %s\n(yes, no, later, or: edit YOUR WORDS)", heading, strings.TrimPrefix(lines[1], "  1. "))
	} else {
		x.aside("%s\n(yes, no, later, yes 1 2, no 2, or: edit 1 YOUR WORDS)", strings.Join(lines, "\n"))
	}
	return nil
}

func (x *exchange) showInbox(ctx context.Context, args string) error {
	page, err := x.Inbox.List(ctx, x.frame, inbox.Listing{Page: paging.Page{Limit: listLength}})
	var waiting []learn.Proposal
	for _, w := range page.Proposals {
		waiting = append(waiting, w.Proposal)
	}
	switch x.unsaid = true; {
	case err != nil:
		return err
	case page.Total == 0:
		x.say("Nothing waits for your yes.")
		return nil
	case args != "" && slices.ContainsFunc(waiting, func(p learn.Proposal) bool { return slices.Contains(x.state.Offered, p.ID) }):
		x.text = args // as in /inbox accept 2, of those that were last shown
		if x.said, err = x.read(ctx, args); err != nil {
			return err
		}
		if judged, err := x.judge(ctx, Verdict); judged {
			return err
		}
	}
	return x.offer(ctx, fmt.Sprintf("Should I remember these? (%d of %d)", len(waiting), page.Total), waiting)
}

// offered returns the proposals that some numbers name, or with none, all.
func (x *exchange) offered(numbers string) (ids []string, err error) {
	for word := range strings.FieldsSeq(numbers) {
		if n, notNumber := strconv.Atoi(word); notNumber == nil && n >= 1 && n <= len(x.state.Offered) {
			ids = append(ids, x.state.Offered[n-1])
		} else if word[0] <= '9' {
			return nil, graph.Invalid("the numbers go from 1 to %d", len(x.state.Offered))
		}
	}
	if len(ids) == 0 {
		return x.state.Offered, nil
	}
	return ids, nil
}

// judge takes the answer to "Should I remember this?". After any other message,
// the proposals wait in the inbox.
func (x *exchange) judge(ctx context.Context, awaited Awaiting) (bool, error) {
	if awaited != Verdict {
		return false, nil
	}
	if open, err := x.anyOfferedWaits(ctx); !open { // they were decided elsewhere
		return false, err
	}
	said := language.Plain(x.text)
	choice, edit := verdict.FindStringSubmatch(said), rewords.FindStringSubmatch(x.text)
	var numbers, wording string
	accept := true
	switch {
	case edit != nil:
		numbers, wording = edit[1], edit[2]
	case choice != nil && said != "":
		numbers, accept = choice[2], choice[2] != "none" && !slices.Contains([]string{"no", "n", "reject"}, choice[1])
	case x.said.Act == language.Yes, x.said.Act == language.No:
		accept = x.said.Act == language.Yes
	case x.said.Act == language.Later:
		x.step("inbox", "left for later")
		x.say("It waits in the inbox: /inbox.")
		return true, nil
	default:
		return false, nil
	}
	ids, err := x.offered(numbers)
	if err == nil && wording != "" && len(ids) > 1 {
		err = graph.Invalid("say which, as in: edit 1 YOUR WORDS")
	}
	if err == nil {
		err = x.decide(ctx, ids, accept, wording)
	}
	return true, errors.Join(err, x.awaitTheRest(ctx)) // after a refusal too, so that it can be answered again
}

func (x *exchange) decide(ctx context.Context, ids []string, accept bool, wording string) error {
	if !accept {
		n, err := x.Inbox.Decide(ctx, x.frame, inbox.Batch{IDs: ids}, false)
		x.step("inbox", fmt.Sprint(n, " rejected"))
		x.say("Not remembered, and I won't ask again.")
		return err
	}
	n := 0
	for _, id := range ids {
		p, _ := x.Inbox.Get(ctx, x.frame, id) // Accept reports a fault
		m, waited, err := graph.Lookup(x.Inbox.Accept(ctx, x.frame, inbox.Acceptance{ID: id, Content: wording}))
		if waited && m.Lifecycle == graph.Archived {
			n, err = n+1, x.report(ctx, "Archived", m, nil)
		} else if waited && p.Change != nil {
			n, err = n+1, x.report(ctx, "Changed", m, nil)
		} else if waited {
			n, err = n+1, x.showStored(ctx, "Remembered: ", m.ID)
		}
		if err != nil {
			return err
		}
	}
	if x.step("inbox", fmt.Sprint(n, " accepted")); n == 0 {
		x.say("That has been decided already.")
	}
	return nil
}

func (x *exchange) anyOfferedWaits(ctx context.Context) (bool, error) {
	for _, id := range x.state.Offered {
		if _, waits, err := graph.Lookup(x.Inbox.Get(ctx, x.frame, id)); waits || err != nil {
			return waits, err
		}
	}
	return false, nil
}

// awaitTheRest keeps the question open while some of its proposals still wait.
func (x *exchange) awaitTheRest(ctx context.Context) error {
	var numbers []string
	for i, id := range x.state.Offered {
		p, waits, err := graph.Lookup(x.Inbox.Get(ctx, x.frame, id))
		if err != nil {
			return err
		}
		if waits {
			numbers, x.reply.Proposals = append(numbers, strconv.Itoa(i+1)), append(x.reply.Proposals, p)
		}
	}
	if len(numbers) > 0 {
		x.state.Awaiting = Verdict
		x.aside("Still waiting for your yes or no: %s.", strings.Join(numbers, ", "))
	}
	return nil
}
