package item

import (
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities/labels"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
)

// Attribute corrects the relations that were read in an item. A ban states none. An item that
// leaves out its subject is about its setting's, and is the owner's only if the setting is.
func (s Setting) Attribute(d *graph.Draft) {
	setting, item := d.CutSetting()
	if isBan(setting) {
		d.Claims = slices.DeleteFunc(d.Claims, func(c graph.Claim) bool { return !d.Names[c.From].Given })
	}
	if setting == "" && s.Subject.Name == "" || language.FirstPerson(item) || s.IsOwners(d.Memory) {
		return
	}
	headings := strings.Split(setting, separator)
	subject := slices.IndexFunc(d.Names, func(n graph.Name) bool {
		return !n.Implied && n.Name != "" && (n.Given && s.Subject.Name != "" || slices.Contains(headings, n.Name))
	})
	d.Claims = slices.DeleteFunc(d.Claims, func(c graph.Claim) bool {
		return d.IsOfOwner(c) && (subject < 0 || c.Label == labels.Named || d.Names[c.From].Unnamed || d.Names[c.To].Unnamed)
	})
	for i, c := range d.Claims {
		if d.Names[c.From].IsOwner() {
			d.Claims[i].From = subject
		} else if d.Names[c.To].IsOwner() {
			d.Claims[i].To = subject
		}
	}
}
