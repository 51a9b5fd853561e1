package export

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// Write writes one snapshot of a user's memory to the files that create makes,
// one after another. The same records always give the same bytes.
func Write(ctx context.Context, store graph.Store, user string, create func(name string) (io.Writer, error)) error {
	m := manifest{formatName, Format, user, map[string]checksum{}}
	file := func(name string, fill func(*encoder)) error {
		w, err := create(name)
		if err != nil {
			return err
		}
		sum := sha256.New()
		e := &encoder{ctx: ctx, out: bufio.NewWriter(io.MultiWriter(w, sum))}
		fill(e)
		e.write("\n")
		if e.err != nil {
			return e.err
		}
		if err := e.out.Flush(); err != nil {
			return err
		}
		m.Files[name] = checksum{hex.EncodeToString(sum.Sum(nil)), e.size}
		return nil
	}
	err := store.View(ctx, user, func(r graph.Reader) error {
		for _, name := range dataFiles() {
			if err := file(name, func(e *encoder) { e.file(r, name) }); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return file(ManifestFile, func(e *encoder) { e.value(m, "") })
}

// An encoder writes indented JSON with sorted keys, one record at a time. It
// keeps its first error, and then does nothing.
type encoder struct {
	ctx  context.Context
	out  *bufio.Writer
	size int64
	err  error
}

func (e *encoder) file(r graph.Reader, name string) {
	e.write("{\n")
	switch name {
	case graphFile:
		list(e, "entities", r.Entities())
		e.write(",\n")
		list(e, "links", r.Links())
		e.write(",\n")
		list(e, "relations", r.Relations())
	case conversationsFile:
		list(e, "conversations", conversationsOf(r))
	default:
		list(e, "memories", memoriesOf(r, name))
	}
	e.write("\n}")
}

func memoriesOf(r graph.Reader, file string) iter.Seq2[memory, error] {
	return func(yield func(memory, error) bool) {
		for m, err := range r.Memories() {
			if err == nil && fileOf(m.Layer) != file {
				continue
			}
			record := memory{Memory: m}
			if err == nil && m.Version > 1 {
				record.Versions, err = r.Versions(m.ID)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

func conversationsOf(r graph.Reader) iter.Seq2[conversation, error] {
	return func(yield func(conversation, error) bool) {
		all, err := graph.Collect(r.Conversations())
		if err != nil {
			yield(conversation{}, err)
			return
		}
		slices.SortFunc(all, func(a, b graph.Conversation) int { return strings.Compare(a.ID, b.ID) })
		for _, c := range all {
			turns, err := graph.Collect(r.Turns(c.ID, 0))
			if !yield(conversation{c, turns}, err) {
				return
			}
		}
	}
}

func list[T any](e *encoder, key string, records iter.Seq2[T, error]) {
	e.write(`  "` + key + `": [`)
	before, after := "\n    ", "]"
	for record, err := range records {
		if e.err = cmp.Or(e.err, err, e.ctx.Err()); e.err != nil {
			return
		}
		e.write(before)
		e.value(record, "    ")
		before, after = ",\n    ", "\n  ]"
	}
	e.write(after)
}

// value goes by way of a map, whose keys encoding/json sorts.
func (e *encoder) value(v any, indent string) {
	if e.err != nil {
		return
	}
	var raw []byte
	if raw, e.err = json.Marshal(v); e.err != nil {
		return
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	var tree any
	if e.err = decoder.Decode(&tree); e.err != nil {
		return
	}

	var text strings.Builder
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	out.SetIndent(indent, "  ")
	e.err = out.Encode(tree)
	e.write(strings.TrimSuffix(text.String(), "\n"))
}

func (e *encoder) write(text string) {
	if e.err == nil {
		_, e.err = e.out.WriteString(text)
		e.size += int64(len(text))
	}
}
