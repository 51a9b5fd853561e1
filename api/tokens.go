package api

import "github.com/hyphel-memory/hyphel/api/rest"

func (s *Server) tokenOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.DefineCreating("createToken", "POST /v1/tokens", "Make a token for a user and an agent. With user *, it may name any user.", s.auth.CreateToken).Allow(owner).ServerWide(),
		rest.Define("listTokens", "GET /v1/tokens", "List the tokens that were made, oldest first.", s.auth.ListTokens).Allow(owner).ServerWide(),
		rest.Define("revokeToken", "DELETE /v1/tokens/{id}", "Revoke a token, and end its open requests.", deleting(s.auth.RevokeToken)).Allow(owner).ServerWide(),
	}
}
