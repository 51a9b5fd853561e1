package main

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/index"
)

// A form is the flags of a command that become the fields of its request. Only
// those that were given are sent.
type form struct {
	app     *app
	cmd     *cobra.Command
	readers []func(context.Context, fields) error
}

func (a *app) form(cmd *cobra.Command) *form { return &form{app: a, cmd: cmd} }

func fieldOf(flag string) string { return strings.ReplaceAll(flag, "-", "_") }

func add[T any](f *form, flag, field string, value *T) {
	f.readers = append(f.readers, func(_ context.Context, into fields) error {
		if f.cmd.Flags().Changed(flag) {
			into[field] = *value
		}
		return nil
	})
}

func (f *form) text(flag, usage string) {
	add(f, flag, fieldOf(flag), f.cmd.Flags().String(flag, "", usage))
}

func (f *form) number(flag, usage string) {
	add(f, flag, fieldOf(flag), f.cmd.Flags().Int(flag, 0, usage))
}

func (f *form) fraction(flag, usage string) {
	add(f, flag, fieldOf(flag), f.cmd.Flags().Float64(flag, 0, usage))
}

func (f *form) toggle(flag, field, usage string) {
	add(f, flag, field, f.cmd.Flags().Bool(flag, false, usage))
}

// list is a flag that may be given many times. An empty value gives no items.
func (f *form) list(flag, field, usage string) {
	values := f.cmd.Flags().StringArray(flag, nil, usage)
	f.readers = append(f.readers, func(_ context.Context, into fields) error {
		items := []string{}
		for _, value := range *values {
			if value != "" {
				items = append(items, value)
			}
		}
		if len(*values) > 0 {
			into[field] = items
		}
		return nil
	})
}

// word is a flag with fixed values, which the shell completes.
func (f *form) word(flag string, values []string) {
	f.text(flag, strings.Join(values, ", "))
	_ = f.cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp))
}

// time is a flag for a time. An empty value clears the field.
func (f *form) time(t timeFlag) {
	text := f.cmd.Flags().String(t.flag, "", t.usage)
	f.readers = append(f.readers, func(ctx context.Context, into fields) (err error) {
		if *text != "" {
			into[t.field], err = f.app.parseTime(ctx, t, *text)
		} else if f.cmd.Flags().Changed(t.flag) {
			into[t.field] = nil
		}
		return err
	})
}

func (f *form) read() (fields, error) {
	into := fields{}
	for _, read := range f.readers {
		if err := read(f.cmd.Context(), into); err != nil {
			return nil, err
		}
	}
	return into, nil
}

// run makes fn the command's action, and gives it the form's fields.
func (f *form) run(fn func(ctx context.Context, given fields, args []string) error) *cobra.Command {
	f.cmd.RunE = func(cmd *cobra.Command, args []string) error {
		given, err := f.read()
		if err != nil {
			return err
		}
		return fn(cmd.Context(), given, args)
	}
	return f.cmd
}

func (f *form) kinds() {
	f.word("layer", graph.LayerFacts.Values())
	f.word("category", graph.CategoryFact.Values())
	f.word("trace", graph.Semantic.Values())
}

func (f *form) timeAxes() {
	f.time(timeFlag{flag: "as-of", field: "as_of", usage: "what was true at this time", end: true})
	f.time(timeFlag{flag: "known-at", field: "known_at", usage: "what was on record at this time", end: true})
}

// filters adds the flags of a [recall.Filter].
func (f *form) filters() {
	f.kinds()
	f.word("lifecycle", index.AnyLifecycle.Values())
	f.word("source", graph.FromUser.Values())
	f.text("tag", "only those with this tag")
	f.text("entity", "only those that mention this entity")
	f.toggle("pinned", "pinned", "only pinned ones")
	f.toggle("sensitive", "sensitive", "only sensitive ones")
	f.time(timeFlag{flag: "since", field: "time_from", usage: "only those about this time or later"})
	f.time(timeFlag{flag: "until", field: "time_to", usage: "only those about this time or earlier", end: true})
	f.timeAxes()
}

// attributes adds the flags that remember and edit share.
func (f *form) attributes() {
	f.kinds()
	f.text("title", "a short title")
	f.text("slug", "a readable name, which works wherever the id does")
	f.list("tag", "tags", "a tag; give it again for more")
	f.list("entity", "entities", "an entity's name, or type:name; give it again for more")
	f.toggle("pin", "pinned", "keep it from fading, expiring or being superseded by the system")
	f.toggle("sensitive", "sensitive", "keep it out of context blocks")
	f.fraction("importance", "from 0 to 1")
	f.text("repeat", "how a reminder repeats, such as \"every Friday at 5pm\"")
	f.time(timeFlag{flag: "said-at", field: "said_at", usage: "when it was told"})
	f.time(timeFlag{flag: "expires", field: "expires_at", usage: "when it stops being true", ahead: true, end: true})
	f.time(timeFlag{flag: "due", field: "due_at", usage: "when it is due", ahead: true, end: true})
}

func (f *form) paging() {
	f.number("limit", "how many to show")
	f.text("cursor", "go on from an earlier page")
}
