package main

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// A markSheet adds up how each system did in an exam.
type markSheet struct {
	exam
	systems []string
	marks   map[string]map[string]float64 // by system and group
	losses  map[string]map[string]float64 // the same, for ablations
	times   map[string][]time.Duration
	notices int
}

func addMark(to *map[string]map[string]float64, row string, q examQuestion, mark float64) {
	if *to == nil {
		*to = map[string]map[string]float64{}
	}
	if (*to)[row] == nil {
		(*to)[row] = map[string]float64{}
	}
	for _, group := range q.groups {
		(*to)[row][group] += mark
	}
}

func (s *markSheet) record(system string, q examQuestion, found []item, took time.Duration) {
	s.note(system, q, q.mark(found), took)
}

func (s *markSheet) note(system string, q examQuestion, mark float64, took time.Duration) {
	if s.times == nil {
		s.times = map[string][]time.Duration{}
	}
	if s.marks[system] == nil {
		s.systems = append(s.systems, system)
	}
	addMark(&s.marks, system, q, mark)
	s.times[system] = append(s.times[system], took)
}

func (s *markSheet) recordLoss(row string, q examQuestion, with, without []item) {
	addMark(&s.losses, row, q, q.mark(without)-q.mark(with))
}

func (s *markSheet) print(out io.Writer) error {
	counts := map[string]float64{}
	for _, h := range s.histories {
		for _, q := range h.questions {
			for _, group := range q.groups {
				counts[group]++
			}
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	row := func(name, format string, sums map[string]float64, last string) {
		for _, group := range s.groups {
			name += "\t" + fmt.Sprintf(format, sums[group]/max(counts[group], 1))
		}
		fmt.Fprintf(table, "%s\t%s\n", name, last)
	}
	fmt.Fprintf(table, "\t%s\tmedian, 95th percentile\nquestions", strings.Join(s.groups, "\t"))
	for _, group := range s.groups {
		fmt.Fprintf(table, "\t%.0f", counts[group])
	}
	fmt.Fprintln(table, "\t")
	for _, system := range s.systems {
		times := ""
		if median := percentile(s.times[system], 0.5); median > 0 {
			times = fmt.Sprint(median, ", ", percentile(s.times[system], 0.95))
		}
		row(system, "%.3f", s.marks[system], times)
	}
	for _, name := range slices.Sorted(maps.Keys(s.losses)) {
		row(name, "%+.3f", s.losses[name], "")
	}
	fmt.Fprintf(table, "%d of Hyphel's answers came with a notice\n", s.notices)
	return table.Flush()
}
