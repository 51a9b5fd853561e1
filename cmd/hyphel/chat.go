package main

import (
	"context"
	"net/http"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/chat"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (a *app) chatCommand() *cobra.Command {
	d := &dialogue{app: a}
	var resume bool
	cmd := &cobra.Command{
		Use: "chat [MESSAGE]", Short: "Talk to your memory",
		Long: "Talk to your memory, through an LLM if the server has one. With a MESSAGE it answers that and exits.\n" +
			"/help lists the commands, and /quit or Ctrl-D ends it. Piped in, each line is a message.",
		Example: "  hyphel chat\n  hyphel chat \"What do you know about Sarah?\"\n  hyphel chat --continue",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx := cmd.Context()
			if resume {
				if d.conversation = a.latestConversation(ctx); d.conversation == "" {
					return misuse("there is no conversation to continue")
				}
			}
			if d.project = a.scope.Project; len(args) > 0 {
				text, err := a.textOf(args)
				if err != nil {
					return err
				}
				return d.send(ctx, text)
			}
			if interactive() && !a.json {
				a.printf("Tell me something, or ask what I know. /interview gets us acquainted, /help lists the commands, and /quit ends.\n\n")
			}
			return d.run(ctx, func(chat.Reply) bool { return true })
		},
	}
	cmd.Flags().StringVar(&d.conversation, "conversation", "", "go on with this conversation, or start it")
	cmd.Flags().BoolVarP(&resume, "continue", "c", false, "go on with the latest conversation")
	cmd.Flags().BoolVar(&d.incognito, "incognito", false, "write and recall nothing")
	cmd.Flags().BoolVar(&d.tracing, "trace", false, "show the steps behind each reply")
	cmd.MarkFlagsMutuallyExclusive("conversation", "continue")
	return cmd
}

// latestConversation is empty if there is none. If the server cannot be reached,
// the request that follows reports why.
func (a *app) latestConversation(ctx context.Context) string {
	page, _ := call[browse.Conversations](ctx, a, http.MethodGet, "/v1/conversations", a.everywhere(fields{"limit": 1}))
	if len(page.Conversations) == 0 {
		return ""
	}
	return page.Conversations[0].ID
}

// typedBefore returns what the user typed in a conversation. The line editor's
// history comes from there, since a file of its own would outlast a delete.
func (a *app) typedBefore(ctx context.Context, conversation string) (lines []string) {
	page, _ := call[browse.Turns](ctx, a, http.MethodGet, route("/v1/conversations/%s/turns", conversation), fields{"limit": graph.MaxPage})
	for _, t := range page.Turns {
		if t.Role == graph.RoleUser && !strings.Contains(t.Content, "\n") && len(t.Content) < 1000 {
			lines = append(lines, printable(t.Content))
		}
	}
	return lines
}

func (a *app) contextCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "context [MESSAGE]", Short: "Print the block that an assistant gets for a message",
		Long: "Print the block for an assistant's system prompt: identity, pins, reminders, known errors, and what is relevant to MESSAGE.\n" +
			"What is in it counts as recalled, unless you add --preview.",
		Example: "  hyphel context \"Where should we eat?\" --preview --trace",
	}
	f := a.form(cmd)
	f.number("max-chars", "the block's size (default 4000)")
	f.toggle("preview", "preview", "count nothing as recalled or reminded")
	tracing := cmd.Flags().Bool("trace", false, "also say what was chosen, and why")
	return f.run(func(ctx context.Context, given fields, args []string) error {
		message, err := a.textOf(args)
		if err != nil {
			return err
		}
		return report(ctx, a, http.MethodPost, "/v1/context", given.set("message", message).set("project", a.scope.Project), func(c recall.Context) {
			if c.Text != "" {
				a.printf("%s\n", c.Text)
			}
			for _, notice := range c.Notices {
				warn("Note: %s", notice)
			}
			for _, choice := range c.Trace {
				if *tracing || choice.LeftOut && (choice.Reason == recall.AsIdentity || choice.Reason == recall.AsPinned) {
					warnChoice(choice)
				}
			}
		})
	})
}

func warnChoice(c recall.Choice) {
	room := ""
	if c.LeftOut {
		room = ", left out for lack of room"
	}
	warn("    %s (%s, strength %.2f%s)", c.Title, c.Reason, c.Strength, room)
}
