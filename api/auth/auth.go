// Package auth decides who a request is from, and whether it is let in: tokens, tickets for the panel,
// the check against other web sites, and rate limits. What a role may do is left to each operation.
package auth

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gorilla/websocket"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/durable"
	"github.com/hyphel-memory/hyphel/settings"
)

// These are the kinds of error that refuse a caller.
var (
	ErrUnauthorized = errors.New("unauthorized")
	ErrRate         = errors.New("too many requests")
)

// tokenProtocol starts the websocket subprotocol that carries a token, since a
// browser cannot set a header there.
const tokenProtocol = "bearer."

// An Authenticator knows a server's tokens. It is safe for concurrent use.
type Authenticator struct {
	store graph.Store
	token string   // the owner's
	hosts []string // that the server may be reached by, besides loopback

	open    openRequests
	tickets tickets
}

// New returns an Authenticator with the owner's token of a data directory.
func New(store graph.Store, data string, hosts []string) (*Authenticator, error) {
	token, err := ownerToken(data)
	return &Authenticator{store: store, token: token, hosts: hosts}, err
}

// OwnerToken is also in the data directory.
func (a *Authenticator) OwnerToken() string { return a.token }

// ownerToken reads the owner's token, and makes one the first time.
func ownerToken(data string) (string, error) {
	path := filepath.Join(data, "token")
	raw, err := os.ReadFile(path)
	if token := strings.TrimSpace(string(raw)); token != "" {
		return token, os.Chmod(path, 0o600)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("read the owner's token: %w", err)
	}
	token := newSecret()
	return token, durable.WriteFile(path, []byte(token+"\n"))
}

func newSecret() string {
	secret := make([]byte, 32)
	_, _ = rand.Read(secret) // it never fails
	return "hyp_" + base64.RawURLEncoding.EncodeToString(secret)
}

// IsLoopback reports whether a host name, without its port, is this machine.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

// CheckSite keeps web pages out. A page on another site sends its own Origin,
// and one that has pointed its name at this machine sends that name as Host.
func (a *Authenticator) CheckSite(r *http.Request) error {
	host := (&url.URL{Host: r.Host}).Hostname()
	listed := slices.ContainsFunc(a.hosts, func(allowed string) bool { return strings.EqualFold(allowed, host) })
	// A load balancer probes by address.
	probing := len(a.hosts) > 0 && (r.URL.Path == "/healthz" || r.URL.Path == "/readyz")
	if !IsLoopback(host) && !listed && !probing {
		return graph.Errorf(graph.ErrForbidden, "Host: must be localhost or a loopback address, or be among --allowed-hosts")
	}
	for _, origin := range r.Header.Values("Origin") {
		if !strings.EqualFold(origin, "http://"+r.Host) && !strings.EqualFold(origin, "https://"+r.Host) {
			return graph.Errorf(graph.ErrForbidden, "Origin: requests from other sites are refused")
		}
	}
	return nil
}

func tokenOf(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = ""
	}
	for _, protocol := range websocket.Subprotocols(r) {
		if offered, ok := strings.CutPrefix(protocol, tokenProtocol); ok {
			token = offered
		}
	}
	return strings.TrimSpace(token)
}

// Identify says who sent a request, and returns it as one that ends if its token
// is revoked. done must be called, even after an error.
func (a *Authenticator) Identify(r *http.Request) (who settings.Caller, _ *http.Request, done func(), err error) {
	secret := tokenOf(r)
	ctx, done := a.open.track(r.Context(), graph.Digest(secret))
	t, known := Token{ID: "file", Caller: settings.Caller{Role: settings.RoleOwner, User: settings.AnyUser}}, true
	if subtle.ConstantTimeCompare([]byte(secret), []byte(a.token)) != 1 {
		err = a.store.View(ctx, graph.System, func(r graph.Reader) (err error) {
			t, known, err = tokens.Get(r, graph.Digest(secret))
			return err
		})
	}
	if err == nil && !known {
		err = graph.Errorf(ErrUnauthorized, "Authorization: send Bearer and the token that is in the data directory's token file, or one from hyphel token create")
	}
	if asked := settings.Role(r.Header.Get(RoleHeader)); err == nil && asked != "" {
		t.Caller, err = t.Lowered(asked), graph.CheckWord(RoleHeader, asked)
	}
	t.TokenID = t.ID
	return t.Caller, r.WithContext(ctx), done, err
}

// RoleHeader lets a request act in a lower role than its token's.
const RoleHeader = "Hyphel-Role"
