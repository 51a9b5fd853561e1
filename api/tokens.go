package api

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Token is what is known of a token. Its secret is shown once and not kept.
type Token struct {
	ID string `json:"id"`
	settings.Caller
	CreatedAt time.Time `json:"created_at"`
	Secret    string    `json:"token,omitempty" jsonschema_description:"Only in the answer that makes it."`
}

// tokens belong to [graph.System], each under the digest of its secret. That has
// 256 random bits, so a slow hash would add nothing.
const tokens graph.ItemKind[Token] = "token"

func (s *Server) tokenOperations() []*operation {
	return []*operation{
		defineCreating("createToken", "POST /v1/tokens", "Make a token for a user and an agent. With user *, it may name any user.", s.createToken).allow(owner).serverWide(),
		define("listTokens", "GET /v1/tokens", "List the tokens that were made, oldest first.", s.listTokens).allow(owner).serverWide(),
		define("revokeToken", "DELETE /v1/tokens/{id}", "Revoke a token, and end its open requests.", s.revokeToken).allow(owner).serverWide(),
	}
}

type newToken struct {
	Role  settings.Role `json:"role"`
	User  string        `json:"user,omitempty" jsonschema_description:"The only user that it reaches, or * for any. The default is me, and * for an owner."`
	Agent string        `json:"agent,omitempty" jsonschema_description:"The name that it reads and writes under. The default is one of its own."`
}

func (s *Server) createToken(ctx context.Context, f settings.Frame, in newToken) (Token, bool, error) {
	t := Token{ID: graph.NewID(), Caller: settings.Caller{Role: in.Role, User: in.User, Agent: in.Agent}, CreatedAt: f.Clock}
	if t.Role == owner {
		t.User = cmp.Or(t.User, settings.AnyUser)
	} else {
		t.User, t.Agent = f.User, cmp.Or(t.Agent, string(t.Role)+"-"+strings.ToLower(t.ID[len(t.ID)-6:]))
	}
	if t.User == graph.SharedUser {
		return Token{}, false, invalid("user: every token reads shared, and only an owner's that is bound to no user writes it")
	}
	if err := learn.Screen(in); err != nil {
		return Token{}, false, err
	}
	secret := newSecret()
	err := s.store.Update(ctx, graph.System, func(w graph.Writer) error {
		return cmp.Or(tokens.Put(w, graph.Digest(secret), t, t.ID), w.Log(tokenCreated, t.ID))
	})
	t.Secret = secret
	return t, true, err
}

type tokenList struct {
	Tokens []Token `json:"tokens"`
}

func (s *Server) listTokens(ctx context.Context, _ settings.Frame, _ none) (tokenList, error) {
	list := tokenList{[]Token{}}
	err := s.store.View(ctx, graph.System, func(r graph.Reader) error {
		all, err := graph.Collect(tokens.All(r))
		list.Tokens = append(list.Tokens, all...)
		return err
	})
	slices.SortFunc(list.Tokens, func(a, b Token) int { return strings.Compare(a.ID, b.ID) })
	return list, err
}

func (s *Server) revokeToken(ctx context.Context, _ settings.Frame, in byID) (deletion, error) {
	var digest string
	err := s.store.Update(ctx, graph.System, func(w graph.Writer) error {
		items, err := w.ItemsNeeding(in.ID)
		if len(items) == 0 {
			return cmp.Or(err, graph.Errorf(graph.ErrNotFound, "no token has that id; hyphel token list shows them"))
		}
		digest = items[0].ID
		return cmp.Or(tokens.Delete(w, digest), w.Log(tokenDeleted, in.ID))
	})
	if err == nil {
		s.bearers.end(digest)
	}
	return deletion{1}, err
}

// bearers are the open requests, so that revoking a token also ends its websockets.
type bearers struct {
	mu   sync.Mutex
	open map[context.Context]bearer
}

type bearer struct {
	digest string
	cancel context.CancelFunc
}

// track returns a context that ends when the token with a digest is revoked.
func (b *bearers) track(ctx context.Context, digest string) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancel(ctx)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open == nil {
		b.open = map[context.Context]bearer{}
	}
	b.open[ctx] = bearer{digest, cancel}
	return ctx, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.open, ctx)
		cancel()
	}
}

func (b *bearers) end(digest string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, request := range b.open {
		if request.digest == digest {
			request.cancel()
		}
	}
}

// followRevocations ends the open requests of a token that a peer has revoked.
func (s *Server) followRevocations() {
	for {
		select {
		case <-s.life.Done():
			return
		case <-time.After(pollEvery):
		}
		open := map[string]bool{}
		s.bearers.mu.Lock()
		for _, request := range s.bearers.open {
			open[request.digest] = true
		}
		s.bearers.mu.Unlock()
		delete(open, graph.Digest(s.token))
		_ = s.store.View(s.life, graph.System, func(r graph.Reader) error { // it is tried again
			for digest := range open {
				if _, known, err := tokens.Get(r, digest); err == nil && !known {
					s.bearers.end(digest)
				}
			}
			return nil
		})
	}
}
