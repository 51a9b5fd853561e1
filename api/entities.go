package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/paging"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/entityedit"
	"github.com/hyphel-memory/hyphel/recall/browse"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) entityOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("listEntities", "GET /v1/entities", "List entities, most mentioned first.", s.explorer.Entities).Allow(readOnly),
		rest.Define("addEntity", "POST /v1/entities", "Make sure that an entity exists, even with no memory about it.", showing(s, s.addEntity)).Allow(owner),
		rest.Define("getEntity", "GET /v1/entities/{id}", "Read an entity's profile: its memories, relations and related entities.", s.explorer.Profile).Allow(readOnly),
		rest.Define("editEntity", "PATCH /v1/entities/{id}", "Rename an entity, change its type or change its aliases.", showing(s, s.editEntity)).Allow(owner),
		rest.Define("forgetEntity", "DELETE /v1/entities/{id}", "Delete an entity that no memory mentions.", deleting(s.entityEditor.Delete)).Allow(owner),
		rest.Define("getTimeline", "GET /v1/entities/{id}/timeline", "List an entity's memories in order of time, with those that no longer hold.", s.timeline).Allow(readOnly),
		rest.Define("getPath", "GET /v1/entities/{id}/path", "Find a shortest chain to another entity, of at most four steps.", s.path).Allow(readOnly),
		rest.Define("mergeEntity", "POST /v1/entities/{id}/merge", "Make an entity another name for a second.", showing(s, s.merge)).Allow(owner),
		rest.Define("unmergeEntity", "POST /v1/entities/{id}/unmerge", "Undo the merge of an entity into another.", showing(s, s.unmerge)).Allow(owner),
		rest.Define("splitEntity", "POST /v1/entities/{id}/split", "Move some of an entity's memories to a new entity.", showing(s, s.split)).Allow(owner),
		rest.Define("unsplitEntity", "POST /v1/entities/{id}/unsplit", "Undo the split that made an entity.", showing(s, s.unsplit)).Allow(owner),
		rest.Define("listMergeSuggestions", "GET /v1/merge-suggestions", "List the pairs of entities that may be one.", s.explorer.Suggestions).Allow(owner),
		rest.Define("keepEntityApart", "POST /v1/entities/{id}/keep-apart", "Decline the suggestion to merge an entity with another.", showing(s, s.keepApart)).Allow(owner),
	}
}

// showing answers with the entity that a change returns.
func showing[In any](s *Server, change func(context.Context, settings.Frame, In) (graph.Entity, error)) func(context.Context, settings.Frame, In) (browse.Entity, error) {
	return func(ctx context.Context, f settings.Frame, in In) (browse.Entity, error) {
		e, err := change(ctx, f, in)
		if err != nil {
			return browse.Entity{}, err
		}
		return s.explorer.Describe(ctx, f, e)
	}
}

// deleting answers with a count of one.
func deleting(remove func(context.Context, settings.Frame, string) error) func(context.Context, settings.Frame, byID) (deletion, error) {
	return func(ctx context.Context, f settings.Frame, in byID) (deletion, error) {
		return deletion{1}, remove(ctx, f, in.ID)
	}
}

type newEntity struct {
	Name string `json:"name"`
	Type string `json:"type,omitempty"`
}

func (s *Server) addEntity(ctx context.Context, f settings.Frame, in newEntity) (graph.Entity, error) {
	return s.entityEditor.Add(ctx, f, learn.Name{Name: in.Name, Type: in.Type})
}

type entityEdit struct {
	byID
	graph.EntityEdit
}

func (s *Server) editEntity(ctx context.Context, f settings.Frame, in entityEdit) (graph.Entity, error) {
	return s.entityEditor.Edit(ctx, f, in.ID, in.EntityEdit)
}

type pageOf struct {
	byID
	paging.Page
}

func (s *Server) timeline(ctx context.Context, f settings.Frame, in pageOf) (browse.Memories, error) {
	return s.explorer.Timeline(ctx, f, in.ID, in.Page)
}

type pathQuery struct {
	byID
	To string `json:"to" jsonschema_description:"A handle or a name."`
}

type chain struct {
	Path []browse.Related `json:"path" jsonschema_description:"From the one to the other, both included. Empty if there is none."`
}

func (s *Server) path(ctx context.Context, f settings.Frame, in pathQuery) (chain, error) {
	path, err := s.explorer.Path(ctx, f, in.ID, in.To)
	return chain{path}, err
}

type merger struct {
	byID
	Into string `json:"into" jsonschema_description:"The entity that stays."`
}

func (s *Server) merge(ctx context.Context, f settings.Frame, in merger) (graph.Entity, error) {
	return s.entityEditor.Merge(ctx, f, in.ID, in.Into)
}

func (s *Server) unmerge(ctx context.Context, f settings.Frame, in byID) (graph.Entity, error) {
	return s.entityEditor.Unmerge(ctx, f, in.ID)
}

type splitting struct {
	byID
	entityedit.Part
}

func (s *Server) split(ctx context.Context, f settings.Frame, in splitting) (graph.Entity, error) {
	return s.entityEditor.Split(ctx, f, in.ID, in.Part)
}

func (s *Server) unsplit(ctx context.Context, f settings.Frame, in byID) (graph.Entity, error) {
	return s.entityEditor.Unsplit(ctx, f, in.ID)
}

type separation struct {
	byID
	From string `json:"from" jsonschema_description:"The other entity."`
}

func (s *Server) keepApart(ctx context.Context, f settings.Frame, in separation) (graph.Entity, error) {
	return s.entityEditor.KeepApart(ctx, f, in.ID, in.From)
}
