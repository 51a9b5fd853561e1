package chat

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// modelsFrame is the frame in which the chat's model reads: as any agent does.
func (x *exchange) modelsFrame() settings.Frame { return x.frame.As(settings.RoleAgent) }

// filtered runs fn with the filter for what a model may be given of its own conversation.
func (x *exchange) filtered(ctx context.Context, fn func(graph.Reader, *audience.Filter) error) error {
	return x.Index.Filtered(ctx, audience.Of(x.frame).For(audience.Continuing), fn)
}

// shownOf returns what a filter leaves of some turns.
func shownOf(filter *audience.Filter, turns []graph.Turn) (kept []graph.Turn, err error) {
	for _, t := range turns {
		if t, shown, err := filter.Show(t); err != nil {
			return nil, err
		} else if shown {
			kept = append(kept, t)
		}
	}
	return kept, nil
}

// pastTurns searches what was said, by words and by the time that they name.
func (x *exchange) pastTurns(ctx context.Context, words string) (turns []graph.Turn, err error) {
	q := recall.Query{From: "turns", Limit: 200, Filter: index.Filter{TimeTo: x.frame.Now.Add(time.Second)}}
	const lead = "what happened "
	if span, ok := times.Asked(lead+words, x.frame.Now); ok && span.Start >= len(lead) {
		q.TimeFrom, q.TimeTo, words = span.From, span.To, words[:span.Start-len(lead)]+words[span.End-len(lead):]
	}
	if said := language.Plain(words); len(terms.Asked(said)) > 0 && !slices.Contains([]string{"last", "last time", "before", "earlier", "recently", "lately", "so far"}, said) {
		q.Query, q.Limit = words, 30
	}
	found, err := x.Searcher.Recall(ctx, x.modelsFrame(), q)
	for _, result := range found.Results {
		_, _, isCommand := splitCommand(result.Turn.Content)
		if t := *result.Turn; t.ID != x.turn.ID && !isCommand && (t.Role == graph.RoleUser || t.Role == graph.RoleAssistant && len(t.Quotes) == 0) {
			turns = append(turns, t)
		}
	}
	if x.notice(found.Notices...); q.Query == "" { // with no topic, what says most comes first
		slices.SortStableFunc(turns, func(a, b graph.Turn) int { return min(len(b.Content), 60) - min(len(a.Content), 60) })
	}
	if err != nil {
		return nil, err
	}
	err = x.filtered(ctx, func(_ graph.Reader, filter *audience.Filter) (err error) {
		turns, err = shownOf(filter, turns)
		return err
	})
	return turns, err
}

// hasSubject reports whether a past message did more than greet, answer a prompt, or ask
// what is on record.
func (x *exchange) hasSubject(ctx context.Context, message string) (bool, error) {
	said, err := x.read(ctx, message)
	switch said.Act {
	case language.Assertion, language.Question, language.Remember, language.Remind, language.Forget:
		return !verdict.MatchString(language.Plain(message)), err
	case language.AsksAbout:
		return !said.Asks, err
	}
	return false, err
}

// discussed says what the user brought up, a few turns for each conversation.
func (x *exchange) discussed(ctx context.Context, words string) error {
	const perConversation = 6
	turns, err := x.pastTurns(ctx, words)
	var kept []graph.Turn
	taken := map[string]int{}
	for _, t := range turns {
		if t.Role != graph.RoleUser || taken[t.Conversation] == perConversation || len(kept) == listLength {
			continue
		}
		if worthListing, err := x.hasSubject(ctx, t.Content); err != nil {
			return err
		} else if worthListing {
			kept, taken[t.Conversation] = append(kept, t), taken[t.Conversation]+1
		}
	}
	if x.step("conversations", count(len(kept), "turn", "turns")+" found"); len(kept) == 0 {
		x.say("I have no conversation like that on record.")
		return err
	}
	slices.SortFunc(kept, func(a, b graph.Turn) int { return cmp.Or(a.SaidAt.Compare(b.SaidAt), strings.Compare(a.ID, b.ID)) })
	var lines []string
	day := ""
	for _, t := range kept {
		if next := t.SaidAt.In(x.frame.Now.Location()).Format(dayLayout); next != day {
			day, lines = next, append(lines, next)
		}
		lines = append(lines, fmt.Sprintf("  %s: %s", cmp.Or(t.Speaker, "you"), shorten(t.Content, lineLength)))
	}
	x.say("From %s:", count(len(taken), "conversation", "conversations"))
	x.aside("%s", strings.Join(lines, "\n")) // a copy would outlive its conversation
	return err
}
