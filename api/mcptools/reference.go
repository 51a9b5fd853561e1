package mcptools

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/invopop/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hyphel-memory/hyphel/internal/schema"
)

var referenceTools = sync.OnceValue(func() []*tool {
	return []*tool{
		referenceTool("create_entities", adds, "Add entities to the knowledge graph. One whose name is taken is passed over.", (*edit).createEntities),
		referenceTool("create_relations", adds, "Add relations between entities, in the active voice.", (*edit).createRelations),
		referenceTool("add_observations", adds, "Add observations to entities that exist.", (*edit).addObservations),
		referenceTool("delete_entities", retires, "Remove entities, with their observations and relations.", (*edit).deleteEntities),
		referenceTool("delete_observations", retires, "Remove observations from entities.", (*edit).deleteObservations),
		referenceTool("delete_relations", retires, "Remove relations.", (*edit).deleteRelations),
		referenceTool("read_graph", reads, "Read the whole knowledge graph.", (*edit).readGraph),
		referenceTool("search_nodes", reads, "Find the entities whose name, type or observations hold a text.", (*edit).searchNodes),
		referenceTool("open_nodes", reads, "Read entities by name, with their relations.", (*edit).openNodes),
	}
})

// A reply is a result as the reference server gives it. Its text is only a part
// of its JSON.
type reply struct {
	result any
	text   string
}

func (r reply) MarshalJSON() ([]byte, error) { return encode(r.result), nil }
func (r reply) words() string                { return r.text }

func indented(v any) string {
	var text bytes.Buffer
	_ = json.Indent(&text, encode(v), "", "  ") // it is valid
	return text.String()
}

func referenceTool[In any, Out worded](name string, e effect, description string, run func(*edit, context.Context, In) (Out, error)) *tool {
	t := newTool(name, e, description, open(schema.Inline[In]()), func(ctx context.Context, v visit, args fields) (reply, error) {
		var in In
		_ = json.Unmarshal(encode(args), &in) // it fits the schema
		p, err := v.picture(ctx)
		if err != nil {
			return reply{}, err
		}
		x := &edit{visit: v, picture: p}
		out, err := run(x, ctx, in)
		return reply{out, out.words() + x.notice()}, err
	})
	t.OutputSchema = json.RawMessage(encode(schema.Inline[Out]()))
	return t
}

// open lets a schema's objects have other fields, which that server ignores.
func open(s *jsonschema.Schema) *jsonschema.Schema {
	if s.AdditionalProperties = nil; s.Items != nil {
		open(s.Items)
	}
	for field := range s.Properties.ValuesFromOldest() {
		open(field)
	}
	return s
}

func (k knowledge) words() string { return indented(k) }

func (x *edit) readGraph(context.Context, struct{}) (knowledge, error) { return x.knowledge, nil }

type nodeQuery struct {
	Query string `json:"query" jsonschema_description:"Matched as a whole, in any case."`
}

func (x *edit) searchNodes(_ context.Context, in nodeQuery) (knowledge, error) {
	holds := func(text string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(in.Query)) }
	return x.around(func(e entity) bool {
		return holds(e.Name) || holds(e.Type) || slices.ContainsFunc(e.Observations, holds)
	}), nil
}

type nodeNames struct {
	Names []string `json:"names"`
}

func (x *edit) openNodes(_ context.Context, in nodeNames) (knowledge, error) {
	return x.around(func(e entity) bool { return slices.Contains(in.Names, e.Name) }), nil
}

func addKnowledgeGraph(server *mcp.Server, o Options) {
	addResource(server, o, &mcp.Resource{
		URI: "memory://knowledge-graph", Name: "knowledge-graph", Description: "Every entity and relation.", MIMEType: "application/json",
	}, func(ctx context.Context, v visit) (string, error) {
		p, err := v.picture(ctx)
		return p.words(), err
	})
}
