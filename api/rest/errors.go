package rest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"

	"github.com/hyphel-memory/hyphel/api/auth"
	"github.com/hyphel-memory/hyphel/api/proxy"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// ErrMethod is the error for a route that does not take the request's method.
var ErrMethod = errors.New("method not allowed")

// failure is the body of every error.
type failure struct {
	Error problem `json:"error"`
}

type problem struct {
	Code    string `json:"code"`
	Message string `json:"message" jsonschema_description:"Names the field and the way out."`
}

// Classify is the one place where a kind of error becomes a status.
func Classify(err error) (status int, code string) {
	for _, kind := range []struct {
		err    error
		status int
		code   string
	}{
		{graph.ErrInvalid, http.StatusBadRequest, "invalid"},
		{auth.ErrUnauthorized, http.StatusUnauthorized, "unauthorized"},
		{graph.ErrForbidden, http.StatusForbidden, "forbidden"},
		{graph.ErrNotFound, http.StatusNotFound, "not_found"},
		{ErrMethod, http.StatusMethodNotAllowed, "method_not_allowed"},
		{graph.ErrConflict, http.StatusConflict, "conflict"},
		{settings.ErrMemoryOff, http.StatusConflict, "memory_off"},
		{graph.ErrTooLarge, http.StatusRequestEntityTooLarge, "too_large"},
		{graph.ErrSecret, http.StatusUnprocessableEntity, "secret"},
		{auth.ErrRate, http.StatusTooManyRequests, "rate_limited"},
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

// WriteError answers with an error.
func WriteError(w http.ResponseWriter, err error) {
	status, code := Classify(err)
	if status == http.StatusTooManyRequests {
		soon, _ := errors.AsType[auth.RateError](err)
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(cmp.Or(soon.Wait, auth.QuotaRetry).Seconds()))))
	}
	if status == http.StatusUnauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	WriteJSON(w, status, failure{problem{code, err.Error()}})
}

// WriteJSON answers with a body.
func WriteJSON(w http.ResponseWriter, status int, body any) {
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
