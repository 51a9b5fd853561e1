package extract

import (
	"context"
	"slices"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/conversation"
	"github.com/hyphel-memory/hyphel/settings"
)

// A Finding is a statement of a turn that is worth keeping.
type Finding struct {
	Proposal  learn.Proposal
	Statement language.Statement
}

// Read returns what is worth keeping of a turn, and marks in it what is not its speaker's own word.
// Among several speakers, "I" needs a name, and "remember to rest" is no order to the assistant.
// Without the reader's model it returns [language.ErrNoModel].
func (ex *Extractor) Read(ctx context.Context, f settings.Frame, t graph.Turn, group bool) ([]Finding, error) {
	return ex.read(ctx, f, t, language.Context{Form: language.Message, Group: group})
}

func (ex *Extractor) read(ctx context.Context, f settings.Frame, t graph.Turn, around language.Context) (found []Finding, err error) {
	earlier, err := ex.earlier(ctx, f.User, t)
	if err != nil {
		return nil, err
	}
	around.Said, _ = f.Local(t.SaidAt)
	var earlierIDs []string
	for _, e := range earlier {
		around.Earlier, earlierIDs = append(around.Earlier, language.Turn{Text: e.Content, Own: e.Role == graph.RoleUser}), append(earlierIDs, e.ID)
	}
	statements, err := ex.reader.Read(ctx, t.Content, around)
	if err != nil {
		return nil, err
	}
	var marks []graph.Mark
	for _, s := range statements {
		if !s.IsOwn() {
			marks = append(marks, graph.Mark{Passage: graph.Passage(s.Span), Kind: graph.MarkKind(s.Act)})
			continue
		}
		if HasGap(s.Text) {
			continue
		}
		p := learn.Proposal{Action: learn.ActionAdd, Statement: inferredFrom(t, s.Text), Requested: s.Requested, DrawnFrom: t.Content, Revises: s.Revises}
		p.Category, p.Sensitive, p.Remark = graph.Category(s.Category), s.Sensitive, s.Act == language.Remark
		// The model finds an order to keep something private in much that friends say to each other.
		if around.Group && !language.MayOrder(t.Content) && language.WithoutPrivacyOrder(t.Content) == t.Content {
			p.Sensitive = false
		}
		if around.Group && t.Speaker != "" {
			p.Content = t.Speaker + " said: " + p.Content
			if p.Revises != "" {
				p.Revises = t.Speaker + " said: " + p.Revises
			}
		}
		if s.DrawsOnEarlier {
			p.EarlierTurns, p.EarlierAsRead = earlierIDs, earlier
		}
		found = append(found, Finding{p, s})
	}
	return found, ex.mark(ctx, f.User, t, marks)
}

// earlier returns what may be learned from the speaker's last turn and from the reply to it.
func (ex *Extractor) earlier(ctx context.Context, user string, t graph.Turn) (turns []graph.Turn, err error) {
	const lookBack = 4 // turns, as a tool's may come between
	err = ex.store.View(ctx, user, func(r graph.Reader) error {
		for before, err := range r.Turns(t.Conversation, max(0, t.Position-lookBack)) {
			if err != nil || before.Position >= t.Position {
				return err
			}
			if before = conversation.Learnable(before); before.Quoting != graph.Quotable || before.Project != t.Project {
				before.Content = ""
			}
			switch before.Role {
			case graph.RoleUser:
				turns = nil
				if before.Speaker == t.Speaker {
					turns = []graph.Turn{before}
				}
			case graph.RoleAssistant:
				turns = append(slices.DeleteFunc(turns, func(e graph.Turn) bool { return e.Role == graph.RoleAssistant }), before)
			}
		}
		return nil
	})
	return slices.DeleteFunc(turns, func(e graph.Turn) bool { return e.Content == "" }), err
}

// mark stores marks on a turn, unless what was read is not its whole content.
func (ex *Extractor) mark(ctx context.Context, user string, read graph.Turn, marks []graph.Mark) error {
	if slices.Equal(marks, read.NotOwn) {
		return nil
	}
	return ex.store.Update(ctx, user, func(w graph.Writer) error {
		t, found, err := graph.Lookup(w.Turn(read.ID))
		if !found || t.Content != read.Content {
			return err
		}
		t.NotOwn = marks
		return graph.ReviseTurn(w, t)
	})
}

func (ex *Extractor) readAll(ctx context.Context, f settings.Frame, turns []graph.Turn) (proposals []learn.Proposal, err error) {
	group := slices.ContainsFunc(turns, func(t graph.Turn) bool { return t.Speaker != turns[0].Speaker })
	for _, t := range turns {
		found, err := ex.read(ctx, f, t, language.Context{Form: language.Message, Group: group, Remarks: !ex.model.Available()})
		if err != nil {
			return nil, err
		}
		for _, finding := range found {
			proposals = append(proposals, finding.Proposal)
		}
	}
	return proposals, nil
}
