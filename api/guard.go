package api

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
	"strings"

	"github.com/gorilla/websocket"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/durable"
)

// tokenProtocol starts the websocket subprotocol that carries a token, since a
// browser cannot set a header there.
const tokenProtocol = "bearer."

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
	secret := make([]byte, 32)
	_, _ = rand.Read(secret) // it never fails
	token := "hyp_" + base64.RawURLEncoding.EncodeToString(secret)
	return token, durable.WriteFile(path, []byte(token+"\n"))
}

// IsLoopback reports whether a host name, without its port, is this machine.
func IsLoopback(host string) bool {
	addr, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && addr.IsLoopback()
}

// checkSite keeps web pages out. A page on another site sends its own Origin,
// and one that has pointed its name at this machine sends that name as Host.
func checkSite(r *http.Request) error {
	if !IsLoopback((&url.URL{Host: r.Host}).Hostname()) {
		return graph.Errorf(errForbidden, "Host: must be localhost or a loopback address")
	}
	for _, origin := range r.Header.Values("Origin") {
		if !strings.EqualFold(origin, "http://"+r.Host) {
			return graph.Errorf(errForbidden, "Origin: requests from other sites are refused")
		}
	}
	return nil
}

func (s *Server) checkToken(r *http.Request) error {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if !strings.EqualFold(scheme, "Bearer") {
		token = ""
	}
	for _, protocol := range websocket.Subprotocols(r) {
		if offered, ok := strings.CutPrefix(protocol, tokenProtocol); ok {
			token = offered
		}
	}
	if subtle.ConstantTimeCompare([]byte(strings.TrimSpace(token)), []byte(s.token)) != 1 {
		return graph.Errorf(errUnauthorized, "Authorization: send Bearer and the token that is in the data directory's token file")
	}
	return nil
}
