package mcptools

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
)

// written is an operation's answer to a write: a memory, or word that it waits.
type written struct {
	recall.Memory
	Message  string
	Proposal struct{ ID string }
}

// An outcome is a tool's.
type outcome struct {
	Status   string `json:"status" jsonschema:"enum=done,enum=proposed" jsonschema_description:"proposed means that nothing changes until the user approves it."`
	Message  string `json:"message"`
	ID       string `json:"id,omitempty" jsonschema_description:"The memory's."`
	Memory   *brief `json:"memory,omitempty"`
	Proposal string `json:"proposal,omitempty" jsonschema_description:"Its id in the inbox."`
}

func (w written) outcome(message string) outcome {
	if w.Proposal.ID != "" {
		return outcome{Status: "proposed", Proposal: w.Proposal.ID, Message: "Tell the user that " + w.Message + ". They decide in the panel, or with: hyphel inbox"}
	}
	return outcome{Status: "done", Message: message, ID: w.ID, Memory: new(briefOf(w.Memory))}
}

// find returns the memory that an argument names. The API finds an id in any
// project, but a workspace is to see only its own.
func (v visit) find(ctx context.Context, args fields, name string) (recall.Memory, error) {
	missing := fmt.Errorf("%s: no memory here has that id or slug; recall gives the ids", name)
	if args.text(name) == "" {
		return recall.Memory{}, missing
	}
	m, err := call[recall.Memory](ctx, v, "GET /v1/memories/{id}", fields{"id": args[name]})
	if errors.Is(err, graph.ErrNotFound) || err == nil && !v.Scope.Sees(m.Project, "") {
		return recall.Memory{}, missing
	}
	args[name] = m.ID
	return m, err
}

func remember(ctx context.Context, v visit, args fields) (outcome, error) {
	if args.take("scope") == "global" || v.Scope.Project == graph.AllProjects {
		args["project"] = ""
	}
	w, err := call[written](ctx, v, "POST /v1/memories", args)
	return w.outcome("Remembered."), err
}

func updateMemory(ctx context.Context, v visit, args fields) (outcome, error) {
	old, err := v.find(ctx, args, "id")
	if err != nil {
		return outcome{}, err
	}
	w, err := call[written](ctx, v, "POST /v1/memories/{id}/supersede", args)
	return w.outcome("Stored in place of " + old.ID + ", which is kept as history."), err
}

func (v visit) archive(ctx context.Context, id string) (written, error) {
	return call[written](ctx, v, "PATCH /v1/memories/{id}", fields{"id": id, "lifecycle": string(graph.Archived)})
}

func forget(ctx context.Context, v visit, args fields) (outcome, error) {
	m, err := v.find(ctx, args, "id")
	if err != nil {
		return outcome{}, err
	}
	w, err := v.archive(ctx, m.ID)
	out := w.outcome("Archived: it is no longer recalled, but its text is still stored")
	out.Message += ". To erase it for good, the user deletes it in the panel, or runs: hyphel forget " + m.ID
	return out, err
}

func linkMemories(ctx context.Context, v visit, args fields) (outcome, error) {
	_, fromErr := v.find(ctx, args, "from")
	_, toErr := v.find(ctx, args, "to")
	if err := cmp.Or(fromErr, toErr); err != nil {
		return outcome{}, err
	}
	w, err := call[written](ctx, v, "POST /v1/links", args)
	out := w.outcome("Linked.")
	out.ID, out.Memory = "", nil // the answer was a link
	return out, err
}
