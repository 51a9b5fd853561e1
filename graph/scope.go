package graph

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// DefaultUser is the user of a request that names none.
	DefaultUser = "me"
	// SharedUser holds what every user may read.
	SharedUser = "shared"
	// AllProjects is the project of a scope that sees every project.
	AllProjects = "*"
)

// The limits that every door enforces.
const (
	MaxMemoryBytes = 32 << 10
	MaxTurnBytes   = 1 << 20
	MaxPage        = 1000
	MaxDepth       = 4
	MaxNameLength  = 200 // characters in a name, title, tag or label
	MaxListLength  = 100 // tags or entities on a memory, aliases on an entity
)

// A Scope says whose memory a request is about, and which part of it.
type Scope struct {
	User    string `json:"user,omitempty" jsonschema_description:"Whose memory this is. Nothing crosses between users. The default is me."`
	Project string `json:"project,omitempty" jsonschema_description:"A context or workspace. Empty is global. A read sees global plus its own project, and * sees all."`
	Agent   string `json:"agent,omitempty" jsonschema_description:"The agent that is asking or writing. It does not see memories that are private to another."`
}

// Owner returns the scope's user, or [DefaultUser].
func (s Scope) Owner() string { return cmp.Or(s.User, DefaultUser) }

// Sees reports whether a record of the given project, private to the given
// agent or to none, is visible. A scope with no agent is the owner's view.
func (s Scope) Sees(project, privateTo string) bool {
	return (project == "" || project == s.Project || s.Project == AllProjects) &&
		(privateTo == "" || s.Agent == "" || privateTo == s.Agent)
}

// Everywhere returns the scope widened to all projects, which is how a record
// that is named by its id is looked up.
func (s Scope) Everywhere() Scope {
	s.Project = AllProjects
	return s
}

// Validate reports the first name that cannot be used.
func (s Scope) Validate() error {
	return cmp.Or(checkOptionalName("user", s.User), checkOptionalName("project", s.Project), checkOptionalName("agent", s.Agent))
}

func checkName(field, name string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return Invalid("%s: must not be empty", field)
	case utf8.RuneCountInString(name) > MaxNameLength:
		return Invalid("%s: longer than the limit of %d characters", field, MaxNameLength)
	case !utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl):
		return Invalid("%s: must be one line of UTF-8 text, with no control characters", field)
	}
	return nil
}

func checkOptionalName(field, name string) error {
	if name == "" {
		return nil
	}
	return checkName(field, name)
}

func checkNames(field string, names []string) error {
	if len(names) > MaxListLength {
		return Invalid("%s: more than the limit of %d", field, MaxListLength)
	}
	for _, name := range names {
		if err := checkName(field, name); err != nil {
			return err
		}
	}
	return nil
}

func checkProject(project string) error {
	if project == AllProjects {
		return Invalid("project: * is for reading; name one project, or none for global")
	}
	return checkOptionalName("project", project)
}

// CheckText reports why a text cannot be stored in a field of the given size.
func CheckText(field, text string, limit int) error {
	switch {
	case len(text) > limit:
		return Errorf(ErrTooLarge, "%s: %d bytes is over the limit of %d KiB; split it up", field, len(text), limit>>10)
	case strings.TrimSpace(text) == "":
		return Invalid("%s: must not be empty", field)
	case !utf8.ValidString(text):
		return Invalid("%s: is not valid UTF-8", field)
	case strings.ContainsRune(text, 0):
		return Invalid("%s: holds a NUL character; remove it", field)
	}
	return nil
}

func checkIDs(field string, ids ...string) error {
	for _, id := range ids {
		if !ValidID(id) {
			return Invalid("%s: is not an id", field)
		}
	}
	return nil
}
