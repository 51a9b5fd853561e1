package chat

import (
	"context"
	"regexp"
	"strings"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/erase"
	"github.com/hyphel-memory/hyphel/recall"
)

var (
	withTurn  = regexp.MustCompile(`^(?:yes )?(?:delete )?both$`)
	keepTurns = regexp.MustCompile(`^(?:yes )?(?:but )?keep (?:the )?turns$`)
)

func (x *exchange) askToForget(ctx context.Context, m recall.Memory) error {
	if !x.frame.IsOwner() {
		archived, err := x.Writer.Edit(ctx, x.frame, learn.Patch{ID: m.ID, Lifecycle: graph.Archived})
		return x.report(ctx, "Archived, since only the owner deletes for good", archived, err)
	}
	preview, err := x.Eraser.Memory(ctx, x.frame, erase.Deletion{ID: m.ID, Options: erase.Options{DryRun: true}})
	if err != nil {
		return err
	}
	x.state.ToDelete, x.state.Subject, x.state.Awaiting = m.ID, m.ID, Confirmation
	x.reply.Memories = append(x.reply.Memories, m)
	x.say("Delete this for good? That cannot be undone; /memory archive only puts it away. (yes/no)\n  %s", x.line(m))
	x.listExcerpts(`This goes from your conversations too, unless you answer "keep turns":`, preview.Copies.Removed)
	x.listExcerpts("This may say the same. It stays, and is withheld from assistants:", preview.Copies.Withheld)
	return x.view(ctx, func(r graph.Reader) error {
		stored, err := erase.HasTurn(r, m.Memory)
		if stored {
			x.say(`Answer "both" to delete all of the turn that it came from, with what else was only inferred from it.`)
		}
		return err
	})
}

// listExcerpts shows excerpts without logging them, which would make a new copy.
func (x *exchange) listExcerpts(heading string, excerpts []erase.Excerpt) {
	const most = 8
	if len(excerpts) == 0 {
		return
	}
	lines := []string{heading}
	for _, e := range excerpts[:min(len(excerpts), most)] {
		lines = append(lines, "  "+string(e.Role)+": "+shorten(e.Text, lineLength))
	}
	if len(excerpts) > most {
		lines = append(lines, "  and "+count(len(excerpts)-most, "more passage", "more passages"))
	}
	x.aside("%s", strings.Join(lines, "\n"))
}

// confirm deletes a memory on a yes, a "both" or a "keep turns". Any other message lets it be.
func (x *exchange) confirm(ctx context.Context, awaited Awaiting) (bool, error) {
	if awaited != Confirmation {
		return false, nil
	}
	switch said := language.Plain(x.text); {
	case x.said.Act == language.Yes, withTurn.MatchString(said), keepTurns.MatchString(said):
		x.step("forget", "confirmed")
		return true, x.forget(ctx, erase.Deletion{ID: x.state.ToDelete, Turn: withTurn.MatchString(said), Options: erase.Options{KeepTurns: keepTurns.MatchString(said)}})
	case x.said.Act == language.No:
		x.step("forget", "declined")
		x.say("Kept.")
		return true, nil
	}
	x.aside("I deleted nothing.")
	return false, nil
}

func (x *exchange) forget(ctx context.Context, d erase.Deletion) error {
	x.unsaid = true
	gone, err := x.Eraser.Memory(ctx, x.frame, d)
	if err != nil {
		return err
	}
	switch removed := len(gone.Copies.Removed); {
	case gone.SourceTurn == erase.TurnDeleted:
		x.say("Deleted for good, with the turn that it came from.")
	case removed > 0:
		x.say("Deleted for good, with %s of your conversations.", count(removed, "passage", "passages"))
	default:
		x.say("Deleted for good.")
	}
	if withheld := len(gone.Copies.Withheld); withheld > 0 && !d.Turn {
		x.say("Still stored, and withheld from assistants: %s.", count(withheld, "passage", "passages"))
	}
	for _, old := range gone.Replaced {
		x.aside("It had replaced “%s”. To make that active again: /memory restore %s", shorten(old.Content, lineLength), old.ID)
	}
	for _, folder := range gone.Copies.Folders {
		if folder.Problem != "" {
			x.say("A synced folder still lists it: %s.", strings.TrimSpace(folder.Dir+" "+folder.Problem))
		}
	}
	return nil
}
