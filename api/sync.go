package api

import "github.com/hyphel-memory/hyphel/api/rest"

// A sync writes where the server's account can, so a token for one user may not.
func (s *Server) syncOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("sync", "POST /v1/sync", "Bring a folder of Markdown on the server's machine in step with the graph, both ways.", s.syncer.Sync).Allow(owner).ServerWide(),
	}
}
