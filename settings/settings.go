// Package settings holds the choices that an owner can change while the server
// runs, and works out the [Frame] that each request is carried out in. What can
// only be set at start, such as addresses and keys, is left to package config.
package settings

import (
	"context"
	"encoding/json"
	"maps"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// Settings are the owner's choices.
type Settings struct {
	MemoryEnabled bool   `json:"memory_enabled" jsonschema_description:"When false, nothing is written or recalled. The owner can still browse, export and delete."`
	Timezone      string `json:"timezone" jsonschema_description:"The zone that dates are read in. Empty is the machine's."`
}

func (s Settings) validate() error {
	_, err := graph.Zone(s.Timezone)
	return err
}

// A Change is some of the fields of [Settings], as JSON.
type Change map[string]json.RawMessage

const stateKey = "settings"

// A Source reads and writes settings. A user's own are laid over the server's,
// and those over the defaults.
type Source struct {
	store       graph.Store
	clock       func() time.Time
	timezone    string
	machineZone string
}

// NewSource returns a Source. timezone is the default for that setting.
func NewSource(store graph.Store, clock func() time.Time, timezone string) *Source {
	return &Source{store, clock, timezone, MachineZone()}
}

// Get returns a user's settings, or the server's for [graph.System].
func (s *Source) Get(ctx context.Context, user string) (Settings, error) {
	settings := defaults(s.timezone)
	for _, holder := range []string{graph.System, user} {
		err := s.store.View(ctx, holder, func(r graph.Reader) error { return readInto(r, &settings) })
		if err != nil {
			return settings, err
		}
	}
	return settings, nil
}

func defaults(timezone string) Settings {
	return Settings{MemoryEnabled: true, Timezone: timezone}
}

func readInto(r graph.Reader, into any) error {
	raw, found, err := graph.Lookup(r.State(stateKey))
	if !found {
		return err
	}
	return json.Unmarshal(raw, into)
}

// Put changes some of a user's settings, or the server's for [graph.System].
// Only what was set is stored, so the rest follows the layer below.
func (s *Source) Put(ctx context.Context, user string, change Change) (Settings, error) {
	err := s.store.Update(ctx, user, func(w graph.Writer) error {
		stored := Change{}
		if err := readInto(w, &stored); err != nil {
			return err
		}
		maps.Copy(stored, change)
		raw, err := json.Marshal(stored)
		if err != nil {
			return err
		}
		result := defaults(s.timezone)
		if err := json.Unmarshal(raw, &result); err != nil {
			return graph.Errorf(graph.ErrInvalid, "settings: %v", err)
		}
		if err := result.validate(); err != nil {
			return err
		}
		return w.PutState(stateKey, raw)
	})
	if err != nil {
		return Settings{}, err
	}
	return s.Get(ctx, user)
}
