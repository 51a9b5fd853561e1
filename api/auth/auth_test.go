package auth_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/hyphel-memory/hyphel/api/auth"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/settings"
)

func TestATokenWorksUntilItIsRevokedWhichEndsItsRequests(t *testing.T) {
	a, err := auth.New(graphtest.Open(t), t.TempDir(), nil)
	if err != nil {
		t.Fatal(err)
	}
	token, _, err := a.CreateToken(t.Context(), settings.Frame{Scope: graph.Scope{User: "ana"}}, auth.NewToken{Role: settings.RoleAgent})
	if err != nil {
		t.Fatal(err)
	}
	request := httptest.NewRequest(http.MethodGet, "/", nil)
	request.Header.Set("Authorization", "Bearer "+token.Secret)
	who, open, done, err := a.Identify(request)
	defer done()
	if err != nil || who.User != "ana" || who.Role != settings.RoleAgent {
		t.Fatalf("the caller is %+v (%v)", who, err)
	}
	if err := a.RevokeToken(t.Context(), settings.Frame{}, token.ID); err != nil || open.Context().Err() == nil {
		t.Errorf("revoking gave %v, and left the request open", err)
	}
	_, _, done, err = a.Identify(request)
	if done(); !errors.Is(err, auth.ErrUnauthorized) {
		t.Errorf("afterwards: %v", err)
	}
}
