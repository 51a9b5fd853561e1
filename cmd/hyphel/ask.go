package main

import (
	"context"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/ask"
)

func (a *app) askCommand() *cobra.Command {
	f := a.form(&cobra.Command{
		Use: "ask QUESTION", Short: "Answer a question, or say that there is no answer", Args: cobra.MinimumNArgs(1),
		Example: "  hyphel ask \"who's my boss\"\n  hyphel ask \"when did we get the dog?\"\n  hyphel ask \"where do I live?\" --as-of 2021",
	})
	f.time(timeFlag{flag: "as-of", field: "as_of", usage: "what was true at this time", end: true})
	f.text("previous", "the question before, for one such as \"how long ago was that?\"")
	return f.run(func(ctx context.Context, given fields, args []string) (err error) {
		if given["question"], err = a.textOf(args); err != nil {
			return err
		}
		return report(ctx, a, http.MethodPost, "/v1/ask", a.everywhere(given), a.printAnswer)
	})
}

func (a *app) printAnswer(answer ask.Answer) {
	for _, notice := range answer.Notices {
		warn("Note: %s.", notice)
	}
	if !answer.Answered {
		a.printf("Nothing on record answers that.\n")
		return
	}
	a.printf("%s\n", answer.Answer)
	for _, e := range answer.Evidence {
		source := "unconfirmed"
		if e.Memory != nil {
			source = e.Memory.Slug
		}
		a.printf("  [%s] %s (%s)\n", e.SaidAt.In(a.clock.now.Location()).Format(recall.DayLayout), e.Text, source)
	}
}
