// Package settings holds the choices that an owner can change while the server
// runs, and works out the [Frame] that each request is carried out in. What can
// only be set at start, such as addresses and keys, is left to package config.
package settings

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// Settings are the owner's choices.
type Settings struct {
	MemoryEnabled  bool   `json:"memory_enabled" jsonschema_description:"When false, nothing is written or recalled. The owner can still browse, export and delete."`
	Timezone       string `json:"timezone" jsonschema_description:"The zone that dates are read in. Empty is the machine's."`
	DefaultProject string `json:"default_project" jsonschema_description:"The project of MCP clients and hooks outside a git repository. Empty is global."`
	QuoteOldTurns  bool   `json:"quote_old_turns" jsonschema_description:"Also quote the turns that were stored in format 1, when no context held turns. They may repeat memories that were deleted then."`
	Manner

	HistoryMessages      int `json:"history_messages" jsonschema:"minimum=0,maximum=1000" jsonschema_description:"How many earlier messages of a chat the LLM gets."`
	ExtractIdleSeconds   int `json:"extract_idle_seconds" jsonschema:"minimum=0,maximum=86400" jsonschema_description:"How long a conversation idles before it is learned from."`
	ExtractEverySeconds  int `json:"extract_every_seconds" jsonschema:"minimum=0,maximum=86400" jsonschema_description:"The least time between LLM extractions for one agent and user."`
	LLMMinWords          int `json:"llm_min_words" jsonschema:"minimum=0" jsonschema_description:"A shorter turn is never sent to the LLM. Of the others, the reader chooses those that state something."`
	LLMCallsPerDay       int `json:"llm_calls_per_day" jsonschema:"minimum=0" jsonschema_description:"The most calls that one user's jobs make in a day. Chat replies do not count."`
	ConsolidateAfterDays int `json:"consolidate_after_days" jsonschema:"minimum=0,maximum=36500"`
	PruneAfterDays       int `json:"prune_after_days" jsonschema:"minimum=0,maximum=36500" jsonschema_description:"Consolidated turns older than this are deleted. 0 is never; 90 is a fair age."`

	UserSharePercent  int `json:"user_share_percent" jsonschema:"minimum=0,maximum=100" jsonschema_description:"The part of a context that is for the user's own memories, and not the shared ones."`
	RequestsPerMinute int `json:"requests_per_minute" jsonschema:"minimum=0" jsonschema_description:"For each user, on each server. 0 is no limit."`
	MaxMemories       int `json:"max_memories" jsonschema:"minimum=0" jsonschema_description:"For each user, in every state. 0 is no limit."`
	MaxTurns          int `json:"max_turns" jsonschema:"minimum=0" jsonschema_description:"For each user. 0 is no limit."`

	Profiles map[string]Profile `json:"profiles" jsonschema_description:"By name. Setting it replaces them all."`
	Agents   map[string]Agent   `json:"agents" jsonschema_description:"By name. Setting it replaces them all."`
}

func defaults(timezone string) Settings {
	return Settings{
		MemoryEnabled: true, Timezone: timezone, Manner: Manner{StorePolicy: Ask, Quotes: new(true), ContextChars: 4000, AgentWrites: Direct, Compaction: new((*Compaction)(nil).Filled()), Cognitive: &Cognition{}},
		HistoryMessages: 20, ExtractIdleSeconds: 30, ExtractEverySeconds: 30, LLMCallsPerDay: 500, ConsolidateAfterDays: 14, UserSharePercent: 60,
		Profiles: map[string]Profile{}, Agents: map[string]Agent{},
	}
}

func (s Settings) validate() error {
	_, err := graph.Zone(s.Timezone)
	if s.DefaultProject == graph.AllProjects || (graph.Scope{Project: s.DefaultProject}).Validate() != nil {
		return graph.Invalid("default_project: must be the name of one project, or empty for global")
	}
	return cmp.Or(err, s.Manner.validate(""), s.validateAgents())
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
	below, err := s.Get(ctx, graph.System)
	if err != nil {
		return Settings{}, err
	}
	if raw, given := change["profiles"]; given && user == graph.System {
		if err := s.checkPicks(ctx, raw); err != nil {
			return Settings{}, err
		}
	}
	err = s.store.Update(ctx, user, func(w graph.Writer) error {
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
		if user != graph.System {
			maps.Copy(result.Profiles, below.Profiles) // a user's agents may pick the server's
		}
		if err := json.Unmarshal(raw, &result); err != nil {
			return graph.Invalid("settings: %v", err)
		}
		if err := result.validate(); err != nil {
			return err
		}
		if err := w.PutState(stateKey, raw); err != nil {
			return err
		}
		return w.Log(graph.SettingsUpdated, "")
	})
	if err != nil {
		return Settings{}, err
	}
	return s.Get(ctx, user)
}

// checkPicks refuses new profiles for the server that lack one which a user's agent
// has picked. Without it the agent would fall back unseen, perhaps from off to on.
func (s *Source) checkPicks(ctx context.Context, profiles json.RawMessage) error {
	users, err := s.store.Users(ctx)
	for _, user := range users {
		if user == graph.System {
			continue
		}
		var own Settings
		if err := json.Unmarshal(profiles, &own.Profiles); err != nil {
			return graph.Invalid("profiles: %v", err)
		}
		if err := s.store.View(ctx, user, func(r graph.Reader) error { return readInto(r, &own) }); err != nil {
			return err
		}
		if err := own.validatePicks(); err != nil {
			return fmt.Errorf("the settings of user %s: %w", user, err)
		}
	}
	return err
}
