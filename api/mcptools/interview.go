package mcptools

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/interview"
)

const interviewBrief = `Interview me, so that my assistants know me. The topic is: %s.

Ask the questions below one at a time, and wait for each answer. I may skip one, or stop. After each answer, call the
remember tool with scope "global", once for each fact, in a statement that stands alone. Store only what I said. At the
end, tell me which of them wait for my approval in Hyphel's inbox, and that the other topics are: %s.

`

func addInterview(server *mcp.Server, o Options) {
	server.AddPrompt(&mcp.Prompt{
		Name: "interview", Title: "Get to know me", Description: "Ask the user some questions, and remember the answers.",
		Arguments: []*mcp.PromptArgument{{Name: "topic", Description: "Such as background or goals. The default is five quick questions."}},
	}, func(ctx context.Context, r *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
		v, err := o.visit(ctx, r.ClientInfo())
		if err != nil {
			return nil, err
		}
		text, err := v.interviewOn(ctx, cmp.Or(strings.ToLower(strings.TrimSpace(r.Params.Arguments["topic"])), interview.Quick))
		return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: &mcp.TextContent{Text: text}}}}, err
	})
}

func (v visit) interviewOn(ctx context.Context, topic string) (string, error) {
	all, listErr := call[struct{ Sessions []interview.Progress }](ctx, v, "GET /v1/interviews", nil)
	var topics []string
	for _, s := range all.Sessions {
		topics = append(topics, s.ID)
	}
	session, err := call[interview.Progress](ctx, v, "GET /v1/interviews/{id}", fields{"id": topic})
	if errors.Is(err, graph.ErrNotFound) {
		err = &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: "topic: must be one of quick, " + strings.Join(topics, ", ")}
	}
	text := fmt.Sprintf(interviewBrief, session.Title, strings.Join(topics, ", "))
	for i, q := range session.Questions {
		if text += fmt.Sprintf("%d. %s", i+1, q.Text); len(q.Answer) > 0 {
			text += " (answered before; ask only if I want to change it)"
		}
		text += "\n"
	}
	return text, cmp.Or(listErr, err)
}
