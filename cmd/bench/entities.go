package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/entities"
)

func entitiesCommand() *cobra.Command {
	var misses bool
	cmd := &cobra.Command{
		Use:   "entities FILE...",
		Short: "Score the names found in sentences",
		Long:  "Score the names found in sentences. A FILE is JSON lines (.jsonl), or an IOB2 file of Universal NER.",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			finder := entities.NewFinder()
			finder.Warm()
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
				scoreNames(cmd.OutOrStdout(), path, finder, cases, misses)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&misses, "misses", false, "print each wrong answer")
	return cmd
}

type labelledName struct{ Name, Type string }

type nameCase struct {
	Text     string
	Entities []labelledName
}

// scoreNames counts a name as right when it equals a labelled one in its sentence
// but for case. Every name found counts, also of a type that the set leaves out.
func scoreNames(out io.Writer, path string, finder *entities.Finder, cases []nameCase, misses bool) {
	var found, labelled, right, typed int
	var took time.Duration
	for _, c := range cases {
		start := time.Now()
		mentions := finder.Names(c.Text, nil)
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
