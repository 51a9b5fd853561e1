package item

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

// Statement returns a statement whose content is an item, with its setting in its text, and
// the setting's subject as its first entity.
func (s Setting) Statement(stated learn.Statement) learn.Statement {
	stated.Content, stated.Source.Setting = s.Text(stated.Content)
	if s.Subject.Name != "" {
		stated.Entities = slices.Concat([]learn.Name{s.Subject}, stated.Entities)
	}
	return stated
}

// Draft drafts a statement that [Setting.Statement] made. Its entities, category and layer are
// those of the item in its setting. What the statement gives is kept.
func (s Setting) Draft(ctx context.Context, wr *learn.Writer, f settings.Frame, stated learn.Statement) (graph.Draft, error) {
	d, err := wr.Draft(ctx, f, stated)
	if err != nil {
		return d, err
	}
	setting, item := d.CutSetting()
	if d.Source.Setting = setting; setting != "" && item != "" {
		sentence, err := read(ctx, wr, asSentence(lastLabel(setting), item), d.SaidAt)
		if err != nil {
			return d, err
		}
		if err := s.correctNames(ctx, wr, f.User, &d, sentence); err != nil {
			return d, err
		}
		if stated.Category == "" && d.Category != graph.CategoryReminder && sentence.Category != string(graph.CategoryReminder) {
			d.Category = graph.Category(sentence.Category)
		}
	}
	if stated.Category == "" && prohibition.MatchString(setting) {
		d.Category = graph.CategoryPreference
	}
	s.Attribute(&d)
	if stated.Layer == "" {
		d.Layer = s.layer(d, setting)
	}
	return d, nil
}

func read(ctx context.Context, wr *learn.Writer, text string, said time.Time) (language.Statement, error) {
	statements, err := wr.Reader.Read(ctx, text, language.Context{Form: language.Memory, Said: said})
	if err != nil {
		return language.Statement{}, err
	}
	return statements[0], nil
}

func (s Setting) layer(d graph.Draft, setting string) graph.Layer {
	labels := strings.Split(setting, separator)
	isPerson := func(n graph.Name) bool {
		return n.Type == "person" && slices.ContainsFunc(labels, func(label string) bool { return isAboutName(label, n.Name) })
	}
	switch {
	case isBan(setting) && d.Layer != graph.LayerPeople && d.Layer != graph.LayerProjects:
		return graph.LayerFacts
	case s.Subject.Type == "person" || slices.ContainsFunc(d.Names, isPerson):
		return graph.LayerPeople
	case d.Layer == graph.LayerPeople && setting != "" && !slices.ContainsFunc(d.Names, func(n graph.Name) bool { return n.Type == "person" && !n.IsOwner() }):
		return graph.LayerFacts // a heading was taken for a person
	case d.Layer == graph.LayerIdentity && !s.IsOwners(d.Memory):
		return graph.LayerFacts
	}
	return d.Layer
}
