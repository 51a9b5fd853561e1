package main

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"os"
	"os/signal"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"github.com/hyphel-memory/hyphel/chat"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/daemon"
	"github.com/hyphel-memory/hyphel/internal/textfile"
)

// A dialogue is one conversation at the terminal.
type dialogue struct {
	*app
	conversation, project string
	incognito, tracing    bool

	last    chat.Reply
	noticed []string
}

// run sends what the user types, for as long as goOn holds of the last reply.
func (d *dialogue) run(ctx context.Context, goOn func(chat.Reply) bool) error {
	read, done := d.reader(ctx)
	defer done()
	for goOn(d.last) {
		line, err := read()
		switch line = strings.TrimSpace(line); {
		case errors.Is(err, io.EOF), line == "/quit", line == "/exit":
			return nil
		case errors.Is(err, liner.ErrPromptAborted):
			warn("(Ctrl-D or /quit ends the chat.)")
			continue
		case err != nil:
			return err
		case line == "" && d.last.Awaiting == chat.Answer:
			line = "skip"
		case line == "":
			continue
		}
		if err := d.send(ctx, line); err != nil && !interactive() {
			return err
		} else if err != nil {
			warn("hyphel: %v", err)
		}
		if !d.json {
			d.printf("\n")
		}
	}
	return nil
}

// reader edits lines at a terminal, and reads them as they are from a pipe.
func (d *dialogue) reader(ctx context.Context) (read func() (string, error), done func()) {
	if !interactive() || !term.IsTerminal(int(os.Stdout.Fd())) {
		return d.readLine, func() {}
	}
	cooked, err := liner.TerminalMode()
	editor := liner.NewLiner()
	raw, rawErr := liner.TerminalMode()
	if err != nil || rawErr != nil {
		_ = editor.Close()
		return d.readLine, func() {}
	}
	editor.SetCtrlCAborts(true)
	editor.SetMultiLineMode(true)
	editor.SetTabCompletionStyle(liner.TabPrints)
	editor.SetCompleter(completions)
	if !d.incognito {
		for _, line := range d.typedBefore(ctx, cmp.Or(d.conversation, d.latestConversation(ctx))) {
			editor.AppendHistory(line)
		}
	}
	return func() (string, error) {
		_ = raw.ApplyMode()
		defer func() { _ = cooked.ApplyMode() }()
		line, err := editor.Prompt(d.prompt())
		if errors.Is(err, io.EOF) {
			d.printf("\n")
		} else if strings.TrimSpace(line) != "" {
			editor.AppendHistory(line)
		}
		return line, err
	}, func() { _ = editor.Close() }
}

// readLine reads a line of standard input, however it was saved.
func (a *app) readLine() (string, error) {
	if head, _ := a.in.Peek(1); len(head) > 0 && head[0] >= 0xfe { // UTF-16, whose lines do not end in one byte
		all, err := io.ReadAll(a.in)
		if a.in = bufio.NewReader(strings.NewReader(textfile.Decode(all))); err != nil {
			return "", err
		}
	}
	line, err := a.in.ReadBytes('\n')
	if len(line) > 0 {
		err = nil
	}
	return textfile.Decode(line), err
}

func (d *dialogue) prompt() string {
	if d.incognito {
		return "incognito> "
	}
	if d.project != "" && utf8.RuneCountInString(d.project) < 30 && printable(d.project) == d.project {
		return d.project + "> "
	}
	return "> "
}

func completions(line string) (names []string) {
	for _, c := range append(chat.Commands(), chat.Command{Name: "/quit"}) {
		if line != "" && strings.HasPrefix(c.Name, line) && strings.Contains(c.Name, " ") == strings.Contains(line, " ") {
			names = append(names, c.Name+" ")
		}
	}
	return names
}

// send prints the reply to a message as it comes. Ctrl-C stops the reply.
func (d *dialogue) send(ctx context.Context, message string) error {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	// Chosen here, so that it is known even if the first reply is interrupted.
	d.conversation = cmp.Or(d.conversation, graph.NewID())
	body, err := json.Marshal(d.scoped(fields{"conversation": d.conversation, "message": message, "stream": true}.set("project", d.project).set("incognito", d.incognito)))
	if err != nil {
		return err
	}
	events, err := d.server.Send(ctx, http.MethodPost, "/v1/chat", "application/json", func() io.Reader { return bytes.NewReader(body) })
	if err == nil {
		defer events.Close()
		err = d.follow(bufio.NewReader(events))
	}
	if ctx.Err() != nil {
		d.printf("\n")
		return errors.New("the reply was interrupted")
	}
	return err
}

func (d *dialogue) follow(events *bufio.Reader) error {
	for name := ""; ; {
		line, err := events.ReadString('\n')
		if err != nil {
			return errors.New("the server broke off its reply")
		}
		field, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if field == "event" {
			name = value
		}
		if field != "data" {
			continue
		}
		var event struct {
			Text  string
			Error *daemon.Error
			chat.Reply
		}
		switch err := json.Unmarshal([]byte(value), &event); {
		case err != nil:
			return err
		case event.Error != nil:
			return event.Error
		case name == "done":
			return d.settle(event.Reply)
		case !d.json:
			d.printf("%s", event.Text)
		}
	}
}

// settle ends a reply.
func (d *dialogue) settle(r chat.Reply) error {
	if d.last, d.project, d.incognito = r, r.Project, r.Incognito; d.json {
		return d.printJSON(r)
	}
	d.printf("\n")
	for _, notice := range r.Notices {
		if !slices.Contains(d.noticed, notice) && !strings.HasPrefix(notice, "the model ") { // the reply says that
			d.noticed = append(d.noticed, notice)
			warn("Note: %s", notice)
		}
	}
	for _, step := range r.Trace {
		if d.tracing {
			warn("  %s: %s (%.1f ms)", step.Step, step.Detail, step.MS)
			for _, choice := range step.Memories {
				warnChoice(choice)
			}
		}
	}
	return nil
}
