package main

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (a *app) entityCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "entity [NAME]", Aliases: []string{"entities"}, Short: "Show or correct what is known about someone or something",
		Long: "Show an entity's memories and what it is related to. With no NAME, list the entities.",
		Example: "  hyphel entity Sarah --depth 2\n  hyphel entity Sarah --path-to Lisbon\n  hyphel entity Bob --merge-into \"Robert Okafor\"\n" +
			"  hyphel entity Sarah --relate works_at --to Acme",
	}
	f, flags := a.form(cmd), cmd.Flags()
	f.paging()
	f.timeAxes()
	f.number("depth", "how many steps to follow to related entities, up to 4 (default 1)")
	f.text("type", "list only this type; with a NAME, change its type")
	add(f, "rename", "name", flags.String("rename", "", "give it a new name"))
	aliases := flags.StringArray("alias", nil, "add another name; give it again for more")
	timeline := flags.Bool("timeline", false, "list its memories in order of time, with those that no longer hold")
	pathTo := flags.String("path-to", "", "show how it is connected to another")
	mergeInto := flags.String("merge-into", "", "make it another name for this entity")
	unmerge := flags.Bool("unmerge", false, "undo its merge")
	relate, to := flags.String("relate", "", "add a relation with this label"), flags.String("to", "", "the other end of the relation")
	cmd.MarkFlagsMutuallyExclusive("timeline", "path-to", "merge-into", "unmerge", "relate", "rename")
	cmd.MarkFlagsRequiredTogether("relate", "to")

	return f.run(func(ctx context.Context, given fields, args []string) error {
		name := strings.Join(args, " ")
		path, changed := route("/v1/entities/%s", name), func(e browse.Entity) { a.printEntity(e) }
		a.everywhere(given)
		switch {
		case name == "" && (*timeline || *unmerge || *pathTo+*mergeInto+*relate != "" || given["name"] != nil || len(*aliases) > 0):
			return misuse("name the entity")
		case name == "":
			return report(ctx, a, http.MethodGet, "/v1/entities", given, a.printEntities)
		case *timeline:
			return report(ctx, a, http.MethodGet, path+"/timeline", given, a.printMemories)
		case *pathTo != "":
			return report(ctx, a, http.MethodGet, path+"/path", given.set("to", *pathTo), a.printPath)
		case *mergeInto != "":
			return report(ctx, a, http.MethodPost, path+"/merge", given.set("into", *mergeInto), changed)
		case *unmerge:
			return report(ctx, a, http.MethodPost, path+"/unmerge", given, changed)
		case *relate != "":
			return report(ctx, a, http.MethodPost, "/v1/relations", fields{"from": name, "label": *relate, "to": *to}, func(r browse.Relation) {
				a.printf("Related: %s %s %s\n", r.From, r.Label, r.To)
			})
		case len(*aliases) > 0:
			known, err := call[browse.Profile](ctx, a, http.MethodGet, path, a.everywhere(fields{"depth": "0", "limit": 1}))
			if err != nil {
				return err
			}
			given["aliases"] = append(ownAliases(known.Entity), *aliases...)
			fallthrough
		case given["name"] != nil || given["type"] != nil:
			return report(ctx, a, http.MethodPatch, path, given, changed)
		}
		return report(ctx, a, http.MethodGet, path, given, a.printProfile)
	})
}

// ownAliases leaves out the names of merged entities, which an unmerge takes back.
func ownAliases(e browse.Entity) []string {
	return slices.DeleteFunc(e.Aliases, func(alias string) bool {
		return slices.ContainsFunc(e.Merged, func(m recall.EntityName) bool { return m.Name == alias })
	})
}

func (a *app) printEntities(page browse.Entities) {
	if len(page.Entities) == 0 {
		a.printf("No entities.\n")
	}
	for _, e := range page.Entities {
		a.printf("%s (%s) · %s\n", e.Name, e.ID, count(e.Mentions, "memory", "memories"))
	}
	a.printRest(len(page.Entities), page.Rest)
}

func (a *app) printEntity(e browse.Entity) {
	a.printf("%s (%s)\n", e.Name, e.ID)
	a.printField("also", strings.Join(e.Aliases, ", "))
	for _, merged := range e.Merged {
		a.printField("merged", merged.ID)
	}
}

func (a *app) printProfile(p browse.Profile) {
	a.printEntity(p.Entity)
	for _, r := range p.Related {
		a.printField("related", strings.Repeat("  ", r.Depth-1)+r.Name+": "+bond(r))
	}
	a.printf("\n")
	a.printMemories(browse.Memories{Memories: p.Memories, Rest: p.Rest})
}

// bond says what joins a related entity to the one before it.
func bond(r browse.Related) string {
	var ways []string
	for _, rel := range r.Relations {
		if way := rel.From + " " + rel.Label + " " + rel.To; !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}
	if len(ways) == 0 {
		return "in " + count(r.Shared, "memory", "memories") + " with " + r.Via
	}
	return strings.Join(ways, "; ")
}

func (a *app) printPath(found struct{ Path []browse.Related }) {
	if len(found.Path) == 0 {
		a.printf("They are not connected within four steps.\n")
		return
	}
	a.printf("%s\n", found.Path[0].Name)
	for _, step := range found.Path[1:] {
		a.printf("→ %s (%s)\n", step.Name, bond(step))
	}
}
