package graph

import (
	"slices"
	"strings"
)

// A Layer is the part of a life that a memory belongs to.
type Layer string

// The layers. Identity is part of every context.
const (
	LayerIdentity      Layer = "identity"
	LayerGoals         Layer = "goals"
	LayerProjects      Layer = "projects"
	LayerPeople        Layer = "people"
	LayerFacts         Layer = "facts"
	LayerConversations Layer = "conversations"
)

// Values lists the layers.
func (Layer) Values() []string {
	return names(LayerIdentity, LayerGoals, LayerProjects, LayerPeople, LayerFacts, LayerConversations)
}

// A Category is what kind of statement a memory is.
type Category string

// The categories.
const (
	CategoryFact       Category = "fact"
	CategoryPreference Category = "preference"
	CategoryError      Category = "error"
	CategorySkill      Category = "skill"
	CategoryNote       Category = "note"
	CategoryReminder   Category = "reminder"
)

// Values lists the categories.
func (Category) Values() []string {
	return names(CategoryFact, CategoryPreference, CategoryError, CategorySkill, CategoryNote, CategoryReminder)
}

// A Trace is the kind of memory, in psychology's terms.
type Trace string

// The trace types.
const (
	Episodic    Trace = "episodic"
	Semantic    Trace = "semantic"
	Procedural  Trace = "procedural"
	Prospective Trace = "prospective"
	Relational  Trace = "relational"
)

// Values lists the trace types.
func (Trace) Values() []string { return names(Episodic, Semantic, Procedural, Prospective, Relational) }

// A Lifecycle says whether a memory still holds, and if not, why.
type Lifecycle string

// The lifecycle states.
const (
	Active     Lifecycle = "active"
	Superseded Lifecycle = "superseded"
	Expired    Lifecycle = "expired"
	Archived   Lifecycle = "archived"
)

// Values lists the lifecycle states.
func (Lifecycle) Values() []string { return names(Active, Superseded, Expired, Archived) }

// A SourceKind says how a memory came to be known.
type SourceKind string

// The source kinds, from the most trusted to the least.
const (
	FromInterview     SourceKind = "interview"
	FromUser          SourceKind = "user"
	FromAgent         SourceKind = "agent"
	FromToolError     SourceKind = "tool_error"
	FromConsolidation SourceKind = "consolidation"
	FromImport        SourceKind = "import"
	FromInference     SourceKind = "inferred"
	FromDiscovery     SourceKind = "discovery"
)

// Values lists the source kinds.
func (SourceKind) Values() []string {
	return names(FromInterview, FromUser, FromAgent, FromToolError, FromConsolidation, FromImport, FromInference, FromDiscovery)
}

// Confidence is how far a memory from this kind of source is trusted.
func (k SourceKind) Confidence() float64 {
	switch k {
	case FromInterview:
		return 0.95
	case FromUser:
		return 0.8
	case FromInference, FromDiscovery:
		return 0.4
	default:
		return 0.5
	}
}

// A Role says who spoke a turn.
type Role string

// The roles.
const (
	RoleUser      Role = "user"
	RoleAssistant Role = "assistant"
	RoleSystem    Role = "system"
	RoleTool      Role = "tool"
)

// Values lists the roles.
func (Role) Values() []string { return names(RoleUser, RoleAssistant, RoleSystem, RoleTool) }

func names[T ~string](values ...T) []string {
	out := make([]string, len(values))
	for i, v := range values {
		out[i] = string(v)
	}
	return out
}

// CheckWord reports a value that is not one of its type's words.
func CheckWord[T interface {
	~string
	Values() []string
}](field string, value T) error {
	if slices.Contains(value.Values(), string(value)) {
		return nil
	}
	return Invalid("%s: must be one of %s", field, strings.Join(value.Values(), ", "))
}

// IsPersonal reports whether a layer's facts are about the owner's life, and so hold in every project.
func (l Layer) IsPersonal() bool { return l == LayerIdentity || l == LayerPeople }
