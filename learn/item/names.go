package item

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/entities"
	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/lazy"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
)

var (
	beforeName = lazy.Compile(`(?i)(?:^\PL*|: |\b(?:with|about|for|from|and|dr\.?|mrs?\.?|ms\.?) )$`)
	afterName  = lazy.Compile(`^(?:\PL*$|['’]s\b|,|:| \(| [-–—] | said$| and )`)
)

// correctNames corrects the names that were found in a draft's setting. Capitals in a heading or a
// column's name do not make a name, so only people and known entities count there. The item may also
// show that its heading is a person: sentence is its reading with that heading as its subject.
func (s Setting) correctNames(ctx context.Context, wr *learn.Writer, user string, d *graph.Draft, sentence language.Statement) error {
	setting, item := d.CutSetting()
	people, err := subjectsOf(ctx, wr, lastLabel(setting), item, sentence)
	if err != nil {
		return err
	}
	for i, n := range d.Names {
		inCell := slices.ContainsFunc(s.Columns, func(c Column) bool { return c.Value == n.Name })
		switch {
		case n.Implied:
			continue
		case !n.Given && slices.ContainsFunc(s.Columns, func(c Column) bool { return c.Name == n.Name }):
			d.Names[i] = graph.Name{} // which keeps the places that claims refer to
			continue
		case !strings.Contains(setting, n.Name), strings.Contains(item, n.Name), inCell, slices.Contains(people, n.Name), n.Given && s.Subject.Type != "":
			continue
		}
		holds, err := isNameInLabel(ctx, wr, user, n, setting)
		switch {
		case err != nil:
			return err
		case holds:
		case n.Given:
			d.Names[i].Type = ""
		default:
			d.Names[i] = graph.Name{}
		}
	}
	for _, name := range people {
		if !slices.ContainsFunc(d.Names, func(n graph.Name) bool { return n.Name == name && n.Type != "" }) {
			d.Names = append(d.Names, graph.Name{Name: name, Type: "person"})
		}
	}
	return nil
}

// subjectsOf returns the label as a person's name, if its item shows it to be one.
func subjectsOf(ctx context.Context, wr *learn.Writer, label, item string, sentence language.Statement) (names []string, err error) {
	if asSentence(label, item) == item {
		return nil, nil
	}
	if personalState.MatchString(item) { // an ordinary word, such as "Health", is no name even here
		if sentence, err = read(ctx, wr, label+" likes it", sentence.Said); err != nil {
			return nil, err
		}
	}
	if hasPerson(sentence.Names, label) {
		return []string{label}, nil
	}
	return nil, nil
}

// isNameInLabel reports whether a name that was found in a setting is a whole label and a known
// entity, or is a person's when its label is read alone.
func isNameInLabel(ctx context.Context, wr *learn.Writer, user string, n graph.Name, setting string) (bool, error) {
	labels := strings.Split(setting, separator)
	known, err := graph.View(ctx, wr.Store, user, func(r graph.Reader) (bool, error) {
		_, known, err := graph.KnownType(r, n.Name)
		return known && slices.Contains(labels, n.Name), err
	})
	i := slices.IndexFunc(labels, func(label string) bool { return isAboutName(label, n.Name) })
	if known || err != nil || n.Type != "person" || i < 0 {
		return known, err
	}
	alone, err := read(ctx, wr, labels[i], time.Time{})
	return hasPerson(alone.Names, n.Name), err
}

// isAboutName reports whether a label is about a name, and does not only hold it: "Tom", "Tom (brother)",
// "Tom's family", "Name: Tom" or "Meeting with Tom".
func isAboutName(label, name string) bool {
	before, after, found := strings.Cut(label, name)
	return found && name != "" && beforeName.MatchString(before) && afterName.MatchString(after)
}

func hasPerson(mentions []entities.Mention, name string) bool {
	return slices.ContainsFunc(mentions, func(m entities.Mention) bool { return m.Type == "person" && m.Name == name })
}

func lastLabel(setting string) string {
	labels := strings.Split(setting, separator)
	return labels[len(labels)-1]
}
