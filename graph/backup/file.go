package backup

import (
	"bufio"
	"cmp"
	"compress/gzip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// Format is the version of the file that this code writes, and the newest that it reads.
const Format = 2

// maxLine is more than any record that a store takes.
const maxLine = 64 << 20

// A line of the file, which is JSON Lines in gzip, has one of its fields set. The first
// is the header, and the last the end. A user comes before that user's records.
type line struct {
	Header *header `json:"hyphel_backup,omitempty"`
	User   *string `json:"user,omitempty"`
	record
	End *int `json:"end,omitempty"` // how many records there were
}

type header struct {
	Format  int       `json:"format"`
	TakenAt time.Time `json:"taken_at"`
}

// Contents says what a backup holds.
type Contents struct {
	TakenAt  time.Time `json:"taken_at"`
	Users    int       `json:"users"`
	Memories int       `json:"memories"`
	Turns    int       `json:"turns"`
}

// Write writes a backup while the store is in use. Each user is one snapshot.
func Write(ctx context.Context, store graph.Store, to io.Writer, now time.Time) error {
	packed, _ := gzip.NewWriterLevel(to, gzip.BestSpeed) // which is a valid level
	out, records := json.NewEncoder(packed), 0
	out.SetEscapeHTML(false)
	users, err := store.Users(ctx)
	if err != nil {
		return err
	}
	if err := out.Encode(line{Header: &header{Format, graph.Stamp(now)}}); err != nil {
		return err
	}
	for _, user := range append(users, graph.System) {
		if err := out.Encode(line{User: &user}); err != nil {
			return err
		}
		err = store.View(ctx, user, func(r graph.Reader) error {
			return eachRecord(r, func(next record) error {
				records++
				if err := ctx.Err(); err != nil {
					return err
				}
				return out.Encode(line{record: next})
			})
		})
		if err != nil {
			return err
		}
	}
	if err := out.Encode(line{End: &records}); err != nil {
		return err
	}
	return packed.Close()
}

// Read puts a backup into an empty store, or with none only checks that it is whole.
// After an error, the store holds a part of it.
func Read(ctx context.Context, from io.Reader, into graph.Store) (c Contents, err error) {
	lines, err := open(from, &c)
	if err != nil {
		return c, err
	}
	var f *userWriter
	records, ended := 0, false
	for number := 2; err == nil && lines.Scan(); number++ {
		var l line
		switch {
		case json.Unmarshal(lines.Bytes(), &l) != nil || l == line{Header: l.Header} || ended || l.End != nil && *l.End != records || l.User == nil && f == nil:
			return c, damaged(cmp.Or(lines.Err(), fmt.Errorf("line %d is not what it should be", number)))
		case l.User != nil || l.End != nil:
			if f != nil && into != nil {
				err = f.finish(ctx)
			}
			if ended = l.End != nil; !ended {
				f = &userWriter{store: into, user: *l.User}
				c.Users += count(*l.User != graph.System)
			}
		default:
			records, c.Memories, c.Turns = records+1, c.Memories+count(l.Memory != nil), c.Turns+count(l.Turn != nil)
			if err = ctx.Err(); into != nil {
				err = f.add(ctx, l.record)
			}
		}
	}
	if err == nil && (lines.Err() != nil || !ended) {
		err = damaged(cmp.Or(lines.Err(), io.ErrUnexpectedEOF))
	}
	return c, err
}

func open(from io.Reader, c *Contents) (*bufio.Scanner, error) {
	other := graph.Errorf(graph.ErrInvalid, "this is not a file that hyphel backup wrote; for an export, use hyphel import")
	unpacked, err := gzip.NewReader(from)
	if err != nil {
		return nil, other
	}
	lines := bufio.NewScanner(unpacked)
	lines.Buffer(nil, maxLine)
	var first line
	if !lines.Scan() || json.Unmarshal(lines.Bytes(), &first) != nil || first.Header == nil {
		if lines.Err() != nil {
			return nil, damaged(lines.Err())
		}
		return nil, other
	}
	if c.TakenAt = first.Header.TakenAt; first.Header.Format > Format {
		return nil, graph.Errorf(graph.ErrInvalid, "the backup has format %d, and this Hyphel reads up to format %d; upgrade Hyphel", first.Header.Format, Format)
	}
	return lines, nil
}

func damaged(cause error) error {
	if errors.Is(cause, io.ErrUnexpectedEOF) {
		return graph.Errorf(graph.ErrInvalid, "the backup is cut short")
	}
	return graph.Errorf(graph.ErrInvalid, "the backup is damaged: %v", cause)
}

func count(one bool) int {
	if one {
		return 1
	}
	return 0
}
