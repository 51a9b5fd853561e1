package recall

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Memory is a [graph.Memory] as a caller sees it at some time: with its
// entities and links, and with its lifecycle, confidence and strength derived.
type Memory struct {
	graph.Memory
	User     string       `json:"user"`
	Entities []EntityName `json:"entities"`
	Links    []graph.Link `json:"links"`
	Recall   Use          `json:"recall"`
	Lapses   time.Time    `json:"lapses_at,omitzero" jsonschema_description:"When it expires: by expires_at, by valid_to, or as a plan."`
	MissedAt time.Time    `json:"missed_at,omitzero" jsonschema_description:"The last due time that has passed and is not done. For a repeat, due_at is the next."`
}

// An EntityName names an entity.
type EntityName struct {
	ID   string `json:"id" jsonschema_description:"Its handle, as in person:sarah_chen."`
	Name string `json:"name"`
	Type string `json:"type"`
}

// Use says how often and how lately a memory was put in front of a model.
type Use struct {
	Count    int       `json:"count"`
	Last     time.Time `json:"last,omitzero"`
	By       string    `json:"by,omitempty" jsonschema_description:"The agent that last recalled it."`
	Strength float64   `json:"strength" jsonschema_description:"From 1, just said or used, towards 0."`

	Curve  *Curve        `json:"curve,omitempty" jsonschema_description:"Absent for identity and pins, which never fade."`
	Affect *graph.Affect `json:"affect,omitempty" jsonschema_description:"Only under a cognitive profile."`
}

// A Curve gives a strength at any time: peak × exp(−days since / stability).
type Curve struct {
	Since     time.Time `json:"since" jsonschema_description:"When it was last told or used."`
	Peak      float64   `json:"peak"`
	Stability float64   `json:"stability_days"`
}

func nameOf(e graph.Entity) EntityName { return EntityName{e.Handle(), e.Name, e.Type} }

// Describe returns a memory as the frame's caller sees it.
func Describe(r graph.Reader, f settings.Frame, m graph.Memory) (Memory, error) {
	s, u := stateOf(m), usageOf(m)
	view := Memory{
		Memory: m, User: f.User, Entities: []EntityName{}, Links: []graph.Link{},
		Recall: Use{Count: u.Count, Last: u.Last, By: u.By, Strength: rounded(u.strength(&s, f.Cognitive, at(f.Now)))},
		Lapses: m.LapsesAt(),
	}
	if peak, stability := u.curve(&s, f.Cognitive); s.fades() {
		view.Recall.Curve = &Curve{m.Touched(), rounded(peak), rounded(stability)}
	}
	if f.Cognitive.On() {
		view.Recall.Affect = u.Affect
	}
	view.Lifecycle = m.LifecycleAt(f.Now)
	zone, _ := settings.Zone(m.Timezone)
	view.About = m.About.In(zone)
	if due := scheduleOf(m, f.Now); !m.DueAt.IsZero() {
		view.DueAt = cmp.Or(due.next, due.missed, m.DueAt.In(zone))
		if view.Lifecycle == graph.Active {
			view.MissedAt = due.missed
		}
	}
	for _, mention := range m.Mentions {
		e, found, err := graph.Lookup(r.Entity(mention.Entity))
		if found {
			e, err = graph.Root(r, e)
		}
		if err != nil {
			return view, err
		}
		if name := nameOf(e); found && !slices.Contains(view.Entities, name) {
			view.Entities = append(view.Entities, name)
		}
	}
	links, err := r.LinksOf(m.ID)
	supporters := 0
	for _, l := range links {
		other, err := r.Memory(l.Other(m.ID))
		if err != nil {
			return view, err
		}
		if audience.Of(f).Everywhere().Shown(audience.LabelsOf(other)) {
			view.Links = append(view.Links, l)
		}
		if l.Type == graph.Supports && l.To == m.ID && other.LifecycleAt(f.Now) == graph.Active && (l.Reason == "" || other.Source.Corroborates(m.Source)) {
			supporters++
		}
	}
	view.Confidence = rounded(u.confidence(&s, supporters, at(f.Now)))
	return view, err
}

// loadVersion reads the version of a memory that a catalog chose. The snapshot
// may be newer than the catalog, and the memory edited or gone.
func loadVersion(r graph.Reader, id string, version int) (graph.Memory, bool, error) {
	m, found, err := graph.Lookup(r.Memory(id))
	if !found || m.Version == version {
		return m, found, err
	}
	versions, err := r.Versions(id)
	if err != nil || version > len(versions) {
		return m, false, err
	}
	old := versions[version-1]
	old.Recall, old.RetoldAt = m.Recall, m.RetoldAt
	return old, true, nil
}

// A pick is one version of a memory in a catalog.
type pick struct {
	entry   *memoryEntry
	version int
}

func (p pick) state() *state { return &p.entry.states[p.version-1] }

func (e *memoryEntry) latest() pick { return pick{e, len(e.states)} }

// describePicks leaves out what has been deleted.
func describePicks(r graph.Reader, f settings.Frame, picks ...pick) ([]Memory, error) {
	views := []Memory{}
	for _, p := range picks {
		m, found, err := loadVersion(r, p.entry.id, p.version)
		if found {
			var view Memory
			view, err = Describe(r, f, m)
			views = append(views, view)
		}
		if err != nil {
			return nil, err
		}
	}
	return views, nil
}

// Show describes a memory that the caller already holds.
func (x *Index) Show(ctx context.Context, f settings.Frame, m graph.Memory) (view Memory, err error) {
	err = x.store.View(ctx, f.User, func(r graph.Reader) error {
		view, err = Describe(r, f, m)
		return err
	})
	return view, err
}

// Memory returns the memory with an id or a slug, or the shared one with that id.
func (x *Index) Memory(ctx context.Context, f settings.Frame, ref string) (Memory, error) {
	views, err := x.around(ctx, f, ref, func(_ graph.Reader, m graph.Memory) ([]graph.Memory, error) { return []graph.Memory{m}, nil })
	if errors.Is(err, graph.ErrNotFound) && graph.ValidID(ref) && f.User != graph.SharedUser {
		return x.Memory(ctx, f.Sharing(), ref)
	} else if err != nil {
		return Memory{}, err
	}
	return views[0], nil
}

// History returns a memory's lineage, oldest first.
func (x *Index) History(ctx context.Context, f settings.Frame, ref string) ([]Memory, error) {
	return x.around(ctx, f, ref, func(r graph.Reader, m graph.Memory) ([]graph.Memory, error) { return graph.Lineage(r, m.ID) })
}

// Versions returns a memory as it was after each edit, oldest first.
func (x *Index) Versions(ctx context.Context, f settings.Frame, ref string) ([]Memory, error) {
	return x.around(ctx, f, ref, graph.AllVersions)
}

func (x *Index) around(ctx context.Context, f settings.Frame, ref string, list func(graph.Reader, graph.Memory) ([]graph.Memory, error)) ([]Memory, error) {
	var views []Memory
	reader := audience.Of(f).Everywhere()
	err := x.store.View(ctx, f.User, func(r graph.Reader) error {
		m, err := graph.Find(r, f.Scope, ref)
		if err != nil {
			return err
		}
		memories, err := list(r, m)
		for _, m := range memories {
			if err == nil && reader.Shown(audience.LabelsOf(m)) {
				var view Memory
				view, err = Describe(r, f, m)
				views = append(views, view)
			}
		}
		return err
	})
	if err != nil || !slices.ContainsFunc(views, func(m Memory) bool { return audience.IsNote(m.Memory) }) {
		return views, err
	}
	err = x.read(ctx, f.User, func(c *catalog, _ graph.Reader) error {
		if views = slices.DeleteFunc(views, func(m Memory) bool { return c.memories[m.ID] == nil || !c.shown(reader, c.memories[m.ID]) }); len(views) == 0 {
			return graph.ErrNoMemory()
		}
		return nil
	})
	return views, err
}
