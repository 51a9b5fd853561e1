package llm

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// readReply reads a stream or a plain reply. It goes by the first byte, since
// servers ignore the request's "stream" and mislabel what they send.
func (c Client) readReply(r io.Reader, onText func(string)) (Reply, error) {
	in := bufio.NewReader(r)
	d := &draft{onText: onText}
	first, err := firstByte(in)
	if err != nil {
		return Reply{}, err
	}
	switch first {
	case '{':
		err = c.readPlain(in, d)
	case '<':
		err = errors.New("the reply is a web page, not OpenAI-compatible JSON; the URL usually ends in /v1")
	default:
		err = c.readStream(in, d)
	}
	if err != nil {
		d.calls = nil
	}
	return d.reply(), err
}

// firstByte skips white space and returns the next byte, leaving it unread.
func firstByte(in *bufio.Reader) (byte, error) {
	for {
		b, err := in.ReadByte()
		switch {
		case errors.Is(err, io.EOF):
			return 0, &retryableError{err: errCutOff}
		case err != nil:
			return 0, err
		case b > ' ':
			return b, in.UnreadByte()
		}
	}
}

func (c Client) readPlain(in io.Reader, d *draft) error {
	var whole completion
	if err := decode(in, &whole); err != nil {
		return err
	}
	if err := c.reported(whole.Error); err != nil {
		return err
	}
	if len(whole.Choices) == 0 {
		return errors.New("the reply has no message")
	}
	return d.add(whole)
}

// readStream reads server-sent events, each on one line as every known server
// writes them. A stream is whole once it has said [DONE] or why it finished.
func (c Client) readStream(in *bufio.Reader, d *draft) error {
	for {
		line, readErr := in.ReadBytes('\n')
		// Some versions of llama.cpp report an error in a field of its own, and then say [DONE].
		if detail, failed := bytes.CutPrefix(line, []byte("error:")); failed {
			if err := c.reported(bytes.TrimSpace(detail)); err != nil {
				return err
			}
		}
		data, isData := bytes.CutPrefix(line, []byte("data:"))
		data = bytes.TrimSpace(data)
		if isData && string(data) == "[DONE]" {
			return nil
		}
		// The last line of a broken stream may be half an event.
		if isData && len(data) > 0 && (readErr == nil || json.Valid(data)) {
			if err := c.readEvent(data, d); err != nil {
				return err
			}
		}
		switch {
		case readErr == nil:
		case d.finish != "":
			return nil
		case errors.Is(readErr, io.EOF):
			return &retryableError{err: errCutOff}
		default:
			return readErr
		}
	}
}

func (c Client) readEvent(data []byte, d *draft) error {
	var event completion
	if err := json.Unmarshal(data, &event); err != nil {
		return fmt.Errorf("the stream is not OpenAI-compatible JSON: %w", err)
	}
	if err := c.reported(event.Error); err != nil {
		return err
	}
	return d.add(event)
}
