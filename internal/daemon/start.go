package daemon

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"
)

// Connect returns a client of the directory's server. Whenever there is none, it
// runs the command, which must become a background server. Of any number of
// processes that race to do so, one does.
func (d Dir) Connect(command ...string) *Client {
	return &Client{locate: func(ctx context.Context) (*Client, error) {
		n, running := d.Find(ctx)
		if !running {
			var err error
			if n, err = d.start(ctx, command); err != nil {
				return nil, err
			}
		}
		return d.clientOf(n)
	}}
}

func (d Dir) start(ctx context.Context, command []string) (Notice, error) {
	starting, err := d.lock(ctx, "start.lock")
	if err != nil {
		return Notice{}, err
	}
	defer starting.Close()
	if n, running, err := d.settle(ctx); running || err != nil {
		return n, err
	}
	log, err := os.OpenFile(d.file("server.log"), os.O_CREATE|os.O_WRONLY|os.O_TRUNC, 0o600)
	if err != nil {
		return Notice{}, err
	}
	defer log.Close()
	server := exec.Command(command[0], command[1:]...)
	server.Dir, server.Stdout, server.Stderr, server.SysProcAttr = string(d), log, log, detached()
	if err := server.Start(); err != nil {
		return Notice{}, fmt.Errorf("start a server: %w", err)
	}
	// The server outlives this call, and so does the goroutine that reaps it.
	exited := make(chan struct{})
	go func() {
		_ = server.Wait() // its log says why
		close(exited)
	}()
	for deadline := time.After(patience); ; {
		if n, running := d.Find(ctx); running {
			return n, nil
		}
		select {
		case <-time.After(pollEvery):
		case <-ctx.Done():
			return Notice{}, ctx.Err()
		case <-deadline:
			return Notice{}, fmt.Errorf("the server is not ready yet; see %s", log.Name())
		case <-exited:
			said, _ := os.ReadFile(log.Name())
			return Notice{}, fmt.Errorf("the server did not start: %s", strings.TrimPrefix(strings.TrimSpace(string(said)), "hyphel: "))
		}
	}
}
