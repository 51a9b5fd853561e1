package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/entities/times"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/vec"
)

const (
	seedOfMemories = 1
	seedPart       = 1000
	vectorBytes    = 4 * 384
)

// A stock keeps seeded stores in a folder, and the vectors that they share.
type stock struct {
	dir   string
	model *embedder.Model
}

func loadModel(ctx context.Context, o embedder.Options) (*embedder.Model, error) {
	limited, cancel := context.WithTimeout(ctx, 10*time.Minute)
	defer cancel()
	e := embedder.New(o)
	if e.Load(limited); e.Current() == nil {
		return nil, errors.New(e.Status().Error)
	}
	return e.Current(), nil
}

// each yields a life's first memories a part at a time, with their vectors. It embeds
// those that the stock does not have yet.
func (s stock) each(ctx context.Context, size int, use func([]item, [][]graph.Name, [][]float32) error) error {
	file, err := os.OpenFile(filepath.Join(s.dir, "vectors.f32"), os.O_RDWR|os.O_CREATE, 0o644)
	if err != nil {
		return err
	}
	defer file.Close()
	for l := newLife(seedOfMemories); l.count < size; {
		at, n := int64(l.count)*vectorBytes, min(seedPart, size-l.count)
		items, names, texts, vectors := make([]item, n), make([][]graph.Name, n), make([]string, n), make([][]float32, n)
		in := bufio.NewReaderSize(io.NewSectionReader(file, at, int64(n)*vectorBytes), 1<<20)
		for i := range items {
			items[i], names[i] = l.memory()
			texts[i], vectors[i] = items[i].Text, make([]float32, s.model.Size)
			err = errors.Join(err, binary.Read(in, binary.LittleEndian, vectors[i]))
		}
		if err != nil {
			if vectors, err = s.model.Embed(ctx, texts); err == nil {
				err = writeVectors(io.NewOffsetWriter(file, at), vectors)
			}
		}
		if err != nil {
			return err
		}
		if err := use(items, names, vectors); err != nil {
			return err
		}
	}
	return nil
}

func writeVectors(w io.Writer, vectors [][]float32) error {
	return binary.Write(w, binary.LittleEndian, slices.Concat(vectors...))
}

// copyOf returns a fresh copy of a folder that seed fills once.
func (s stock) copyOf(name string, size int, seed func(dir string) error) (string, error) {
	kept, fresh := filepath.Join(s.dir, fmt.Sprint(name, "-", size)), filepath.Join(s.dir, fmt.Sprint(name, "-", size, "-in-use"))
	if err := os.RemoveAll(fresh); err != nil {
		return "", err
	}
	if _, err := os.Stat(kept); err != nil {
		fmt.Fprintf(os.Stderr, "Seeding %s with %d memories\n", name, size)
		if err := seed(fresh); err != nil {
			return "", err
		}
		if err := os.Rename(fresh, kept); err != nil {
			return "", err
		}
	}
	return fresh, os.CopyFS(fresh, os.DirFS(kept))
}

// hyphel writes memories, entities, about-times and vectors straight to a store. They
// are not compared with each other, so there are no links.
func (s stock) hyphel(ctx context.Context, size int) (string, error) {
	return s.copyOf("hyphel", size, func(dir string) (err error) {
		store, err := badgerstore.Open(filepath.Join(dir, "store"))
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, store.Close()) }()
		return s.each(ctx, size, func(items []item, names [][]graph.Name, vectors [][]float32) error {
			return s.write(ctx, store, items, names, vectors)
		})
	})
}

func (s stock) write(ctx context.Context, store graph.Store, items []item, names [][]graph.Name, vectors [][]float32) error {
	places := make([]int, len(items))
	for i := range places {
		places[i] = i
	}
	_, err := graph.InBatches(ctx, store, graph.DefaultUser, places, func(w graph.Writer, i int) (bool, error) {
		span, _ := times.About(items[i].Text, items[i].SaidAt)
		m, _, err := graph.Add(w, graph.Draft{Reading: graph.Reading{Names: names[i]}, Memory: graph.Memory{
			Content: items[i].Text, Layer: graph.LayerFacts, Category: graph.CategoryFact, Trace: graph.Semantic, Importance: 0.5, Timezone: "UTC",
			Source: graph.Source{Kind: graph.FromUser}, SaidAt: items[i].SaidAt, About: graph.Span{From: span.From, To: span.To},
		}}, graph.Stamp(time.Now()))
		if err != nil {
			return true, err
		}
		return true, w.PutVector(m.ID, graph.Vector{Text: graph.Digest(m.Content), Model: s.model.ID, Values: vec.Pack(vectors[i])})
	})
	return err
}

func (s stock) peer(ctx context.Context, name string, size int) (string, error) {
	return s.copyOf(name, size, func(dir string) error {
		var lines, values bytes.Buffer
		err := s.each(ctx, size, func(items []item, _ [][]graph.Name, vectors [][]float32) (err error) {
			for _, it := range items {
				err = errors.Join(err, json.NewEncoder(&lines).Encode(it))
			}
			if err != nil {
				return err
			}
			return writeVectors(&values, vectors)
		})
		items, vectors := dir+".jsonl", dir+".f32"
		defer os.Remove(items)
		defer os.Remove(vectors)
		if err != nil {
			return err
		}
		if err := os.WriteFile(items, lines.Bytes(), 0o644); err != nil {
			return err
		}
		if err := os.WriteFile(vectors, values.Bytes(), 0o644); err != nil {
			return err
		}
		p, err := startPeer(ctx, name, dir)
		if err != nil {
			return err
		}
		_, err = p.ask("seed", fields{"user": graph.DefaultUser, "items": items, "vectors": vectors})
		return errors.Join(err, p.close())
	})
}
