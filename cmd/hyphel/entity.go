package main

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/recall"
	"github.com/hyphel-memory/hyphel/recall/browse"
)

func (a *app) entityCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "entity [NAME]", Aliases: []string{"entities"}, Short: "Show or correct what is known about someone or something",
		Long: "Show an entity's memories and what it is related to. NAME may be me, or a role such as \"my sister's husband\".\n" +
			"With no NAME, list the entities.",
		Example: "  hyphel entity Sarah --depth 2\n  hyphel entity Sarah --path-to Lisbon\n  hyphel entity Bob --merge-into \"Robert Okafor\"\n" +
			"  hyphel entity \"my sister\" --relate works_at --to Acme\n  hyphel entity Anna --split anna-lives-in-turin",
	}
	f, flags := a.form(cmd), cmd.Flags()
	f.paging()
	f.timeAxes()
	f.number("depth", "how many steps to follow to related entities, up to 4 (default 1)")
	f.text("type", "list only this type; with a NAME, change its type")
	add(f, "rename", "name", flags.String("rename", "", "give it a new name"))
	f.list("remove-alias", "remove_aliases", "take another name away; give it again for more")
	f.list("split", "memories", "move this memory to a new entity, which --rename and --type may describe; give it again for more")
	f.toggle("proposed", "proposed", "also go by the relations of waiting proposals")
	unsplit := flags.Bool("unsplit", false, "undo the split that made it")
	similar := flags.Bool("similar", false, "list the pairs of entities that may be one")
	apart := flags.String("keep-apart", "", "stop suggesting that it is this entity")
	unrelate := flags.String("unrelate", "", "remove its relations with this label")
	aliases := flags.StringArray("alias", nil, "add another name; give it again for more")
	timeline := flags.Bool("timeline", false, "list its memories in order of time, with those that no longer hold")
	pathTo := flags.String("path-to", "", "show how it is connected to another")
	mergeInto := flags.String("merge-into", "", "make it another name for this entity")
	unmerge := flags.Bool("unmerge", false, "undo its merge")
	relate, to := flags.String("relate", "", "add a relation with this label"), flags.String("to", "", "the other end of the relation")
	cmd.MarkFlagsMutuallyExclusive("timeline", "path-to", "merge-into", "unmerge", "relate", "rename", "unsplit", "similar", "keep-apart", "unrelate")
	cmd.MarkFlagsMutuallyExclusive("timeline", "path-to", "merge-into", "unmerge", "relate", "split", "unsplit", "similar", "keep-apart", "unrelate")

	return f.run(func(ctx context.Context, given fields, args []string) error {
		name := strings.Join(args, " ")
		path, changed := route("/v1/entities/%s", name), func(e browse.Entity) { a.printEntity(e) }
		a.everywhere(given)
		switch {
		case name == "" && (*timeline || *unmerge || *unsplit || *pathTo+*mergeInto+*relate+*unrelate+*apart != "" || len(*aliases) > 0 ||
			given["name"] != nil || given["memories"] != nil || given["remove_aliases"] != nil):
			return misuse("name the entity")
		case (*relate+*unrelate == "") != (*to == ""):
			return misuse("--to goes with --relate or --unrelate, and each of those needs it")
		case *similar:
			return report(ctx, a, http.MethodGet, "/v1/merge-suggestions", given, a.printSuggestions)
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
		case given["memories"] != nil:
			return report(ctx, a, http.MethodPost, path+"/split", given, changed)
		case *unsplit:
			return report(ctx, a, http.MethodPost, path+"/unsplit", given, changed)
		case *apart != "":
			return report(ctx, a, http.MethodPost, path+"/keep-apart", given.set("from", *apart), changed)
		case *unrelate != "":
			return a.unrelate(ctx, name, *unrelate, *to)
		case *relate != "":
			return report(ctx, a, http.MethodPost, "/v1/relations", fields{"from": name, "label": *relate, "to": *to}, func(r browse.Relation) {
				a.printf("Related: %s %s %s\n", r.From, r.Label, r.To)
			})
		case len(*aliases) > 0:
			known, err := call[browse.Profile](ctx, a, http.MethodGet, path, a.everywhere(fields{"depth": "0", "limit": 1}))
			if err != nil {
				return err
			}
			given["aliases"] = append(ownAliases(known), *aliases...)
			fallthrough
		case given["name"] != nil || given["type"] != nil || given["remove_aliases"] != nil:
			return report(ctx, a, http.MethodPatch, path, given, changed)
		}
		return report(ctx, a, http.MethodGet, path, given, a.printProfile)
	})
}

// ownAliases leaves out the names that come from merges and relations, and go with them.
func ownAliases(p browse.Profile) []string {
	return slices.DeleteFunc(p.Entity.Aliases, func(alias string) bool {
		return slices.ContainsFunc(p.Entity.Merged, func(m recall.EntityName) bool { return m.Name == alias }) ||
			slices.ContainsFunc(p.Relations, func(r browse.Relation) bool { return r.Label == labels.Named && r.ToName == alias })
	})
}

// unrelate removes each stored relation with a label from one entity to another, past ones too.
func (a *app) unrelate(ctx context.Context, from, label, to string) error {
	var ends [2]browse.Profile
	for i, ref := range []string{from, to} {
		var err error
		if ends[i], err = call[browse.Profile](ctx, a, http.MethodGet, route("/v1/entities/%s", ref), a.everywhere(fields{"depth": "0", "limit": 1})); err != nil {
			return err
		}
	}
	var removed []string
	for _, r := range slices.Concat(ends[0].Relations, ends[0].History, ends[1].Relations, ends[1].History) {
		if r.From != ends[0].Entity.ID || r.To != ends[1].Entity.ID || r.Label != label || slices.Contains(removed, r.ID) {
			continue
		}
		if _, err := call[any](ctx, a, http.MethodDelete, route("/v1/relations/%s", r.ID), nil); err != nil {
			return err
		}
		removed = append(removed, r.ID)
	}
	if len(removed) == 0 {
		return errors.New("they have no such relation; hyphel entity NAME lists those that they have")
	}
	return a.say(fields{"deleted": len(removed)}, "Removed %s.", count(len(removed), "relation", "relations"))
}
