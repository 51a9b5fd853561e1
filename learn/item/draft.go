package item

import (
	"context"
	"slices"
	"strings"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/settings"
)

var capitalWord = lazy.Compile(`^ \p{Lu}`)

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
		labels := strings.Split(setting, separator)
		read, err := wr.Reader.Read(ctx, asSentence(labels[len(labels)-1], item), language.Context{Form: language.Memory, Said: d.SaidAt})
		if err != nil {
			return d, err
		}
		names := read[0].Names
		if personalState.MatchString(item) { // of which only a person can be the subject
			if names, err = namesOfPerson(ctx, wr, labels[len(labels)-1]); err != nil {
				return d, err
			}
		}
		s.correctNames(&d, setting, item, names)
		if stated.Category == "" && d.Category != graph.CategoryReminder && read[0].Category != string(graph.CategoryReminder) {
			d.Category = graph.Category(read[0].Category)
		}
	}
	if stated.Category == "" && prohibition.MatchString(setting) {
		d.Category = graph.CategoryPreference
	}
	if stated.Layer == "" {
		d.Layer = s.layer(d, setting)
	}
	return d, nil
}

// namesOfPerson reads a label where a person's name would stand. An ordinary word, such as "Health", gives none.
func namesOfPerson(ctx context.Context, wr *learn.Writer, label string) ([]entities.Mention, error) {
	read, err := wr.Reader.Read(ctx, label+" likes it", language.Context{Form: language.Memory})
	if err != nil {
		return nil, err
	}
	return read[0].Names, nil
}

// correctNames corrects the names that were found in a setting. Capitals in a heading or a column's name do
// not make a name, so only people count, and the item may show that its heading is a person.
func (s Setting) correctNames(d *graph.Draft, setting, item string, inSentence []entities.Mention) {
	for i, n := range d.Names {
		_, after, inSetting := strings.Cut(setting, n.Name)
		isPerson := n.Type == "person" && !capitalWord.MatchString(after)
		isColumn := slices.ContainsFunc(s.Columns, func(c Column) bool { return c.Name == n.Name })
		isCell := slices.ContainsFunc(s.Columns, func(c Column) bool { return c.Value == n.Name })
		if !n.Given && (isColumn || inSetting && !isPerson && !isCell && !strings.Contains(item, n.Name)) {
			d.Names[i] = graph.Name{} // which keeps the places that claims refer to
		}
	}
	for _, found := range inSentence {
		if found.Type != "person" || !strings.HasSuffix(setting, found.Name) {
			continue
		}
		i := slices.IndexFunc(d.Names, func(n graph.Name) bool { return n.Name == found.Name })
		if i < 0 {
			d.Names = append(d.Names, graph.Name{Name: found.Name, Type: found.Type})
		}
	}
}

func (s Setting) layer(d graph.Draft, setting string) graph.Layer {
	isPerson := func(n graph.Name) bool { return n.Type == "person" && strings.Contains(setting, n.Name) }
	switch {
	case isBan(setting) && d.Layer != graph.LayerPeople && d.Layer != graph.LayerProjects:
		return graph.LayerFacts
	case s.Subject.Type == "person" || slices.ContainsFunc(d.Names, isPerson):
		return graph.LayerPeople
	case d.Layer == graph.LayerIdentity && !s.IsOwners(d.Memory):
		return graph.LayerFacts
	}
	return d.Layer
}
