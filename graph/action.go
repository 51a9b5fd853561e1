package graph

// An Action is what a proposal would do.
type Action string

// The actions.
const (
	ActionAdd    Action = "add"
	ActionUpdate Action = "update" // it supersedes the target
	ActionRemove Action = "remove" // it archives the target
	ActionAmend  Action = "amend"  // it does to the target what its content says
)

// Values lists the actions.
func (Action) Values() []string {
	return []string{string(ActionAdd), string(ActionUpdate), string(ActionRemove), string(ActionAmend)}
}

// StatesFact reports whether the content of a proposal with this action is a statement to store.
// Otherwise it describes a change to a memory.
func (a Action) StatesFact() bool { return a == ActionAdd || a == ActionUpdate }
