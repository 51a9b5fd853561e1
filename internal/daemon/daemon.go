// Package daemon lets many processes share the one server of a data directory:
// it finds that server, starts one if there is none, and calls it. These files
// in the directory make that safe:
//
//	server.lock  held by the server for as long as it lives
//	start.lock   held by whoever is starting or replacing the server
//	server.json  where a ready server listens; it can outlast a killed one
//	server.log   a background server's log
package daemon

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/hyphel-memory/hyphel/internal/durable"
)

const (
	// patience covers a server that purges a large store as it stops.
	patience  = 2 * time.Minute
	pollEvery = 10 * time.Millisecond
)

// A Notice is the content of server.json.
type Notice struct {
	URL        string `json:"url"`
	PID        int    `json:"pid"`
	Instance   string `json:"instance"`
	Background bool   `json:"background"`
}

// A Dir is a data directory.
type Dir string

func (d Dir) file(name string) string { return filepath.Join(string(d), name) }

// Find returns the directory's server, if one answers. Whatever else has taken
// a dead server's port does not know its instance, and so never sees the token.
func (d Dir) Find(ctx context.Context) (Notice, bool) {
	var n Notice
	raw, err := os.ReadFile(d.file("server.json"))
	if err != nil || json.Unmarshal(raw, &n) != nil {
		return n, false
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	var health struct{ Instance string }
	err = (&Client{url: n.URL}).Call(ctx, http.MethodGet, "/healthz", nil, &health)
	return n, err == nil && health.Instance == n.Instance
}

func (d Dir) clientOf(n Notice) (*Client, error) {
	token, err := os.ReadFile(d.file("token"))
	if err != nil {
		return nil, fmt.Errorf("read the owner's token: %w", err)
	}
	return &Client{url: n.URL, token: strings.TrimSpace(string(token))}, nil
}

func (d Dir) lock(ctx context.Context, name string) (*flock.Flock, error) {
	if err := os.MkdirAll(string(d), 0o700); err != nil {
		return nil, fmt.Errorf("create the data directory: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	lock := flock.New(d.file(name))
	if _, err := lock.TryLockContext(ctx, pollEvery); errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("another process holds %s and does not answer; end it, and try again", lock.Path())
	} else if err != nil {
		return nil, err
	}
	return lock, nil
}

// A Claim is the right to be a directory's server.
type Claim struct {
	dir            Dir
	starting, live *flock.Flock
}

// Claim makes this process the directory's server. A background server gives way
// to one in the foreground. For a background one, its parent holds start.lock.
func (d Dir) Claim(ctx context.Context, background bool) (_ *Claim, err error) {
	c := &Claim{dir: d}
	if !background {
		if c.starting, err = d.lock(ctx, "start.lock"); err != nil {
			return nil, err
		}
	}
	if n, running := d.Find(ctx); running && (background || !n.Background) {
		err = fmt.Errorf("a server is already running on %s, at %s (process %d); end it with: hyphel stop", d, n.URL, n.PID)
	} else if running {
		err = d.askToStop(ctx, n)
	}
	if background {
		// Its parent found the lock free. If it is not, a parent that gave up had
		// started another server, and this one is not needed.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Second)
		defer cancel()
	}
	if err == nil {
		c.live, err = d.lock(ctx, "server.lock")
	}
	if err != nil {
		c.started()
		return nil, err
	}
	return c, nil
}

func (c *Claim) started() {
	if c.starting != nil {
		_ = c.starting.Close()
	}
}

// Announce tells clients that the server is ready.
func (c *Claim) Announce(n Notice) error {
	defer c.started()
	raw, err := json.MarshalIndent(n, "", "  ")
	if err != nil {
		return err
	}
	return durable.WriteFile(c.dir.file("server.json"), append(raw, '\n'))
}

// Release ends the claim, after the store is closed.
func (c *Claim) Release() {
	_ = os.Remove(c.dir.file("server.json"))
	_ = c.live.Close()
	c.started()
}

func (d Dir) askToStop(ctx context.Context, n Notice) error {
	client, err := d.clientOf(n)
	if err == nil {
		err = client.Call(ctx, http.MethodPost, "/v1/stop", nil, nil)
	}
	if unserved(err) {
		return nil // it was stopping already
	}
	return err
}

// Stop ends the directory's server and waits for it. It reports whether there
// was one.
func (d Dir) Stop(ctx context.Context) (bool, error) {
	if _, err := os.Stat(d.file("server.lock")); err != nil {
		return false, nil //nolint:nilerr // no server has ever run here
	}
	starting, err := d.lock(ctx, "start.lock")
	if err != nil {
		return false, err
	}
	defer starting.Close()
	n, running, err := d.settle(ctx)
	if !running {
		return false, err
	}
	if err := d.askToStop(ctx, n); err != nil {
		return true, err
	}
	live, err := d.lock(ctx, "server.lock")
	if err != nil {
		return true, err
	}
	return true, live.Close()
}

// settle waits until the directory has either a server that answers, or none.
// The caller holds start.lock.
func (d Dir) settle(ctx context.Context) (Notice, bool, error) {
	live := flock.New(d.file("server.lock"))
	for deadline := time.Now().Add(patience); time.Now().Before(deadline) && ctx.Err() == nil; time.Sleep(pollEvery) {
		if n, running := d.Find(ctx); running {
			return n, true, nil
		}
		if free, err := live.TryLock(); free || err != nil {
			return Notice{}, false, errors.Join(err, live.Close())
		}
	}
	return Notice{}, false, errors.Join(ctx.Err(), fmt.Errorf("a server holds %s and does not answer; end it, and try again", live.Path()))
}
