package api

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/gin-gonic/gin"

	"github.com/hyphel-memory/hyphel/api/audit"
	"github.com/hyphel-memory/hyphel/api/proxy"
	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// proxyAgent is the agent of a proxied request whose token and headers name none.
const proxyAgent = "proxy"

func (s *Server) proxyRoutes(router *gin.Engine) {
	route := func(method, path string, serve func(http.ResponseWriter, *http.Request, settings.Caller) error) {
		router.Handle(method, path, func(c *gin.Context) {
			who, r, done, err := s.auth.Identify(c.Request)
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
		rest.WriteJSON(w, http.StatusOK, rest.Object{"object": "list", "data": []rest.Object{{"id": s.options.LLM.Model, "object": "model", "created": 0, "owned_by": "hyphel"}}})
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
		err = s.limits.Take(who, f)
	}
	if err != nil {
		return err
	}
	r = r.WithContext(audit.WithActor(r.Context(), "proxy", who, f))
	s.comparer.CatchUp(r.Context(), f.User)
	o := s.options
	p := proxy.Proxy{Model: o.llm(), Blocks: s.blocks, Logger: s.logger, Uses: s.uses, Log: o.Log}
	return p.Complete(r.Context(), w, f, header(proxy.ConversationHeader), req)
}

func readCompletion(w http.ResponseWriter, r *http.Request) (proxy.Request, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, rest.MaxBody))
	if errors.As(err, new(*http.MaxBytesError)) {
		return proxy.Request{}, graph.Errorf(graph.ErrTooLarge, "body: is over the limit of %d MiB; send less of the history, or smaller pictures", rest.MaxBody>>20)
	} else if err != nil {
		return proxy.Request{}, graph.Invalid("body: could not be read to its end")
	}
	if err := rest.CheckShape(body); err != nil {
		return proxy.Request{}, err
	}
	return proxy.Parse(body)
}
