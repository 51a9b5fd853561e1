package api

import (
	"cmp"
	"context"
	"encoding/json"

	"github.com/invopop/jsonschema"

	"github.com/hyphel-memory/hyphel/api/rest"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/schema"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/settings"
)

func (s *Server) settingsOperations() []*rest.Operation {
	return []*rest.Operation{
		rest.Define("getSettings", "GET /v1/settings", "Read the settings. With agent, they are as that agent's profile makes them.", s.getSettings).AtOnce().Allow(readOnly),
		rest.Define("putSettings", "PUT /v1/settings", "Change some settings: the named user's, or with none named, the server's.", s.putSettings).Allow(owner),
	}
}

func (s *Server) getSettings(_ context.Context, f settings.Frame, _ none) (settings.Settings, error) {
	return f.Settings, nil
}

// someSettings is any of the settings, beside the fields of every call.
type someSettings settings.Change

func (someSettings) JSONSchema() *jsonschema.Schema {
	s := schema.Inline[settings.Settings]()
	s.Required = nil
	return s
}

func (s *Server) putSettings(ctx context.Context, f settings.Frame, in someSettings) (settings.Settings, error) {
	if _, switching := in["memory_enabled"]; switching && f.Agent != "" {
		return settings.Settings{}, graph.Invalid("agent: this would switch memory for every agent; leave it out, or set agents.NAME.memory_enabled")
	}
	for _, limit := range []string{"requests_per_minute", "max_memories", "max_turns"} {
		if _, given := in[limit]; given && f.Confined {
			return settings.Settings{}, graph.Errorf(graph.ErrForbidden, "%s: only an owner's token that is bound to no user sets a limit", limit)
		}
	}
	holder := f.User
	if user := string(in["user"]); user == "" || user == `""` {
		holder = graph.System
	}
	change := settings.Change{}
	for name := range in.JSONSchema().Properties.KeysFromOldest() {
		if value, given := in[name]; given {
			change[name] = value
		}
	}
	raw, err := json.Marshal(change)
	if err != nil {
		return settings.Settings{}, err
	}
	values, err := rest.Decode[settings.Settings](raw)
	if err := cmp.Or(err, screen.Check(f.Scope, values)); err != nil {
		return settings.Settings{}, err
	}
	if _, err := s.settings.Put(ctx, holder, change); err != nil {
		return settings.Settings{}, err
	}
	return s.settings.Get(ctx, f.User)
}
