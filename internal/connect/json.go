package connect

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

func editJSON(edit func(*document) (summary string, err error)) func(string) (string, string, error) {
	return func(text string) (string, string, error) {
		d, err := parse(text)
		if err != nil {
			return text, "", err
		}
		summary, err := edit(d)
		if summary == "" {
			return text, "", err
		}
		return d.root.String(), summary, err
	}
}

// jsonServer is a file that lists MCP servers under a key. Other fields of
// Hyphel's entry, such as env, are the user's and stay.
func jsonServer(key string, server map[string]any) format {
	servers := func(d *document) (*hujson.Object, error) {
		return child[*hujson.Object](d, d.top(), 1, key, struct{}{})
	}
	add := func(d *document) (string, error) {
		all, err := servers(d)
		if err != nil {
			return "", err
		}
		own, err := child[*hujson.Object](d, all, 2, name, struct{}{})
		if err != nil {
			return "", err
		}
		summary := ""
		for _, field := range slices.Sorted(maps.Keys(server)) {
			if m := member(own, field); m == nil || encoded(decoded(m.Value), "", "") != encoded(server[field], "", "") {
				d.set(own, 3, field, server[field])
				summary = fmt.Sprintf("+ %s.%s: %s", key, name, encoded(server, "", ""))
			}
		}
		return summary, nil
	}
	remove := func(d *document) (string, error) {
		all, err := servers(d)
		if err != nil || member(all, name) == nil {
			return "", err
		}
		dropMembers(all, func(m *hujson.ObjectMember) bool { return m.Name.Value.(hujson.Literal).String() == name })
		return fmt.Sprintf("- %s.%s", key, name), nil
	}
	return format{editJSON(add), editJSON(remove), bareJSON}
}

// hookEvents are those that hyphel hook answers.
var hookEvents = []string{"SessionStart", "UserPromptSubmit", "Stop", "PostToolUse", "PostToolUseFailure"}

// isOurs knows a hook of Hyphel's, even if the program has since moved.
func isOurs(command, current string) bool {
	program, _, runsHook := strings.Cut(command+" ", " hook ")
	program = strings.TrimSuffix(strings.TrimRight(program, `'"`), ".exe")
	return command == current || runsHook && program[strings.LastIndexAny(program, `/\'"`)+1:] == name
}

// unhook takes Hyphel's hooks out of an event's groups, and returns their commands.
func unhook(groups *hujson.Array, current string) (commands []string) {
	dropElements(groups, func(group *hujson.Value) bool {
		list := group.Find("/hooks")
		if list == nil || list.Value.Kind() != '[' {
			return false
		}
		hooks, before := list.Value.(*hujson.Array), len(commands)
		dropElements(hooks, func(hook *hujson.Value) bool {
			fields, _ := decoded(*hook).(map[string]any)
			command, _ := fields["command"].(string)
			if isOurs(command, current) {
				commands = append(commands, command)
			}
			return isOurs(command, current)
		})
		return len(commands) > before && len(hooks.Elements) == 0
	})
	return commands
}

// jsonHooks is Claude Code's settings.
func jsonHooks(command string) format {
	// each edits the groups of every event, and names those that it changed.
	each := func(d *document, edit func(groups *hujson.Array) bool) (changed []string, err error) {
		hooks, err := child[*hujson.Object](d, d.top(), 1, "hooks", struct{}{})
		if err != nil {
			return nil, err
		}
		for _, event := range slices.Backward(hookEvents) {
			groups, err := child[*hujson.Array](d, hooks, 2, event, []any{})
			if err != nil {
				return nil, err
			}
			if edit(groups) {
				changed = slices.Insert(changed, 0, event)
			}
			if len(groups.Elements) == 0 && !strings.Contains(string(groups.AfterExtra), "/") {
				dropMembers(hooks, func(m *hujson.ObjectMember) bool { return m.Value.Value == hujson.ValueTrimmed(groups) })
			}
		}
		return changed, nil
	}
	summary := func(sign string, events []string, detail string) string {
		if len(events) == 0 {
			return ""
		}
		return sign + " hooks for " + strings.Join(events, ", ") + detail
	}
	add := func(d *document) (string, error) {
		events, err := each(d, func(groups *hujson.Array) bool {
			if trial := (hujson.Value{Value: groups}).Clone(); slices.Equal(unhook(trial.Value.(*hujson.Array), command), []string{command}) {
				return false
			}
			if unhook(groups, command); len(groups.Elements) == 0 && len(groups.AfterExtra) == 0 {
				groups.AfterExtra = d.line(2)
			}
			group := map[string]any{"hooks": []any{map[string]any{"type": "command", "command": command, "timeout": 10}}}
			groups.Elements = slices.Insert(groups.Elements, 0, hujson.Value{BeforeExtra: d.line(3), Value: d.value(group, 3)})
			return true
		})
		return summary("+", events, ": "+command), err
	}
	remove := func(d *document) (string, error) {
		events, err := each(d, func(groups *hujson.Array) bool { return len(unhook(groups, command)) > 0 })
		return summary("-", events, ""), err
	}
	return format{editJSON(add), editJSON(remove), bareJSON}
}
