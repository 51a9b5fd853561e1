package api

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
	"github.com/hyphel-memory/hyphel/web"
)

// contentPolicy lets the panel load, run and reach nothing but this server.
const contentPolicy = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; require-trusted-types-for 'script'"

func (s *Server) panelRoutes(router *gin.Engine) {
	serve := func(c *gin.Context) {
		name := cmp.Or(c.Param("file"), "index.html")
		if _, err := fs.Stat(web.Files(), name); err != nil {
			s.fail(c.Writer, "", graph.Errorf(graph.ErrNotFound, "the panel has no such file"))
			return
		}
		c.Header("Content-Security-Policy", contentPolicy)
		c.Header("Referrer-Policy", "no-referrer")
		http.ServeFileFS(c.Writer, c.Request, web.Files(), name)
	}
	router.GET("/", serve)
	router.GET("/assets/:file", serve)
	router.POST("/sign-in", s.signIn)
}

func (s *Server) panelOperations() []*operation {
	return []*operation{
		define("getGraph", "POST /v1/graph", "Map the neighbourhood of some entities and memories, as of any time.", s.index.Map).allow(reader),
		define("getOverview", "GET /v1/overview", "Describe how a user's memory has grown, and how it is tagged.", s.index.Overview).atOnce().allow(reader),
		define("listLinks", "GET /v1/links", "List links with their two memories, newest first.", s.index.Links).allow(reader),
		define("issueTicket", "POST /v1/tickets", "Make a ticket that signs a browser in as the owner, once, within a minute.", s.issueTicket).atOnce().allow(owner).serverWide(),
	}
}

// PanelLink returns the address that signs the owner in. The token is in the
// fragment, which a browser sends to no server.
func PanelLink(url, token string) string { return url + "/#token=" + token }

// tickets stand in for the token on a browser's command line, which every user of
// a machine can read.
type tickets struct {
	mu      sync.Mutex
	expires map[string]time.Time // by digest
}

type ticket struct {
	Ticket string `json:"ticket" jsonschema_description:"For the address /#ticket=TICKET."`
}

func (s *Server) issueTicket(_ context.Context, f settings.Frame, _ none) (ticket, error) {
	s.tickets.mu.Lock()
	defer s.tickets.mu.Unlock()
	if s.tickets.expires == nil {
		s.tickets.expires = map[string]time.Time{}
	}
	maps.DeleteFunc(s.tickets.expires, func(_ string, end time.Time) bool { return end.Before(f.Clock) })
	t := ticket{rand.Text()}
	s.tickets.expires[graph.Digest(t.Ticket)] = f.Clock.Add(time.Minute)
	return t, nil
}

func (s *Server) signIn(c *gin.Context) {
	var t ticket
	_ = json.NewDecoder(io.LimitReader(c.Request.Body, 1<<10)).Decode(&t) // it is then no ticket
	s.tickets.mu.Lock()
	end := s.tickets.expires[graph.Digest(t.Ticket)]
	delete(s.tickets.expires, graph.Digest(t.Ticket))
	s.tickets.mu.Unlock()
	if end.Before(s.options.Clock()) {
		s.fail(c.Writer, "", graph.Errorf(errUnauthorized, "this link has been used or has expired; for another, run: hyphel open"))
		return
	}
	answer(c.Writer, http.StatusOK, object{"token": s.token})
}
