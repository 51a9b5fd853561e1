package extract

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/learn/internal/prompt"
	"github.com/hyphel-memory/hyphel/settings"
)

// These keep a request within a small model's window.
const (
	writerTurns   = 8
	catalogueSize = 100
)

// An operation is one line of the writer's answer.
type operation struct {
	Action  string `json:"action" jsonschema:"enum=add,enum=update,enum=remove,enum=nothing"`
	ID      int    `json:"id,omitempty"`
	Content string `json:"content"`
	Title   string `json:"title,omitempty"`
}

func repairOperation(item any) any {
	op := prompt.RepairFields(item, "action op operation event type", "id memory_id target number", "content text memory fact body", "title")
	action, _ := op["action"].(string)
	switch action = strings.ToLower(action); action {
	case "create", "insert", "new", "store", "remember":
		action = "add"
	case "replace", "edit", "change", "supersede":
		action = "update"
	case "delete", "archive", "forget":
		action = "remove"
	case "none", "noop", "skip", "ignore":
		action = "nothing"
	case "", "fact", "preference":
		if op["content"] != nil {
			action = "add"
		}
	}
	if op["action"], op["id"] = action, prompt.RepairNumber(op["id"]); action == "add" || action == "nothing" || op["id"] == nil {
		delete(op, "id")
	}
	if op["content"] == nil {
		op["content"] = ""
	}
	return op
}

// askWriter extracts in two steps, so that the writer reads only the memories
// that the selector found to matter.
func (ex *Extractor) askWriter(ctx context.Context, f settings.Frame, turns []graph.Turn) ([]learn.Proposal, error) {
	if err := ex.model.Pace(ctx, f); err != nil {
		return nil, err
	}
	talk, err := ex.transcript(ctx, f, turns)
	if err != nil {
		return nil, err
	}
	chosen, err := ex.askSelector(ctx, f, turns, talk)
	if err != nil {
		return nil, err
	}
	operations, err := prompt.Ask(ctx, ex.model, f, prompt.Question[operation]{
		Model: f.WriterModel, Key: "operations", Repair: repairOperation,
		Guidance: cmp.Or(f.WriterPrompt, data.Prompt("writer")) + "\n\n" + data.Prompt("writer-format"),
		Text:     prompt.Numbered("Memories:", chosen, func(m graph.Memory) string { return m.Content }) + "\n\n" + talk,
		Check: func(op operation) error {
			switch {
			case (op.Action == "update" || op.Action == "remove") && (op.ID < 1 || op.ID > len(chosen)):
				return errors.New("id: is not the number of a listed memory")
			case (op.Action == "add" || op.Action == "update") && strings.TrimSpace(op.Content) == "":
				return errors.New("content: must not be empty")
			}
			return nil
		},
	})
	var found []learn.Proposal
	for _, op := range operations {
		p, target := learn.Proposal{Action: learn.Action(op.Action)}, graph.Memory{}
		if op.ID > 0 {
			target = chosen[op.ID-1]
		}
		if p.Action == learn.ActionRemove {
			op.Content, op.Title = target.Content, ""
		}
		if source, ok := sourceOf(op.Content, turns, p.Action); ok && op.Action != "nothing" {
			p.Statement, p.Target = inferredFrom(source, strings.TrimSpace(op.Content)), target.ID
			if title := strings.Join(strings.Fields(op.Title), " "); len(strings.Fields(title)) > 2 && len(title) <= graph.MaxNameLength {
				p.Title = title // a shorter one does not stand alone
			}
			found = append(found, p)
		}
	}
	return found, err
}

// sourceOf returns the turn that says most of a text. What the user's turns do
// not say was invented, or copied from the assistant or from memory.
func sourceOf(content string, turns []graph.Turn, action learn.Action) (source graph.Turn, grounded bool) {
	wanted := slices.DeleteFunc(terms.Asked(content), func(term string) bool { return term == "user" })
	unsaid, most := slices.Clone(wanted), 0
	for _, t := range turns {
		said := terms.Of(t.Speaker + " " + t.Content)
		isSaid := func(term string) bool { return slices.Contains(said, term) }
		if n := len(wanted) - len(slices.DeleteFunc(slices.Clone(wanted), isSaid)); n > most {
			source, most = t, n
		}
		unsaid = slices.DeleteFunc(unsaid, isSaid)
	}
	return source, most > 0 && (action == learn.ActionRemove || 2*len(unsaid) <= len(wanted))
}

// askSelector shows a model only titles: of the global memories and the
// project's, narrowed by recall if they are many.
func (ex *Extractor) askSelector(ctx context.Context, f settings.Frame, turns []graph.Turn, talk string) ([]graph.Memory, error) {
	var texts []string
	for _, t := range turns {
		texts = append(texts, t.Content)
	}
	catalogue, err := ex.related(ctx, f, texts, catalogueSize)
	catalogue = slices.DeleteFunc(catalogue, func(m graph.Memory) bool { return !learn.Comparable(m) })
	if err != nil || len(catalogue) == 0 {
		return nil, err
	}
	numbers, err := prompt.Ask(ctx, ex.model, f, prompt.Question[int]{
		Model: cmp.Or(f.SelectorModel, f.WriterModel), Guidance: data.Prompt("selector"), Key: "ids", Repair: prompt.RepairNumber,
		Text: prompt.Numbered("Titles:", catalogue, func(m graph.Memory) string { return m.Title }) + "\n\n" + talk,
	})
	var chosen []graph.Memory
	for i, m := range catalogue {
		if slices.Contains(numbers, i+1) { // an invented number chooses nothing
			chosen = append(chosen, m)
		}
	}
	return chosen, err
}

// transcript writes the user's turns, each after the assistant's that it answers.
func (ex *Extractor) transcript(ctx context.Context, f settings.Frame, turns []graph.Turn) (string, error) {
	var lines []string
	err := ex.store.View(ctx, f.User, func(r graph.Reader) error {
		for _, t := range turns {
			for before, err := range r.Turns(t.Conversation, t.Position-1) {
				if err != nil {
					return err
				}
				if before = conversation.Learnable(before); before.Role == graph.RoleAssistant && before.Content != "" {
					lines = append(lines, prompt.SpokenLine(before, prompt.OtherExcerpt))
				}
				break
			}
			lines = append(lines, prompt.SpokenLine(t, prompt.TurnExcerpt))
		}
		return nil
	})
	said, _ := f.Local(turns[0].SaidAt)
	return fence.Block("Conversation of "+said.Format("Monday 2 January 2006")+":", lines), err
}
