package mcptools

import (
	"context"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// lastWords bounds the wait for answers once the client has stopped writing.
const lastWords = 10 * time.Second

// Patient returns a transport that answers the calls that it has read before it
// ends with its input. The SDK would drop them, and with them a script's last write.
func Patient(t mcp.Transport) mcp.Transport { return patientTransport{t} }

type patientTransport struct{ mcp.Transport }

func (t patientTransport) Connect(ctx context.Context) (mcp.Connection, error) {
	c, err := t.Transport.Connect(ctx)
	return &patientConnection{Connection: c, open: map[jsonrpc.ID]chan struct{}{}}, err
}

type patientConnection struct {
	mcp.Connection
	mu   sync.Mutex
	open map[jsonrpc.ID]chan struct{} // each is closed when its call is answered
}

func (c *patientConnection) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	var waits []chan struct{}
	c.mu.Lock()
	if r, ok := message.(*jsonrpc.Request); ok && r.IsCall() {
		c.open[r.ID] = make(chan struct{})
	} else if errors.Is(err, io.EOF) {
		for _, answered := range c.open {
			waits = append(waits, answered)
		}
	}
	c.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, lastWords)
	defer cancel()
	for _, answered := range waits {
		select {
		case <-answered:
		case <-ctx.Done():
		}
	}
	return message, err
}

func (c *patientConnection) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	c.mu.Lock()
	defer c.mu.Unlock()
	if r, ok := message.(*jsonrpc.Response); ok && c.open[r.ID] != nil {
		close(c.open[r.ID])
		delete(c.open, r.ID)
	}
	return err
}
