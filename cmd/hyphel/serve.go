package main

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/internal/daemon"
)

// stopWait is how long running requests get to finish when the server stops.
const stopWait = 10 * time.Second

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Run the server in the foreground", Args: cobra.NoArgs}
	background := cmd.Flags().Bool("background", false, "")
	_ = cmd.Flags().MarkHidden("background")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), *background) }
	return cmd
}

func (a *app) serve(ctx context.Context, background bool) (err error) {
	if err := checkExposure(a.config); err != nil {
		return err
	}
	tuneRuntime()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	claim, err := a.dir().Claim(ctx, background)
	if err != nil {
		return err
	}
	defer claim.Release()
	listeners, err := listen(a.config, background)
	if err != nil {
		return err
	}
	for _, listener := range listeners {
		defer listener.Close()
	}

	log, c := slog.New(slog.NewTextHandler(os.Stderr, nil)), a.config
	var audit *slog.Logger
	if c.LogFormat == "json" {
		log = slog.New(slog.NewJSONHandler(os.Stderr, nil))
		audit = log
	}
	server, err := api.Open(api.Options{
		Data: c.Data, Timezone: c.Timezone, Models: c.Models, Offline: c.Offline, Stop: stop, Log: log, Audit: audit,
		Store: c.Store, IndexBytes: int64(c.IndexMB) << 20, Hosts: c.Hosts(), Reranker: c.RerankModel, RerankTimeout: c.RerankTimeout,
		Embedding: api.Endpoint{URL: c.EmbedURL, Model: c.EmbedModel, Key: c.EmbedKey},
		LLM:       api.Endpoint{URL: c.LLMURL, Model: c.LLMModel, Key: c.LLMKey}, LLMTimeout: c.LLMTimeout,
	})
	if err != nil {
		return err
	}
	web := &http.Server{Handler: server, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelWarn)}
	var workers sync.WaitGroup
	defer func() {
		stop() // and a second interrupt now ends the process at once
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopWait)
		defer cancel()
		if web.Shutdown(grace) != nil {
			_ = web.Close()
		}
		workers.Wait()
		err = errors.Join(err, server.Close())
	}()
	for _, listener := range listeners {
		workers.Go(func() {
			defer stop()
			if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
				log.Error("serving failed", "error", err)
			}
		})
	}
	notice := daemon.Notice{URL: "http://" + listeners[len(listeners)-1].Addr().String(), PID: os.Getpid(), Instance: server.Instance(), Background: background}
	if err := claim.Announce(notice); err != nil {
		return err
	}
	if background {
		a.awaitIdle(ctx, server)
		return nil
	}
	if len(listeners) > 1 || audit != nil {
		// Its output is a log, which must not hold the token.
		log.Info("serving", "addr", listeners[0].Addr().String(), "tls", c.TLSCert != "", "version", api.Version())
		<-ctx.Done()
		log.Info("stopping")
		return nil
	}
	announcement := struct {
		daemon.Notice
		Link string `json:"link"`
	}{notice, api.PanelLink(notice.URL, server.Token())}
	if err := a.say(announcement, "Hyphel is running. This link opens its panel and signs you in, so keep it to yourself:\n\n  %s\n\n"+
		"Its data and token are in %s. Stop it with Ctrl+C.", announcement.Link, c.Data); err != nil {
		return err
	}
	showModel(ctx, server)
	<-ctx.Done()
	return nil
}

// awaitIdle also returns when the data directory is removed, since nobody could
// find the server to stop it.
func (a *app) awaitIdle(ctx context.Context, server *api.Server) {
	for !server.Idle(ctx, max(a.config.Idle, time.Second)) {
		if _, err := os.Stat(a.config.Data); err != nil {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(min(max(a.config.Idle/4, 100*time.Millisecond), 5*time.Second)):
		}
	}
}

// tuneRuntime suits Go to a server whose heap is mostly indexes, unless the owner has chosen.
func tuneRuntime() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(30)
	}
	// With a spare thread, a request is noticed at once while all processors embed.
	if os.Getenv("GOMAXPROCS") == "" && runtime.GOMAXPROCS(0) == runtime.NumCPU() {
		runtime.GOMAXPROCS(runtime.NumCPU() + 1)
	}
}
