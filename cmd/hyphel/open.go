package main

import (
	"cmp"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
)

func (a *app) openCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "open", Short: "Open the panel in your browser, signed in", Args: cobra.NoArgs,
		Long: "Open the panel in your browser, signed in, and print its link. BROWSER names another program to open it with.",
	}
	printOnly := cmd.Flags().Bool("print", false, "only print the link")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		issued, err := call[struct{ Ticket string }](cmd.Context(), a, http.MethodPost, "/v1/tickets", nil)
		if err != nil {
			return err
		}
		url, urlErr := a.server.URL(cmd.Context())
		token, err := os.ReadFile(filepath.Join(a.config.Data, "token"))
		if err := cmp.Or(urlErr, err); err != nil {
			return err
		}
		if !*printOnly {
			if err := browser(url + "/#ticket=" + issued.Ticket).Start(); err != nil {
				warn("No browser could be started (%v). Open this link:", err)
			}
		}
		link := api.PanelLink(url, strings.TrimSpace(string(token)))
		return a.say(fields{"link": link}, "%s", link)
	}
	return cmd
}

// browser is not tied to a context, since it outlives this process.
func browser(link string) *exec.Cmd {
	switch chosen := os.Getenv("BROWSER"); {
	case chosen != "":
		return exec.Command(chosen, link)
	case runtime.GOOS == "darwin":
		return exec.Command("open", link)
	case runtime.GOOS == "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", link)
	}
	return exec.Command("xdg-open", link)
}
