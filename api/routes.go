package api

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/gin-gonic/gin"

	"github.com/hyphel-memory/hyphel/api/audit"
	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
)

// quietGin keeps gin from printing its routes to standard output.
var quietGin = sync.OnceFunc(func() { gin.SetMode(gin.ReleaseMode) })

func (s *Server) routes() http.Handler {
	quietGin()
	router := gin.New()
	router.RedirectTrailingSlash, router.HandleMethodNotAllowed = false, true
	// So that an id may hold an encoded slash. fieldsOf decodes it.
	router.UseEscapedPath, router.UnescapePathValues = true, false

	s.watchRoutes(router)
	operations, byRoute := s.operations(), map[string]*rest.Operation{}
	for _, op := range operations {
		byRoute[op.Method+" "+op.Path] = op
		router.Handle(op.Method, strings.NewReplacer("{", ":", "}", "").Replace(op.Path), func(c *gin.Context) {
			if err := s.handle(c, op); err != nil {
				s.fail(c.Writer, op.Path, err)
			}
		})
	}
	router.Any("/mcp", func(c *gin.Context) {
		if err := s.serveMCP(c.Writer, c.Request, byRoute); err != nil {
			s.fail(c.Writer, "/mcp", err)
		}
	})
	document := sync.OnceValue(func() any { return rest.OpenAPI(operations, Version()) })
	router.GET("/openapi.json", func(c *gin.Context) { rest.WriteJSON(c.Writer, http.StatusOK, document()) })
	s.proxyRoutes(router)
	s.panelRoutes(router)
	router.NoRoute(func(c *gin.Context) {
		s.fail(c.Writer, "", graph.Errorf(graph.ErrNotFound, "there is no such route; /openapi.json lists them"))
	})
	router.NoMethod(func(c *gin.Context) {
		s.fail(c.Writer, "", graph.Errorf(rest.ErrMethod, "this route takes %s", c.Writer.Header().Get("Allow")))
	})
	return s.guarded(router)
}

// guarded stands in front of every route.
func (s *Server) guarded(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		if err := s.auth.CheckSite(r); err != nil {
			s.fail(w, "", err)
			return
		}
		if !s.activity.begin() {
			s.fail(w, "", graph.ErrClosed)
			return
		}
		defer s.activity.end()
		ctx, cancel := context.WithCancel(r.Context())
		defer cancel()
		defer context.AfterFunc(s.life, cancel)()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

func (s *Server) handle(c *gin.Context, op *rest.Operation) (err error) {
	defer func() {
		if p := recover(); p == http.ErrAbortHandler { //nolint:errorlint // it is panicked with as it is
			panic(p)
		} else if p != nil {
			s.options.Log.Error("a request panicked", "route", op.Path, "stack", string(debug.Stack()))
			err = fmt.Errorf("a fault in Hyphel (%T); the server's log has its place", p)
		}
	}()
	who, r, done, err := s.auth.Identify(c.Request)
	defer done()
	if err := cmp.Or(err, op.Permit(who)); err != nil {
		return err
	}
	fields, err := rest.FieldsOf(c, op)
	if err != nil {
		return err
	}
	f, input, err := s.admit(r.Context(), who, op, fields)
	if err != nil {
		return err
	}
	r = r.WithContext(audit.WithActor(r.Context(), op.Name, who, f))
	if op.Serve != nil {
		return op.Serve(c.Writer, r, f, input)
	}
	out, status, err := op.Run(r.Context(), f, input)
	if err == nil {
		rest.WriteJSON(c.Writer, status, out)
	}
	return err
}

// fail answers with an error. where is a route's pattern and never a path, which
// can hold a name.
func (s *Server) fail(w http.ResponseWriter, where string, err error) {
	if status, _ := rest.Classify(err); status == http.StatusInternalServerError {
		s.options.Log.Error("a request failed", "route", where, "error", err)
	}
	rest.WriteError(w, err)
}
