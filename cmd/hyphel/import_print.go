package main

import (
	"fmt"
	"strings"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/importer/intake"
)

func (a *app) printImported(result api.Imported) {
	for _, s := range result.Imports {
		a.printImport(s, result)
	}
	if result.DryRun {
		a.printSamples(result.Samples)
	}
	mended, archived := "Mended", "Archived"
	if result.DryRun {
		mended, archived = "Would mend", "Would archive"
	}
	if result.Mended > 0 {
		a.printf("%s %s that an earlier version stored without the whole meaning.\n", mended, count(result.Mended, "record", "records"))
	}
	if result.Retracted > 0 {
		a.printf("%s %s that an earlier version made of what states no fact.\n", archived, count(result.Retracted, "memory", "memories"))
	}
	if result.LeftOut > 0 {
		a.printf("Left out %s: deleted, not to be remembered, or by another author.\n", count(result.LeftOut, "record", "records"))
	}
	if names := result.IgnoredFiles; result.Ignored > 0 {
		a.printf("Passed over %s with no memory to read, such as %s.\n", count(result.Ignored, "file", "files"), strings.Join(names[:min(len(names), 3)], ", "))
	}
	for _, notice := range result.Notices {
		a.printf("Note: %s\n", notice)
	}
	if result.Skipped > 0 {
		a.printf("Skipped:\n")
	}
	for _, p := range result.Problems {
		a.printf("  %s: %s\n", strings.TrimSuffix(fmt.Sprintf("%s:%d", p.File, p.Line), ":0"), p.Reason)
	}
	if more := result.Skipped - len(result.Problems); more > 0 {
		a.printf("  and %d more\n", more)
	}
}

func (a *app) printImport(s export.Summary, result api.Imported) {
	heading, added := "Imported", "added"
	if result.DryRun {
		heading, added = "A dry run, which stored nothing,", "to add"
	}
	a.printf("%s for user %s:\n", heading, s.User)
	a.printField("from", strings.Join(result.Formats, ", "))
	for i, row := range []struct {
		name string
		export.Tally
	}{{"memories", s.Memories}, {"entities", s.Entities}, {"links", s.Links}, {"relations", s.Relations}, {"turns", s.Turns}} {
		if row.Added+row.Present > 0 || i == 0 && s.Turns == (export.Tally{}) {
			a.printField(row.name, fmt.Sprintf("%d %s, %d already there", row.Added, added, row.Present))
		}
	}
	if s.Redacted > 0 {
		a.printField("secrets", "redacted from "+count(s.Redacted, "record", "records"))
	}
	if s.Proposals > 0 {
		a.printField("inbox", count(s.Proposals, "proposal waits", "proposals wait")+" for your yes: hyphel inbox")
	}
	if s.ID != "" && s.User == "me" {
		a.printField("to undo", "hyphel imports undo "+s.ID)
	} else if s.ID != "" {
		a.printField("to undo", fmt.Sprintf("hyphel imports undo %s --user %q", s.ID, s.User))
	}
}

func (a *app) printSamples(samples []intake.Sample) {
	if len(samples) > 0 {
		a.printf("A sample, as it would be stored:\n")
	}
	for _, s := range samples {
		facts := []string{aboutWhom(s), "for user " + s.User}
		if s.Project != "" {
			facts = append(facts, "in project "+s.Project)
		}
		if s.IsArchived {
			facts = append(facts, "archived")
		}
		a.printf("  %s\n    %s · %s:%d\n", strings.Join(strings.Fields(s.Text), " "), strings.Join(facts, " · "), s.File, s.Line)
	}
}

func aboutWhom(s intake.Sample) string {
	switch {
	case s.Speaker != "":
		return "a turn, said by " + s.Speaker
	case s.AboutUser:
		return "about the user"
	case len(s.About) > 0:
		return "about " + strings.Join(s.About, ", ")
	}
	return "about nobody by name"
}
