package main

import (
	"context"
	"io"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
)

func (a *app) rememberCommand() *cobra.Command {
	f := a.form(&cobra.Command{
		Use: "remember TEXT", Short: "Store a memory", Args: cobra.MinimumNArgs(1),
		Long:    "Store a memory. Its entities, time, layer and category are worked out. A TEXT of - is read from standard input.",
		Example: "  hyphel remember \"Sarah Chen moved to Lisbon last Tuesday\"\n  hyphel remember \"We deploy on Fridays\" --project atlas --tag process",
	})
	f.attributes()
	f.toggle("private", "private", "hide it from every agent but --agent")
	return f.run(func(ctx context.Context, given fields, args []string) (err error) {
		if given["content"], err = a.textOf(args); err != nil {
			return err
		}
		began := graph.Stamp(time.Now())
		return report(ctx, a, http.MethodPost, "/v1/memories", given.set("project", a.scope.Project), func(m recall.Memory) {
			if m.CreatedAt.Before(began) {
				a.printMemory("Already known: ", m)
			} else {
				a.printStored(ctx, "Remembered: ", m)
			}
		})
	})
}

// printStored prints a new memory, with what it turned out to replace or contradict.
func (a *app) printStored(ctx context.Context, heading string, m recall.Memory) {
	read := func(id string) (recall.Memory, error) {
		return call[recall.Memory](ctx, a, http.MethodGet, route("/v1/memories/%s", id), nil)
	}
	if compared, err := read(m.ID); err == nil { // it is stored, whatever else fails
		m = compared
	}
	a.printMemory(heading, m)
	for _, l := range m.Links {
		other, err := read(l.Other(m.ID))
		if err != nil {
			continue
		}
		a.printf("  %s: %s\n", recall.LinkInWords(l, m.ID), excerpt(other.Content))
		switch l.Type {
		case graph.Supersedes:
			a.printf("    if both are true: hyphel unlink %s\n", l.ID)
		case graph.Contradicts:
			a.printf("    to settle it: hyphel conflicts %s --keep ID|both\n", l.ID)
		}
	}
}

// textOf joins arguments into a text, or for - reads one from standard input.
func (a *app) textOf(args []string) (string, error) {
	text := strings.Join(args, " ")
	if text == "-" {
		raw, err := io.ReadAll(io.LimitReader(transform.NewReader(a.in, unicode.BOMOverride(transform.Nop)), graph.MaxTurnBytes+1))
		if err != nil {
			return "", err
		}
		text = strings.TrimSpace(strings.ReplaceAll(string(raw), "\r\n", "\n"))
	}
	if len(text) <= graph.MaxTurnBytes && !utf8.ValidString(text) {
		return "", misuse("the text is not valid UTF-8")
	}
	return text, nil
}
