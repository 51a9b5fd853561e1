package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/signal"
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
	if host, _, err := net.SplitHostPort(a.config.Addr); err != nil || !api.IsLoopback(host) {
		return misuse("--addr: must be a loopback address with a port, such as 127.0.0.1:7450")
	}
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	claim, err := a.dir().Claim(ctx, background)
	if err != nil {
		return err
	}
	defer claim.Release()
	listener, err := listen(a.config.Addr, background)
	if err != nil {
		return err
	}
	defer listener.Close()

	log, c := slog.New(slog.NewTextHandler(os.Stderr, nil)), a.config
	server, err := api.Open(api.Options{
		Data: c.Data, Timezone: c.Timezone, Models: c.Models, Offline: c.Offline, Stop: stop, Log: log,
		Embedding: api.Endpoint{URL: c.EmbedURL, Model: c.EmbedModel, Key: c.EmbedKey},
		LLM:       api.Endpoint{URL: c.LLMURL, Model: c.LLMModel, Key: c.LLMKey}, LLMTimeout: c.LLMTimeout,
	})
	if err != nil {
		return err
	}
	web := &http.Server{Handler: server, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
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
	workers.Go(func() {
		defer stop()
		if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			log.Error("serving failed", "error", err)
		}
	})
	notice := daemon.Notice{URL: "http://" + listener.Addr().String(), PID: os.Getpid(), Instance: server.Instance(), Background: background}
	if err := claim.Announce(notice); err != nil {
		return err
	}
	if background {
		a.awaitIdle(ctx, server)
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

// listen takes any free port for a background server, whose clients look it up.
func listen(addr string, background bool) (net.Listener, error) {
	listener, err := net.Listen("tcp", addr)
	if host, _, _ := net.SplitHostPort(addr); err != nil && background {
		listener, err = net.Listen("tcp", net.JoinHostPort(host, "0"))
	}
	if err != nil {
		return nil, fmt.Errorf("%w; choose another port with --addr", err)
	}
	return listener, nil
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
