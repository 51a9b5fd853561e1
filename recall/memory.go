package recall

import (
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/audience"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
	"github.com/hyphel-memory/hyphel/internal/num"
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

// NameOf returns the name of a stored entity.
func NameOf(e graph.Entity) EntityName { return EntityName{e.Handle(), e.Name, e.Type} }

// Describe returns a memory as the frame's caller sees it.
func Describe(r graph.Reader, f settings.Frame, m graph.Memory) (Memory, error) {
	s, u := index.VersionOf(m), index.UsageOf(m)
	view := Memory{
		Memory: m, User: f.User, Entities: []EntityName{}, Links: []graph.Link{},
		Recall: Use{Count: u.Count, Last: u.Last, By: u.By, Strength: num.Round(u.Strength(&s, f.Cognitive, graph.At(f.Now)))},
		Lapses: m.LapsesAt(),
	}
	if peak, stability := u.Curve(&s, f.Cognitive); s.Fades() {
		view.Recall.Curve = &Curve{m.Touched(), num.Round(peak), num.Round(stability)}
	}
	if f.Cognitive.On() {
		view.Recall.Affect = u.Affect
	}
	view.Lifecycle = m.LifecycleAt(f.Now)
	zone, _ := graph.Zone(m.Timezone)
	view.About = m.About.In(zone)
	schedule := m.ScheduleAt(f.Now)
	view.DueAt, view.MissedAt = schedule.Due, schedule.Missed
	for _, mention := range m.Mentions {
		if mention.Implied {
			continue
		}
		e, found, err := graph.Lookup(r.Entity(mention.Entity))
		if found {
			e, err = graph.Root(r, e)
		}
		if err != nil {
			return view, err
		}
		if name := NameOf(e); found && !slices.Contains(view.Entities, name) {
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
	view.Confidence = num.Round(u.Confidence(&s, supporters, graph.At(f.Now)))
	return view, err
}

// DescribePicks leaves out what has been deleted.
func DescribePicks(r graph.Reader, f settings.Frame, picks ...index.Pick) ([]Memory, error) {
	views := []Memory{}
	for _, p := range picks {
		m, found, err := index.LoadVersion(r, p.Entry.ID, p.Number)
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

// EntryName returns the name of an indexed entity.
func EntryName(e *index.EntityEntry) EntityName { return EntityName{e.Handle, e.Name, e.Type} }

// JudgedAt shows what was on record at a time in the state that it then had.
func JudgedAt(f settings.Frame, filter index.Filter) settings.Frame {
	if !filter.KnownAt.IsZero() {
		f.Now = filter.KnownAt
	}
	return f
}
