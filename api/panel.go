package api

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"net/http"

	"github.com/gin-gonic/gin"

	"github.com/hyphel-memory/hyphel/api/rest"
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

func (s *Server) panelOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("getLanguages", "GET /v1/languages", "Count the newest texts that are not English.", s.explorer.Languages).Allow(owner),
		rest.Define("getGraph", "POST /v1/graph", "Map the neighbourhood of some entities and memories, as of any time.", s.explorer.Map).Allow(readOnly),
		rest.Define("getOverview", "GET /v1/overview", "Describe how a user's memory has grown, and how it is tagged.", s.browser.Overview).AtOnce().Allow(readOnly),
		rest.Define("listLinks", "GET /v1/links", "List links with their two memories, newest first.", s.browser.Links).Allow(readOnly),
		rest.Define("issueTicket", "POST /v1/tickets", "Make a ticket that signs a browser in as the owner, once, within a minute.", s.newTicket).AtOnce().Allow(owner).ServerWide(),
	}
}

// PanelLink returns the address that signs the owner in. The token is in the
// fragment, which a browser sends to no server.
func PanelLink(url, token string) string { return url + "/#token=" + token }

type ticket struct {
	Ticket string `json:"ticket" jsonschema_description:"For the address /#ticket=TICKET."`
}

func (s *Server) newTicket(_ context.Context, f settings.Frame, _ none) (ticket, error) {
	return ticket{s.auth.IssueTicket(f.Clock)}, nil
}

func (s *Server) signIn(c *gin.Context) {
	var t ticket
	_ = json.NewDecoder(io.LimitReader(c.Request.Body, 1<<10)).Decode(&t) // a malformed body leaves the ticket empty, which Redeem refuses
	if err := s.auth.Redeem(t.Ticket, s.options.Clock()); err != nil {
		s.fail(c.Writer, "", err)
		return
	}
	rest.WriteJSON(c.Writer, http.StatusOK, rest.Object{"token": s.Token()})
}
