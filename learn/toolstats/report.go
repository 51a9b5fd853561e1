package toolstats

import (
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

// Report reports on the tools that the scope sees, by name.
func (rc *Recorder) Report(ctx context.Context, f settings.Frame) ([]ToolReport, error) {
	reports, timed := map[string]ToolReport{}, map[string]int{}
	err := rc.Writer.Store.View(ctx, f.User, func(r graph.Reader) error {
		return graph.Each(toolCounters.All(r), func(t counters) error {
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

// Forget deletes the record of a tool's calls in every project, or with no
// name every tool's, and counts the calls. Error memories stay.
func Forget(ctx context.Context, store graph.Store, user, name string) (calls int, err error) {
	all, err := graph.View(ctx, store, user, func(r graph.Reader) ([]counters, error) { return graph.Collect(toolCounters.All(r)) })
	if err != nil {
		return 0, err
	}
	var keys []string
	for _, t := range all {
		if name == "" || t.Tool == name {
			calls, keys = calls+t.Calls, append(keys, graph.Digest(t.Project+"\x00"+t.Tool))
		}
	}
	_, err = graph.DeleteEach(ctx, store, user, keys, func(w graph.Writer, key string) error {
		t, _, err := toolCounters.Get(w, key)
		if err != nil {
			return err
		}
		for _, id := range t.Recent {
			if err := toolCalls.Delete(w, id); err != nil {
				return err
			}
		}
		if err := toolCounters.Delete(w, key); err != nil {
			return err
		}
		return w.Scrub()
	})
	return calls, err
}
