package llm

import (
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

const (
	maxErrorBody    = 64 << 10
	maxErrorMessage = 400
)

var errCutOff = errors.New("the reply was cut off")

// A StatusError is the endpoint's refusal of a request, in its own words.
type StatusError struct {
	Status  int
	Message string
}

func (e *StatusError) Error() string {
	status := strings.TrimSpace(fmt.Sprintf("status %d %s", e.Status, http.StatusText(e.Status)))
	if e.Message == "" {
		return status
	}
	return status + ": " + e.Message
}

// A silenceError is a wait that outlasted Client.Timeout.
type silenceError time.Duration

func (e silenceError) Error() string {
	return fmt.Sprintf("timed out: nothing came for %s", time.Duration(e))
}

func (silenceError) Unwrap() error { return context.DeadlineExceeded }

// connectionError explains a failure of the network. A time-out is final,
// since someone has already waited for as long as they were willing to.
func connectionError(ctx context.Context, err error) error {
	if cause := context.Cause(ctx); cause != nil {
		return cause
	}
	return &retryableError{err: withoutURL(err)}
}

func withoutURL(err error) error {
	if e, ok := errors.AsType[*url.Error](err); ok {
		return e.Err
	}
	return err
}

// refusal turns a reply other than 200 into an error.
func (c Client) refusal(resp *http.Response, r io.Reader) error {
	body, _ := io.ReadAll(io.LimitReader(r, maxErrorBody)) // the status is worth reporting without it
	err := &StatusError{Status: resp.StatusCode, Message: c.explain(body)}
	switch status := resp.StatusCode; {
	case status == http.StatusRequestTimeout, status == http.StatusTooManyRequests, status >= 500:
		return &retryableError{err: err, retryAfter: resp.Header.Get("Retry-After")}
	case status/100 == 3:
		err.Message = "redirects are not followed; configure the endpoint's final URL"
	}
	return err
}

// reported returns the error that a reply of status 200 carries, if any.
func (c Client) reported(detail json.RawMessage) error {
	if len(detail) == 0 || string(detail) == "null" {
		return nil
	}
	return fmt.Errorf("the endpoint reported an error: %s", c.explain(detail))
}

// explain makes one short line of an error's body. Some servers repeat the
// key that they were sent, so it is struck out.
func (c Client) explain(body []byte) string {
	text := cmp.Or(messageIn(body), string(body))
	if key := strings.TrimSpace(c.Key); key != "" {
		text = strings.ReplaceAll(text, key, "[key]")
	}
	text = strings.Join(strings.Fields(text), " ")
	if len(text) > maxErrorMessage {
		text = text[:maxErrorMessage] + "…"
	}
	return strings.ToValidUTF8(text, "")
}

// messageIn finds the words in the shapes of error that servers send.
func messageIn(body []byte) string {
	var value any
	if json.Unmarshal(body, &value) != nil {
		return ""
	}
	for _, field := range []string{"error", "detail", "message"} {
		if object, ok := value.(map[string]any); ok && object[field] != nil {
			value = object[field]
		}
	}
	text, _ := value.(string)
	return text
}
