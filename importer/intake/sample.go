package intake

import (
	"cmp"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/clip"
)

const (
	mostSamples     = 12
	mostSampleBytes = 400
	mostSampleNames = 5
)

// A Sample is a memory or a turn of an import, as it is stored.
type Sample struct {
	Place
	Text       string      `json:"text" jsonschema_description:"Its first 400 bytes."`
	User       string      `json:"user" jsonschema_description:"The user who gets it."`
	Project    string      `json:"project,omitempty"`
	AboutUser  bool        `json:"about_user,omitempty" jsonschema_description:"The memory is taken to be about that user."`
	About      []string    `json:"about,omitempty" jsonschema_description:"The first of the entities that the memory names."`
	Layer      graph.Layer `json:"layer,omitempty" jsonschema_description:"Absent for a turn."`
	Speaker    string      `json:"speaker,omitempty" jsonschema_description:"For a turn, its speaker's name, or else its role."`
	IsArchived bool        `json:"archived,omitempty"`
}

// Samples returns up to twelve of the records that were added or mended, spread evenly over the import.
func (in *Intake) Samples() []Sample { return append([]Sample{}, in.sampler.kept...) }

// A sampler keeps evenly spaced samples of a stream whose length is not known.
type sampler struct {
	kept    []Sample
	seen    int
	thinned int // it keeps one sample in 2^thinned
}

func (s *sampler) offer(sample func() Sample) {
	position := s.seen
	if s.seen++; position%(1<<s.thinned) != 0 {
		return
	}
	if s.kept = append(s.kept, sample()); len(s.kept) <= mostSamples {
		return
	}
	half := s.kept[:0]
	for i := 0; i < len(s.kept); i += 2 {
		half = append(half, s.kept[i])
	}
	s.kept, s.thinned = half, s.thinned+1
}

func memorySample(user string, m ImportedMemory, d graph.Draft) Sample {
	s := Sample{
		Place: m.Place, Text: clip.Bytes(d.Content, mostSampleBytes), User: user, Project: d.Project, Layer: d.Layer,
		AboutUser: d.Layer == graph.LayerIdentity || m.Setting.IsOwners(d.Memory), IsArchived: m.Archived,
	}
	for _, n := range d.Names {
		if n.Name != "" && !n.Implied && len(s.About) < mostSampleNames && !slices.Contains(s.About, n.Name) {
			s.About = append(s.About, n.Name)
		}
	}
	return s
}

func turnSample(user string, at Place, t graph.Turn) Sample {
	return Sample{Place: at, Text: clip.Bytes(t.Content, mostSampleBytes), User: user, Project: t.Project, Speaker: cmp.Or(t.Speaker, string(t.Role))}
}
