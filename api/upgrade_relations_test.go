package api_test

import (
	"testing"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/jobs"
	"github.com/hyphel-memory/hyphel/learn"
)

func TestOldMemoriesGainTheirRelationsAndKeepTheirHandles(t *testing.T) {
	s := start(t)
	s.Settle()
	var ids []string
	// As a server leaves them that was stopped after it had listed the memories of format 1.
	behindItsBack(t, s, func(w graph.Writer) error {
		for _, old := range [][2]string{{"My sister Anna keeps bees", "Anna"}, {"My colleague Anna plays the oboe", "Anna"}, {"Our dog Pepper hates the rain", "Pepper"}} {
			m, _, err := graph.Add(w, graph.Draft{
				Memory:  graph.Memory{Content: old[0], Layer: graph.LayerPeople, Category: graph.CategoryFact, Trace: graph.Semantic, Source: graph.Source{Kind: graph.FromUser}},
				Reading: graph.Reading{Names: []graph.Name{{Name: old[1], Type: "person"}}},
			}, s.Now())
			if err != nil {
				return err
			}
			if err := learn.Unrelated.Put(w, m.ID, m.ID); err != nil {
				return err
			}
			ids = append(ids, m.ID)
		}
		return jobs.Enqueue(w, learn.RereadJob(graph.DefaultUser, s.Now()))
	})
	s.Settle()
	s.OK("GET "+entityAt("my sister")).Want("entity.id", "person:anna").Want(listed, ids[0]).Want("memories.*.version", 1)
	s.OK("GET "+entityAt("my colleague")).Want("entity.id", "person:anna.2").Want(listed, ids[1])
	s.OK("GET /v1/entities/person:pepper").Want("entity.id", "pet:pepper").Want(listed, ids[2])
}
