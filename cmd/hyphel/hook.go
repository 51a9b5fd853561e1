package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/settings"
)

// mostInjected is the longest context that Claude Code takes, in UTF-16 units.
const mostInjected = 10000

func (a *app) hookCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "hook", Short: "Answer one of Claude Code's hook events, as an agent",
		Long: "Answer one of Claude Code's hook events, which it reads from standard input. hyphel connect claude-code sets that up.\n\n" +
			"It adds context when a session starts and to each prompt, logs turns, and records tool calls. Whatever goes wrong,\n" +
			"it says so on standard error and exits 0, since another status can block a prompt.",
		PersistentPreRun: func(*cobra.Command, []string) {}, // a faulty configuration is no reason to fail
	}
	timeout := cmd.Flags().Duration("timeout", 2*time.Second, "give up after this long")
	shrug := func(_ *cobra.Command, err error) error { //nolint:unparam // cobra asks for this type
		if err != nil {
			fmt.Fprintln(os.Stderr, "hyphel hook:", printable(err.Error()))
		}
		return nil
	}
	cmd.SetFlagErrorFunc(shrug)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx, cancel := context.WithTimeout(cmd.Context(), *timeout)
		defer cancel()
		var err error
		select { // on the clock too, since reading the input cannot be cancelled
		case err = <-attempt(func() error { return a.hook(ctx, cmd) }):
		case <-ctx.Done():
		}
		if ctx.Err() != nil {
			err = fmt.Errorf("gave up after %v", *timeout)
		}
		return shrug(cmd, err)
	}
	return cmd
}

// attempt runs fn beside its caller. A panic would exit 2, so it is an error.
func attempt(fn func() error) <-chan error {
	result := make(chan error, 1)
	go func() {
		defer func() {
			if p := recover(); p != nil {
				result <- fmt.Errorf("a fault in Hyphel (%T)", p)
			}
		}()
		result <- fn()
	}()
	return result
}

func (a *app) hook(ctx context.Context, cmd *cobra.Command) error {
	if interactive() {
		return errors.New("it reads an event as JSON from standard input; see: hyphel hook --help")
	}
	var e hookEvent
	if err := json.NewDecoder(a.in).Decode(&e); err != nil {
		return fmt.Errorf("the input is not a hook event: %w", err)
	}
	handle := map[string]func(context.Context, hookEvent) error{
		"SessionStart": a.inject, "UserPromptSubmit": a.onPrompt, "Stop": a.onStop, "PostToolUse": a.onTool, "PostToolUseFailure": a.onTool,
	}[e.Name]
	if handle == nil {
		return nil
	}
	if err := a.prepare(cmd, nil); err != nil {
		return err
	}
	// The session's folder, and not the one that its shell has since moved to.
	a.actAsAgent(cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), e.Dir))
	if a.scope.Agent = cmp.Or(a.scope.Agent, "claude-code"); a.scope.Project == "" {
		s, err := call[settings.Settings](ctx, a, http.MethodGet, "/v1/settings", nil)
		if a.scope.Project = s.DefaultProject; err != nil {
			return err
		}
	}
	return handle(ctx, e)
}

// inject prints the context for an event's prompt, if there is anything in it.
func (a *app) inject(ctx context.Context, e hookEvent) error {
	asked := fields{"project": a.scope.Project, "message": turnText(e.Prompt), "conversation": e.Session}
	block, err := call[recall.Context](ctx, a, http.MethodPost, "/v1/context", asked)
	for _, most := range []int{mostInjected, mostInjected / 2} { // a character can be two units
		if err == nil && len(utf16.Encode([]rune(block.Text))) > mostInjected {
			block, err = call[recall.Context](ctx, a, http.MethodPost, "/v1/context", asked.set("max_chars", most).set("preview", true))
		}
	}
	answer := fields{}
	if len(block.Trace) > 0 {
		answer["hookSpecificOutput"] = fields{"hookEventName": e.Name, "additionalContext": block.Text}
	}
	if e.Name == "SessionStart" && e.Source != "compact" && block.Waiting > 0 {
		answer["systemMessage"] = block.WaitingInWords() // which Claude Code shows to the user
	}
	if err != nil || len(answer) == 0 {
		return err
	}
	return a.printJSON(answer)
}

func (a *app) onPrompt(ctx context.Context, e hookEvent) error {
	logged := attempt(func() error { return a.logTurn(ctx, e, graph.RoleUser, e.Prompt) })
	return errors.Join(a.inject(ctx, e), <-logged)
}

func (a *app) onStop(ctx context.Context, e hookEvent) error {
	if e.Reply == "" {
		e.Reply = lastReply(e.Transcript)
	}
	return a.logTurn(ctx, e, graph.RoleAssistant, e.Reply)
}

func (a *app) logTurn(ctx context.Context, e hookEvent, role graph.Role, text string) error {
	if text = turnText(text); text == "" || e.Session == "" {
		return nil
	}
	_, err := call[struct{}](ctx, a, http.MethodPost, route("/v1/conversations/%s/turns", e.Session), fields{
		"project": a.scope.Project, "turns": []fields{{"role": role, "content": text}}, "learn": role != graph.RoleUser || !strings.HasPrefix(text, "/"),
	})
	return err
}

// onTool also records a success, since that is what retires a known error.
func (a *app) onTool(ctx context.Context, e hookEvent) error {
	if e.Interrupted || strings.HasPrefix(e.Tool, "mcp__hyphel__") {
		return nil
	}
	outcome := fields{"project": a.scope.Project, "tool": e.Tool, "outcome": "success", "arguments": e.arguments(), "duration_ms": e.DurationMS}
	if message, failed := e.failure(); failed {
		outcome["outcome"], outcome["error"] = "failure", turnText(message)
	}
	_, err := call[struct{}](ctx, a, http.MethodPost, "/v1/tools/calls", outcome)
	return err
}
