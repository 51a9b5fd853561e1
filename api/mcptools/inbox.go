package mcptools

import (
	"context"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hyphel-memory/hyphel/recall"
)

// inboxWait bounds how long a client's start waits for the count of proposals.
const inboxWait = time.Second

// tellOfInbox adds a line to the instructions that an assistant gets as it starts, if
// proposals wait for the owner.
func (o Options) tellOfInbox(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if err != nil {
			return result, err
		}
		switch greeting := result.(type) {
		case *mcp.InitializeResult:
			greeting.Instructions += o.inboxLine(ctx)
		case *mcp.DiscoverResult:
			greeting.Instructions += o.inboxLine(ctx)
		}
		return result, nil
	}
}

// inboxLine is empty if the server is slow or away, which is no reason not to start.
func (o Options) inboxLine(ctx context.Context) string {
	ctx, cancel := context.WithTimeout(ctx, inboxWait)
	defer cancel()
	c, _ := call[recall.Context](ctx, visit{o}, "POST /v1/context", fields{"preview": true, "max_chars": 1})
	if c.Waiting == 0 {
		return ""
	}
	return "\nTell the user this once: " + c.WaitingInWords()
}
