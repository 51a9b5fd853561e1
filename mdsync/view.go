package mdsync

import (
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/item"
)

// A view is the graph at one moment, as the folder may show it.
type view struct {
	memories  map[string]*entry // in any state
	shown     []*entry          // oldest first
	entities  []graph.Entity    // oldest first, less those merged into others
	roots     map[string]graph.Entity
	relations []graph.Relation
	subjects  map[string]subject // by the key of a page or a part
	authored  map[string]authorship
	guesses   map[string]string // why a memory that a person wrote is not shown, if Hyphel guessed it
}

// A subject is what a line is about, by where it stands.
type subject struct {
	project *string
	entity  learn.Name // by its handle
	title   string     // the entity's name
}

// look reads the view.
func (p *pass) look(r graph.Reader) (err error) {
	v := &view{
		memories: map[string]*entry{}, roots: map[string]graph.Entity{}, subjects: map[string]subject{},
		authored: map[string]authorship{}, guesses: map[string]string{},
	}
	p.view = v
	if v.relations, err = graph.Collect(r.Relations()); err != nil {
		return err
	}
	if err := authorships.Each(r, func(id string, a authorship) { v.authored[id] = a }); err != nil {
		return err
	}
	projects := map[string]bool{"": true}
	err = graph.Each(r.Memories(), func(m graph.Memory) error {
		e := &entry{m, p.key.wording(m.Content)}
		if v.memories[m.ID], projects[m.Project] = e, true; p.shows(e) {
			v.shown = append(v.shown, e)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for id, e := range v.memories {
		if !p.shows(e) && (len(v.authored[id].Pages) > 0 || p.isFromEarlierVersion(e)) {
			if v.guesses[id], err = p.guessedAway(r, e); err != nil {
				return err
			}
		}
	}
	for name := range projects {
		v.subjects[p.key.page("project", name)] = subject{project: &name}
		v.subjects[p.key.part("project", name)] = subject{project: &name}
	}
	return graph.Each(r.Entities(), func(e graph.Entity) error {
		root, err := graph.Root(r, e)
		if v.roots[e.ID] = root; root.ID == e.ID {
			v.entities = append(v.entities, e)
		}
		v.subjects[p.key.page("entity", e.ID)] = subject{entity: learn.Name{Name: root.Handle(), Type: root.Type}, title: item.Label(root.Name)}
		return err
	})
}

func (p *pass) active(e *entry) bool { return e != nil && e.LifecycleAt(p.frame.Now) == graph.Active }

func (p *pass) shows(e *entry) bool {
	return p.active(e) && (!e.Sensitive || p.request.Sensitive) && p.inScope(e)
}

// inScope leaves out what is private to an agent, since any agent may read a file.
func (p *pass) inScope(e *entry) bool {
	return p.frame.Sees(e.Project, "") && (e.PrivateTo == "" || e.PrivateTo == p.frame.Agent)
}
