package main

import (
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/config"
	"github.com/hyphel-memory/hyphel/internal/demo"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/hub"
)

func (a *app) demoCommand() *cobra.Command {
	return &cobra.Command{
		Use: "demo", Short: "Serve a throwaway store with a small invented life in it", Args: cobra.NoArgs,
		Long: "Serve a throwaway store with a small invented life in it, to try the panel on. It takes a free port,\n" +
			"leaves your own data alone, and is deleted when it stops.",
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			if a.config.Data, err = os.MkdirTemp("", "hyphel-demo-"); err != nil {
				return err
			}
			defer os.RemoveAll(a.config.Data)
			a.config.Store, a.config.TLSCert, a.config.TLSKey, a.config.LogFormat = "", "", "", "text"
			if !cmd.Flags().Changed("addr") && os.Getenv(config.Variable("addr")) == "" {
				a.config.Addr = "127.0.0.1:0"
			}
			models := hub.Options{Dir: a.config.Models, Offline: a.config.Offline}
			for _, model := range []string{hub.DefaultEmbedder, hub.Judge} {
				if _, found := hub.Find(model, models); !found && !models.Offline && models.Dir == "" {
					warn("Fetching the model %s, once.", model)
					if _, err := hub.Fetch(ctx, model, models); err != nil {
						warn("The demo shows less without it: %s", err)
					}
				}
			}
			// With the reader's and the judge's models and no other, so that it is filled quickly.
			var clock demo.Clock
			server, err := api.Open(api.Options{
				Data: a.config.Data, Timezone: a.config.Timezone, Clock: clock.Now,
				Models: a.config.Models, Offline: true, Embedding: api.Endpoint{Model: embedder.None}, Reranker: embedder.None,
			})
			if err != nil {
				return err
			}
			if err := errors.Join(demo.Fill(ctx, server, server.Token(), &clock), server.Close()); err != nil {
				return err
			}
			warn("This is a demo. Everyone in it is invented, and it is deleted when it stops.")
			return a.serve(ctx, false)
		},
	}
}
