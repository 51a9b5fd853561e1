package mdsync

import (
	"cmp"

	"github.com/hyphel-memory/hyphel/graph"
)

// A view is the graph at one moment, as the folder may show it.
type view struct {
	memories  map[string]*entry // in any state
	shown     []*entry          // oldest first
	entities  []graph.Entity    // oldest first, less those merged into others
	roots     map[string]graph.Entity
	relations []graph.Relation
	subjects  map[string]subject // by the key of a page or a part
}

// A subject is what a line is about, by where it stands.
type subject struct {
	project *string
	entity  string
}

func (p *pass) look(r graph.Reader) (err error) {
	v := &view{memories: map[string]*entry{}, roots: map[string]graph.Entity{}, subjects: map[string]subject{}}
	p.view = v
	projects := map[string]bool{"": true}
	v.relations, err = graph.Collect(r.Relations())
	err = cmp.Or(err, graph.Each(r.Memories(), func(m graph.Memory) error {
		e := &entry{m, p.key.wording(m.Content)}
		if v.memories[m.ID], projects[m.Project] = e, true; p.shows(e) {
			v.shown = append(v.shown, e)
		}
		return nil
	}), graph.Each(r.Entities(), func(e graph.Entity) error {
		root, err := graph.Root(r, e)
		if v.roots[e.ID] = root; root.ID == e.ID {
			v.entities = append(v.entities, e)
		}
		v.subjects[p.key.page("entity", e.ID)] = subject{entity: root.Handle()}
		return err
	}))
	for name := range projects {
		v.subjects[p.key.page("project", name)] = subject{project: &name}
		v.subjects[p.key.part("project", name)] = subject{project: &name}
	}
	return err
}

func (p *pass) active(e *entry) bool { return e != nil && e.LifecycleAt(p.frame.Now) == graph.Active }

// shows leaves out what is private to an agent, since any agent may read a file.
func (p *pass) shows(e *entry) bool {
	return p.active(e) && (!e.Sensitive || p.request.Sensitive) && p.frame.Sees(e.Project, "") && (e.PrivateTo == "" || e.PrivateTo == p.frame.Agent)
}
