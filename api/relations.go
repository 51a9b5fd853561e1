package api

import (
	"context"
	"net/http"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/export"
	"github.com/hyphel-memory/hyphel/learn/entityedit"
	"github.com/hyphel-memory/hyphel/recall/browse"
	"github.com/hyphel-memory/hyphel/settings"
)

const graphMLType = "application/graphml+xml"

func (s *Server) relationOperations() []*rest.Operation {
	graphML := rest.Declare[none]("exportGraphML", "GET /v1/export/graphml", "Download a user's entities and relations as GraphML.").Allow(owner)
	graphML.Serve, graphML.Gives = s.exportGraphML, graphMLType
	return []*rest.Operation{
		rest.Define("queryGraph", "POST /v1/graph/query", "Match a pattern of relations.", s.explorer.Query).Allow(readOnly),
		rest.Define("listLabels", "GET /v1/graph/labels", "List the labels of relations.", s.explorer.Labels).Allow(readOnly),
		rest.Define("getRelations", "GET /v1/relations", "Read the relations around the owner or another entity, as many as one picture can show.", s.explorer.Around).Allow(readOnly),
		rest.DefineCreating("relate", "POST /v1/relations", "Add a labelled relation between two entities.", s.relate).Allow(owner),
		rest.Define("editRelation", "PATCH /v1/relations/{id}", "Correct a relation.", s.correctRelation).Allow(owner),
		rest.Define("unrelate", "DELETE /v1/relations/{id}", "Delete a relation.", deleting(s.entityEditor.Unrelate)).Allow(owner),
		graphML,
	}
}

func (s *Server) relate(ctx context.Context, f settings.Frame, in entityedit.Claim) (browse.Relation, bool, error) {
	rel, created, err := s.entityEditor.Relate(ctx, f, in)
	if err != nil {
		return browse.Relation{}, false, err
	}
	out, err := s.explorer.Relation(ctx, f, rel)
	return out, created, err
}

type relationEdit struct {
	byID
	entityedit.Correction
}

func (s *Server) correctRelation(ctx context.Context, f settings.Frame, in relationEdit) (browse.Relation, error) {
	rel, err := s.entityEditor.Correct(ctx, f, in.ID, in.Correction)
	if err != nil {
		return browse.Relation{}, err
	}
	return s.explorer.Relation(ctx, f, rel)
}

func (s *Server) exportGraphML(w http.ResponseWriter, r *http.Request, f settings.Frame, _ []byte) error {
	f.Scope = f.Everywhere()
	entities, relations, err := s.explorer.Whole(r.Context(), f)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", graphMLType)
	w.Header().Set("Content-Disposition", `attachment; filename="memory_graph_`+f.Now.Format("2006-01-02")+`.graphml"`)
	if err := export.WriteGraphML(w, entities, relations); err != nil {
		panic(http.ErrAbortHandler) // the status has been sent
	}
	return nil
}
