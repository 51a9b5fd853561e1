package browse_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
	"github.com/hyphel-memory/hyphel/index/indextest"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func TestAPathGoesThroughSharedMemories(t *testing.T) {
	g := graphtest.New(t)
	person := func(name string) graph.Name { return graph.Name{Name: name, Type: "person"} }
	g.Add("Ana taught Rui", g.Now, person("Ana"), person("Rui"))
	bridge := g.Add("Rui met Ola", g.Now, person("Rui"), person("Ola"))
	x, f := indextest.New(t, g)
	explorer := browse.Explorer{Index: x}
	if path, err := explorer.Path(t.Context(), f, "Ana", "Ola"); err != nil || len(path) != 3 || path[1].Name != "Rui" {
		t.Errorf("the path is %+v (%v)", path, err)
	}
	g.Move(bridge, graph.Archived)
	if path, err := explorer.Path(t.Context(), f, "Ana", "Ola"); err != nil || len(path) != 0 {
		t.Errorf("with the memory archived, the path is %+v (%v)", path, err)
	}
}
