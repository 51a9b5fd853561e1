package main

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/internal/discover"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/interview"
	"github.com/hyphel-memory/hyphel/settings"
)

func (a *app) bootstrapCommand() *cobra.Command {
	var chatOnly, discoverOnly, reset, yes bool
	cmd := &cobra.Command{
		Use: "bootstrap", Short: "Get started: five questions, and a look at this machine", Args: cobra.NoArgs,
		Long: "Ask five questions. Then, if you agree, look at this machine, show what was found, and store what you approve.\n" +
			"Running it again never overwrites a memory that you have edited.",
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			switch ctx := cmd.Context(); {
			case reset:
				return a.resetDiscoveries(ctx, yes)
			case yes || a.json:
				return misuse("--yes and --json go with --reset; the rest asks for your consent")
			case !discoverOnly:
				err = a.interview(ctx, interview.Quick)
			}
			if err != nil || chatOnly {
				return err
			}
			return a.discover(cmd.Context())
		},
	}
	cmd.Flags().BoolVar(&chatOnly, "chat-only", false, "only the questions")
	cmd.Flags().BoolVar(&discoverOnly, "discover", false, "only the look at this machine")
	cmd.Flags().BoolVar(&reset, "reset", false, "delete the discoveries that you have not edited")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "with --reset: do not ask")
	cmd.MarkFlagsMutuallyExclusive("chat-only", "discover", "reset")
	return cmd
}

// look returns what the user lets it find.
func (a *app) look(ctx context.Context) (findings []discover.Finding) {
	home, _ := os.UserHomeDir() // without one, no browser is found
	if !a.confirm("May I look at your git identity, developer tools, editor, shell and time zone? Nothing is stored until you approve it.") {
		return nil
	}
	findings = discover.Machine(ctx, settings.MachineZone())
	for folder := range strings.SplitSeq(a.ask("Which folders hold your repositories? I read only the names of files. (Separate them with commas; empty for none.)"), ",") {
		if folder = strings.Trim(folder, `"' `); folder == "" {
			continue
		}
		if rest, ok := strings.CutPrefix(folder, "~"); ok {
			folder = filepath.Join(home, rest)
		}
		repositories, err := discover.Repositories(folder)
		if findings = append(findings, repositories...); err != nil {
			warn("%v", err)
		}
	}
	if a.confirm("Separately: may I read your browser's history, for the domains that you visit most? They are marked sensitive.") {
		domains, err := discover.Browser(ctx, home)
		if findings = append(findings, domains...); err != nil {
			warn("%v", err)
		} else if len(domains) == 0 {
			warn("No browser history was found.")
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(findings, func(f discover.Finding) bool {
		unwanted := seen[f.Key] || screen.Check(f) != nil
		seen[f.Key] = true
		return unwanted
	})
}

func (a *app) discover(ctx context.Context) error {
	findings := a.look(ctx)
	submit := func(findings []discover.Finding, dryRun bool) ([]interview.Fate, error) {
		answer, err := call[struct{ Fates []interview.Fate }](ctx, a, http.MethodPost, "/v1/discoveries",
			fields{"discoveries": append([]discover.Finding{}, findings...), "dry_run": dryRun})
		return answer.Fates, err
	}
	fates, err := submit(findings, true)
	var fresh []discover.Finding
	for i, fate := range fates {
		switch f := findings[i]; fate {
		case interview.Known:
			a.printf("     %s (already known)\n", f.Content)
		case interview.Edited:
			a.printf("     %s (you edited that memory, so it stays as it is)\n", f.Content)
		default:
			fresh = append(fresh, f)
			a.printf("%3d. %s%s\n", len(fresh), f.Content, map[bool]string{true: " (sensitive)"}[f.Sensitive])
		}
	}
	if err == nil && len(fresh) > 0 {
		if fresh = a.approve(fresh); len(fresh) > 0 {
			_, err = submit(fresh, false)
		}
	}
	if err == nil {
		a.printf("Stored %s. Next: hyphel chat\n", count(len(fresh), "discovery", "discoveries"))
	}
	return err
}

// approve asks until the answer is clear. No answer approves nothing.
func (a *app) approve(findings []discover.Finding) []discover.Finding {
	for {
		switch answer := strings.ToLower(a.ask("Store which? (all, none, or numbers such as 1 3 5-7)")); answer {
		case "all", "a", "yes", "y":
			return findings
		case "", "none", "no", "n":
			return nil
		default:
			if chosen, ok := byNumbers(findings, answer); ok {
				return chosen
			}
			warn("The numbers go from 1 to %d.", len(findings))
		}
	}
}

// byNumbers picks items by numbers and ranges, which count from 1.
func byNumbers[T any](items []T, numbers string) (chosen []T, ok bool) {
	wanted := map[int]bool{}
	for word := range strings.FieldsSeq(strings.ReplaceAll(numbers, ",", " ")) {
		first, last, isRange := strings.Cut(word, "-")
		if !isRange {
			last = first
		}
		from, _ := strconv.Atoi(first) // 0 is out of range too
		to, _ := strconv.Atoi(last)
		if from < 1 || to < from || to > len(items) {
			return nil, false
		}
		for n := from; n <= to; n++ {
			wanted[n] = true
		}
	}
	for i, item := range items {
		if wanted[i+1] {
			chosen = append(chosen, item)
		}
	}
	return chosen, len(chosen) > 0
}

func (a *app) resetDiscoveries(ctx context.Context, yes bool) error {
	type counts struct{ Deleted, Kept int }
	found, err := call[counts](ctx, a, http.MethodDelete, "/v1/discoveries", fields{"dry_run": true})
	if err != nil {
		return err
	}
	if found.Deleted > 0 && !yes && !a.confirm(fmt.Sprintf("Delete %s for good?", count(found.Deleted, "unedited discovery", "unedited discoveries"))) {
		return errNotConfirmed
	}
	return report(ctx, a, http.MethodDelete, "/v1/discoveries", nil, func(c counts) {
		a.printf("Deleted %s, and kept %d that you edited.\n", count(c.Deleted, "discovery", "discoveries"), c.Kept)
	})
}
