package main

import (
	"context"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/embedder"
)

// showModel tells of the embedding model's download, until the model is ready or
// cannot be had.
func showModel(ctx context.Context, server *api.Server) {
	var bar *progressbar.ProgressBar
	for {
		switch s := server.Embedder(); {
		case s.State == embedder.Unavailable:
			warn("\nSearch by meaning is off until the embedding model can be had: %s", s.Error)
			return
		case s.State == embedder.Ready:
			if bar != nil {
				_ = bar.Finish()
				warn("The embedding model is ready.")
			}
			return
		case s.Total > 0 && bar == nil:
			warn("Fetching %s (%d MB), once. Hyphel already works without it.", s.Model, s.Total/1e6)
			bar = progressbar.NewOptions64(s.Total, progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowBytes(true),
				progressbar.OptionClearOnFinish(), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))))
		case s.Total > 0:
			bar.ChangeMax64(s.Total)
			_ = bar.Set64(s.Done)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(100 * time.Millisecond):
		}
	}
}
