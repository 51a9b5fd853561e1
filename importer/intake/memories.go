package intake

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
	"github.com/hyphel-memory/hyphel/internal/fence"
	"github.com/hyphel-memory/hyphel/internal/screen"
	"github.com/hyphel-memory/hyphel/language"
	"github.com/hyphel-memory/hyphel/learn"
	"github.com/hyphel-memory/hyphel/learn/item"
)

// marks say which record of the store an imported one became, so that it is known
// again after being edited, superseded or renamed. A mark goes with its record.
const marks graph.ItemKind[string] = "import-mark"

// An ImportedMemory is a statement from another program's file.
type ImportedMemory struct {
	Place
	learn.Statement
	// Setting is where it stood in the file. The statement's content has it already.
	Setting  item.Setting
	User     string // empty is the caller's
	Project  string
	Archived bool
	// Claims relate its entities, by their places in the statement's list.
	Claims []graph.Claim
	// Saved is when the file was written. It stands in for a missing SaidAt.
	Saved time.Time
	// Tellings counts the times that its file states it with no date. It is imported at the last.
	Tellings int
	// Key is its id in the file, if another record names it. ReplacedBy is the key of its successor.
	Key, ReplacedBy string
	// Former is what the versions that knew no settings made of it.
	Former Former
}

// markOf is the key of an imported memory's mark. A [Former]'s has no version in front.
func markOf(version, project, question string, said time.Time, content string) string {
	return graph.Digest(fmt.Sprintf("%s%q %q %d %s", version, project, question, said.Unix(), strings.Join(strings.Fields(content), " ")))
}

// Remember imports a memory, with its secrets redacted.
func (in *Intake) Remember(ctx context.Context, m ImportedMemory) error {
	a, err := in.account(ctx, m.User)
	if err != nil {
		return in.skipping(m.Place, err)
	}
	former := a.formerOf(m)
	m.Former = Former{}
	redacted := screen.Redact(&m)
	if m.Content = language.WithoutPrivate(fence.WithoutEchoes(m.Content)); m.Content == "" {
		return nil
	}
	f := a.frame
	f.Project, m.Source.Kind = cmp.Or(m.Project, f.Project), graph.FromImport
	mark := markOf("2 ", f.Project, m.Source.Question, m.SaidAt, m.Content)
	a.noteReplacement(m, mark)
	if m.Tellings > 1 {
		if mark, former, err = in.markRetelling(ctx, a, m.Tellings, mark, former); err != nil {
			return err
		}
	}
	known, err := in.isMarked(ctx, a, mark)
	if known || err != nil {
		a.KnownMemories++
		return err
	}
	dated := !m.SaidAt.IsZero()
	if !dated && m.Saved.Before(f.Clock) {
		m.SaidAt = m.Saved
	}
	d, err := m.Setting.Draft(ctx, in.importer.Writer, f, m.Statement)
	if err != nil {
		return in.skipping(m.Place, err)
	}
	d.Claims = append(d.Claims, m.Claims...)
	gist := fmt.Sprint(f.Project, d.About.From.Unix(), m.Archived, graph.RepeatKey(m.Content))
	if dated && !in.DryRun {
		if err := in.settleBefore(ctx, a, graph.Digest(gist), d.SaidAt); err != nil {
			return err
		}
	}
	write := func(w graph.Writer) (outcome, error) { return a.store(w, d, mark, former, m.Archived) }
	return in.enqueue(ctx, a, entry{m.Place, write, func(did outcome) {
		switch {
		case did == unchanged || a.seenInDryRun(gist):
			a.KnownMemories++
			return
		case did == mended && !a.seenInDryRun(former.mark):
			a.Mended++
		default:
			a.Memories++
		}
		if redacted {
			a.Redacted++
		}
		in.sampler.offer(func() Sample { return memorySample(a.User, m, d) })
	}}, 1, len(m.Content))
}

func (in *Intake) isMarked(ctx context.Context, a *account, mark string) (bool, error) {
	return graph.View(ctx, in.importer.Store, a.User, func(r graph.Reader) (bool, error) {
		_, found, err := marks.Get(r, mark)
		return found, err
	})
}

// marked returns the memory that has a mark, if any does.
func marked(r graph.Reader, mark string) (graph.Memory, bool, error) {
	id, found, err := marks.Get(r, mark)
	if !found {
		return graph.Memory{}, false, err
	}
	return graph.Lookup(r.Memory(id))
}

// store mends the memory that an earlier version made of a draft's item, or else adds the draft.
func (a *account) store(w graph.Writer, d graph.Draft, mark string, former formerMemory, archived bool) (outcome, error) {
	if _, known, err := marks.Get(w, mark); known || err != nil {
		return unchanged, err
	}
	m, did, err := former.mend(w, d, a.frame.Clock)
	if err != nil {
		return unchanged, err
	}
	if m.ID == "" {
		if m, did, err = a.add(w, d, archived); err != nil {
			return unchanged, err
		}
	}
	return did, marks.Put(w, mark, m.ID, m.ID)
}

func (a *account) add(w graph.Writer, d graph.Draft, archived bool) (graph.Memory, outcome, error) {
	m, known, err := graph.Repeated(w, d.Memory, a.frame.Clock)
	// A repeat adds its tags and its date only to a memory of this import. An undo
	// could not take them off another.
	if ours := m.Source.Kind == graph.FromImport && m.ID > a.ledger.ID; err != nil || known && (!ours || archived) {
		return m, unchanged, err
	}
	m, created, err := learn.Add(w, d, a.frame.Clock)
	if err != nil || !created {
		return m, unchanged, err
	}
	if archived {
		m, err = learn.Archive(w, m, a.frame.Clock)
	}
	return m, added, err
}
