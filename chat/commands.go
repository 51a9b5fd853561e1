package chat

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/screen"
)

// A Command is something that a message can start with.
type Command struct {
	Name        string `json:"name" jsonschema_description:"As it is typed, such as /memory pin."`
	Arguments   string `json:"arguments,omitempty"`
	Description string `json:"description"`

	run func(x *exchange, ctx context.Context, args string) error
}

// Commands lists them all, for help and for completion.
func Commands() []Command { return slices.Concat(topCommands(), memoryCommands()) }

func topCommands() []Command {
	return []Command{
		{"/memory", "TEXT", "remember something; alone, it lists what else it does", (*exchange).memory},
		{"/interview", "[TOPIC]", "answer some questions, so that I know you", (*exchange).startInterview},
		{"/upcoming", "[TIME]", "reminders and plans", (*exchange).upcoming},
		{"/inbox", "", "what I would remember, if you agree", (*exchange).showInbox},
		{"/project", "[NAME|none]", "show or choose this conversation's project", (*exchange).project},
		{"/notes", "[TEXT|clear]", "show or set this conversation's working notes", (*exchange).workingNotes},
		{"/incognito", "[on|off]", "write and recall nothing", (*exchange).incognito},
		{"/help", "", "this list", (*exchange).help},
	}
}

// commandPattern matches a slash command, but not a path such as /etc/hosts.
var commandPattern = regexp.MustCompile(`(?s)^(/[\pL?-]*)(?:\s+(.*))?$`)

func splitCommand(text string) (name, args string, ok bool) {
	match := commandPattern.FindStringSubmatch(text)
	if match == nil {
		return "", "", false
	}
	return strings.ToLower(match[1]), match[2], true
}

// cutWord separates a text's first word, in lower case, from the rest.
func cutWord(text string) (word, rest string) {
	end := strings.IndexFunc(text, unicode.IsSpace)
	if end < 0 {
		return strings.ToLower(text), ""
	}
	return strings.ToLower(text[:end]), strings.TrimSpace(text[end:])
}

func find(commands []Command, name string) (Command, bool) {
	i := slices.IndexFunc(commands, func(c Command) bool { return c.Name == name })
	if i < 0 {
		return Command{}, false
	}
	return commands[i], true
}

func (x *exchange) command(ctx context.Context, name, args string, awaited Awaiting) error {
	if name == "/" || name == "/?" {
		name = "/help"
	}
	c, known := find(topCommands(), name)
	if short, ok := find(memoryCommands(), "/memory "+name[1:]); ok { // as in /forget
		c, known = short, true
	}
	if awaited == Answer && x.state.Interview != "" {
		if _, steers := steering[name[1:]]; steers && args == "" && !x.silent() {
			x.text = name[1:]
			_, err := x.goOnWithInterview(ctx, awaited)
			return err
		}
		// A command is an aside, and the question still stands.
		defer func() {
			if x.state.Interview != "" {
				x.state.Awaiting = cmp.Or(x.state.Awaiting, Answer)
			}
		}()
	}
	switch {
	case !known:
		x.step("command", "unknown")
		x.unsaid = true
		x.say("There is no command %s. %s/help lists them all.", shorten(name, 40), suggestion(name, Commands()))
		return nil
	case x.silent() && name != "/help" && name != "/incognito":
		x.step("command", c.Name+" was not run")
		x.say("%s", x.whySilent())
		return nil
	}
	x.step("command", c.Name)
	return c.run(x, ctx, args)
}

func (x *exchange) whySilent() string {
	if x.state.Incognito {
		return "This conversation is incognito, so I write and recall nothing. /incognito off ends that."
	}
	return "Memory is turned off, so I write and recall nothing. To turn it on: hyphel settings memory_enabled=true"
}

func table(commands []Command) string {
	var lines []string
	for _, c := range commands {
		lines = append(lines, fmt.Sprintf("  %-28s %s", c.Name+" "+c.Arguments, c.Description))
	}
	return strings.Join(lines, "\n")
}

func (x *exchange) help(context.Context, string) error {
	x.unsaid = true
	x.say(`Say "Remember that…" or "Remind me to…", ask me what I know, or use a command:`)
	x.say("%s", table(topCommands()))
	x.memoryHelp()
	return nil
}

func (x *exchange) project(ctx context.Context, name string) error {
	switch name = strings.Trim(name, `"' `); strings.ToLower(name) {
	case "":
	case "none", "global", "off":
		x.frame.Project = ""
	default:
		if err := cmp.Or(graph.Conversation{ID: x.conversation, Project: name}.Validate(), screen.Check(graph.Scope{Project: name})); err != nil {
			return err
		}
		x.frame.Project = name
	}
	if x.frame.Project == "" {
		x.say("This conversation has no project, so it sees and stores only global memories.")
	} else {
		x.say("This conversation is in 📁 %s. It stores there, and sees that project's memories and the global ones.", x.frame.Project)
	}
	everywhere := x.frame
	everywhere.Scope = x.frame.Everywhere()
	counts, err := x.Browser.Counts(ctx, everywhere)
	var others []string
	for project := range counts.ByProject {
		if project != "" && project != x.frame.Project {
			others = append(others, project)
		}
	}
	if slices.Sort(others); len(others) > 0 && (name == "" || counts.ByProject[name] == 0) {
		x.aside("Projects with memories: %s.", strings.Join(others, ", "))
	}
	return err
}

func (x *exchange) incognito(_ context.Context, args string) error {
	x.unsaid = true
	switch strings.ToLower(args) {
	case "":
		x.state.Incognito = !x.state.Incognito
	case "on":
		x.state.Incognito = true
	case "off":
		x.state.Incognito = false
	default:
		return graph.Invalid("say /incognito on, or /incognito off")
	}
	if x.silent() {
		x.say("%s", x.whySilent())
	} else {
		x.say("Incognito is off. Nothing that was said in it was kept.")
	}
	return nil
}
