package learn

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/data"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/terms"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// These keep a request within a small model's window.
const (
	writerTurns   = 8
	turnExcerpt   = 3000
	otherExcerpt  = 400
	catalogueSize = 100
)

// An operation is one line of the writer's answer.
type operation struct {
	Action  string `json:"action" jsonschema:"enum=add,enum=update,enum=remove,enum=nothing"`
	ID      int    `json:"id,omitempty"`
	Content string `json:"content"`
	Title   string `json:"title,omitempty"`
}

func mendOperation(item any) any {
	op := mendFields(item, "action op operation event type", "id memory_id target number", "content text memory fact body", "title")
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
	if op["action"], op["id"] = action, mendNumber(op["id"]); action == "add" || action == "nothing" || op["id"] == nil {
		delete(op, "id")
	}
	if op["content"] == nil {
		op["content"] = ""
	}
	return op
}

// askWriter extracts in two steps, so that the writer reads only the memories
// that the selector found to matter.
func (l *Learner) askWriter(ctx context.Context, f settings.Frame, turns []graph.Turn) ([]Proposal, error) {
	if err := l.pace(ctx, f); err != nil {
		return nil, err
	}
	talk, err := l.transcript(ctx, f, turns)
	if err != nil {
		return nil, err
	}
	chosen, err := l.askSelector(ctx, f, turns, talk)
	if err != nil {
		return nil, err
	}
	operations, err := ask(ctx, l, f, question[operation]{
		model: f.WriterModel, key: "operations", mend: mendOperation,
		guidance: cmp.Or(f.WriterPrompt, data.Prompt("writer")) + "\n\n" + data.Prompt("writer-format"),
		text:     numbered("Memories:", chosen, func(m recall.Memory) string { return m.Content }) + "\n\n" + talk,
		check: func(op operation) error {
			switch {
			case (op.Action == "update" || op.Action == "remove") && (op.ID < 1 || op.ID > len(chosen)):
				return errors.New("id: is not the number of a listed memory")
			case (op.Action == "add" || op.Action == "update") && strings.TrimSpace(op.Content) == "":
				return errors.New("content: must not be empty")
			}
			return nil
		},
	})
	var found []Proposal
	for _, op := range operations {
		p, target := Proposal{Action: Action(op.Action)}, recall.Memory{}
		if op.ID > 0 {
			target = chosen[op.ID-1]
		}
		if p.Action == Remove {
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
func sourceOf(content string, turns []graph.Turn, action Action) (source graph.Turn, grounded bool) {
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
	return source, most > 0 && (action == Remove || 2*len(unsaid) <= len(wanted))
}

// askSelector shows a model only titles: of the global memories and the
// project's, narrowed by recall if they are many.
func (l *Learner) askSelector(ctx context.Context, f settings.Frame, turns []graph.Turn, talk string) ([]recall.Memory, error) {
	open := recall.Filter{Sensitive: new(false)}
	page, err := l.index.List(ctx, f, recall.Listing{Filter: open, Page: recall.Page{Limit: catalogueSize}})
	catalogue := page.Memories
	if page.Total > catalogueSize {
		catalogue = nil
		for _, t := range turns {
			found, recallErr := l.index.Recall(ctx, f, recall.Query{Query: t.Content, Filter: open, Limit: catalogueSize / len(turns)})
			for _, r := range found.Results {
				if r.Memory.Lifecycle == graph.Active && !slices.ContainsFunc(catalogue, func(m recall.Memory) bool { return m.ID == r.Memory.ID }) {
					catalogue = append(catalogue, *r.Memory)
				}
			}
			err = cmp.Or(err, recallErr)
		}
	}
	catalogue = slices.DeleteFunc(catalogue, func(m recall.Memory) bool { return !statesSomething(m.Memory) })
	if err != nil || len(catalogue) == 0 {
		return nil, err
	}
	numbers, err := ask(ctx, l, f, question[int]{
		model: cmp.Or(f.SelectorModel, f.WriterModel), guidance: data.Prompt("selector"), key: "ids", mend: mendNumber,
		text: numbered("Titles:", catalogue, func(m recall.Memory) string { return m.Title }) + "\n\n" + talk,
	})
	var chosen []recall.Memory
	for i, m := range catalogue {
		if slices.Contains(numbers, i+1) { // an invented number chooses nothing
			chosen = append(chosen, m)
		}
	}
	return chosen, err
}

func numbered[T any](heading string, items []T, text func(T) string) string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = fmt.Sprintf("%d. %s", i+1, excerpt(text(item), turnExcerpt))
	}
	if len(lines) == 0 {
		return heading + " none"
	}
	return recall.Fenced(heading, lines)
}

func excerpt(text string, size int) string {
	if len(text) <= size {
		return text
	}
	return strings.ToValidUTF8(text[:size], "") + "…"
}

func spokenLine(t graph.Turn, size int) string {
	who := string(t.Role)
	if t.Speaker != "" {
		who += " " + t.Speaker
	}
	return who + ": " + excerpt(t.Content, size)
}

// transcript writes the user's turns, each after the assistant's that it answers.
func (l *Learner) transcript(ctx context.Context, f settings.Frame, turns []graph.Turn) (string, error) {
	var lines []string
	err := l.store.View(ctx, f.User, func(r graph.Reader) error {
		for _, t := range turns {
			for before, err := range r.Turns(t.Conversation, t.Position-1) {
				if err != nil {
					return err
				}
				if before = learnable(before); before.Role == graph.RoleAssistant && before.Content != "" {
					lines = append(lines, spokenLine(before, otherExcerpt))
				}
				break
			}
			lines = append(lines, spokenLine(t, turnExcerpt))
		}
		return nil
	})
	said, _ := f.Local(turns[0].SaidAt)
	return recall.Fenced("Conversation of "+said.Format("Monday 2 January 2006")+":", lines), err
}
