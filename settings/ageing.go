package settings

import "cmp"

// Compaction keeps each scope to a size, by archiving its weakest memories.
type Compaction struct {
	Enabled             bool     `json:"enabled,omitempty"`
	MaxMemoriesPerScope *int     `json:"max_memories_per_scope,omitempty" jsonschema:"minimum=1" jsonschema_description:"The active memories that a project may have before it is compacted. The default is 100."`
	CompactRatio        *float64 `json:"compact_ratio,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"The share of that maximum that a compaction leaves. The default is 0.5."`
	MinAgeHours         *float64 `json:"min_age_hours,omitempty" jsonschema:"minimum=0,maximum=876000" jsonschema_description:"A memory that was stored or changed more lately is spared. The default is 24."`
	ImportanceThreshold *float64 `json:"importance_threshold,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"A memory of this importance is spared. The default is 0.8."`
	DecayFactor         *float64 `json:"decay_factor,omitempty" jsonschema:"minimum=0,maximum=1" jsonschema_description:"What each compaction that a memory outlasts unused leaves of its claim to stay. The default is 0.95."`
}

// Filled returns the settings with their defaults, so that no field is nil.
func (c *Compaction) Filled() Compaction {
	given := *cmp.Or(c, &Compaction{})
	return Compaction{
		given.Enabled, cmp.Or(given.MaxMemoriesPerScope, new(100)), cmp.Or(given.CompactRatio, new(0.5)),
		cmp.Or(given.MinAgeHours, new(24.0)), cmp.Or(given.ImportanceThreshold, new(0.8)), cmp.Or(given.DecayFactor, new(0.95)),
	}
}

// Cognition makes memory behave more like a person's, for companions and characters.
type Cognition struct {
	Enabled    bool        `json:"enabled,omitempty"`
	Weights    Weights     `json:"weights,omitzero"`
	Mechanisms *Mechanisms `json:"mechanisms,omitempty" jsonschema_description:"Left out, none runs. Given, each runs unless it is set to false."`
}

// Weights are those of the parts of a cognitive score.
type Weights struct {
	Similarity *float64 `json:"similarity,omitempty" jsonschema:"minimum=0,maximum=1,default=0.35"`
	Strength   *float64 `json:"strength,omitempty" jsonschema:"minimum=0,maximum=1,default=0.25"`
	Congruence *float64 `json:"congruence,omitempty" jsonschema:"minimum=0,maximum=1,default=0.15"`
	Recency    *float64 `json:"recency,omitempty" jsonschema:"minimum=0,maximum=1,default=0.1"`
	Activation *float64 `json:"activation,omitempty" jsonschema:"minimum=0,maximum=1,default=0.1"`
	Importance *float64 `json:"importance,omitempty" jsonschema:"minimum=0,maximum=1,default=0.05"`
}

// Filled returns the weights with their defaults, so that none is nil.
func (w Weights) Filled() Weights {
	return Weights{
		cmp.Or(w.Similarity, new(0.35)), cmp.Or(w.Strength, new(0.25)), cmp.Or(w.Congruence, new(0.15)),
		cmp.Or(w.Recency, new(0.1)), cmp.Or(w.Activation, new(0.1)), cmp.Or(w.Importance, new(0.05)),
	}
}

// Mechanisms has a switch for each [Mechanism].
type Mechanisms struct {
	Reconsolidation   *bool `json:"reconsolidation,omitempty"`
	InducedForgetting *bool `json:"retrieval_induced_forgetting,omitempty"`
	InvoluntaryRecall *bool `json:"involuntary_recall,omitempty"`
	FeelingOfKnowing  *bool `json:"feeling_of_knowing,omitempty"`
	TemporalGist      *bool `json:"temporal_gist,omitempty"`
	SchemaEncoding    *bool `json:"schema_encoding,omitempty"`
	SourceDecay       *bool `json:"source_confidence_decay,omitempty"`
	EmotionRegulation *bool `json:"emotion_regulation,omitempty"`
}

// A Mechanism is one habit of a person's memory.
type Mechanism string

// The mechanisms.
const (
	Reconsolidation   Mechanism = "reconsolidation"
	InducedForgetting Mechanism = "retrieval_induced_forgetting"
	InvoluntaryRecall Mechanism = "involuntary_recall"
	FeelingOfKnowing  Mechanism = "feeling_of_knowing"
	TemporalGist      Mechanism = "temporal_gist"
	SchemaEncoding    Mechanism = "schema_encoding"
	SourceDecay       Mechanism = "source_confidence_decay"
	EmotionRegulation Mechanism = "emotion_regulation"
)

// On reports whether there is a cognitive profile.
func (c *Cognition) On() bool { return c != nil && c.Enabled }

// Has reports whether a mechanism runs.
func (c *Cognition) Has(mechanism Mechanism) bool {
	if !c.On() || c.Mechanisms == nil {
		return false
	}
	var given *bool
	switch m := c.Mechanisms; mechanism {
	case Reconsolidation:
		given = m.Reconsolidation
	case InducedForgetting:
		given = m.InducedForgetting
	case InvoluntaryRecall:
		given = m.InvoluntaryRecall
	case FeelingOfKnowing:
		given = m.FeelingOfKnowing
	case TemporalGist:
		given = m.TemporalGist
	case SchemaEncoding:
		given = m.SchemaEncoding
	case SourceDecay:
		given = m.SourceDecay
	case EmotionRegulation:
		given = m.EmotionRegulation
	}
	return given == nil || *given
}

// Traits are an agent's personality, on the HEXACO scales. One that is left out is 0.5.
type Traits struct {
	Honesty           *float64 `json:"honesty_humility,omitempty" jsonschema:"minimum=0,maximum=1"`
	Emotionality      *float64 `json:"emotionality,omitempty" jsonschema:"minimum=0,maximum=1"`
	Extraversion      *float64 `json:"extraversion,omitempty" jsonschema:"minimum=0,maximum=1"`
	Agreeableness     *float64 `json:"agreeableness,omitempty" jsonschema:"minimum=0,maximum=1"`
	Conscientiousness *float64 `json:"conscientiousness,omitempty" jsonschema:"minimum=0,maximum=1"`
	Openness          *float64 `json:"openness,omitempty" jsonschema:"minimum=0,maximum=1"`
}
