package main

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (a *app) queryCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "query RELATION...", Short: "Match a pattern of relations",
		Long: "Find every way in which some relations all hold. Each is \"FROM LABEL TO\" in quotes, with \"past\" in front if it must have ended.\n" +
			"An end is a variable such as ?who, a name, a handle, a role such as my sister, or me.",
		Example: "  hyphel query '?s sister_of me' '?s married_to ?h' '?h works_at ?org'\n  hyphel query 'past me lives_in ?where'\n" +
			"  hyphel query 'my boss works_on ?what' --type what=project",
	}
	f := a.form(cmd)
	f.paging()
	f.timeAxes()
	f.toggle("proposed", "proposed", "also use the relations of waiting proposals")
	add(f, "type", "types", cmd.Flags().StringToString("type", nil, "the type that a variable must have, as in org=org"))
	list := cmd.Flags().Bool("labels", false, "list the labels")
	return f.run(func(ctx context.Context, given fields, args []string) error {
		if *list {
			return report(ctx, a, http.MethodGet, "/v1/graph/labels", a.everywhere(fields{}), a.printLabels)
		}
		steps, err := stepsOf(args)
		if err != nil {
			return err
		}
		return report(ctx, a, http.MethodPost, "/v1/graph/query", a.everywhere(given).set("match", steps), func(page browse.Rows) { a.printRows(page, steps) })
	})
}

// stepsOf reads relations that are arguments of their own, or are parted by commas or semicolons, or are not in quotes.
func stepsOf(args []string) (steps []browse.QueryStep, err error) {
	if len(args) == 0 {
		return nil, misuse("give a relation, such as '?who works_at Acme'")
	}
	if len(args)%3 == 0 && !strings.Contains(args[1], " ") {
		for words := range slices.Chunk(args, 3) {
			steps = append(steps, browse.QueryStep{From: words[0], Label: words[1], To: strings.TrimRight(words[2], ",;")})
		}
		return steps, nil
	}
	for _, arg := range args {
		parts := strings.Split(arg, ";")
		if commas := strings.Split(arg, ","); len(parts) == 1 && !slices.ContainsFunc(commas, func(part string) bool { return len(strings.Fields(part)) < 3 }) {
			parts = commas
		}
		for _, part := range parts {
			step, err := stepOf(strings.Fields(part))
			if err != nil {
				return nil, err
			}
			steps = append(steps, step)
		}
	}
	return steps, nil
}

// stepOf takes for the label the word that is a known one, or else has an underscore, or else stands next to a variable.
func stepOf(words []string) (step browse.QueryStep, err error) {
	if step.Past = len(words) > 3 && words[0] == "past"; step.Past {
		words = words[1:]
	}
	for _, isLabel := range []func(int) bool{
		func(i int) bool { return labels.Of(words[i]).Name != "" },
		func(i int) bool { return strings.Contains(words[i], "_") },
		func(i int) bool { return len(words) == 3 || words[i-1][0] == '?' || words[i+1][0] == '?' },
	} {
		for i := 1; i+1 < len(words); i++ {
			if isLabel(i) {
				step.From, step.Label, step.To = strings.Join(words[:i], " "), words[i], strings.Join(words[i+1:], " ")
				return step, nil
			}
		}
	}
	return step, misuse("%q is not FROM LABEL TO, as '?who works_at Acme' is; --labels lists the labels", strings.Join(words, " "))
}

func (a *app) printRows(page browse.Rows, steps []browse.QueryStep) {
	if len(page.Rows) == 0 {
		a.printf("Nothing matches.\n")
		return
	}
	for _, row := range page.Rows {
		var parts []string
		for _, step := range steps {
			for _, end := range []string{step.From, step.To} {
				e, bound := row.Bindings[strings.TrimPrefix(end, "?")]
				if part := end + " = " + e.Name + " (" + e.ID + ")"; bound && strings.HasPrefix(end, "?") && !slices.Contains(parts, part) {
					parts = append(parts, part)
				}
			}
		}
		if len(parts) == 0 {
			parts = append(parts, "It holds.")
		}
		a.printf("%s\n", strings.Join(parts, " · "))
		a.printField("memories", strings.Join(row.Memories, ", "))
		a.printField("proposed", strings.Join(row.Proposals, ", "))
	}
	a.printRest(len(page.Rows), page.Rest)
}

func (a *app) printLabels(list browse.Labels) {
	for _, l := range list.Labels {
		a.printf("%s", l.Name)
		if l.Broader != "" {
			a.printf(" · also %s", l.Broader)
		}
		if l.Inverse != "" {
			a.printf(" · the other way, %s", l.Inverse)
		}
		a.printf("\n")
	}
}
