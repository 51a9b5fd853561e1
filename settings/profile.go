package settings

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
)

// MemoriesMark is where a read template gets the memories.
const MemoriesMark = "{{memories}}"

// maxPrompt bounds the texts that every request reads with its settings.
const maxPrompt = 16 << 10

// A Policy says what becomes of what is inferred from a conversation.
type Policy string

// The policies.
const (
	Ask  Policy = "ask"  // it waits in the inbox
	Auto Policy = "auto" // it is stored
	Off  Policy = "off"  // nothing is inferred
)

// Values lists the policies.
func (Policy) Values() []string { return []string{string(Ask), string(Auto), string(Off)} }

// A Manner is the settings that a profile can set for itself.
type Manner struct {
	StorePolicy   Policy `json:"store_policy,omitempty"`
	ContextChars  int    `json:"context_chars,omitempty" jsonschema:"minimum=1,maximum=1000000" jsonschema_description:"The size of a context block."`
	Quotes        *bool  `json:"quotes,omitempty" jsonschema_description:"False keeps past conversations and waiting proposals out of contexts and recalls."`
	ReadTemplate  string `json:"read_template,omitempty" jsonschema_description:"The text inside a context block's fence, around {{memories}}."`
	WriterModel   string `json:"writer_model,omitempty" jsonschema_description:"The LLM that writes memories. The default is the chat model."`
	SelectorModel string `json:"selector_model,omitempty" jsonschema_description:"The LLM that picks memories for the writer to read. The default is the writer."`
	WriterPrompt  string `json:"writer_prompt,omitempty" jsonschema_description:"What the writer is told to keep, in place of the built-in guidance."`

	Compaction *Compaction `json:"compaction,omitempty"`
	Cognitive  *Cognition  `json:"cognitive,omitempty"`

	AgentWrites Delivery `json:"agent_writes,omitempty" jsonschema_description:"With inbox, every change that an agent makes to memories waits for the owner."`
}

func (m Manner) validate(path string) error {
	switch {
	case m.ReadTemplate != "" && strings.Count(m.ReadTemplate, MemoriesMark) != 1:
		return graph.Invalid("%sread_template: must hold %s once", path, MemoriesMark)
	case max(len(m.ReadTemplate), len(m.WriterPrompt)) > maxPrompt:
		return graph.Errorf(graph.ErrTooLarge, "%sread_template, writer_prompt: each has a limit of %d KiB", path, maxPrompt>>10)
	}
	return nil
}

func (m Manner) over(base Manner) Manner {
	return Manner{
		cmp.Or(m.StorePolicy, base.StorePolicy), cmp.Or(m.ContextChars, base.ContextChars), cmp.Or(m.Quotes, base.Quotes), cmp.Or(m.ReadTemplate, base.ReadTemplate),
		cmp.Or(m.WriterModel, base.WriterModel), cmp.Or(m.SelectorModel, base.SelectorModel), cmp.Or(m.WriterPrompt, base.WriterPrompt),
		cmp.Or(m.Compaction, base.Compaction), cmp.Or(m.Cognitive, base.Cognitive), cmp.Or(m.AgentWrites, base.AgentWrites),
	}
}

// A Profile is a named manner. What it leaves out follows the settings.
type Profile struct {
	Enabled *bool `json:"enabled,omitempty" jsonschema_description:"False turns memory off for its agents."`
	Manner
}

// An Agent is one agent's own settings.
type Agent struct {
	Profile       string `json:"profile,omitempty"`
	MemoryEnabled *bool  `json:"memory_enabled,omitempty" jsonschema_description:"Overrides its profile and the global setting, in either direction."`
	Traits        Traits `json:"traits,omitzero" jsonschema_description:"For a cognitive profile."`
}

func (s Settings) forAgent(name string) Settings {
	agent := s.Agents[name]
	profile := s.Profiles[agent.Profile]
	s.Manner = profile.over(s.Manner)
	if profile.Enabled != nil && !*profile.Enabled {
		s.MemoryEnabled = false
	}
	if agent.MemoryEnabled != nil {
		s.MemoryEnabled = *agent.MemoryEnabled
	}
	return s
}

func (s Settings) validateAgents() error {
	for _, name := range slices.Sorted(maps.Keys(s.Profiles)) {
		if err := cmp.Or(checkKey("profiles", name), s.Profiles[name].validate("profiles."+name+".")); err != nil {
			return err
		}
	}
	return s.validatePicks()
}

func (s Settings) validatePicks() error {
	for _, name := range slices.Sorted(maps.Keys(s.Agents)) {
		if err := checkKey("agents", name); err != nil {
			return err
		}
		if _, known := s.Profiles[s.Agents[name].Profile]; !known && s.Agents[name].Profile != "" {
			return graph.Invalid("agents.%s.profile: no profile has that name; add it to profiles", name)
		}
	}
	return nil
}

func checkKey(field, name string) error {
	if name == "" || (graph.Scope{Agent: name}).Validate() != nil {
		return graph.Invalid("%s: each name must be one line of 1 to %d characters", field, graph.MaxNameLength)
	}
	return nil
}
