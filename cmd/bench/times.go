package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	_ "time/tzdata"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/entities/times"
)

func timesCommand() *cobra.Command {
	var misses bool
	cmd := &cobra.Command{
		Use:   "times FILE...",
		Short: "Score the days that texts are about",
		Long:  "Score the days that texts are about. A FILE is JSON lines (.jsonl), or DateTimeModel.json of Recognizers-Text.",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			for _, path := range paths {
				file, err := os.ReadFile(path)
				if err != nil {
					return err
				}
				read := readRecognizerTimes
				if strings.HasSuffix(path, ".jsonl") {
					read = readTimeLines
				}
				cases, err := read(file)
				if err != nil {
					return fmt.Errorf("%s: %w", path, err)
				}
				scoreTimes(cmd.OutOrStdout(), path, cases, misses)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&misses, "misses", false, "print each wrong answer")
	return cmd
}

// A timeCase is a text and its right answers, each as "first..last" day. A text
// that names no time has the one answer "".
type timeCase struct {
	text    string
	said    time.Time
	answers map[string]bool
}

func scoreTimes(out io.Writer, path string, cases []timeCase, misses bool) {
	var dated, exact, undated, invented int
	var took time.Duration
	for _, c := range cases {
		start := time.Now()
		span, found := times.About(c.text, c.said)
		took += time.Since(start)
		got := ""
		if found {
			got = dayRange(span.From, span.To)
		}
		if c.answers[""] {
			undated++
			if found {
				invented++
			}
		} else {
			dated++
			if c.answers[got] {
				exact++
			}
		}
		if misses && !c.answers[got] {
			fmt.Fprintf(out, "  %q said %s: got %q, want %v\n", c.text, c.said.Format("Mon 2006-01-02"), got, c.answers)
		}
	}
	fmt.Fprintf(out, "%s: exact days %.3f (%d of %d), false dates %d of %d, %v a text\n", path,
		float64(exact)/float64(max(dated, 1)), exact, dated, invented, undated, took/time.Duration(max(len(cases), 1)))
}

// dayRange names the days that a span touches. to is exclusive.
func dayRange(from, to time.Time) string {
	return from.Format(time.DateOnly) + ".." + to.Add(-time.Second).Format(time.DateOnly)
}

func readTimeLines(file []byte) ([]timeCase, error) {
	var cases []timeCase
	for lines := json.NewDecoder(bytes.NewReader(file)); lines.More(); {
		var row struct {
			Text, Timezone, From, To string
			SaidAt                   time.Time `json:"said_at"`
		}
		if err := lines.Decode(&row); err != nil {
			return nil, err
		}
		zone, err := time.LoadLocation(row.Timezone)
		if err != nil {
			return nil, err
		}
		answer := ""
		if row.From != "" {
			answer = row.From + ".." + row.To
		}
		cases = append(cases, timeCase{row.Text, row.SaidAt.In(zone), map[string]bool{answer: true}})
	}
	return cases, nil
}

// readRecognizerTimes keeps the rows with no expression, and those with one that
// resolves to days with both ends given. Where the set allows a past and a future
// reading, either is right.
func readRecognizerTimes(file []byte) ([]timeCase, error) {
	var rows []struct {
		Input   string
		Context struct{ ReferenceDateTime string }
		Results []struct {
			Resolution struct {
				Values []struct{ Type, Timex, Value, Start, End string }
			}
		}
	}
	if err := json.Unmarshal(bytes.TrimPrefix(file, []byte("\ufeff")), &rows); err != nil {
		return nil, err
	}
	var cases []timeCase
	for _, row := range rows {
		said, ok := recognizerTime(row.Context.ReferenceDateTime)
		if !ok || len(row.Results) > 1 {
			continue
		}
		answers := map[string]bool{}
		if len(row.Results) == 0 {
			answers[""] = true
		}
		for _, result := range row.Results {
			for _, v := range result.Resolution.Values {
				from, hasFrom := recognizerTime(v.Start)
				to, hasTo := recognizerTime(v.End)
				if at, ok := recognizerTime(v.Value); ok {
					answers[dayRange(at, at.Add(time.Second))] = true
				} else if hasFrom && hasTo {
					answers[dayRange(from, to)] = true
					// The set ends "May 3 to 7" on the 7th but "May" on 1 June.
					if v.Type == "daterange" && strings.Contains(v.Timex, ",") {
						answers[dayRange(from, to.AddDate(0, 0, 1))] = true
					}
				}
			}
		}
		if len(answers) > 0 {
			cases = append(cases, timeCase{row.Input, said, answers})
		}
	}
	return cases, nil
}

func recognizerTime(s string) (time.Time, bool) {
	for _, layout := range []string{time.DateOnly, time.DateTime, "2006-01-02T15:04:05"} {
		if t, err := time.Parse(layout, s); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}
