package api

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/hyphel-memory/hyphel/api/proxy"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/llm"
	"github.com/hyphel-memory/hyphel/settings"
)

// proxyAgent is the agent of a proxied request whose token and headers name none.
const proxyAgent = "proxy"

func (s *Server) proxyRoutes(router *gin.Engine) {
	route := func(method, path string, serve func(http.ResponseWriter, *http.Request, settings.Caller) error) {
		router.Handle(method, path, func(c *gin.Context) {
			who, r, done, err := s.identify(c.Request)
			defer done()
			if err == nil && s.options.LLM.URL == "" {
				err = graph.Errorf(graph.ErrNotFound, "no model is configured; start Hyphel with --llm-url and --llm-model")
			}
			if err == nil {
				// Any program may be at the other end, so even the owner's token acts as an agent.
				err = serve(c.Writer, r, who.Lowered(agent))
			}
			if err != nil {
				s.fail(c.Writer, path, err)
			}
		})
	}
	route(http.MethodPost, "/openai/v1/chat/completions", s.serveCompletion)
	route(http.MethodGet, "/openai/v1/models", func(w http.ResponseWriter, _ *http.Request, _ settings.Caller) error {
		answer(w, http.StatusOK, object{"object": "list", "data": []object{{"id": s.options.LLM.Model, "object": "model", "created": 0, "owned_by": "hyphel"}}})
		return nil
	})
}

func (s *Server) serveCompletion(w http.ResponseWriter, r *http.Request, who settings.Caller) error {
	// Many clients send only ASCII in a header, so it may be percent-encoded.
	header := func(name string) string {
		decoded, _ := url.PathUnescape(r.Header.Get(name))
		return strings.ToValidUTF8(cmp.Or(decoded, r.Header.Get(name)), "\ufffd")
	}
	req, err := readCompletion(w, r)
	if err != nil {
		return err
	}
	user := header("Hyphel-User")
	if user == "" && who.User == settings.AnyUser {
		if user, err = req.EndUser(); err != nil {
			return err
		}
	}
	f, err := s.settings.FrameFor(r.Context(), who, settings.Call{
		Scope:    graph.Scope{User: user, Project: header("Hyphel-Project"), Agent: cmp.Or(header("Hyphel-Agent"), proxyAgent)},
		Timezone: header("Hyphel-Timezone"),
	})
	if err == nil {
		err = s.limits.take(who, f)
	}
	if err != nil {
		return err
	}
	r = r.WithContext(acting(r.Context(), "proxy", who, f))
	s.learner.Settle(r.Context(), f.User)
	o := s.options
	p := proxy.Proxy{Model: llm.Client{URL: o.LLM.URL, Model: o.LLM.Model, Key: o.LLM.Key, Timeout: o.LLMTimeout}, Index: s.index, Learner: s.learner, Log: o.Log}
	return p.Complete(r.Context(), w, f, header(proxy.ConversationHeader), req)
}

func readCompletion(w http.ResponseWriter, r *http.Request) (proxy.Request, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
	if errors.As(err, new(*http.MaxBytesError)) {
		return proxy.Request{}, graph.Errorf(graph.ErrTooLarge, "body: is over the limit of %d MiB; send less of the history, or smaller pictures", maxBody>>20)
	} else if err != nil {
		return proxy.Request{}, invalid("body: could not be read to its end")
	}
	if err := checkShape(body); err != nil {
		return proxy.Request{}, err
	}
	return proxy.Parse(body)
}
