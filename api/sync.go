package api

import "github.com/hyphel-memory/hyphel/mdsync"

// A sync writes where the server's account can, so a token for one user may not.
func (s *Server) syncOperations() []*operation {
	syncer := mdsync.New(s.store, s.learner, s.options.Data)
	s.learner.Folders = syncer
	return []*operation{
		define("sync", "POST /v1/sync", "Bring a folder of Markdown on the server's machine in step with the graph, both ways.", syncer.Sync).allow(owner).serverWide(),
	}
}
