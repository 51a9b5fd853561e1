package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"

	"github.com/hyphel-memory/hyphel/api/proxy"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

var (
	errUnauthorized = errors.New("unauthorized")
	errRate         = errors.New("too many requests")
	errMethod       = errors.New("method not allowed")
)

// failure is the body of every error.
type failure struct {
	Error problem `json:"error"`
}

type problem struct {
	Code    string `json:"code"`
	Message string `json:"message" jsonschema_description:"Names the field and the way out."`
}

// classify is the one place where a kind of error becomes a status.
func classify(err error) (status int, code string) {
	for _, kind := range []struct {
		err    error
		status int
		code   string
	}{
		{graph.ErrInvalid, http.StatusBadRequest, "invalid"},
		{errUnauthorized, http.StatusUnauthorized, "unauthorized"},
		{graph.ErrForbidden, http.StatusForbidden, "forbidden"},
		{graph.ErrNotFound, http.StatusNotFound, "not_found"},
		{errMethod, http.StatusMethodNotAllowed, "method_not_allowed"},
		{graph.ErrConflict, http.StatusConflict, "conflict"},
		{settings.ErrMemoryOff, http.StatusConflict, "memory_off"},
		{graph.ErrTooLarge, http.StatusRequestEntityTooLarge, "too_large"},
		{graph.ErrSecret, http.StatusUnprocessableEntity, "secret"},
		{errRate, http.StatusTooManyRequests, "rate_limited"},
		{graph.ErrQuota, http.StatusTooManyRequests, "quota"},
		{graph.ErrUnavailable, http.StatusServiceUnavailable, "unavailable"},
		{graph.ErrClosed, http.StatusServiceUnavailable, "closing"},
		{context.Canceled, http.StatusServiceUnavailable, "canceled"},
		{graph.ErrNoSpace, http.StatusInsufficientStorage, "no_space"},
		{proxy.ErrUnreachable, http.StatusBadGateway, "model_unreachable"},
		{proxy.ErrSilent, http.StatusGatewayTimeout, "model_timeout"},
	} {
		if errors.Is(err, kind.err) {
			return kind.status, kind.code
		}
	}
	return http.StatusInternalServerError, "internal"
}

// fail answers with an error. where is a route's pattern and never a path, which
// can hold a name.
func (s *Server) fail(w http.ResponseWriter, where string, err error) {
	status, code := classify(err)
	if status == http.StatusInternalServerError {
		s.options.Log.Error("a request failed", "route", where, "error", err)
	}
	if status == http.StatusTooManyRequests {
		soon, _ := errors.AsType[tooSoon](err)
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(cmp.Or(soon.wait, quotaRetry).Seconds()))))
	}
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	answer(w, status, failure{problem{code, err.Error()}})
}

func answer(w http.ResponseWriter, status int, body any) {
	raw, err := json.Marshal(body)
	if err != nil {
		status = http.StatusInternalServerError
		raw, _ = json.Marshal(failure{problem{"internal", err.Error()}})
	}
	w.Header().Set("Content-Type", "application/json; charset=utf-8")
	w.Header().Set("Content-Length", strconv.Itoa(len(raw)+1))
	w.WriteHeader(status)
	_, _ = w.Write(append(raw, '\n')) // the client has gone
}
