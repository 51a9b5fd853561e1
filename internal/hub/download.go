package hub

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// maxFileSize bounds a file whose size is not pinned.
const maxFileSize = 4 << 30

var errNotServed = errors.New("the hub has no such model or file, or it is private")

// A retryableError is a failure that is worth retrying.
type retryableError struct {
	error
	wait time.Duration // what the hub asked for
}

func (e retryableError) Unwrap() error { return e.error }

// download makes one attempt to bring a file to path. What it receives is kept
// under another name until it is whole, for the next attempt to build on.
func (f *fetcher) download(ctx context.Context, file file, revision, path string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(f.stall, func() { cancel(fmt.Errorf("the download stalled for %v", f.stall)) })
	defer watchdog.Stop()

	partial := path + partialSuffix
	restart := func(why string) error {
		if err := os.RemoveAll(partial); err != nil {
			return err
		}
		return retryableError{error: errors.New(why)}
	}
	have := sizeOf(partial)
	resp, advertised, err := get(ctx, f.Endpoint+"/"+f.model+"/resolve/"+revision+"/"+file.name, have)
	if err != nil {
		return err
	}
	defer resp.Body.Close()

	checksum := cmp.Or(file.sha256, advertised)
	switch resp.StatusCode {
	case http.StatusOK:
		have = 0
	case http.StatusPartialContent, http.StatusRequestedRangeNotSatisfiable:
		// Without a checksum, nothing would show that two halves belong together.
		if checksum == "" || !strings.HasPrefix(resp.Header.Get("Content-Range"), fmt.Sprintf("bytes %d-", have)) {
			return restart("the download could not be resumed")
		}
	default:
		return statusError(resp)
	}

	size, limit := have+resp.ContentLength, cmp.Or(file.size, maxFileSize)
	have, err = save(partial, have, io.LimitReader(resp.Body, limit-have+1), func(have int64) {
		f.report(min(have, limit), min(size, limit))
		watchdog.Reset(f.stall)
	})
	switch {
	case err != nil:
		return err
	case have > limit:
		return restart(fmt.Sprintf("the hub sent more than the %d bytes allowed", limit))
	case checksum != "" && !hasChecksum(partial, checksum):
		return restart("what the hub sent does not match its SHA-256 checksum")
	}
	return os.Rename(partial, path)
}

var sha256Tag = regexp.MustCompile(`^"?([0-9a-f]{64})"?$`)

// get asks for a file from the given offset on, and follows redirects. It also
// returns the file's SHA-256, if the hub tells it.
func get(ctx context.Context, address string, offset int64) (resp *http.Response, checksum string, err error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || req.URL.Scheme != "http" && req.URL.Scheme != "https" {
		return nil, "", errors.New("the hub's address must be an http:// or https:// URL")
	}
	req.Header.Set("User-Agent", "hyphel")
	req.Header.Set("Accept-Encoding", "identity")
	if offset > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}

	note := func(tag string) {
		if match := sha256Tag.FindStringSubmatch(tag); match != nil && checksum == "" {
			checksum = match[1]
		}
	}
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		note(next.Response.Header.Get("X-Linked-ETag"))
		if len(via) >= 10 {
			return errors.New("too many redirects")
		}
		return nil
	}}
	if resp, err = client.Do(req); err != nil {
		var failed *url.Error // its URL may be a long, signed one
		if errors.As(err, &failed) {
			err = failed.Err
		}
		return nil, "", retryableError{error: fmt.Errorf("ask %s: %w", req.URL.Host, err)}
	}
	note(resp.Header.Get("X-Linked-ETag"))
	if resp.Request.URL.Host == req.URL.Host { // a storage host's tag can be some other hash
		note(resp.Header.Get("ETag"))
	}
	return resp, checksum, nil
}

func statusError(resp *http.Response) error {
	err := fmt.Errorf("the hub answered %d %s", resp.StatusCode, http.StatusText(resp.StatusCode))
	switch code := resp.StatusCode; {
	case code == http.StatusNotFound || code == http.StatusForbidden || code == http.StatusUnauthorized:
		return fmt.Errorf("%w (status %d)", errNotServed, code)
	case code == http.StatusTooManyRequests || code == http.StatusRequestTimeout || code >= 500:
		return retryableError{err, askedWait(resp)}
	}
	return err
}

// rateWindow is the span over which the hub counts requests.
const rateWindow = 300 // seconds

var rateReset = regexp.MustCompile(`;\s*t=(\d+)`)

// askedWait returns how long the hub wants to be left alone, or 0. Its rate limit says
// so in a header such as RateLimit: "resolvers";r=0;t=52, which other replies carry too.
func askedWait(resp *http.Response) time.Duration {
	asked := resp.Header.Get("Retry-After")
	if match := rateReset.FindStringSubmatch(resp.Header.Get("RateLimit")); match != nil && resp.StatusCode == http.StatusTooManyRequests {
		asked = cmp.Or(asked, match[1])
	}
	seconds, _ := strconv.Atoi(asked) // 0 if there is none
	return time.Duration(min(seconds, rateWindow)) * time.Second
}

// save writes body to a file after its first offset bytes, syncs it, and returns
// its size. A read error is retryable, and a disk error is not.
func save(path string, offset int64, body io.Reader, grown func(size int64)) (size int64, err error) {
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o644)
	if err != nil {
		return 0, err
	}
	defer func() { err = cmp.Or(err, out.Close()) }()
	if err := out.Truncate(offset); err != nil {
		return 0, err
	}
	buffer := make([]byte, 256<<10)
	for {
		n, readErr := body.Read(buffer)
		if _, err := out.WriteAt(buffer[:n], offset); err != nil {
			return 0, err
		}
		offset += int64(n)
		grown(offset)
		if readErr == io.EOF {
			return offset, out.Sync()
		}
		if readErr != nil {
			return 0, retryableError{error: readErr}
		}
	}
}
