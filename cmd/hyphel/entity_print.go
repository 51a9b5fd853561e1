package main

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/recall/browse"
)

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
	a.printField("split", e.SplitFrom)
}

func (a *app) printProfile(p browse.Profile) {
	a.printEntity(p.Entity)
	for _, r := range p.Related {
		a.printField("related", strings.Repeat("  ", r.Depth-1)+r.Name+": "+bond(r))
	}
	for _, r := range p.History {
		a.printField("formerly", inWords(r))
	}
	a.printf("\n")
	a.printMemories(browse.Memories{Memories: p.Memories, Rest: p.Rest})
}

// bond says what joins a related entity to the one before it.
func bond(r browse.Related) string {
	var ways []string
	for _, rel := range r.Relations {
		if way := inWords(rel); !slices.Contains(ways, way) {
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

func inWords(r browse.Relation) string {
	words := r.From + " " + r.Label + " " + r.To
	if r.Proposal != "" {
		words += " (proposed)"
	}
	return words
}

func (a *app) printSuggestions(page browse.Suggestions) {
	if len(page.Suggestions) == 0 {
		a.printf("No two entities look like one.\n")
		return
	}
	for _, s := range page.Suggestions {
		a.printf("%s and %s: %s\n", s.Entity.ID, s.Into.ID, s.Reason)
	}
	a.printRest(len(page.Suggestions), page.Rest)
	a.printf("\nSettle each with hyphel entity FIRST --merge-into SECOND, or --keep-apart SECOND.\n")
}
