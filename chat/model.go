package chat

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/recall"
)

const (
	// maxRounds bounds the calls to the model for one reply. The last offers no tools.
	maxRounds    = 5
	mostToolUses = 8 // in a round
	// historyBytes cuts a long earlier message short.
	historyBytes = 16 << 10
)

var errNoReply = errors.New("its reply was empty")

// A modelCall is one reply's use of the model.
type modelCall struct {
	*exchange
	shown map[string]string // the text of each memory that the model has seen, by id
	said  strings.Builder
}

// askModel has the model reply. If that fails, the reply says so, and answered
// is false unless a part came.
func (x *exchange) askModel(ctx context.Context) (answered bool, err error) {
	block, err := x.Blocks.Build(ctx, x.frame, recall.Prompt{Message: x.text, Conversation: x.conversation, Preview: true})
	if err != nil {
		return false, err
	}
	x.notice(block.Notices...)
	x.step("context", chosenInWords(block.Trace), block.Trace...)
	for _, effect := range block.Mechanisms {
		x.step(string(effect.Mechanism), effect.Detail)
	}
	c := &modelCall{exchange: x, shown: map[string]string{}}
	messages, err := c.prompt(ctx, block)
	if err != nil {
		return false, err
	}
	failure := c.run(ctx, messages, c.tools())
	x.logged.WriteString(c.said.String())
	for _, id := range c.repeatedIn(c.said.String()) {
		x.quote(id)
	}
	if answered = c.said.Len() > 0; answered { // else no reminder was brought up
		x.modelSpoke = true
		err = x.Searcher.Uses.Record(context.WithoutCancel(ctx), x.frame, block.Trace, block.Mechanisms...)
	}
	if failure != nil {
		x.tellFailure(failure, answered, " Your message is kept.")
	}
	return answered, cmp.Or(err, ctx.Err())
}

func chosenInWords(trace []recall.Choice) string {
	memories := len(slices.DeleteFunc(slices.Clone(trace), func(c recall.Choice) bool { return c.Quote != nil }))
	words := count(memories, "memory", "memories") + " chosen"
	if quotes := len(trace) - memories; quotes > 0 {
		words += ", and " + count(quotes, "quote", "quotes")
	}
	return words
}

func (x *exchange) tellFailure(failure error, begun bool, more string) {
	what := "did not answer"
	if begun {
		what = "broke off"
	}
	x.notice("the model " + what)
	x.aside("The model %s: %v.%s", what, failure, more)
}

// converseUnlogged answers with no memory, and keeps the messages in RAM only.
func (x *exchange) converseUnlogged(ctx context.Context) error {
	x.step("memory", "nothing was written or recalled")
	if ordersToStore(x.said) || x.LLM.URL == "" {
		x.say("%s", x.whySilent())
		return nil
	}
	k, c := keyOf(x.frame, x.conversation), &modelCall{exchange: x}
	messages := append(last(x.unlogged.drop(k), x.frame.HistoryMessages), llm.Message{Role: "user", Content: x.text})
	if failure := c.run(ctx, alternating(messages), nil); failure != nil {
		x.tellFailure(failure, c.said.Len() > 0, "")
	}
	messages[len(messages)-1].Content = clip(x.text)
	x.unlogged.keep(k, append(messages, llm.Message{Role: "assistant", Content: clip(c.said.String())}))
	return ctx.Err()
}

func clip(text string) string { return strings.ToValidUTF8(text[:min(len(text), historyBytes)], "") }

func (c *modelCall) prompt(ctx context.Context, block recall.Context) (messages []llm.Message, err error) {
	system := []string{data.Prompt("chat"), block.Text}
	err = c.filtered(ctx, func(r graph.Reader, filter *audience.Filter) error {
		for _, choice := range block.Trace {
			if m, found, _ := graph.Lookup(r.Memory(choice.ID)); found && !choice.LeftOut { // the next read reports a fault
				c.shown[m.ID] = m.Content
			}
		}
		lines, err := c.readNotes(r, filter)
		if len(lines) > 0 {
			system = append(system, fence.Block("Working notes on this conversation:", lines))
		}
		history, historyErr := c.earlierMessages(r, filter)
		messages = alternating(append(history, llm.Message{Role: "user", Content: c.text}))
		return cmp.Or(err, historyErr)
	})
	return slices.Insert(messages, 0, llm.Message{Role: "system", Content: strings.Join(system, "\n\n")}), err
}

// earlierMessages leaves out commands and their replies, which a model would imitate.
func (c *modelCall) earlierMessages(r graph.Reader, filter *audience.Filter) (messages []llm.Message, err error) {
	// Twice as many, since some are left out.
	turns, err := graph.Collect(r.Turns(c.conversation, max(0, c.turn.Position-2*c.frame.HistoryMessages)))
	if err != nil {
		return nil, err
	}
	inCommand := false
	turns = slices.DeleteFunc(turns, func(t graph.Turn) bool {
		if t.Role == graph.RoleUser {
			_, _, inCommand = splitCommand(t.Content)
		}
		return inCommand || t.ID == c.turn.ID || t.Role != graph.RoleUser && t.Role != graph.RoleAssistant
	})
	turns, err = shownOf(filter, turns)
	for _, t := range last(turns, c.frame.HistoryMessages) {
		messages = append(messages, llm.Message{Role: string(t.Role), Content: clip(t.Content)})
	}
	return messages, err
}

// alternating makes the roles take turns from the user's, as some models demand.
func alternating(messages []llm.Message) (out []llm.Message) {
	for _, m := range messages {
		switch n := len(out); {
		case m.Content == "" || n == 0 && m.Role != "user":
		case n > 0 && out[n-1].Role == m.Role:
			out[n-1].Content += "\n\n" + m.Content
		default:
			out = append(out, m)
		}
	}
	return out
}

// run streams the model's reply, and runs the tools that it asks for on the way.
func (c *modelCall) run(ctx context.Context, messages []llm.Message, tools []tool) error {
	request := llm.Request{Messages: messages}
	for _, t := range tools {
		request.Tools = append(request.Tools, t.Tool)
	}
	for round := 1; ; round++ {
		if round == maxRounds {
			request.Tools = nil
		}
		begun := false
		filter := thoughtFilter{emit: func(text string) {
			if !begun {
				c.write(gap(c.reply.Reply))
				c.said.WriteString(gap(c.said.String()))
			}
			begun = true
			c.write(text)
			c.said.WriteString(text)
		}}
		reply, err := c.LLM.Chat(ctx, request, filter.write)
		filter.flush()
		if err != nil {
			c.step("model", c.LLM.Model+" failed: "+err.Error())
			return err
		}
		c.step("model", c.LLM.Model)
		if len(reply.ToolCalls) == 0 || len(request.Tools) == 0 {
			if c.said.Len() == 0 {
				return errNoReply
			}
			return nil
		}
		reply.Role, reply.ToolCalls = "assistant", reply.ToolCalls[:min(len(reply.ToolCalls), mostToolUses)]
		request.Messages = append(request.Messages, reply.Message)
		for _, call := range reply.ToolCalls {
			request.Messages = append(request.Messages, llm.Message{Role: "tool", ToolCallID: call.ID, Content: c.use(ctx, tools, call)})
		}
	}
}

// repeatedIn returns the memories that a text of the model's may be a copy of:
// those of which it has a third of the terms. Too many costs a turn when a memory
// is deleted, and too few leaves its words behind.
func (c *modelCall) repeatedIn(text string) (ids []string) {
	for id, content := range c.shown {
		if shared(content, text) >= 1.0/3 {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}
