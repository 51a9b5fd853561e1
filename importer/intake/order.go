package intake

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/hyphel-memory/hyphel/graph"
)

// settleBefore compares what has been imported so far, if a text is told again at a
// later time. Porto, Oslo, Porto is three memories only once Oslo has replaced Porto.
func (in *Intake) settleBefore(ctx context.Context, a *account, gist string, said time.Time) error {
	earlier, told := a.told[gist]
	if a.told[gist] = said.Unix(); !told || said.Unix() <= earlier {
		return nil
	}
	if err := in.flush(ctx); err != nil {
		return err
	}
	return in.importer.Comparer.Finish(ctx, a.User)
}

// markRetelling returns the mark for an undated text that its file states several times. If an
// import of that file has let another of its lines supersede the text, the last telling is new.
func (in *Intake) markRetelling(ctx context.Context, a *account, tellings int, mark string, former formerMemory) (string, formerMemory, error) {
	retold := graph.Digest(fmt.Sprint(mark, tellings))
	isNew, err := graph.View(ctx, in.importer.Store, a.User, func(r graph.Reader) (bool, error) {
		if _, found, err := marks.Get(r, retold); found || err != nil {
			return found, err
		}
		for _, earlier := range []string{mark, former.mark} {
			m, found, err := marked(r, earlier)
			if err != nil {
				return false, err
			}
			if found {
				return supersededByItsFile(r, m)
			}
		}
		return false, nil
	})
	if isNew {
		return retold, formerMemory{}, err
	}
	return mark, former, err
}

func supersededByItsFile(r graph.Reader, m graph.Memory) (bool, error) {
	links, err := r.LinksOf(m.ID)
	if err != nil {
		return false, err
	}
	for _, l := range links {
		if l.Type == graph.Supersedes && l.To == m.ID && l.Reason != "" {
			successor, err := r.Memory(l.From)
			return successor.Source.Document == m.Source.Document && successor.Lifecycle == graph.Active, err
		}
	}
	return false, nil
}

// A replacement is a record that its file says was replaced by another.
type replacement struct {
	Place
	mark      string
	successor string // a key
}

func (a *account) noteReplacement(m ImportedMemory, mark string) {
	if m.Key != "" {
		a.keyed[m.File+"\x00"+m.Key] = mark
	}
	if m.ReplacedBy != "" {
		a.replacements = append(a.replacements, replacement{m.Place, mark, m.File + "\x00" + m.ReplacedBy})
	}
}

// linkReplacements supersedes the records that were replaced, once their successors are stored too.
func (in *Intake) linkReplacements(ctx context.Context, a *account) error {
	for _, r := range a.replacements {
		write := func(w graph.Writer) (outcome, error) { return unchanged, a.link(w, r) }
		if err := in.enqueue(ctx, a, entry{r.Place, write, func(outcome) {}}, 1, 0); err != nil {
			return err
		}
	}
	return in.flush(ctx)
}

func (a *account) link(w graph.Writer, r replacement) error {
	older, found, err := marked(w, r.mark)
	if !found {
		return err
	}
	newer, found, err := marked(w, a.keyed[r.successor])
	if !found || newer.ID == older.ID || graph.ProtectionReason(older, newer.Source) != "" || slices.Contains(newer.Distinct, older.ID) {
		return err
	}
	links, err := w.LinksOf(older.ID)
	if err != nil {
		return err
	}
	for _, l := range links { // the file knows better than a comparison which is the newer
		if l.Type == graph.Supersedes && l.To == newer.ID && l.Reason != "" {
			if err := graph.Disconnect(w, l.ID, a.frame.Clock); err != nil {
				return err
			}
		}
	}
	_, _, err = graph.Connect(w, newer.ID, graph.Supersedes, older.ID, a.frame.Clock)
	if errors.Is(err, graph.ErrConflict) {
		return nil // records that replace each other in a ring
	}
	return err
}
