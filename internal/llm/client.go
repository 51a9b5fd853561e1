// Package llm is a client for any OpenAI-compatible endpoint: Ollama,
// llama.cpp or a hosted one. It carries messages and vectors, and leaves
// prompts, tools and the meaning of a reply to its callers.
package llm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const defaultTimeout = time.Minute

// A Client speaks to one model at one endpoint. It is safe for concurrent use,
// and its errors never hold the key.
type Client struct {
	// URL is the base, such as http://localhost:11434/v1. Key may be empty.
	URL, Model, Key string

	// Timeout bounds the wait for the first byte, and each silence after it,
	// so a long reply is not cut short. It is a minute by default.
	Timeout time.Duration
}

// post sends payload to path and hands a successful reply, of at most limit
// bytes, to read. It tries again after a passing failure, so read may run more
// than once.
func (c Client) post(ctx context.Context, path string, payload any, limit int64, read func(io.Reader) error) error {
	base, err := url.Parse(c.URL)
	if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
		return errors.New("the model's URL must look like http://localhost:11434/v1")
	}
	body, err := json.Marshal(payload)
	if err != nil {
		return fmt.Errorf("encode the request to the model: %w", err)
	}
	target := base.JoinPath(path).String()
	err = retry(ctx, func() error { return c.try(ctx, target, body, limit, read) })
	if err != nil {
		// Only the host is named: the rest of a URL may hold a credential.
		return fmt.Errorf("model %q at %s: %w", c.Model, base.Host, err)
	}
	return nil
}

func (c Client) try(ctx context.Context, target string, body []byte, limit int64, read func(io.Reader) error) error {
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

	reply := &watchedReader{ctx: ctx, body: resp.Body, alarm: alarm, timeout: timeout, limit: limit}
	if resp.StatusCode != http.StatusOK {
		return c.refusal(resp, reply)
	}
	return read(reply)
}

func (c Client) send(ctx context.Context, target string, body []byte) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, target, bytes.NewReader(body))
	if err != nil {
		return nil, withoutURL(err)
	}
	req.Header.Set("Content-Type", "application/json")
	if key := strings.TrimSpace(c.Key); key != "" {
		req.Header.Set("Authorization", "Bearer "+key)
	}
	// Following a redirect would send the text somewhere nobody configured.
	client := http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	resp, err := client.Do(req)
	if err != nil {
		return nil, connectionError(ctx, err)
	}
	return resp, nil
}

// A watchedReader bounds a reply's size, and the wait in each Read. The time
// that its caller spends between reads is not the server's silence.
type watchedReader struct {
	ctx         context.Context
	body        io.Reader
	alarm       *time.Timer
	timeout     time.Duration
	size, limit int64
}

func (w *watchedReader) Read(p []byte) (int, error) {
	w.alarm.Reset(w.timeout)
	n, err := w.body.Read(p)
	w.alarm.Stop()
	if w.size += int64(n); w.size > w.limit {
		return 0, fmt.Errorf("the reply is larger than %d MiB", w.limit>>20)
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return n, connectionError(w.ctx, fmt.Errorf("%w: %w", errCutOff, err))
	}
	return n, err
}

// decode reads a whole reply as JSON.
func decode(r io.Reader, into any) error {
	body, err := io.ReadAll(r)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(body, into); err != nil {
		return fmt.Errorf("the reply is not OpenAI-compatible JSON: %w", err)
	}
	return nil
}
