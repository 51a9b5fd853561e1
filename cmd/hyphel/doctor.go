package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/api"
	"github.com/hyphel-memory/hyphel/graph/badgerstore"
	"github.com/hyphel-memory/hyphel/internal/connect"
	"github.com/hyphel-memory/hyphel/internal/embedder"
	"github.com/hyphel-memory/hyphel/internal/llm"
)

// A finding is what the doctor saw of one thing. It is a problem if it has a fix.
type finding struct {
	Subject string `json:"subject"`
	State   string `json:"state"`
	Fix     string `json:"fix,omitempty"`
}

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Check the set-up, and say how to fix what is wrong", Args: cobra.NoArgs,
		Long: "Check the data directory, free space, models, LLM endpoint and connected assistants. It sends the LLM one word, and\n" +
			"changes nothing. The exit status is 1 if something needs fixing. For the store's contents, see check.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			findings := append(a.examineServer(cmd.Context()), a.examineLLM(cmd.Context()))
			findings = append(append([]finding{a.examineData()}, findings...), a.examineClients()...)
			problems := 0
			for _, f := range findings {
				if f.Fix != "" {
					problems++
					f.State += "\n             Fix: " + f.Fix
				}
				if !a.json {
					a.printf("%-3s %-8s %s\n", map[bool]string{true: "ok", false: "!!"}[f.Fix == ""], f.Subject, f.State)
				}
			}
			if a.json {
				if err := a.printJSON(fields{"findings": findings}); err != nil {
					return err
				}
			}
			if problems > 0 {
				return fmt.Errorf("%s fixing", count(problems, "thing needs", "things need"))
			}
			return nil
		},
	}
}

func (a *app) examineData() finding {
	dir := a.config.Data
	probe, err := os.CreateTemp(dir, ".doctor-")
	if err != nil {
		return finding{"data", err.Error(), "make " + dir + " a folder that you can write to, or name another with --data"}
	}
	_ = errors.Join(probe.Close(), os.Remove(probe.Name())) // an empty file harms nothing
	for _, private := range [][2]string{{dir, "700"}, {filepath.Join(dir, "token"), "600"}} {
		if info, err := os.Stat(private[0]); err == nil && info.Mode().Perm()&0o077 != 0 && runtime.GOOS != "windows" {
			return finding{"data", "other users of this machine can read " + private[0], "chmod " + private[1] + " " + private[0]}
		}
	}
	return finding{Subject: "data", State: dir}
}

func (a *app) examineServer(ctx context.Context) []finding {
	s, err := call[api.Status](ctx, a, http.MethodGet, "/v1/status", nil)
	for end := time.Now().Add(10 * time.Second); err == nil && (s.Embedder.State == embedder.Loading || (s.Reranker.State == embedder.Loading || s.Reader.State == embedder.Loading || s.Judge.State == embedder.Loading) && s.Embedder.State != embedder.Downloading) && time.Now().Before(end); {
		time.Sleep(100 * time.Millisecond)
		s, err = call[api.Status](ctx, a, http.MethodGet, "/v1/status", nil)
	}
	if err != nil {
		return []finding{{"server", err.Error(), "run hyphel serve, which says why it cannot start"}, a.examineSpace(0)}
	}
	server := finding{Subject: "server", State: "Hyphel " + s.Version + " on " + s.Store}
	switch {
	case s.Version != api.Version():
		server.State, server.Fix = server.State+", and this command is "+api.Version(), "hyphel stop, so that the next command starts this version"
	case s.PurgeError != "":
		server.State, server.Fix = "deleted text is still on disk: "+s.PurgeError, "mend that, and run hyphel purge"
	case s.FailedJobs > 0:
		server.State, server.Fix = count(s.FailedJobs, "job has", "jobs have")+" failed", "hyphel jobs says why, and hyphel jobs retry ID runs one again"
	}
	if s.Store != "badger" {
		s.DiskBytes = 0
	}
	return []finding{
		server, a.examineSpace(s.DiskBytes), a.examineModel("model", s.Embedder, a.config.EmbedURL),
		a.examineModel("reader", s.Reader, ""), a.examineModel("judge", s.Judge, ""), a.examineModel("reranker", s.Reranker, ""),
	}
}

// examineSpace wants twice the reserve at which writes are refused.
func (a *app) examineSpace(store int64) finding {
	free, err := badgerstore.FreeBytes(a.config.Data)
	f := finding{Subject: "space", State: fmt.Sprintf("%.1f GB free", float64(free)/1e9)}
	if need := store + 512<<20; err != nil {
		f.State = "unknown: " + err.Error()
	} else if free < need {
		f.Fix = fmt.Sprintf("free %d MB more; a purge needs room for a copy of the store", (need-free)/1e6+1)
	}
	return f
}

func (a *app) examineModel(subject string, s api.EmbedderStatus, url string) finding {
	f := finding{Subject: subject, State: modelInWords(s)}
	switch {
	case s.Model == embedder.None:
		f.State = "turned off"
	case s.Error == "":
	case url != "":
		f.Fix = "check --embed-url, --embed-model and HYPHEL_EMBED_KEY, and then run hyphel stop"
	case a.config.Models != "":
		f.Fix = "put a whole copy of it in " + a.config.Models + ", or leave --models out, and then run hyphel stop"
	case a.config.Offline:
		f.Fix = "run hyphel stop, and then Hyphel once without --offline"
	default:
		f.Fix = "let this machine reach huggingface.co, or set HF_ENDPOINT to a mirror, or copy the model here and name it with --models"
	}
	return f
}

func (a *app) examineLLM(ctx context.Context) finding {
	c := a.config
	if c.LLMURL == "" {
		return finding{Subject: "llm", State: "none, and none is needed"}
	}
	ctx, cancel := context.WithTimeout(ctx, c.LLMTimeout)
	defer cancel()
	model, hello := llm.Client{URL: c.LLMURL, Model: c.LLMModel, Key: c.LLMKey}, []llm.Message{{Role: "user", Content: "Hello"}}
	if _, err := model.Chat(ctx, llm.Request{Messages: hello, MaxTokens: 16}, nil); err != nil {
		return finding{"llm", err.Error(), "check that it is running, and --llm-url (which mostly ends in /v1), --llm-model and HYPHEL_LLM_KEY"}
	}
	return finding{Subject: "llm", State: c.LLMModel + " answers"}
}

func (a *app) examineClients() (findings []finding) {
	command, err := a.commandLine()
	for _, client := range connect.Clients() {
		present, removeErr := connect.Plan(client, command, true)
		lacking, addErr := connect.Plan(client, command, false)
		switch err := cmp.Or(err, removeErr, addErr); {
		case err != nil:
			findings = append(findings, finding{"client", client + ": " + err.Error(), "mend that file, and run hyphel connect " + client})
		case len(present) > 0 && len(lacking) > 0:
			findings = append(findings, finding{"client", client + " runs another Hyphel, or this one with other flags", "unless that is meant, hyphel connect " + client})
		case len(present) > 0:
			findings = append(findings, finding{Subject: "client", State: client + " is connected"})
		}
	}
	if len(findings) == 0 {
		return []finding{{Subject: "client", State: "none is connected; see: hyphel connect --help"}}
	}
	return findings
}
