package graph

import (
	"math"
	"time"
)

// A Use is what being put in front of a model has done to a memory. A change to
// it is no edit. Strength and confidence are derived from it when they are read,
// so they never depend on when a job last ran.
type Use struct {
	Count int       `json:"count"`
	Last  time.Time `json:"last,omitzero"`
	By    string    `json:"by,omitempty" jsonschema_description:"The agent that last recalled it."`

	Growth float64 `json:"growth,omitempty" jsonschema_description:"Its stability is its trace type's, times 1 plus this."`
	Credit float64 `json:"credit,omitempty" jsonschema_description:"Added to confidence, this gives the confidence at its last use."`
	Wear   float64 `json:"wear,omitempty" jsonschema_description:"The share of its claim to stay that compaction has taken since its last use."`
	Affect *Affect `json:"affect,omitempty"`
}

// An Affect is what a cognitive profile has made of a memory. Nothing else reads it.
type Affect struct {
	Valence   float64 `json:"valence" jsonschema_description:"Its emotional tone, from -1 to 1."`
	Intensity float64 `json:"intensity" jsonschema_description:"From 0 to 1."`
	Strength  float64 `json:"strength" jsonschema_description:"How strongly it was encoded."`
	Stability float64 `json:"stability" jsonschema_description:"A factor of its stability."`

	Drift    float64 `json:"drift,omitempty" jsonschema_description:"How far reconsolidation has moved its valence, in all."`
	Weakened float64 `json:"weakened,omitempty" jsonschema_description:"The share of its strength that losing to rivals has taken since its last use."`
	Schema   float64 `json:"schema,omitempty" jsonschema_description:"The factor that it was encoded with, for being novel or expected."`
	Softened float64 `json:"softened,omitempty" jsonschema_description:"How much regulation has taken off its intensity."`
}

// BaseEncoding is the strength of a memory that nothing made memorable.
const BaseEncoding = 0.5

// Felt returns a memory's affect, or a neutral one.
func (u Use) Felt() Affect {
	if u.Affect == nil {
		return Affect{Strength: BaseEncoding, Stability: 1}
	}
	return *u.Affect
}

const (
	// Confidence falls by this factor in each month unused.
	monthlyDoubt = 0.9
	useCredit    = 0.02
	// Use alone never makes a memory as sure as the owner's word.
	mostEarned = 0.75
	// A use adds this to the stability's factor, shared among all the uses so far,
	// and multiplies it by up to 1 + spacedGrowth, as far as the memory had faded.
	massedGrowth = 0.1
	spacedGrowth = 1.5
	mostGrowth   = 40
)

// baseStability is how many days an unused memory of this type takes to fall to a
// strength of 1/e.
func (t Trace) baseStability() float64 {
	switch t {
	case Prospective:
		return 42
	case Episodic:
		return 60
	case Relational:
		return 240
	case Procedural:
		return 360
	}
	return 180
}

// Stability is a trace type's, in days, as use has raised it.
func (u Use) Stability(t Trace) float64 { return t.baseStability() * (1 + max(0, u.Growth)) }

// Confidence is a stored confidence, as use and then some idle days have left it.
func (u Use) Confidence(stored, idleDays float64) float64 {
	return min(1, max(0, stored+u.Credit)) * math.Pow(monthlyDoubt, idleDays/30)
}

// Fades is false for identity and pins.
func (m Memory) Fades() bool { return !m.Pinned && m.Layer != LayerIdentity }

// Touched is when a memory was last told or used.
func (m Memory) Touched() time.Time { return later(later(m.SaidAt, m.RetoldAt), m.Recall.Last) }

// Reinforce counts one use of a memory, if it still exists.
func Reinforce(w Writer, id, agent string, now time.Time) error {
	if err := checkTimes("now", now); err != nil {
		return err
	}
	return ChangeUse(w, id, MemoryRecalled, func(m Memory, u *Use) {
		u.Count, u.Last, u.By = u.Count+1, later(Stamp(now), u.Last), agent
		if !m.Fades() {
			return
		}
		idle := max(0, float64(now.Unix()-m.Touched().Unix())/(24*3600))
		faded := 1 - math.Exp(-idle/u.Stability(m.Trace))
		u.Growth = min(mostGrowth, (1+u.Growth)*(1+spacedGrowth*faded)+massedGrowth/float64(u.Count)-1)
		left := u.Confidence(m.Confidence, idle)
		u.Credit, u.Wear = max(left, min(left+useCredit, max(mostEarned, m.Confidence)))-m.Confidence, 0
		if affect := u.Felt(); affect.Weakened > 0 {
			affect.Weakened, u.Affect = 0, &affect
		}
	})
}

// ChangeUse changes a memory's use, if it still exists, and logs that as the given
// type of change. change gets the memory as it was.
func ChangeUse(w Writer, id string, as ChangeType, change func(Memory, *Use)) error {
	m, found, err := Lookup(w.Memory(id))
	if !found {
		return err
	}
	change(m, &m.Recall)
	return logged(w, w.PutMemory(m), as, id)
}
