package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/language/reader"
)

func entitiesCommand() *cobra.Command {
	var misses bool
	cmd := &cobra.Command{
		Use:   "entities FILE...",
		Short: "Score the names found in sentences",
		Long:  "Score the names found in sentences. A FILE is JSON lines (.jsonl), or an IOB2 file of Universal NER.",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			r, err := loadReader(cmd.Context())
			if err != nil {
				return err
			}
			for _, path := range paths {
				file, err := os.ReadFile(path)
				if err != nil {
					return err
				}
				var cases []nameCase
				if strings.HasSuffix(path, ".jsonl") {
					if cases, err = decodeLines[nameCase](file); err != nil {
						return fmt.Errorf("%s: %w", path, err)
					}
				} else {
					cases = readIOB(string(file))
				}
				if err := scoreNames(cmd.Context(), cmd.OutOrStdout(), path, r, cases, misses); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&misses, "misses", false, "print each wrong answer")
	return cmd
}

// loadReader returns the reader with its model, which it fetches if need be.
func loadReader(ctx context.Context) (*reader.Reader, error) {
	r := reader.New(hub.Options{Dir: os.Getenv("HYPHEL_MODELS")})
	go r.Load(ctx)
	if r.AwaitDownload(ctx); r.Current() == nil {
		return nil, fmt.Errorf("the reader's model: %s", r.Status().Error)
	}
	return r, nil
}

type labelledName struct{ Name, Type string }

type nameCase struct {
	Text     string
	Entities []labelledName
}

// scoreNames counts a name as right when it equals a labelled one in its sentence
// but for case. Every name found counts, also of a type that the set leaves out.
func scoreNames(ctx context.Context, out io.Writer, path string, r language.Reader, cases []nameCase, misses bool) error {
	var found, labelled, right, typed, foundOfTypes, rightOfTypes int
	var took time.Duration
	for _, c := range cases {
		start := time.Now()
		read, err := r.Read(ctx, c.Text, language.Context{Form: language.Memory})
		if err != nil {
			return err
		}
		mentions := read[0].Names
		took += time.Since(start)
		found, labelled = found+len(mentions), labelled+len(c.Entities)
		left := slices.Clone(c.Entities)
		var wrong []labelledName
		for _, m := range mentions {
			i := slices.IndexFunc(left, func(l labelledName) bool { return strings.EqualFold(l.Name, m.Name) })
			if i < 0 || left[i].Type != m.Type {
				wrong = append(wrong, labelledName{m.Name, m.Type})
			} else {
				typed++
			}
			if slices.Contains([]string{"person", "place", "org"}, m.Type) {
				if foundOfTypes++; i >= 0 {
					rightOfTypes++
				}
			}
			if i >= 0 {
				right++
				left = slices.Delete(left, i, i+1)
			}
		}
		if misses && len(wrong)+len(left) > 0 {
			fmt.Fprintf(out, "  %q: wrong %v, missed %v\n", c.Text, wrong, left)
		}
	}
	share := func(n, of int) float64 { return float64(n) / float64(max(of, 1)) }
	fmt.Fprintf(out, "%s: span F1 %.3f (precision %.3f, recall %.3f, %d names), types %.3f, %v a sentence\n", path,
		share(2*right, found+labelled), share(right, found), share(right, labelled), labelled, share(typed, right),
		took/time.Duration(max(len(cases), 1)))
	if !strings.HasSuffix(path, ".jsonl") {
		fmt.Fprintf(out, "  counting only the people, places and organisations found: span F1 %.3f\n", share(2*rightOfTypes, foundOfTypes+labelled))
	}
	return nil
}

// readIOB takes each sentence from its "# text" line, and finds the tagged tokens
// in it, so that names are spelled as they were written.
func readIOB(file string) []nameCase {
	types := map[string]string{"PER": "person", "LOC": "place", "ORG": "org"}
	var cases []nameCase
	var at, start int
	for line := range strings.Lines(file) {
		line = strings.TrimRight(line, "\r\n")
		if text, ok := strings.CutPrefix(line, "# text = "); ok {
			cases, at = append(cases, nameCase{Text: text}), 0
			continue
		}
		fields := strings.Split(line, "\t")
		if len(fields) < 3 || len(cases) == 0 {
			continue
		}
		c := &cases[len(cases)-1]
		n := strings.Index(c.Text[at:], fields[1])
		if n < 0 {
			continue
		}
		edge, kind, _ := strings.Cut(fields[2], "-")
		if edge == "B" {
			c.Entities, start = append(c.Entities, labelledName{Type: types[kind]}), at+n
		}
		if at += n + len(fields[1]); edge != "O" && len(c.Entities) > 0 {
			c.Entities[len(c.Entities)-1].Name = c.Text[start:at]
		}
	}
	return cases
}
