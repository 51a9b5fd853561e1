package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/interview"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) interviewOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("listInterviews", "GET /v1/interviews", "List the interview's sessions, with their questions and progress.", s.interviews).Allow(readOnly),
		rest.DefineCreating("addInterview", "POST /v1/interviews", "Add a session of the user's own, in place of any with its id.", s.interviewer.Add).Allow(owner),
		rest.Define("getInterview", "GET /v1/interviews/{id}", "Read one session. The id quick is five questions from the others.", withID(s.interviewer.Session)).Allow(readOnly),
		rest.Define("removeInterview", "DELETE /v1/interviews/{id}", "Delete a session of the user's own. Its answers stay.", deleting(s.interviewer.Remove)).Allow(owner),
		rest.Define("answerInterview", "POST /v1/interviews/{id}/answers", "Store an answer in place of the earlier one, and move on.", s.interviewer.Answer).Allow(owner),
		rest.Define("moveInterview", "POST /v1/interviews/{id}/position", "Choose the next question, to skip or go back.", s.interviewer.Move).Allow(owner),
		rest.Define("discover", "POST /v1/discoveries", "Store what was found on the user's machine, and approved.", s.discover).Allow(owner),
		rest.Define("resetDiscoveries", "DELETE /v1/discoveries", "Delete for good the discoveries that the owner has not edited.", s.resetDiscoveries).Allow(owner),
	}
}

type sessionList struct {
	Sessions []interview.Progress `json:"sessions"`
}

func (s *Server) interviews(ctx context.Context, f settings.Frame, _ none) (sessionList, error) {
	sessions, err := s.interviewer.Sessions(ctx, f)
	return sessionList{sessions}, err
}

type fateList struct {
	Fates []interview.Fate `json:"fates" jsonschema_description:"One for each discovery, in order."`
}

func (s *Server) discover(ctx context.Context, f settings.Frame, in interview.Discoveries) (fateList, error) {
	fates, err := s.interviewer.Discover(ctx, f, in)
	return fateList{fates}, err
}

type resetting struct {
	DryRun bool `json:"dry_run,omitempty" jsonschema_description:"Only count them."`
}

type reset struct {
	Deleted int `json:"deleted"`
	Kept    int `json:"kept" jsonschema_description:"Those that the owner has edited."`
}

func (s *Server) resetDiscoveries(ctx context.Context, f settings.Frame, in resetting) (reset, error) {
	deleted, kept, err := s.interviewer.Reset(ctx, f, in.DryRun)
	return reset{deleted, kept}, err
}
