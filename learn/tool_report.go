package learn

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A ToolReport says how one tool has done.
type ToolReport struct {
	Tool        string         `json:"tool"`
	Calls       int            `json:"calls"`
	Failures    int            `json:"failures"`
	SuccessRate float64        `json:"success_rate"`
	MeanMS      float64        `json:"mean_duration_ms" jsonschema_description:"Of the calls that gave a duration."`
	Errors      map[string]int `json:"errors" jsonschema_description:"How often each came up in the recent calls."`
	Recent      []LoggedCall   `json:"recent" jsonschema_description:"The last 50 calls in each project, oldest first."`
}

// Tools reports on the tools that the scope sees, by name.
func (l *Learner) Tools(ctx context.Context, f settings.Frame) ([]ToolReport, error) {
	reports, timed := map[string]ToolReport{}, map[string]int{}
	err := l.store.View(ctx, f.User, func(r graph.Reader) error {
		return graph.Each(toolTallies.All(r), func(t toolTally) error {
			if !f.Sees(t.Project, "") {
				return nil
			}
			report, known := reports[t.Tool]
			if !known {
				report = ToolReport{Tool: t.Tool, Errors: map[string]int{}, Recent: []LoggedCall{}}
			}
			report.MeanMS = (report.MeanMS*float64(timed[t.Tool]) + t.TotalMS) / float64(max(timed[t.Tool]+t.Timed, 1))
			timed[t.Tool] += t.Timed
			report.Calls, report.Failures = report.Calls+t.Calls, report.Failures+t.Failures
			report.SuccessRate = float64(report.Calls-report.Failures) / float64(report.Calls)
			for _, id := range t.Recent {
				call, found, err := toolCalls.Get(r, id)
				if err != nil {
					return err
				}
				if found {
					report.Recent = append(report.Recent, call)
				}
				if call.Error != "" {
					report.Errors[call.Error]++
				}
			}
			slices.SortFunc(report.Recent, func(a, b LoggedCall) int { return strings.Compare(a.ID, b.ID) })
			reports[t.Tool] = report
			return nil
		})
	})
	return append([]ToolReport{}, slices.SortedFunc(maps.Values(reports), func(a, b ToolReport) int { return strings.Compare(a.Tool, b.Tool) })...), err
}

// ForgetTool deletes the record of a tool's calls in every project, or with no
// name every tool's, and counts the calls. Error memories stay.
func (l *Learner) ForgetTool(ctx context.Context, f settings.Frame, name string) (calls int, err error) {
	var tallies []toolTally
	err = l.store.View(ctx, f.User, func(r graph.Reader) error {
		tallies, err = graph.Collect(toolTallies.All(r))
		return err
	})
	tallies = slices.DeleteFunc(tallies, func(t toolTally) bool { return name != "" && t.Tool != name })
	for _, t := range tallies {
		calls += t.Calls
	}
	_, deleteErr := InParts(ctx, l.store, f.User, tallies, func(w graph.Writer, t toolTally) (bool, error) {
		key := graph.Digest(t.Project + "\x00" + t.Tool)
		t, _, err := toolTallies.Get(w, key)
		for _, id := range t.Recent {
			err = cmp.Or(err, toolCalls.Delete(w, id))
		}
		return true, cmp.Or(err, toolTallies.Delete(w, key), w.Scrub())
	})
	return calls, cmp.Or(err, deleteErr)
}
