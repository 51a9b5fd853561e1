package main

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (a *app) listCommand() *cobra.Command {
	f := a.form(&cobra.Command{Use: "list", Aliases: []string{"ls"}, Short: "List memories, newest first", Args: cobra.NoArgs})
	f.filters()
	f.paging()
	f.word("sort", browse.Sort("").Values())
	f.word("order", []string{"asc", "desc"})
	return f.run(func(ctx context.Context, given fields, _ []string) error {
		return report(ctx, a, http.MethodGet, "/v1/memories", a.everywhere(given), a.printMemories)
	})
}
