package index

import (
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/graph/graphtest"
)

func TestTheSizeOfACatalogIsEstimated(t *testing.T) {
	g := graphtest.New(t)
	g.Update(func(w graph.Writer) (err error) {
		for i := 0; i < 500 && err == nil; i++ {
			content := fmt.Sprintf("Person%d reviewed the budget of project %d in city%d on a rainy day", i%50, i, i%20)
			_, _, err = graph.Add(w, graph.Draft{
				Memory:  graph.Memory{Content: content, Layer: graph.LayerFacts, Category: graph.CategoryFact, Trace: graph.Semantic, Source: graph.Source{Kind: graph.FromUser}},
				Reading: graph.Reading{Names: []graph.Name{{Name: fmt.Sprint("Person", i%50), Type: "person"}}},
			}, g.Now)
		}
		return err
	})
	heap := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	catalogs := make([]*Catalog, 20)
	for i := range catalogs {
		if err := g.Store.View(t.Context(), g.User, func(r graph.Reader) (err error) {
			catalogs[i], err = loadCatalog(r)
			return err
		}); err != nil {
			t.Fatal(err)
		}
	}
	with, estimate := heap(), catalogs[0].size()*int64(len(catalogs))
	clear(catalogs)
	if taken := with - heap(); estimate < taken*4/5 || estimate > taken*3/2 {
		t.Errorf("estimated %d bytes, and they took %d", estimate, taken)
	}
	runtime.KeepAlive(catalogs)
}

func TestAUserOverTheCapAndWhatIsSharedDoNotDisplaceEachOther(t *testing.T) {
	x := New(nil, nil)
	x.Cap = 100
	for _, user := range []string{"ben", graph.SharedUser, "ana", graph.SharedUser} {
		x.resize(user, x.entry(user), 120)
	}
	if load := x.Stats(); !slices.Equal(slices.Sorted(slices.Values(load.Users)), []string{"ana", graph.SharedUser}) || load.Evictions != 1 {
		t.Errorf("the index holds %v, after %d evictions", load.Users, load.Evictions)
	}
}
