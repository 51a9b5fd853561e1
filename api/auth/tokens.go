package auth

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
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

// A NewToken asks for a token.
type NewToken struct {
	Role  settings.Role `json:"role"`
	User  string        `json:"user,omitempty" jsonschema_description:"The only user that it reaches, or * for any. The default is me, and * for an owner."`
	Agent string        `json:"agent,omitempty" jsonschema_description:"The name that it reads and writes under. The default is one of its own."`
}

// CreateToken makes a token, and returns it with its secret.
func (a *Authenticator) CreateToken(ctx context.Context, f settings.Frame, in NewToken) (Token, bool, error) {
	t := Token{ID: graph.NewID(), Caller: settings.Caller{Role: in.Role, User: in.User, Agent: in.Agent}, CreatedAt: f.Clock}
	if t.Role == settings.RoleOwner {
		t.User = cmp.Or(t.User, settings.AnyUser)
	} else {
		t.User, t.Agent = f.User, cmp.Or(t.Agent, string(t.Role)+"-"+strings.ToLower(t.ID[len(t.ID)-6:]))
	}
	if t.User == graph.SharedUser {
		return Token{}, false, graph.Invalid("user: every token reads shared, and only an owner's that is bound to no user writes it")
	}
	if err := screen.Check(in); err != nil {
		return Token{}, false, err
	}
	secret := newSecret()
	err := a.store.Update(ctx, graph.System, func(w graph.Writer) error {
		if err := tokens.Put(w, graph.Digest(secret), t, t.ID); err != nil {
			return err
		}
		return w.Log(tokenCreated, t.ID)
	})
	t.Secret = secret
	return t, true, err
}

type tokenList struct {
	Tokens []Token `json:"tokens"`
}

// ListTokens lists the tokens that were made, oldest first.
func (a *Authenticator) ListTokens(ctx context.Context, _ settings.Frame, _ struct{}) (tokenList, error) { //nolint:revive // the type is named for its schema
	list := tokenList{[]Token{}}
	err := a.store.View(ctx, graph.System, func(r graph.Reader) error {
		all, err := graph.Collect(tokens.All(r))
		list.Tokens = append(list.Tokens, all...)
		return err
	})
	slices.SortFunc(list.Tokens, func(a, b Token) int { return strings.Compare(a.ID, b.ID) })
	return list, err
}

// RevokeToken deletes a token, and ends its open requests.
func (a *Authenticator) RevokeToken(ctx context.Context, _ settings.Frame, id string) error {
	var digest string
	err := a.store.Update(ctx, graph.System, func(w graph.Writer) error {
		items, err := w.ItemsNeeding(id)
		if len(items) == 0 {
			return cmp.Or(err, graph.Errorf(graph.ErrNotFound, "no token has that id; hyphel token list shows them"))
		}
		digest = items[0].ID
		if err := tokens.Delete(w, digest); err != nil {
			return err
		}
		return w.Log(tokenDeleted, id)
	})
	if err == nil {
		a.open.end(digest)
	}
	return err
}

// openRequests are the open requests, so that revoking a token also ends its websockets.
type openRequests struct {
	mu   sync.Mutex
	open map[context.Context]openRequest
}

type openRequest struct {
	digest string
	cancel context.CancelFunc
}

// track returns a context that ends when the token with a digest is revoked.
func (b *openRequests) track(ctx context.Context, digest string) (_ context.Context, done func()) {
	ctx, cancel := context.WithCancel(ctx)
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.open == nil {
		b.open = map[context.Context]openRequest{}
	}
	b.open[ctx] = openRequest{digest, cancel}
	return ctx, func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		delete(b.open, ctx)
		cancel()
	}
}

func (b *openRequests) end(digest string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, request := range b.open {
		if request.digest == digest {
			request.cancel()
		}
	}
}

// FollowRevocations ends the open requests of a token that a peer has revoked.
func (a *Authenticator) FollowRevocations(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(2 * time.Second):
		}
		open := map[string]bool{}
		a.open.mu.Lock()
		for _, request := range a.open.open {
			open[request.digest] = true
		}
		a.open.mu.Unlock()
		delete(open, graph.Digest(a.token))
		_ = a.store.View(ctx, graph.System, func(r graph.Reader) error { // it is tried again
			for digest := range open {
				if _, known, err := tokens.Get(r, digest); err == nil && !known {
					a.open.end(digest)
				}
			}
			return nil
		})
	}
}

// RevokeTokensOf revokes the tokens of a user who has been erased, and logs the erasure.
func (a *Authenticator) RevokeTokensOf(ctx context.Context, user string) error {
	revoked, err := graph.Update(ctx, a.store, graph.System, func(w graph.Writer) (digests []string, err error) {
		err = tokens.Each(w, func(digest string, t Token) {
			if t.User == user && t.User != settings.AnyUser {
				digests = append(digests, digest)
			}
		})
		if err != nil {
			return nil, err
		}
		for _, digest := range digests {
			if err := tokens.Delete(w, digest); err != nil {
				return nil, err
			}
			if err := w.Scrub(); err != nil {
				return nil, err
			}
		}
		return digests, w.Log(userErased, graph.Digest(user))
	})
	for _, digest := range revoked {
		a.open.end(digest)
	}
	return err
}

// These changes are logged for the audit log.
const (
	tokenCreated graph.ChangeType = "token.created"
	tokenDeleted graph.ChangeType = "token.deleted"
	userErased   graph.ChangeType = "user.erased"
)
