package daemon

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"sync"
	"time"
)

// loopback never goes through a proxy, which would see the token.
var loopback = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}

// trustFor is how long an unused address is believed. After that the server may
// have gone, and whatever has its port now must not be sent the token.
const trustFor = time.Second

// A Client calls a server. It is safe for concurrent use.
type Client struct {
	// Header goes with every request. Set it before the first.
	Header http.Header

	locate func(context.Context) (*Client, error) // nil if the server is fixed

	mu         sync.Mutex
	url, token string
	used       time.Time
}

// An Error is a server's refusal.
type Error struct {
	Status        int
	Code, Message string
}

func (e *Error) Error() string { return e.Message }

// unserved reports whether a request surely had no effect, since its server was
// gone or going.
func unserved(err error) bool {
	var dial *net.OpError
	var refusal *Error
	return errors.As(err, &dial) && dial.Op == "dial" || errors.As(err, &refusal) && refusal.Code == "closing"
}

// URL is where the server listens. It finds or starts the server if need be.
func (c *Client) URL(ctx context.Context) (string, error) {
	url, _, err := c.target(ctx, false)
	return url, err
}

func (c *Client) target(ctx context.Context, afresh bool) (url, token string, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.url == "" || afresh || c.locate != nil && time.Since(c.used) > trustFor {
		found, err := c.locate(ctx)
		if err != nil {
			return "", "", err
		}
		c.url, c.token = found.url, found.token
	}
	c.used = time.Now()
	return c.url, c.token, nil
}

// Call sends in, unless it is nil, as JSON, and reads the answer into out.
func (c *Client) Call(ctx context.Context, method, path string, in, out any) error {
	var body []byte
	if in != nil {
		var err error
		if body, err = json.Marshal(in); err != nil {
			return err
		}
	}
	answer, err := c.Send(ctx, method, path, "application/json", func() io.Reader { return bytes.NewReader(body) })
	if err != nil {
		return err
	}
	defer answer.Close()
	raw, err := io.ReadAll(answer)
	if err != nil || out == nil {
		return err
	}
	return json.Unmarshal(raw, out)
}

// Send returns the body of a successful answer. If the server has gone, it finds
// the next and asks for the request's body again.
func (c *Client) Send(ctx context.Context, method, path, mediaType string, body func() io.Reader) (io.ReadCloser, error) {
	for try := 0; ; try++ {
		url, token, err := c.target(ctx, try > 0)
		if err != nil {
			return nil, err
		}
		request, err := http.NewRequestWithContext(ctx, method, url+path, body())
		if err != nil {
			return nil, err
		}
		maps.Copy(request.Header, c.Header)
		request.Header.Set("Content-Type", mediaType)
		request.Header.Set("Authorization", "Bearer "+token)
		answer, err := send(request)
		if !unserved(err) || c.locate == nil || try == 3 {
			return answer, err
		}
	}
}

func send(request *http.Request) (io.ReadCloser, error) {
	response, err := loopback.Do(request)
	if err != nil {
		return nil, fmt.Errorf("the server did not answer: %w", errors.Unwrap(err))
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response.Body, nil
	}
	defer response.Body.Close()
	failure := struct{ Error Error }{Error{Status: response.StatusCode, Message: response.Status}}
	_ = json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(&failure) // the status stands in
	return nil, &failure.Error
}
