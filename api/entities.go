package api

import (
	"context"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) entityOperations() []*operation {
	return []*operation{
		define("listEntities", "GET /v1/entities", "List entities, most mentioned first.", s.index.Entities).allow(reader),
		define("addEntity", "POST /v1/entities", "Make sure that an entity exists, even with no memory about it.", showing(s, s.addEntity)).allow(owner),
		define("getEntity", "GET /v1/entities/{id}", "Read an entity's profile: its memories, relations and related entities.", s.index.Profile).allow(reader),
		define("editEntity", "PATCH /v1/entities/{id}", "Rename an entity, change its type or set its aliases.", showing(s, s.editEntity)).allow(owner),
		define("forgetEntity", "DELETE /v1/entities/{id}", "Delete an entity that no memory mentions.", deleting(s.learner.ForgetEntity)).allow(owner),
		define("getTimeline", "GET /v1/entities/{id}/timeline", "List an entity's memories in order of time, with those that no longer hold.", s.timeline).allow(reader),
		define("getPath", "GET /v1/entities/{id}/path", "Find a shortest chain to another entity, of at most four steps.", s.path).allow(reader),
		define("mergeEntity", "POST /v1/entities/{id}/merge", "Make an entity another name for a second.", showing(s, s.merge)).allow(owner),
		define("unmergeEntity", "POST /v1/entities/{id}/unmerge", "Undo the merge of an entity into another.", showing(s, s.unmerge)).allow(owner),
		defineCreating("relate", "POST /v1/relations", "Add a labelled relation between two entities.", s.relate).allow(owner),
		define("unrelate", "DELETE /v1/relations/{id}", "Delete a relation.", deleting(s.learner.Unrelate)).allow(owner),
	}
}

// showing answers with the entity that a change returns.
func showing[In any](s *Server, change func(context.Context, settings.Frame, In) (graph.Entity, error)) func(context.Context, settings.Frame, In) (recall.Entity, error) {
	return func(ctx context.Context, f settings.Frame, in In) (recall.Entity, error) {
		e, err := change(ctx, f, in)
		if err != nil {
			return recall.Entity{}, err
		}
		return s.index.ShowEntity(ctx, f, e)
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
	return s.learner.AddEntity(ctx, f, learn.Name{Name: in.Name, Type: in.Type})
}

type entityEdit struct {
	byID
	graph.EntityEdit
}

func (s *Server) editEntity(ctx context.Context, f settings.Frame, in entityEdit) (graph.Entity, error) {
	return s.learner.EditEntity(ctx, f, in.ID, in.EntityEdit)
}

type pageOf struct {
	byID
	recall.Page
}

func (s *Server) timeline(ctx context.Context, f settings.Frame, in pageOf) (recall.Memories, error) {
	return s.index.Timeline(ctx, f, in.ID, in.Page)
}

type pathQuery struct {
	byID
	To string `json:"to" jsonschema_description:"A handle or a name."`
}

type chain struct {
	Path []recall.Related `json:"path" jsonschema_description:"From the one to the other, both included. Empty if there is none."`
}

func (s *Server) path(ctx context.Context, f settings.Frame, in pathQuery) (chain, error) {
	path, err := s.index.Path(ctx, f, in.ID, in.To)
	return chain{path}, err
}

type merger struct {
	byID
	Into string `json:"into" jsonschema_description:"The entity that stays."`
}

func (s *Server) merge(ctx context.Context, f settings.Frame, in merger) (graph.Entity, error) {
	return s.learner.Merge(ctx, f, in.ID, in.Into)
}

func (s *Server) unmerge(ctx context.Context, f settings.Frame, in byID) (graph.Entity, error) {
	return s.learner.Unmerge(ctx, f, in.ID)
}

func (s *Server) relate(ctx context.Context, f settings.Frame, in learn.Claim) (recall.Relation, bool, error) {
	rel, created, err := s.learner.Relate(ctx, f, in)
	return recall.Relation{ID: rel.ID, From: rel.From, Label: rel.Label, To: rel.To}, created, err
}
