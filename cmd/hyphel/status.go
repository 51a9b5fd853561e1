package main

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/embedder"
)

func (a *app) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "status", Short: "Show what is stored, and what the server is doing", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			url, err := a.server.URL(cmd.Context())
			if err != nil {
				return err
			}
			return report(cmd.Context(), a, http.MethodGet, "/v1/status", nil, func(s api.Status) {
				a.printStatus(s, url)
				a.printField("language", a.languageOffer(cmd.Context(), s))
			})
		},
	}
}

func (a *app) printStatus(s api.Status, url string) {
	a.printf("Hyphel %s at %s\n", s.Version, url)
	a.printField("data", fmt.Sprintf("%s (%.1f MB on disk)", map[bool]string{true: "PostgreSQL", false: a.config.Data}[s.Store == "postgres"], float64(s.DiskBytes)/1e6))
	a.printField("model", modelInWords(s.Embedder))
	a.printField("reader", modelInWords(s.Reader))
	a.printField("judge", modelInWords(s.Judge))
	a.printField("reranker", modelInWords(s.Reranker))
	a.printField("llm", cmp.Or(s.LLM, "none"))
	if s.Pending > 0 {
		a.printField("pending", count(s.Pending, "job", "jobs"))
	}
	if s.Uncompared > 0 && s.Judge.State != embedder.Ready {
		a.printField("waiting", count(s.Uncompared, "comparison", "comparisons")+", until the judge has its model")
	}
	if s.FailedJobs > 0 {
		a.printField("failed", count(s.FailedJobs, "job", "jobs")+"; see: hyphel jobs")
	}
	if s.PurgeDue {
		a.printField("purge", cmp.Or(s.PurgeError, "waiting to remove deleted text from the files"))
	}
	a.printf("User %s\n", s.User)
	if !s.MemoryEnabled {
		a.printField("memory", "off; to turn it on: hyphel settings memory_enabled=true")
	}
	a.printField("memories", fmt.Sprint(s.Memories))
	a.printField("lifecycle", tally(s.ByLifecycle))
	a.printField("layer", tally(s.ByLayer))
	a.printField("category", tally(s.ByCategory))
	a.printField("project", tally(s.ByProject))
	a.printField("graph", count(s.Entities, "entity", "entities")+", "+count(s.Links, "link", "links")+", "+count(s.Conflicts, "open conflict", "open conflicts"))
	a.printField("logged", count(s.Conversations, "conversation", "conversations")+", "+count(s.Turns, "turn", "turns"))
	if s.Proposals > 0 {
		a.printField("inbox", count(s.Proposals, "proposal", "proposals")+"; see: hyphel inbox")
	}
	if s.OldTurns > 0 {
		a.printField("not quoted", count(s.OldTurns, "turn", "turns")+" from an earlier version; to let assistants have them: hyphel settings quote_old_turns=true")
	}
	if s.Texts > 0 {
		a.printField("embedded", fmt.Sprintf("%d of %d texts (%d%%)", s.Embedded, s.Texts, 100*s.Embedded/s.Texts))
	}
}

func modelInWords(s api.EmbedderStatus) string {
	switch {
	case s.Error != "":
		return s.Model + ": " + s.Error
	case s.State == embedder.Downloading && s.Total > 0:
		return fmt.Sprintf("%s, downloading (%d%%)", s.Model, 100*s.Done/s.Total)
	}
	return s.Model + ", " + s.State
}

// byCount returns the names of some counts, highest first.
func byCount(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

func tally(counts map[string]int) string {
	names := byCount(counts)
	for i, name := range names {
		names[i] = fmt.Sprint(cmp.Or(name, "global"), " ", counts[name])
	}
	return strings.Join(names, ", ")
}
