package main

import (
	"context"
	"fmt"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/config"
	"github.com/hyphel-memory/hyphel/internal/hub"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (a *app) embedderCommand() *cobra.Command {
	return &cobra.Command{
		Use: "embedder english|multilingual", Short: "Choose the model that searches by meaning", ValidArgs: []string{"english", "multilingual"}, Args: cobra.ExactArgs(1),
		Long: "Write the choice to hyphel.yaml, and stop the server. At its next start it fetches the model if need be, and embeds every text again.",
		RunE: func(cmd *cobra.Command, args []string) error {
			model := map[string]string{"english": hub.DefaultEmbedder, "multilingual": hub.MultilingualEmbedder}[args[0]]
			switch variable := config.Variable("embed-model"); {
			case model == "":
				return misuse("the embedder must be english or multilingual; for another, set embed_model in hyphel.yaml")
			case os.Getenv(variable) != "":
				return fmt.Errorf("%s is set, and goes before hyphel.yaml; unset it, or set it to %s", variable, model)
			case a.config.EmbedURL != "":
				return fmt.Errorf("texts are embedded by %s; take embed_url away first", a.config.EmbedURL)
			}
			if err := a.config.Save("embed_model", model); err != nil {
				return err
			}
			if _, err := a.dir().Stop(cmd.Context()); err != nil {
				return err
			}
			return a.say(fields{"model": model}, "The embedder is now %s. The next command starts the server with it, and hyphel status shows how far it is.", model)
		},
	}
}

// languageOffer returns the offer of the multilingual embedder, or nothing if there is no call for it.
func (a *app) languageOffer(ctx context.Context, s api.Status) string {
	if s.Embedder.Model != hub.DefaultEmbedder {
		return ""
	}
	found, err := call[browse.Languages](ctx, a, http.MethodGet, "/v1/languages", nil)
	if err != nil || !found.Much { // as for a token that is not the owner's
		return ""
	}
	return fmt.Sprintf("%d of the newest %d texts are not English; to search them by meaning too (480 MB): hyphel embedder multilingual", found.Other, found.Sampled)
}
