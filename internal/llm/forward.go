package llm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"net/http"
	"net/url"
	"strings"
	"time"
)

// A key shorter than this is a placeholder, such as "ollama", which an error may
// well hold as a word.
const shortestKey = 8

// Forward posts a chat request that someone else wrote, once, and hands read the
// reply, whatever its status. The reply is as it came, except that an error does
// not repeat the key. Read must not close it.
func (c Client) Forward(ctx context.Context, body []byte, read func(status int, header http.Header, reply io.Reader) error) error {
	base, err := url.Parse(c.URL)
	if err != nil {
		return errors.New("the model's URL must look like http://localhost:11434/v1")
	}
	if err := c.forward(ctx, base.JoinPath("chat/completions").String(), body, read); err != nil {
		return fmt.Errorf("model %q at %s: %w", c.Model, base.Host, err)
	}
	return nil
}

func (c Client) forward(ctx context.Context, target string, body []byte, read func(int, http.Header, io.Reader) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	timeout := cmp.Or(c.Timeout, defaultTimeout)
	alarm := time.AfterFunc(timeout, func() { cancel(silenceError(timeout)) })
	defer alarm.Stop()

	resp, err := c.send(ctx, target, body)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	alarm.Stop()
	reply := &watchedReader{ctx: ctx, body: resp.Body, alarm: alarm, timeout: timeout, limit: math.MaxInt64}
	switch {
	case resp.StatusCode < http.StatusMultipleChoices:
		return read(resp.StatusCode, resp.Header, reply)
	case resp.StatusCode < http.StatusBadRequest:
		return c.refusal(resp, reply)
	}
	said, _ := io.ReadAll(io.LimitReader(reply, 1<<20)) // the status is worth passing on without it
	if key := strings.TrimSpace(c.Key); len(key) >= shortestKey {
		said = bytes.ReplaceAll(said, []byte(key), []byte("[key]"))
	}
	return read(resp.StatusCode, resp.Header, bytes.NewReader(said))
}
